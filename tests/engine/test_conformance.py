from collections import Counter

import pytest

from tests.engine.conformance import BOARDS, Trial, everything


@pytest.mark.parametrize("late", [False, True], ids=["fresh", "late"])
@pytest.mark.parametrize(("ruleset", "games"), [("disney", 2), ("junior", 15)])
def test_a_few_random_games_keep_every_invariant(ruleset, games, late):
    reached = sum((Trial(BOARDS[ruleset], seed, late).play() for seed in range(games)), Counter())
    assert reached[f"{ruleset} roll"] > 20


@pytest.mark.slow
@pytest.mark.parametrize("late", [False, True], ids=["fresh", "late"])
@pytest.mark.parametrize(("ruleset", "games"), [("disney", 25), ("junior", 60)])
def test_random_games_keep_every_invariant(ruleset, games, late):
    reached = sum((Trial(BOARDS[ruleset], seed, late).play() for seed in range(games)), Counter())
    wanted = {name for name in everything() if name.startswith(ruleset)}
    assert wanted - set(reached) == set()

import random
from collections import Counter

import pytest
from msgspec.structs import asdict

from service.rulesets.options import OPTIONS
from tests.engine.conformance import BOARDS, Trial, everything
from tests.engine.dealing import random_options


@pytest.mark.parametrize("late", [False, True], ids=["fresh", "late"])
@pytest.mark.parametrize(("ruleset", "games"), [("disney", 4), ("junior", 15)])
def test_a_few_random_games_keep_every_invariant(ruleset, games, late):
    reached = sum((Trial(BOARDS[ruleset], seed, late).play() for seed in range(games)), Counter())
    assert reached[f"{ruleset} roll"] > 20


@pytest.mark.slow
@pytest.mark.parametrize("late", [False, True], ids=["fresh", "late"])
@pytest.mark.parametrize(("ruleset", "games"), [("disney", 30), ("junior", 60)])
def test_random_games_keep_every_invariant(ruleset, games, late):
    reached = sum((Trial(BOARDS[ruleset], seed, late).play() for seed in range(games)), Counter())
    wanted = {name for name in everything() if name.startswith(ruleset)}
    assert wanted - set(reached) == set()


def test_every_option_is_drawn_unless_the_engine_knows_nothing_of_it():
    """In place of `max_minutes`, a trial calls the last round at a moment of its own."""
    rng, board = random.Random(0), BOARDS["disney"]
    drawn = [asdict(random_options(board, rng)) for _ in range(100)]
    fixed = {name for name in OPTIONS if len({options[name] for options in drawn}) == 1}
    assert fixed == {
        "bot_delay_ms",
        "turn_seconds",
        "stand_in_seconds",
        "max_minutes",
        "language",
        "chat",
    }, "draw the option in tests/engine/dealing.py"

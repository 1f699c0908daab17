"""The environments, against their makers' checks and the referee."""

import re
from importlib import import_module

import pytest

import passgo
from tests.library.test_game import MANUAL

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning")]
SHORT = {"max_rounds": 15}


@pytest.fixture
def learn():
    """Only `scripts/test --all` installs what it needs."""
    return import_module("passgo.learn")


@pytest.mark.parametrize(("ruleset", "players"), [("harbour", 2), ("disney", 6), ("junior", 3)])
def test_it_passes_pettingzoos_checks(learn, ruleset, players):
    from pettingzoo.test import api_test, seed_test

    api_test(learn.env(ruleset, players, options=SHORT), num_cycles=300)
    seed_test(lambda: learn.env(ruleset, players, options=SHORT), num_cycles=100)


def test_it_passes_gymnasiums_checks(learn):
    from gymnasium.utils.env_checker import check_env

    check_env(learn.solo(opponents=["steady", "random"], options=SHORT), skip_render_check=True)


def test_every_unmasked_action_is_legal_and_every_kind_can_be_made(learn):
    import numpy as np

    rng, kinds = np.random.default_rng(1), set()
    options = {"speed_die": True, "rent": "claimed", "dealt_deeds": 5, "undo": True}
    env = learn.env("disney", 3, options=options | {"max_rounds": 40}, can_resign=True)
    for seed in range(12):
        env.reset(seed)
        while not env.game.finished:
            seen = env.observe(player := env.agent_selection)
            assert env.observation_space(player).contains(seen)
            legal = {}
            for number in np.flatnonzero(seen["action_mask"]):
                legal.setdefault(env.action_names[number].split()[0], []).append(number)
            assert {action.type for action in env.game.legal_actions(player)} <= legal.keys()
            kinds |= legal.keys()
            del legal["resign"]
            env.step(rng.choice(legal[rng.choice(sorted(legal))]))
    assert kinds == {name.split()[0] for name in env.action_names}


def test_an_observation_is_the_same_from_every_seat_and_holds_no_luck(learn):
    def seen_by(player, other, seed):
        players = [{"id": player, "cash": 700, "position": 9}, {"id": other, "in_jail": True}]
        deeds = [{"space": 39, "owner": player}]
        env = learn.env(players=2, setup={"players": players, "properties": deeds, "first": player})
        env.reset(seed)
        return [each.tolist() for each in env.observe(player).values()]

    assert seen_by("p1", "p2", 1) == seen_by("p2", "p1", 2)


def test_a_masked_action_changes_nothing(learn):
    env, solo = learn.env(), learn.solo()
    env.reset(1)
    with pytest.raises(passgo.Refused, match="build 39, is masked"):
        env.step(env.action_names.index("build 39"))
    before, _ = solo.reset(seed=1)
    after, reward, _, _, info = solo.step(solo.action_names.index("build 39"))
    assert (after.tolist(), reward, list(info)) == (before.tolist(), 0, ["refused"])


def test_an_opponent_of_ones_own_cannot_see_the_dice(learn):
    games = []

    def spy(game, player):
        games.append(game)
        return game.legal_actions(player)[0]

    solo = learn.solo(opponents=[spy], options=SHORT)
    solo.reset(seed=1)
    while not (result := solo.step(solo.action_masks().argmax()))[2]:
        pass
    assert result[1] == (1 if solo.player in solo.game.winners else -1)
    assert games
    assert solo.game not in games


def test_the_manual_has_every_field_and_kind_of_action(learn):
    named = set(re.findall(r"`(\w+)", MANUAL))
    for env in learn.env(), learn.env("junior"):
        assert env.observation_fields.keys() <= named
        assert {name.split()[0] for name in env.action_names} <= named

"""Three users who play as the three bots do."""

import itertools
from functools import partial

import pytest

from service.engine.facts.vocabulary import Bot, By
from service.games.rights import Caller
from service.policies.bots import moves_of, seat_bots
from tests.support.client import ok

BOTS = Bot.EXPERT, Bot.STEADY, Bot.RANDOM
# At a table of three, `steady` outlasts `random` only 55 times in 100: it spends its cash, and
# `expert` ruins it first. So the games of two are what tells them apart.
ROUND = [*itertools.permutations(BOTS, 3), *itertools.permutations(BOTS, 2)]


def play_out(bots, transaction):
    game = transaction.game
    policies = seat_bots(
        dict(zip(game.seats, bots, strict=True)), game.memory, game.luck.bot_choice
    )
    for move in moves_of(game.position, policies, {}):
        transaction.act(move.player.id, move.action.posted(), By.PLAYER)


@pytest.mark.parametrize("kind", ["redis"])
@pytest.mark.parametrize("rounds", [1, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_the_leaderboard_of_a_season_has_them_in_order(service, person, rounds):
    users = {bot: person(bot, "studio") for bot in BOTS}
    for bots in ROUND * rounds:
        for bot in bots:
            game = ok(users[bot].match(len(bots), ruleset="disney", rated=True), 201)["game"]
        service.repository.write(game["id"], Caller(), partial(play_out, bots))
        service.after(0)
    leaders = ok(users[Bot.RANDOM].get("/v1/leaderboards/disney"))["items"]
    assert [(each["name"], each["rated_games"]) for each in leaders] == [
        (b, 10 * rounds) for b in BOTS
    ]

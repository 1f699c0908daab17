"""Plays both games through the generated client, and prints what it saw."""

import json
import sys

from passgo_client import AuthenticatedClient, Client
from passgo_client.api.actions import submit_action
from passgo_client.api.games import create_game, get_record
from passgo_client.api.rulesets import get_ruleset
from passgo_client.api.sessions import sign_in
from passgo_client.api.table import find_match
from passgo_client.api.users import get_inbox, get_leaderboard
from passgo_client.models import (
    ActionResult,
    CreateGameRequest,
    GameAction,
    GameOptionsRequest,
    GameSetup,
    MatchRequest,
    Problem,
    PropertySetup,
    SeatRequest,
    SessionRequest,
    TradeGoods,
)

URL = sys.argv[1]
OPENING = [
    (
        "p1",
        GameAction(
            "propose_trade", to="p2", give=TradeGoods(spaces=[5]), receive=TradeGoods(cash=50)
        ),
    ),
    ("p2", GameAction("accept_trade", trade="t1")),
    ("p1", GameAction("roll")),
    ("p1", GameAction("decline")),
    ("p2", GameAction("bid", space=6, amount=30)),
    ("p1", GameAction("pass", space=6)),
]


def play(ruleset, setup, opening):
    anyone = Client(URL)
    body = CreateGameRequest(
        ruleset,
        players=[SeatRequest(name="Ada"), SeatRequest(name="Bo")],
        start=True,
        options=GameOptionsRequest(max_rounds=15),
        setup=setup,
    )
    made = create_game.sync(client=anyone, body=body)
    game, events = made.game, set()
    seats = {seat.player: AuthenticatedClient(URL, seat.token) for seat in made.seats}
    refusal = submit_action.sync(game.id, client=seats["p2"], body=GameAction("roll"))
    assert isinstance(refusal, Problem)
    while game.status == "playing":
        awaited = next(each for each in game.players if each.id == game.turn.waiting_for[0])
        player, action = (
            opening.pop(0) if opening else (awaited.id, awaited.legal_actions[0].action)
        )
        result = submit_action.sync(game.id, client=seats[player], body=action)
        assert isinstance(result, ActionResult), result
        game = result.game
        events |= {event.type_ for event in result.events}
    return {
        "spaces": len(get_ruleset.sync(ruleset, client=anyone).spaces),
        "refusal": refusal.code,
        "events": sorted(events),
        "winners": get_record.sync(game.id, client=anyone).result.winners,
    }


def meet():
    """Two guests, the first of whom asks twice."""
    sessions = [sign_in.sync(client=Client(URL), body=SessionRequest()) for _ in range(2)]
    ada, bo = (AuthenticatedClient(URL, session.token) for session in sessions)
    terms = MatchRequest("junior", 2, rated=True)
    seats = [find_match.sync(client=each, body=terms) for each in (ada, ada, bo)]
    assert [seat.player for seat in seats] == ["p1", "p1", "p2"]
    [needed] = [game for each in (ada, bo) for game in get_inbox.sync(client=each).games]
    assert (needed.id, needed.rated) == (seats[0].game.id, True)
    assert get_leaderboard.sync("junior", client=ada, limit=1).items == []


meet()
disney = play("disney", GameSetup(dice=[2, 4], properties=[PropertySetup(5, "p1")]), OPENING)
print(json.dumps({"disney": disney, "junior": play("junior", GameSetup(), [])}))

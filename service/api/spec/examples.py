"""The spec's examples. They come from a short game that is really played, with no store."""

import copy
from typing import Any

import msgspec

from service.api.http.problems import FieldError, Problem, describe
from service.api.routes import actions, events, games, players, rulesets
from service.api.routes.replies import (
    ActionList,
    CreatedGame,
    EventList,
    GameList,
    Health,
    IssuedToken,
    PlayerList,
    RulesetList,
)
from service.engine.core.actions import ActionType, GameAction
from service.engine.facts.vocabulary import Bot
from service.games import views
from service.games.access import Caller, Retry
from service.games.commands import creation, moves, seats
from service.games.commands.requests import (
    CreateGameRequest,
    ForkGameRequest,
    JoinGameRequest,
    SeatRequest,
    UpdatePlayerRequest,
)
from service.games.live.watcher import Frame
from service.games.model import Game
from service.games.replay import records
from service.games.repository import Change, Outcome, open_table
from service.games.transaction import Transaction
from service.shapes import Term
from service.timing import DAY

GAME_ID = "5f0c1e7a9b3d42c68e1a7d40b2c9f368"
_NOW = 1_800_000_000_000


def play() -> tuple[dict[str, Any], dict[str, Any]]:
    """The bodies of requests and of replies, by operation id."""
    create = CreateGameRequest(
        "disney",
        (SeatRequest("Ada"), SeatRequest("Bo", bot=Bot.STEADY)),
        options={"starting_cash": 1500},
    )
    game = creation.blank(create, _NOW)
    game.id, game.salt, game.luck.seed, game.kept_for = GAME_ID, "example", "example 3", 90 * DAY
    writes = []

    def write(change: Change) -> Outcome:
        transaction = Transaction(game, game.updated_at + 1000)
        change(transaction)
        transaction.close()
        writes.append(transaction.write)
        return Outcome(copy.deepcopy(game), transaction.write)

    keyed = Caller(retry=Retry("an example's key", "", ""))
    made = games.created(
        keyed, write(lambda d: open_table(lambda d: creation.set_table(d, keyed, create), d))
    )
    host, ada = Caller(made.host_token), Caller(made.seats[0].token)
    join = JoinGameRequest("Cy", "dumbo", entropy="three green apples", join_code=made.join_code)
    joined = players.joined(keyed, write(lambda transaction: seats.join(transaction, keyed, join)))
    write(lambda transaction: seats.leave(transaction, host, joined.player))
    started = write(lambda transaction: creation.start(transaction, host)).game
    roll = GameAction(ActionType.ROLL, started.position.decision)
    rolled = write(lambda transaction: moves.act(transaction, ada, roll))
    write(lambda transaction: moves.act(transaction, ada, GameAction(ActionType.RESIGN)))

    view = views.present(rolled.game)
    stream = b"".join(map(events.event_message, rolled.write.events))
    requests = {
        "createGame": create,
        "joinGame": join,
        "updatePlayer": UpdatePlayerRequest(name="Ada"),
        "submitAction": roll,
        "checkAction": GameAction(ActionType.BUILD, space=1),
        "forkGame": ForkGameRequest(0),
    }
    replies = {
        "listRulesets": RulesetList([rulesets.DESCRIBED["junior"]]),
        "getRuleset": rulesets.DESCRIBED["junior"],
        "createGame": made,
        "listGames": GameList([views.summarise(rolled.game)]),
        "getGame": view,
        "startGame": views.present(started),
        "getRecord": records.assemble(started, writes, game),
        "forkGame": _fork(keyed, started),
        "rematchGame": views.present(started),
        "joinGame": joined,
        "listPlayers": PlayerList(view.players),
        "getPlayer": view.players[0],
        "updatePlayer": view.players[0],
        "replaceToken": IssuedToken(keyed.new_token(game, game.version, "p1")),
        "submitAction": actions.result(rolled),
        "listActions": ActionList(rolled.write.actions),
        "getAction": rolled.write.actions[0],
        "listEvents": EventList(rolled.write.events),
        "streamGame": (stream + events.game_message(Frame.of(rolled.game))).decode(),
        "getHealth": Health("ok"),
        "getReadiness": Health("ok"),
        "getMetrics": 'passgo_actions_total{ruleset="disney",type="roll"} 1.0\n',
    }
    return _plain(requests), _plain(replies)


def _fork(caller: Caller, source: Game) -> CreatedGame:
    game = creation.blank_fork(copy.deepcopy(source), _NOW)
    game.id, game.salt, game.luck.seed = GAME_ID[::-1], "fork", "fork"
    transaction = Transaction(game, _NOW)
    creation.set_fork(transaction, caller)
    transaction.close()
    return games.created(caller, Outcome(game, transaction.write))


def problem(code: Term) -> Any:
    example: Problem = describe(code, code.meaning)
    if example.status == 422:
        example.errors = [FieldError("ruleset", "This field is required.")]
        example.detail = "ruleset: This field is required."
    return _plain(example)


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))

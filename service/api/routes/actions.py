"""/v1/games/{id}/actions, /batches and /checks"""

from typing import Annotated, Any

from flask import Response

from service.api.http import callers, throttling
from service.api.http.blueprint import TOKEN, Blueprint, Limit
from service.api.http.games import SeatQuery, read_game, write_game, written
from service.api.http.responses import Reply, empty, encoded, wording_for
from service.api.services import services
from service.engine.facts.vocabulary import ActionType, GameAction
from service.games.commands import AUTOMATIC
from service.games.events import GameEvent
from service.games.log import LoggedAction
from service.games.replay import history
from service.games.repository import Outcome
from service.games.transaction import Transaction
from service.games.use_cases import moves
from service.games.use_cases.moves import BatchRequest
from service.games.views import GameView
from service.shapes import Count, Shape
from service.shapes.errors import CodedError


class ActionsQuery(Shape):
    after: Annotated[Count, "Only actions numbered above this."] = 0
    limit: Limit = 100


class ActionResult(Shape):
    """What came of an action."""

    number: Annotated[int, "The action's number."]
    events: Annotated[list[GameEvent], "What happened, the bots' replies included."]
    game: Annotated[GameView, "The game afterwards."]


class BatchResult(Shape):
    """What came of a batch."""

    count: Annotated[int, "How many of its actions were made. It ends at a die or a card."]
    events: Annotated[list[GameEvent], "What happened, the bots' replies included."]
    game: Annotated[GameView, "The game afterwards."]


class ActionList(Shape):
    """A page of actions."""

    items: Annotated[list[LoggedAction], "The actions, in order."]
    next: Annotated[int | None, "If there are more: pass it as `after`."] = None


_SHORT_TEXT = 200

blp = Blueprint(
    "Actions",
    __name__,
    url_prefix="/v1",
    description="Playing: each player's `legal_actions` say what they may post.",
)


class NoSuchActionError(CodedError):
    """The game has no action of that number."""

    status, code = 404, "action_not_found"
    sentence = "This game has had {last} actions."


@blp.route("/games/<game_id>/actions", methods=["POST"])
@blp.doc(operationId="submitAction", security=TOKEN)
@blp.arguments(SeatQuery, location="query")
@blp.arguments(GameAction)
@blp.response(201, ActionResult, headers=["ETag", "Location"])
@blp.alt_response(409)
def submit_action(query: SeatQuery, action: GameAction, game_id: str) -> Reply[ActionResult]:
    """Take an action

    For a seat. Post one of its `legal_actions` as it stands, or a trade, a higher bid or
    `resign`. A refusal is a 409 that says why, and changes nothing.
    """
    caller = callers.caller(action, player=query.player)
    outcome = services().repository.write(
        game_id, caller, lambda transaction: moves.act(transaction, caller, action), is_pure=True
    )
    assert outcome.write
    reply = ActionResult(outcome.write.actions()[0].number, *_events_and_game(outcome))
    return reply, written(outcome, at=f"/actions/{reply.number}")


def _events_and_game(outcome: Outcome) -> tuple[list[Any], Any]:
    assert outcome.write
    update, wording = services().watcher.update_for(outcome), wording_for(outcome.game)
    events = list(map(encoded, update.events(wording, outcome.write.seqs)))
    return events, encoded(update.body(wording))


@blp.route("/games/<game_id>/batches", methods=["POST"])
@blp.doc(operationId="submitBatch", security=TOKEN)
@blp.arguments(SeatQuery, location="query")
@blp.arguments(BatchRequest, required=True, example=BatchRequest(text="roll"))
@blp.response(201, BatchResult, headers=["ETag", "Location"])
@blp.alt_response(409)
def submit_batch(query: SeatQuery, batch: BatchRequest, game_id: str) -> Reply[BatchResult]:
    """Take several actions, all or none

    For a seat. Nobody else moves between them, and one `undo` takes them all back. A refusal's
    `index` says which action it is about. An action that reaches a die or a card ends the batch.
    """
    if len(batch.text or "") > _SHORT_TEXT:
        throttling.begin_long_work()
    caller, languages = callers.caller(batch, player=query.player), services().languages

    def act(transaction: Transaction) -> None:
        game = transaction.game
        wordings = wording_for(game), languages.wording(game.board, game.language)
        moves.act_in_batch(transaction, caller, batch, wordings)

    outcome = services().repository.write(game_id, caller, act, is_pure=True)
    assert outcome.write
    made = [each for each in outcome.write.actions() if each.by not in AUTOMATIC]
    reply = BatchResult(len(made), *_events_and_game(outcome))
    return reply, written(outcome, at=f"/actions/{made[0].number}")


@blp.route("/games/<game_id>/checks", methods=["POST"])
@blp.doc(operationId="checkAction", security=TOKEN)
@blp.arguments(SeatQuery, location="query")
@blp.arguments(GameAction, example=GameAction(ActionType.BUILD, space=1))
@blp.response(204, headers=["ETag"])
@blp.alt_response(409)
def check_action(query: SeatQuery, action: GameAction, game_id: str) -> Response:
    """Check an action

    For a seat. Answers 204 if the action would be accepted now, and otherwise the refusal.
    Nothing happens either way.
    """
    caller = callers.caller(action, player=query.player)
    return empty(204, written(write_game(game_id, caller, moves.check, action)))


@blp.route("/games/<game_id>/actions")
@blp.doc(operationId="listActions")
@blp.arguments(ActionsQuery, location="query")
@blp.response(200, ActionList)
def list_actions(query: ActionsQuery, game_id: str) -> ActionList:
    """List a game's actions

    The accepted ones, in order, whoever made them.
    """
    last = read_game(game_id).game.position.actions
    until = min(last, query.after + query.limit)
    throttling.begin_page(until - query.after)
    items = history.actions(services().store.games, game_id, query.after, until)
    return ActionList(items, until if until < last else None)


@blp.route("/games/<game_id>/actions/<int:number>")
@blp.doc(operationId="getAction")
@blp.response(200, LoggedAction)
def get_action(game_id: str, number: int) -> LoggedAction:
    """Get an action

    One accepted action, by its number.
    """
    last = read_game(game_id).game.position.actions
    if not 1 <= number <= last:
        raise NoSuchActionError(last=last)
    return history.actions(services().store.games, game_id, number - 1, number)[0]

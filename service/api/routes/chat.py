"""/v1/games/{id}/messages and /reports"""

from functools import cache
from typing import Annotated

from flask import Response

from service.api.http import callers, throttling
from service.api.http.blueprint import TOKEN, Blueprint, Limit
from service.api.http.games import SeatQuery, read_game, write_game, written
from service.api.http.responses import Reply, empty, wording_for
from service.api.routes.events import EventList
from service.api.services import services
from service.games.events import GameEvent
from service.games.use_cases import chat
from service.games.use_cases.chat import MessageRequest, ReportRequest
from service.shapes import Count, Shape


class MessagesQuery(Shape):
    after: Annotated[Count, "Only messages with a `seq` above this."] = 0
    limit: Limit = 100


class MadeReport(Shape):
    """A report that has been kept."""

    player: Annotated[str, "Whom it is about."]
    seq: Annotated[int | None, "The message that it is about."] = None


blp = Blueprint(
    "Chat", __name__, url_prefix="/v1", description="Reading a game's chat, and keeping it safe."
)


@blp.route("/games/<game_id>/messages", methods=["POST"])
# Generated clients have it in the class of this tag.
@blp.doc(operationId="sendMessage", security=TOKEN, tags=["Table"])
@blp.arguments(SeatQuery, location="query")
@blp.arguments(MessageRequest, example=MessageRequest("Good luck!"))
@blp.response(201, GameEvent, headers=["ETag"])
@blp.alt_response(409)
def send_message(query: SeatQuery, wanted: MessageRequest, game_id: str) -> Reply[GameEvent]:
    """Say something

    For a seat, with `options.chat`: in the lobby, in play and after the end. The table gets it
    as the event `said`, which is also the reply. Other readers get that event without the words.
    """
    chat.check_message(wanted)
    caller = callers.caller(wanted, player=query.player)

    @cache  # Once, however often a race has the write worked out again.
    def count(who: str) -> None:
        services().limiter.spend("messages", who)

    outcome = write_game(game_id, caller, chat.say, wanted, count)
    assert outcome.write
    [said, *_] = outcome.write.events(wording_for(outcome.game), with_chat=True)
    return said, written(outcome)


@blp.route("/games/<game_id>/messages")
@blp.doc(operationId="listMessages")
@throttling.limited("replays")
@blp.arguments(MessagesQuery, location="query")
@blp.response(200, EventList)
def list_messages(query: MessagesQuery, game_id: str) -> EventList:
    """List a game's messages

    Its events of the type `said`, those that were removed too, and no others. The words are for
    the table: its seats that are not put out, its host, its app and that app's moderators.
    """
    throttling.begin_long_work()
    (game, wording, with_chat), games = read_game(game_id), services().store.games
    said = chat.page(games, game, wording, query.after, query.limit + 1, with_chat=with_chat)
    return EventList(said[: query.limit], said[-2].seq if len(said) > query.limit else None)


@blp.route("/games/<game_id>/messages/<int:seq>", methods=["DELETE"])
@blp.doc(operationId="removeMessage", security=TOKEN)
@blp.response(204, headers=["ETag"])
def remove_message(game_id: str, seq: int) -> Response:
    """Remove a message

    For its author, the host, the app or a moderator. Its event keeps its place, with `removed` and
    none of the words, and the event `message_removed` tells listeners.
    """
    return empty(204, written(write_game(game_id, callers.caller(), chat.remove, seq)))


@blp.route("/games/<game_id>/reports", methods=["POST"])
@blp.doc(operationId="reportPlayer", security=TOKEN)
@throttling.limited("replays")
@blp.arguments(SeatQuery, location="query")
@blp.arguments(ReportRequest)
@blp.response(201, MadeReport, headers=["ETag"])
@blp.alt_response(409)
def report_player(query: SeatQuery, wanted: ReportRequest, game_id: str) -> Reply[MadeReport]:
    """Report a name or a message

    For a seat. The game's app and its moderators get a copy of them, which lasts 90 days. Nobody
    at the table is told.
    """
    throttling.begin_long_work()
    caller = callers.caller(wanted, player=query.player)
    outcome = write_game(game_id, caller, chat.report, wanted)
    return MadeReport(wanted.player, wanted.seq), written(outcome)

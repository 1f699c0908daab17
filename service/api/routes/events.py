"""/v1/games/{id}/events, /stream and /presence"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Annotated

from flask import Response

from service import lanes
from service.api.http import callers, throttling
from service.api.http.blueprint import TEXT, Blueprint, Limit, Wait
from service.api.http.games import (
    Reading,
    admit_later,
    admit_reading,
    poll_game,
    read_game,
    visiting,
)
from service.api.http.responses import empty, encoded
from service.api.services import services
from service.games.codec import encode
from service.games.events import GameEvent
from service.games.live.room import NOBODY, Room, Update
from service.games.model import Game, Status
from service.shapes import Count, Shape
from service.shapes.errors import CodedError, InvalidError
from service.store.ports import StoreError
from service.text.wording import Wording


class EventsQuery(Shape):
    after: Annotated[Count, "Only events with a `seq` above this."] = 0
    limit: Limit = 100
    wait: Annotated[Wait, "If there are none yet, wait up to this many seconds for one."] = 0


class StreamQuery(Shape):
    after: Annotated[Count, "Begin after this `seq`, unless there is a `Last-Event-ID`."] = 0


class EventList(Shape):
    """A page of events."""

    items: Annotated[list[GameEvent], "The events, in order."]
    next: Annotated[int | None, "If there are more: pass it as `after`."] = None


class PresenceView(Shape):
    """Who is at the table just now."""

    players: Annotated[list[str], "In seat order."]


blp = Blueprint(
    "Events",
    __name__,
    url_prefix="/v1",
    description="What has happened, as pages, long polls or a stream.",
)

_PING = b"event: ping\ndata: {}\n\n"
_RESET = b"id: %d\nevent: reset\ndata: {}\n\n"
_PRESENCE = b"event: presence\ndata: %b\n\n"
_END = b"event: end\ndata: {}\n\n"


@blp.route("/games/<game_id>/events")
@blp.doc(operationId="listEvents")
@blp.arguments(EventsQuery, location="query")
@blp.response(200, EventList)
def list_events(query: EventsQuery, game_id: str) -> EventList:
    """List a game's events

    With `wait` it is a long poll, which answers when there is an event, the wait is over, or
    the game is finished and has no chat.
    """
    after = query.after

    def is_ready(game: Game) -> bool:
        is_silent = game.status is Status.FINISHED and not game.position.options.chat
        return game.last_event > after or is_silent

    update, (_, wording, with_chat) = poll_game(game_id, is_ready, query.wait)
    seqs = update.seqs_after(after, query.limit)
    throttling.begin_page(len(seqs))
    items = update.events(wording, seqs, with_chat=with_chat)
    more = after + len(items) if after + len(items) < update.game.last_event else None
    return EventList(list(map(encoded, items)), more)


@blp.route("/games/<game_id>/stream")
@blp.doc(operationId="streamGame")
@blp.arguments(StreamQuery, location="query")
@blp.response(200, TEXT, content_type="text/event-stream")
@blp.alt_response(204, description="The game is finished, and the reader has all its events.")
def stream_game(query: StreamQuery, game_id: str) -> Response:
    """Follow a game as server-sent events

    Each GameEvent comes as `event: event`, with its `seq` as the `id`. After them, and on
    connecting, the latest Game comes as `event: game`. There is an `event: ping` every 15
    seconds, and an `event: end` when the game is finished. If the stream closes before that,
    reconnect: nothing is lost. Generated SDKs wait for its end, so they cannot read it.

    A Presence comes as `event: presence` whenever it changes. Until the first, nobody is present.

    If the store has lost writes that the reader was told of, there is an `event: reset`, and then
    the Game as it is. Read again any events that you keep.
    """
    after = _last_event_id(query.after)
    with ExitStack() as entered:
        room = entered.enter_context(services().watcher.watch(game_id, callers.identity().sponsor))
        game = admit_reading(room.current().game).game
        if game.status is Status.FINISHED and after == game.last_event:
            return empty()
        admit = admit_later(entered.enter_context(visiting(game_id)))
        response = Response(
            _Stream(room, after, admit).messages(),
            content_type="text/event-stream",
            headers={"X-Accel-Buffering": "no"},
        )
        response.call_on_close(entered.pop_all().close)
        return response


@blp.route("/games/<game_id>/presence")
@blp.doc(operationId="getPresence")
@blp.response(200, PresenceView, example=PresenceView(["p1"]))
def get_presence(game_id: str) -> PresenceView:
    """See who is at the table

    A stream or a long poll with a seat's or a user's token shows that seat as present, until 30
    seconds at most after it has gone. That is no event, and changes no version.
    """
    game = read_game(game_id).game
    return _presence(game, services().watcher.presence.of(game_id))


def _presence(game: Game, present: frozenset[str]) -> PresenceView:
    return PresenceView([player for player in game.seats if player in present])


def _last_event_id(otherwise: int) -> int:
    text = callers.header("HTTP_LAST_EVENT_ID")
    if text and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InvalidError("Last-Event-ID", "Must be the seq of an event.")
    return int(text) if text else otherwise


def event_messages(events: Iterable[bytes], after: int) -> bytes:
    """JSON has no line break of its own, so no user's text can end a message early."""
    numbered = enumerate(events, after + 1)
    return b"".join([b"id: %d\nevent: event\ndata: %b\n\n" % each for each in numbered])


def game_message(body: bytes) -> bytes:
    return b"event: game\ndata: %b\n\n" % body


class _Stream:
    """One reader's place in a game. It holds no queue, so a slow reader costs only itself."""

    def __init__(self, room: Room, after: int, admit: Callable[[Game], Reading]) -> None:
        self._room, self._after, self._admit = room, after, admit
        self._shown: Update | None = None
        self._present, self._pinged = NOBODY, room.heartbeats

    def messages(self) -> Iterator[bytes]:
        room = self._room
        room.start_heartbeat()
        while not room.closed:
            try:
                is_told = (self._present, self._pinged) == (room.present, room.heartbeats)
                update = room.wait(self._shown, None if is_told else 0)
                if update is not self._shown:
                    yield from self._catch_up(update)
                if update.game.status is Status.FINISHED:
                    yield _END
                    return
                if self._present != room.present:
                    self._present = room.present
                    yield _PRESENCE % encode(_presence(update.game, self._present))
            except CodedError:
                return  # Reconnecting will tell that it is gone, or no longer theirs to read.
            except StoreError:
                time.sleep(0.5)
            if self._pinged != room.heartbeats:
                self._pinged = room.heartbeats
                yield _PING

    def _catch_up(self, update: Update) -> Iterator[bytes]:
        last, (_, wording, with_chat) = update.game.last_event, self._admit(update.game)
        if last < self._after or (self._shown and self._shown.rollbacks != update.rollbacks):
            self._after = last
            yield _RESET % last
        lanes.resume()
        while True:
            seqs = update.seqs_after(self._after, throttling.SHORT_PAGE)
            make = partial(_messages, update, wording, seqs, with_chat)
            text = update.once(wording, ("messages", seqs, with_chat), make)
            self._after += len(seqs)
            yield text
            if self._after >= last:
                self._shown = update
                return
            lanes.take_turn()


def _messages(update: Update, wording: Wording, seqs: range, with_chat: bool) -> bytes:
    """A page of events. The last is followed by the Game."""
    text = event_messages(update.events(wording, seqs, with_chat=with_chat), seqs.start - 1)
    return text + game_message(update.body(wording)) if seqs.stop > update.game.last_event else text

"""/v1/games/{id}/events and /stream"""

import time
from collections.abc import Iterator
from contextlib import ExitStack

from flask import Response, request

from service.api.http import language
from service.api.http.operations import versioned
from service.api.http.responses import json_reply, no_content
from service.api.routes.queries import EventsQuery, StreamQuery
from service.api.routes.replies import EventList
from service.api.services import services
from service.games.errors import GameError
from service.games.live.watcher import HEARTBEAT, Frame, Room
from service.games.replay import history
from service.games.storage.codec import encode
from service.shapes.errors import InvalidError
from service.store.ports import StoreError
from service.text.events import GameEvent
from service.timing import LongTask

resource = versioned("Events", "What has happened, as pages, long polls or a stream.")

_PAGE = 1_000
_PING = b"event: ping\ndata: {}\n\n"
_END = b"event: end\ndata: {}\n\n"


@resource.operation(
    "GET", "/games/<game_id>/events", "listEvents", query=EventsQuery, reply=EventList
)
def list_events(query: EventsQuery, game_id: str) -> Response:
    """List a game's events

    With `wait` it is a long poll, which answers when there is an event, the game is finished,
    or the wait is over.
    """
    repository, after = services().repository, query.after
    if query.wait:
        with services().watcher.watch(game_id, language.asked_for()) as room:
            frame = room.wait_until(lambda frame: frame.last_event > after, query.wait)
            language.announce(frame.wording.language)
            last, items = frame.last_event, room.events(frame, after, query.limit)
    else:
        game = repository.load(game_id)
        last, wording = game.last_event, language.of_game(game)
        until = min(last, after + query.limit)
        items = history.events(repository.store.games, game_id, wording, after, until)
    return json_reply(EventList(items, items[-1].seq if items and items[-1].seq < last else None))


@resource.operation(
    "GET",
    "/games/<game_id>/stream",
    "streamGame",
    query=StreamQuery,
    reads=["Last-Event-ID"],
    responses={
        200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}},
        204: {
            "description": "The game is finished, and the reader has all its events.",
            "headers": {"Content-Language": "Content-Language"},
        },
    },
)
def stream_game(query: StreamQuery, game_id: str) -> Response:
    """Follow a game as server-sent events

    Each GameEvent comes as `event: event`, with its `seq` as the `id`. After them, and on
    connecting, the latest Game comes as `event: game`. There is an `event: ping` every 15
    seconds, and an `event: end` when the game is finished. If the stream closes before that,
    reconnect: nothing is lost. Read it with an `EventSource`, as generated SDKs wait for its end.
    """
    after = _last_event_id(query.after)
    with ExitStack() as entered:
        room = entered.enter_context(services().watcher.watch(game_id, language.asked_for()))
        frame = room.look()
        language.announce(frame.wording.language)
        if frame.finished and after >= frame.last_event:
            return no_content()
        response = Response(
            _Stream(room, after).messages(),
            content_type="text/event-stream",
            headers={"X-Accel-Buffering": "no"},
        )
        response.call_on_close(entered.pop_all().close)
        return response


def _last_event_id(otherwise: int) -> int:
    header = request.headers.get("Last-Event-ID", "").strip()
    if header and not (header.isascii() and header.isdigit() and len(header) < 10):
        raise InvalidError("Last-Event-ID", "Must be the seq of an event.")
    return int(header) if header else otherwise


def event_message(event: GameEvent) -> bytes:
    return b"id: %d\nevent: event\ndata: %b\n\n" % (event.seq, encode(event))


def game_message(frame: Frame) -> bytes:
    return b"event: game\ndata: %b\n\n" % frame.body


class _Stream:
    """One reader's place in a game. It holds no queue, so a slow reader costs only itself."""

    def __init__(self, room: Room, after: int) -> None:
        self._room, self._after = room, after
        self._shown: Frame | None = None

    def messages(self) -> Iterator[bytes]:
        ping_at = time.monotonic() + HEARTBEAT
        while not self._room.closed:
            try:
                frame = self._room.wait(self._shown, ping_at - time.monotonic())
                if frame is not self._shown:
                    yield from self._catch_up(frame)
                if frame.finished:
                    yield _END
                    return
            except GameError:
                return  # The game is gone, as reconnecting will tell.
            except StoreError:
                time.sleep(0.5)
            if time.monotonic() >= ping_at:
                ping_at = time.monotonic() + HEARTBEAT
                yield _PING

    def _catch_up(self, frame: Frame) -> Iterator[bytes]:
        if self._shown and frame.last_event < self._shown.last_event:
            self._after = frame.last_event  # A failover has lost the latest writes.
        job = LongTask()
        while True:
            events = self._room.events(frame, self._after, _PAGE)
            self._after += len(events)
            text = b"".join(map(event_message, events))
            if self._after >= frame.last_event:
                self._shown = frame
                yield text + game_message(frame)
                return
            yield text
            job.give_way()

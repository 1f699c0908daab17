"""Routes read and write games through these, so none can forget who may see what."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any, Concatenate, NamedTuple, ParamSpec

import gevent
from flask import request

from service.api.http import callers
from service.api.http.responses import (
    CONTENT_LANGUAGE,
    Reply,
    language_asked_for,
    replayed,
    tagged,
    wording_for,
)
from service.api.services import services
from service.games.gates import admit_reader
from service.games.live.presence import BETWEEN_POLLS, TO_RECONNECT, Visit, seats_of
from service.games.live.room import Update
from service.games.model import Game
from service.games.repository import Outcome
from service.games.rights import Caller
from service.games.transaction import Transaction
from service.games.views import GameView, present
from service.shapes import Count, Shape, Word
from service.text.wording import Wording


class SeatQuery(Shape):
    player: Annotated[Word | None, "With an app's key or a user's token: the seat to act for."] = (
        None
    )


class MomentQuery(Shape):
    at_action: Annotated[Count | None, "The game as it stood after this action."] = None


P = ParamSpec("P")
_SOCKET, _READABLE = "gunicorn.socket", 1
_UNANSWERED_MS = 15_000


class Reading(NamedTuple):
    """A game, for the caller of this request."""

    game: Game
    wording: Wording
    with_chat: bool


def admit_reading(game: Game) -> Reading:
    with_chat = admit_reader(game, callers.caller())
    return Reading(game, wording_for(game), with_chat)


def read_game(game_id: str) -> Reading:
    return admit_reading(services().repository.load(game_id))


def poll_game(
    game_id: str, is_ready: Callable[[Game], bool], seconds: float
) -> tuple[Update, Reading]:
    """The game, once it is ready or the time is up."""
    who, caller = callers.identity(), callers.caller()

    def is_ready_for_reader(game: Game) -> bool:
        admit_reader(game, caller)
        visit.hold(seats_of(game, caller))
        return is_ready(game)

    with visiting(game_id) as visit:
        update = services().watcher.poll(
            game_id, who.sponsor, is_ready_for_reader, seconds, who.session
        )
    return update, admit_reading(update.game)


@contextmanager
def visiting(game_id: str) -> Iterator[Visit]:
    """A reader is present until they hang up, which writing to them would show too late."""
    visit, client = Visit(services().watcher.presence, game_id), request.environ.get(_SOCKET)
    input_watcher = gevent.get_hub().loop.io(client.fileno(), _READABLE) if client else None

    def leave(after_seconds: float) -> None:
        visit.end(after_seconds)
        if input_watcher:
            input_watcher.stop()

    if input_watcher:
        input_watcher.start(leave, TO_RECONNECT)
    # Or a reader whose network has gone would seem to be there for a quarter of an hour.
    _drop_if_unanswered(client, _UNANSWERED_MS)
    try:
        yield visit
    finally:
        leave(BETWEEN_POLLS)
        _drop_if_unanswered(client, 0)  # It would also drop a slow reader of a long reply.


def _drop_if_unanswered(client: Any, milliseconds: int) -> None:
    with suppress(AttributeError, OSError):  # Only Linux has it, and only for TCP.
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)


def admit_later(visit: Visit) -> Callable[[Game], Reading]:
    """For a stream, whose reader may be put out, or signed out, while it is open."""
    opened, asked, caller = services(), language_asked_for(), callers.caller()
    wordings: dict[str | None, Wording] = {}  # By the game's language, which a lobby can change.

    def admit_again(game: Game) -> Reading:
        if caller.user and caller.token and (game.is_private or game.messages):
            opened.sessions.check(caller.token)
        if (language := game.language) not in wordings:
            wordings[language] = opened.languages.wording(game.board, asked, language)
        with_chat = admit_reader(game, caller)
        if caller.token:
            visit.hold(seats_of(game, caller))
        return Reading(game, wordings[language], with_chat)

    return admit_again


def written(outcome: Outcome, at: str | None = None) -> dict[str, str]:
    """The headers of the reply to a write. `at` is the path of what it created, within the game."""
    if CONTENT_LANGUAGE not in request.environ:
        wording_for(outcome.game)
    headers = tagged(outcome.etag)
    if at is not None:
        headers["Location"] = f"/v1/games/{outcome.game.id}{at}"
    return headers | replayed(outcome.replayed)


def write_game(
    game_id: str,
    caller: Caller,
    use_case: Callable[Concatenate[Transaction, Caller, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Outcome:
    def change(transaction: Transaction) -> None:
        use_case(transaction, caller, *args, **kwargs)

    return services().repository.write(game_id, caller, change)


def game_reply(outcome: Outcome, at: str | None = None) -> Reply[GameView]:
    return present(outcome.game, wording_for(outcome.game)), written(outcome, at)

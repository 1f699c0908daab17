"""What keeps one caller from hurting the others. The caller is known before any body is read."""

import re
import socket
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import wraps
from typing import ParamSpec, TypeVar
from wsgiref.types import WSGIEnvironment

from cachetools import FIFOCache
from flask import Response, after_this_request, g, request
from werkzeug.exceptions import BadRequest, RequestHeaderFieldsTooLarge

from service import lanes
from service.api.http import callers
from service.api.http.callers import Identity, require_key
from service.api.services import Services, services
from service.games import rights
from service.games.errors import GameError
from service.games.rate_limits import STORED
from service.hashes import digest
from service.settings import RATE_LIMITS
from service.shapes.errors import BusyError

P = ParamSpec("P")
R = TypeVar("R")

_HOST = re.compile(r"(\[[\w:.%-]+\]|[\w.~%!$&'()*+,;=-]*)(:[0-9]*)?", re.ASCII)
"""RFC 3986's, which allows `my_app`. Werkzeug does not."""
SHORT_PAGE = 100
"""A list of more items than this is long work."""
_SMALL_REPLY = 65_536
_seats: FIFOCache[tuple[str, str, int], str] = FIFOCache(4_000)


def admit() -> None:
    """Before every request: find out who is calling, wait for their turn, and count the request."""
    environ, opened = request.environ, services()
    g.identity = who = callers.identify(environ)
    lanes.work_for(who.sponsor)
    limited_as = who.name if who.session else _seat_of(who, opened) or who.name
    lanes.pace(limited_as)
    _check_head(environ)
    if environ["PATH_INFO"].startswith("/v1/") and environ["REQUEST_METHOD"] != "OPTIONS":
        opened.limiter.spend("requests", limited_as)
    lanes.resume()


def _check_head(environ: WSGIEnvironment) -> None:
    host = environ.get("HTTP_HOST", "" if environ["SERVER_PROTOCOL"] == "HTTP/1.0" else None)
    if host is None or not _HOST.fullmatch(host):
        raise BadRequest("An HTTP/1.1 request needs a Host header, with a host's name in it.")
    # The server joins a header's repeats, and some headers are slow to parse.
    if any(len(value) > 8_190 for name, value in environ.items() if name[:5] == "HTTP_"):
        raise RequestHeaderFieldsTooLarge("A header may have 8,190 bytes, with all its repeats.")
    if environ.get("HTTP_TRANSFER_ENCODING", "chunked").lower() != "chunked":
        raise BadRequest("The only Transfer-Encoding is chunked.")


def _seat_of(who: Identity, opened: Services) -> str | None:
    """The limit follows the seat, so neither a made-up token nor a new one is a way round it."""
    if not (who.token and (game_id := (request.view_args or {}).get("game_id"))):
        return None
    if not opened.limiter.limits:
        return who.token
    # Looked up again each minute, or a token that was replaced could use up its seat's limit.
    key = game_id, digest(who.token), int(time.time() // 60)
    if key not in _seats:
        lanes.pace(("seats", who.name))
        with suppress(GameError):
            if holder := rights.holder_of(game := opened.repository.load(game_id), who.token):
                user = holder in game.seats and game.user_id_behind(game.seats[holder])
                _seats[key] = f"user {user}" if user else f"seat {game_id} {holder}"
    return _seats.get(key)


def spend(limit: str, amount: int = 1) -> None:
    """Anybody can make more seats, so a seat earns no share of the limits but `requests`."""
    who, limiter = callers.identity(), services().limiter
    limiter.spend(limit, who.name, amount)
    if who.address and limit in ("creates", STORED):
        limiter.spend(limit, who.address, amount)


def limited(limit: str, *, needs_key: bool = False) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Count a route against a rate limit. Put it above `arguments`, which reads the body."""
    assert limit in RATE_LIMITS, f"There is no limit {limit}"

    def decorate(view: Callable[P, R]) -> Callable[P, R]:
        @wraps(view)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
            if needs_key and not callers.identity().session:
                require_key()
            spend(limit)
            return view(*args, **kwargs)

        return guarded

    return decorate


creates = limited("creates", needs_key=True)


def begin_long_work(places: int = 4) -> None:
    """Wait for one of the caller's places on this route, and keep it until the reply has gone."""
    if "place" in g:
        return
    g.place = place = ExitStack()
    after_this_request(lambda response: _leave_after(response, place))
    caller, route = callers.identity().sponsor, request.endpoint or ""
    has_waited = place.enter_context(lanes.place(caller, route, places))
    lanes.take_turn()
    if has_waited and _has_hung_up():
        raise BusyError  # A client that has only closed its sending half may try again.


def begin_page(items: int) -> None:
    if items > SHORT_PAGE:
        begin_long_work()


def _leave_after(response: Response, place: ExitStack) -> Response:
    """A large reply takes memory for as long as its reader is slow, so it keeps its place."""

    def parts(body: Iterable[bytes]) -> Iterator[bytes]:
        with place:
            yield from body

    if response.is_streamed or (response.content_length or 0) > _SMALL_REPLY:
        response.response = parts(response.iter_encoded())
        response.call_on_close(place.close)
    else:
        place.close()
    return response


def _has_hung_up() -> bool:
    if (client := request.environ.get("gunicorn.socket")) is None:
        return False
    # A plain socket, as the worker's own would wait for more of the body.
    with socket.fromfd(client.fileno(), client.family, client.type) as probe:
        probe.setblocking(False)
        try:
            return not probe.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)

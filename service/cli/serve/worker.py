"""gunicorn's gevent worker, made to shut down promptly and to answer only in problems."""

import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

import gevent
from gunicorn import util
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

_WRITE_SECONDS = 15
_LAST_CALL_SECONDS = 0.5


class Worker(GeventWorker):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._idle: dict[Any, gevent.Timeout] = {}
        util.write_error = _write_problem

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        # Without a timeout, a reader that never reads would keep its place for ever.
        client.settimeout(_WRITE_SECONDS)
        AsyncWorker.handle(self, listener, client, addr)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:  # type: ignore[override]
        """Bounds the wait for a request's headers, on a new connection or an idle one."""
        me = gevent.getcurrent()
        seconds = self.cfg.keepalive if self.alive else _LAST_CALL_SECONDS
        with gevent.Timeout(seconds, False) as timeout:  # type: ignore[arg-type]
            self._idle[me] = timeout
            try:
                yield
            finally:
                del self._idle[me]

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def _drain(self) -> None:
        if app := getattr(self, "wsgi", None):
            app.extensions["passgo"].drain()
        gevent.sleep(_LAST_CALL_SECONDS)
        for connection, timeout in list(self._idle.items()):
            gevent.get_hub().loop.run_callback(self._hang_up, connection, timeout)

    def _hang_up(self, connection: Any, timeout: gevent.Timeout) -> None:
        if self._idle.get(connection) is timeout:
            connection.throw(timeout)


def _write_problem(sock: socket.socket, status_int: int, reason: str, mesg: str) -> None:
    """For a request that never reached the application. gunicorn's own reply is HTML."""
    # Imported here, as nothing of the application may be loaded before gevent has patched.
    from service.api.http.middleware import EVERY_REPLY
    from service.api.http.problems import MEDIA_TYPE, HttpErrorCode, Problem
    from service.games.storage.codec import encode

    if status_int == 501:
        status_int = 400
    code = HttpErrorCode.BAD_REQUEST if status_int < 500 else HttpErrorCode.INTERNAL_ERROR
    # After its first words, gunicorn's message quotes the request, which may hold a token.
    detail = re.split("['\":]", mesg)[0].strip() or reason
    body = encode(Problem("about:blank", reason, status_int, code, f"{detail}."))
    headers = [*EVERY_REPLY, ("Content-Type", MEDIA_TYPE), ("Content-Length", len(body))]
    lines = [f"HTTP/1.1 {status_int} {reason}", *(f"{name}: {value}" for name, value in headers)]
    util.write_nonblock(sock, "\r\n".join([*lines, "Connection: close", "", ""]).encode() + body)

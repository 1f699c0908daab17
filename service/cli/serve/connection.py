"""One client's connection: each request goes to a WSGI application, and its reply comes back.

It replaces gunicorn's request loop, which took a fifth of a move's CPU time.
"""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache
from typing import Any, Protocol
from wsgiref.types import WSGIApplication, WSGIEnvironment

from service.cli.serve.request import (
    HEAD_SECONDS,
    BadRequestError,
    Body,
    Incoming,
    linger,
    read_request,
)

STALLED_SECONDS = 15
_UNSENT_BYTES = 65_536
_WITHOUT_BODY = ("204", "304")


class Server(Protocol):
    wsgi: WSGIApplication
    alive: bool

    def wait_for_request(self, incoming: Incoming, seconds: float | None) -> None:
        """None is as long as a connection may stay idle."""

    def refusal(self, error: BadRequestError) -> WSGIApplication: ...


def converse(server: Server, client: socket.socket, common: WSGIEnvironment) -> None:
    """Serve requests until the connection is done with. `common` is what each `environ` has."""
    incoming = Incoming(client)
    patience: float | None = HEAD_SECONDS
    with suppress(OSError):
        _tune(client)
        while True:
            if not incoming.buffer:
                server.wait_for_request(incoming, patience)
            environ, patience = common.copy(), None
            try:
                app, body = server.wsgi, read_request(incoming, environ)
            except BadRequestError as error:
                app, body = server.refusal(error), None
            if not _Reply(server, client, environ, body).send(app):
                linger(incoming)
                return


def _tune(client: socket.socket) -> None:
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Else the system holds megabytes for a slow reader, who then looks stalled for minutes.
    with suppress(AttributeError, OSError):
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)


@lru_cache(1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


class _Reply:
    def __init__(
        self, server: Server, client: socket.socket, environ: WSGIEnvironment, body: Body | None
    ) -> None:
        self._server, self._client, self._environ, self._body = server, client, environ, body
        self._head = b""
        self._has_body = self._is_chunked = self._keeps_alive = False

    def send(self, app: WSGIApplication) -> bool:
        """True if the connection can take another request."""
        parts = app(self._environ, self._start)
        try:
            self._client.settimeout(STALLED_SECONDS)
            for part in parts if self._has_body else ():
                if part:
                    self._write(b"%x\r\n%b\r\n" % (len(part), part) if self._is_chunked else part)
            self._write(b"0\r\n\r\n" if self._is_chunked else b"")
        finally:
            if hasattr(parts, "close"):
                parts.close()
        return self._keeps_alive

    def _start(
        self, status: str, headers: list[tuple[str, str]], exc_info: Any = None, /
    ) -> Callable[[bytes], None]:
        environ = self._environ
        fields = "".join([f"{name}: {value}\r\n" for name, value in headers])
        if not fields.count("\n") == fields.count("\r") == len(headers):
            raise ValueError("A header has a line break in it")
        self._has_body = environ["REQUEST_METHOD"] != "HEAD" and status[:3] not in _WITHOUT_BODY
        is_sized = not self._has_body or "Content-Length: " in fields
        asked = environ.get("HTTP_CONNECTION", "").lower()
        if environ["SERVER_PROTOCOL"] == "HTTP/1.1":
            self._is_chunked, may_stay = not is_sized, "close" not in asked
        else:
            may_stay = is_sized and "keep-alive" in asked
        self._keeps_alive = bool(
            may_stay and self._server.alive and self._body and self._body.skip()
        )
        if self._is_chunked:
            fields += "Transfer-Encoding: chunked\r\n"
        self._head = (
            f"HTTP/1.1 {status}\r\nDate: {_date(int(time.time()))}\r\n"
            f"Connection: {'keep-alive' if self._keeps_alive else 'close'}\r\n{fields}\r\n"
        ).encode("latin-1")
        return self._write

    def _write(self, data: bytes) -> None:
        """The head goes with the first part. Only a reader who takes nothing is given up."""
        unsent, self._head = memoryview(self._head + data), b""
        while unsent:
            unsent = unsent[self._client.send(unsent) :]

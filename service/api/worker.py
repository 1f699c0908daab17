"""gunicorn's gevent worker, with deadlines for slow clients, problem+json and a prompt shutdown."""

import errno
import logging
import os
import re
import socket
import time
from contextlib import nullcontext, suppress
from types import FrameType
from typing import Any

import gevent
import gevent.socket
from gevent.server import StreamServer
from gunicorn.http import errors
from gunicorn.util import close_graceful
from gunicorn.workers.ggevent import GeventWorker

from service import lanes

_log = logging.getLogger(__name__)

HEAD_SECONDS = 10
BODY_SECONDS = 5
STALLED_SECONDS = 15
_LAST_CALL_SECONDS = 0.5
_PLACES_KEPT_FREE, _A_CROWD = 10, 40
_UNSENT_BYTES = 65_536
_MOST_DISCARDED = 65_536


# TLS, or a line that ends in a bare line feed: gunicorn would wait for a CR LF that never comes.
_NOT_HTTP = re.compile(rb"[^\r!-~]|[^\r\n]*\n")
# None of these quotes the request, which may hold a token.
_REFUSALS: dict[type, tuple[int, str]] = {
    errors.LimitRequestLine: (414, "The URL is over 8,190 bytes long."),
    errors.LimitRequestHeaders: (431, "A request may have 64 headers, of 8,190 bytes each."),
    errors.ExpectationFailed: (417, "The only Expect that can be met is 100-continue."),
}


class Connection(gevent.socket.socket):
    """A client's socket. gunicorn sets no deadline on a body or a reply, so these methods do."""

    worker: "Worker"
    peer: str
    _idle_seconds: float | None = None
    """How long to wait for a request to begin. None while one is being read or answered."""
    _deadline: float | None = None
    _is_new, _is_in_head = True, False
    _reply_head: bytes | None = None

    def expect_request(self, idle_seconds: float) -> None:
        self._idle_seconds, self._reply_head = idle_seconds, None

    def expect_body(self) -> None:
        """Its seconds begin when the application asks for it."""
        self._idle_seconds, self._deadline, self._is_in_head = None, None, False
        self._reply_head = b""

    def recv(self, size: int, flags: int = 0) -> bytes:
        if self._idle_seconds is not None:
            return self._wait_for_request(size, self._idle_seconds)
        if self._deadline is None:
            self._deadline = time.monotonic() + BODY_SECONDS
        # Or a fast sender, of tiny chunks above all, would keep the worker to itself.
        if self._is_in_head:
            gevent.sleep(1e-6)
        else:
            lanes.give_way()
        try:
            self.settimeout(max(self._deadline - time.monotonic(), 1e-6))
            if time.monotonic() > self._deadline:
                raise TimeoutError
            return super().recv(size, flags)
        except TimeoutError:
            if self._is_in_head:
                return b""
            raise

    def _wait_for_request(self, size: int, seconds: float) -> bytes:
        self.worker.idle[self] = None
        try:
            self.settimeout(seconds)
            data = super().recv(size)
        except OSError:  # The time is up, or the worker has hung up.
            return b""
        finally:
            self.worker.idle.pop(self, None)
            self._idle_seconds, self._is_in_head = None, True
            self._deadline = time.monotonic() + HEAD_SECONDS
        if self._is_new and _NOT_HTTP.match(data):
            raise errors.ParseException
        self._is_new = False
        if len(self.worker.idle) > _A_CROWD:  # They may all speak at once, and parsing takes time.
            lanes.pace(self.peer)
        return data

    def sendall(self, data: Any, flags: int = 0) -> None:
        """A reply's head waits for the first part of its body, which saves every move a packet."""
        if self._reply_head == b"":
            self._reply_head = data
        else:
            self.flush(data)

    def flush(self, data: bytes = b"") -> None:
        """Only a reader who takes nothing at all is given up."""
        unsent, self._reply_head = memoryview((self._reply_head or b"") + data), None
        self.settimeout(STALLED_SECONDS)
        try:
            while unsent:
                unsent = unsent[self.send(unsent) :]
        except TimeoutError:
            raise OSError(errno.EPIPE, "The reader has stalled") from None

    def linger(self) -> None:
        """Closing with input unread would reset the connection, and the reply might be lost."""
        self._idle_seconds, self._deadline, self._is_in_head = None, time.monotonic() + 2, False
        close_graceful(self, max_drain=16 * 2**20)


class Worker(GeventWorker):
    wsgi: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # A cleaner of temporary files may have removed the folder of the heartbeats.
        os.makedirs(os.environ["PROMETHEUS_MULTIPROC_DIR"], mode=0o700, exist_ok=True)
        super().__init__(*args, **kwargs)
        StreamServer.max_accept = 10  # A rush of new connections must not hold up the open ones.
        self._connections = 0
        self.idle: dict[Connection, None] = {}
        """The connections that wait for a request, the longest waiting first."""

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        connection = Connection(client.family, client.type, fileno=client.detach())
        connection.worker, connection.peer = self, addr[0]
        connection.expect_request(HEAD_SECONDS)
        # Or the system holds megabytes for a slow reader, who then looks stalled for minutes.
        with suppress(AttributeError, OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
        self._connections += 1
        try:
            if self.idle and self._connections > self.cfg.worker_connections - _PLACES_KEPT_FREE:
                self._hang_up(next(iter(self.idle)))
            super().handle(listener, connection, addr)
        finally:
            self._connections -= 1

    def timeout_ctx(self) -> Any:
        """`Connection` tells an idle client from a slow one, which this one timeout cannot."""
        return nullcontext()

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> bool:
        sock.expect_body()
        is_kept = False
        with suppress(StopIteration):  # gunicorn's way to say that the connection is to close.
            super().handle_request(listener_name, req, sock, addr)
            is_kept = True
        sock.flush()
        if not (is_kept and _discard(req.body)):
            sock.linger()
            raise StopIteration
        sock.expect_request(self.cfg.keepalive if self.alive else _LAST_CALL_SECONDS)
        return True

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        # Imported here, as nothing of the application may be loaded before gevent has patched.
        from service.api.http.middleware import unreadable_request

        refusal = _REFUSALS.get(type(exc), (400, "The request is not well-formed HTTP."))
        if req is not None or not isinstance(exc, errors.ParseException):
            _log.error("A request failed", exc_info=exc)
            refusal = 500, "Something went wrong on our side."
        with suppress(OSError):
            client.flush(unreadable_request(*refusal))
            client.linger()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def _drain(self) -> None:
        if app := getattr(self, "wsgi", None):
            app.extensions["passgo"].drain()
        gevent.sleep(_LAST_CALL_SECONDS)
        for connection in list(self.idle):
            self._hang_up(connection)

    def _hang_up(self, connection: Connection) -> None:
        """Its reader wakes, and finds the end of the input."""
        del self.idle[connection]
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RD)


def _discard(body: Any) -> bool:
    """Read what the application has left of a body. True if another request can follow it."""
    try:
        return not body.failed and len(body.read(_MOST_DISCARDED)) < _MOST_DISCARDED
    except (OSError, errors.ParseException):
        return False

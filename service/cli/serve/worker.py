"""gunicorn's gevent worker, with our own handling of connections, and a prompt shutdown."""

import logging
import socket
import sys
import time
from contextlib import suppress
from types import FrameType
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
from gunicorn.workers.ggevent import GeventWorker

from service.cli.serve.connection import converse
from service.cli.serve.request import BadRequestError, Incoming

_log = logging.getLogger(__name__)

_LAST_CALL_SECONDS = 0.5
_PLACES_KEPT_FREE = 10


class Worker(GeventWorker):
    wsgi: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._connections = 0
        self._idle: dict[socket.socket, None] = {}
        """Those that wait for a request, the longest waiting first."""

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        host, port, *_ = listener.getsockname()
        common = {
            # Until a request has been read, the first four are those of its refusal.
            "REQUEST_METHOD": "GET",
            "PATH_INFO": "/",
            "QUERY_STRING": "",
            "SERVER_PROTOCOL": "HTTP/1.1",
            "REMOTE_ADDR": addr[0],
            "SERVER_NAME": host,
            "SERVER_PORT": str(port),
            "wsgi.url_scheme": "http",
            "wsgi.errors": sys.stderr,
            "wsgi.input_terminated": True,
        }
        self._connections += 1
        try:
            if self._idle and self._connections > self.cfg.worker_connections - _PLACES_KEPT_FREE:
                self._hang_up(next(iter(self._idle)))
            converse(self, client, common)
        except Exception:
            _log.exception("A reply could not be finished")
        finally:
            self._connections -= 1

    def wait_for_request(self, incoming: Incoming, seconds: float | None) -> None:
        seconds = (seconds or self.cfg.keepalive) if self.alive else _LAST_CALL_SECONDS
        self._idle[incoming.client] = None
        try:
            incoming.receive(time.monotonic() + seconds)
        finally:
            self._idle.pop(incoming.client, None)

    def refusal(self, error: BadRequestError) -> WSGIApplication:
        # Imported here, as nothing of the application may be loaded before gevent has patched.
        from service.api.http.middleware import Middleware
        from service.api.http.problems import unreadable_request

        return Middleware(unreadable_request(error.status, str(error)))

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def _drain(self) -> None:
        if app := getattr(self, "wsgi", None):
            app.extensions["passgo"].drain()
        gevent.sleep(_LAST_CALL_SECONDS)
        for client in list(self._idle):
            self._hang_up(client)

    def _hang_up(self, client: socket.socket) -> None:
        """Its reader wakes, and finds the end of the input."""
        del self._idle[client]
        with suppress(OSError):
            client.shutdown(socket.SHUT_RD)

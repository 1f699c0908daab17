"""What every request passes through: CORS, a request id, a line of log and the metrics."""

import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, request
from werkzeug.http import http_date
from werkzeug.test import create_environ, run_wsgi_app

from service import logs, metrics
from service.api.http.problems import http_problem
from service.api.http.responses import CONTENT_LANGUAGE, empty
from service.games.model import GAME_ID

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_EXPOSED = "ETag, Location, Retry-After, Idempotent-Replayed, X-Request-Id"
_EVERY_REPLY = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", _EXPOSED),
    ("X-Content-Type-Options", "nosniff"),
]
_PREFLIGHT = {
    "Access-Control-Allow-Methods": ", ".join(_METHODS),
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, If-Match, "
    "If-None-Match, Last-Event-ID, X-API-Key, X-Request-Id, *",
    "Access-Control-Max-Age": "86400",
}
_REQUEST_ID = re.compile("[A-Za-z0-9-]{1,64}")


class Middleware:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"
        logs.request_id.set(request_id)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            _record(environ, int(status[:3]), time.perf_counter() - began)
            extra = [*_EVERY_REPLY, ("X-Request-Id", request_id)]
            if environ["PATH_INFO"].startswith("/v1/"):
                extra.append(("Cache-Control", "no-cache"))
                if environ["REQUEST_METHOD"] == "GET":
                    extra.append(("Vary", "Authorization, X-API-Key"))
                extra.append(("Content-Language", environ.get(CONTENT_LANGUAGE, "en")))
            return start_response(status, headers + extra, exc_info)

        return self._app(environ, start)


def unreadable_request(status: int, detail: str) -> bytes:
    """The whole reply to a request that the server could not hand to the application."""
    problem = Middleware(http_problem(status, detail))
    body, status_line, headers = run_wsgi_app(problem, create_environ(), buffered=True)
    head = f"HTTP/1.1 {status_line}\r\nDate: {http_date()}\r\nConnection: close\r\n{headers}"
    return head.encode("latin-1") + b"".join(body)


def answer_preflight() -> Response | None:
    if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
        return empty(204, _PREFLIGHT)
    return None


def _record(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    """Keeps the route's pattern and the game's id, as a path or a query could hold a token."""
    asked = environ.get("werkzeug.request")
    route = asked.url_rule.rule if asked and asked.url_rule else "other"
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
    metrics.count_request(method, route, status, seconds)
    fields = {"method": method, "route": route, "status": status, "ms": round(1000 * seconds, 2)}
    if asked and asked.view_args and GAME_ID.fullmatch(asked.view_args.get("game_id", "")):
        fields["game"] = asked.view_args["game_id"]
    logs.write("info", "request", fields)

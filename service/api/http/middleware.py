"""What every request passes through: CORS, a request id, a line of log and the metrics."""

import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service import logs, metrics
from service.api.http import language
from service.games.model import GAME_ID

_EVERY_REPLY = [
    ("Access-Control-Allow-Origin", "*"),
    (
        "Access-Control-Expose-Headers",
        "ETag, Location, Retry-After, Idempotent-Replayed, X-Request-Id",
    ),
    ("X-Content-Type-Options", "nosniff"),
]
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", ", ".join(_METHODS)),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, "
        "X-API-Key, X-Request-Id, *",
    ),
    ("Access-Control-Max-Age", "86400"),
]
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
                extra.append(("Content-Language", environ.get(language.SPOKEN, "en")))
            return start_response(status, headers + extra, exc_info)

        if (
            environ["REQUEST_METHOD"] == "OPTIONS"
            and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        ):
            start("204 No Content", _PREFLIGHT)
            return []
        return self._app(environ, start)


def _record(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    """Keeps the route's pattern and the game's id, as a path or a query could hold a token."""
    request = environ.get("werkzeug.request")
    route = request.url_rule.rule if request and request.url_rule else "other"
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
    metrics.count_request(method, route, status, seconds)
    fields = {"method": method, "route": route, "status": status, "ms": round(1000 * seconds, 2)}
    if request and request.view_args and GAME_ID.fullmatch(request.view_args.get("game_id", "")):
        fields["game"] = request.view_args["game_id"]
    logs.write("info", "request", fields)

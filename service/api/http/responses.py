"""Successful replies. msgspec encodes them, and the tests hold them against the spec."""

from http import HTTPStatus
from wsgiref.types import WSGIEnvironment

from flask import Response
from werkzeug.datastructures import Headers

from service.api.http import language
from service.games.repository import Outcome
from service.games.storage.codec import encode


class _Created(Response):
    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        """Ours need no correcting, and re-encoding `Location` would cost every move."""
        return self.headers


def json_reply(value: object, status: int = 200, etag: str | None = None) -> Response:
    body = value if isinstance(value, bytes) else encode(value)
    headers = [("ETag", f'"{etag}"')] if etag else []
    kind = _Created if status == HTTPStatus.CREATED else Response
    return kind(body, status, headers, content_type="application/json")


def no_content(etag: str | None = None) -> Response:
    response = json_reply(b"", 204, etag)
    del response.headers["Content-Type"]
    return response


def written(outcome: Outcome, value: object, status: int = 200, at: str | None = None) -> Response:
    """The reply to a write. `at` is the path of what it created, within the game."""
    etag = outcome.etag
    language.set_for_game(outcome.game)
    response = no_content(etag) if value is None else json_reply(value, status, etag)
    if at is not None:
        response.headers["Location"] = f"/v1/games/{outcome.game.id}{at}"
    if outcome.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response

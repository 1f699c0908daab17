"""Successful replies. msgspec encodes them, and the tests hold them against the spec."""

from typing import Any, TypeVar

from flask import Response
from flask.json.provider import DefaultJSONProvider

from service.api.http import language
from service.games.repository import Outcome
from service.games.storage.codec import encode

T = TypeVar("T")
Reply = tuple[T, dict[str, str]]
"""A body and its headers."""


class JsonProvider(DefaultJSONProvider):
    def response(self, *args: Any, **kwargs: Any) -> Response:
        """For `jsonify`, which then takes shapes too."""
        value = args[0] if len(args) == 1 else args or kwargs or None
        return Response(encode(value), content_type=self.mimetype)


def tagged(etag: str) -> dict[str, str]:
    return {"ETag": f'"{etag}"'}


def empty(status: int = 204, headers: dict[str, str] | None = None) -> Response:
    response = Response(status=status, headers=headers)
    del response.headers["Content-Type"]
    return response


def written(outcome: Outcome, at: str | None = None) -> dict[str, str]:
    """The headers of the reply to a write. `at` is the path of what it created, within the game."""
    language.set_for_game(outcome.game)
    headers = tagged(outcome.etag)
    if at is not None:
        headers["Location"] = f"/v1/games/{outcome.game.id}{at}"
    if outcome.replayed:
        headers["Idempotent-Replayed"] = "true"
    return headers

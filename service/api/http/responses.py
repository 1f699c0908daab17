"""Successful replies. msgspec encodes them, and the tests hold them against the spec."""

from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Response
from flask.json.provider import DefaultJSONProvider
from werkzeug.datastructures import Headers

from service.games.storage.codec import encode

T = TypeVar("T")
Reply = tuple[T, dict[str, str]]
"""A body and its headers."""


class _JsonResponse(Response):
    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        """Werkzeug would encode `Location` again, at a cost to every move."""
        is_ready = self.status_code == 201 and self.headers.get("Location", "").startswith("/v1/")
        return self.headers if is_ready else super().get_wsgi_headers(environ)


class JsonProvider(DefaultJSONProvider):
    def response(self, *args: Any, **kwargs: Any) -> Response:
        """For `jsonify`, which then takes shapes too."""
        value = args[0] if len(args) == 1 else args or kwargs or None
        return _JsonResponse(encode(value), content_type=self.mimetype)


def tagged(etag: str) -> dict[str, str]:
    return {"ETag": f'"{etag}"'}


def empty(status: int = 204, headers: dict[str, str] | None = None) -> Response:
    response = Response(status=status, headers=headers)
    del response.headers["Content-Type"]
    return response


def replayed(is_replayed: bool) -> dict[str, str]:
    return {"Idempotent-Replayed": "true"} if is_replayed else {}

"""Successful replies, which msgspec encodes; and their language.

That is the one of `?language=` if it is known, and otherwise the game's.
"""

from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Response, request
from flask.json.provider import DefaultJSONProvider
from msgspec import Raw
from werkzeug.datastructures import Headers

from service.api.services import services
from service.games.codec import encode
from service.games.model import Game
from service.rulesets.board import Board
from service.text.languages import ENGLISH
from service.text.wording import Wording

INERT = {"Content-Security-Policy": "default-src 'none'"}


LANGUAGE_PARAMETER = "language"
CONTENT_LANGUAGE = "passgo.language"
"""The key in the WSGI environment that `Content-Language` is taken from."""


def language_asked_for() -> str | None:
    return request.args.get(LANGUAGE_PARAMETER) if request.environ.get("QUERY_STRING") else None


def set_language(language: str) -> None:
    request.environ[CONTENT_LANGUAGE] = language


def wording_for_board(board: Board, otherwise: str | None = None) -> Wording:
    wording = services().languages.wording(board, language_asked_for(), otherwise)
    set_language(wording.language)
    return wording


def wording_for(game: Game) -> Wording:
    return wording_for_board(game.board, game.language)


def translate(english: str, otherwise: str | None = None) -> str:
    """What only a programmer reads is in no catalogue, and so stays in English."""
    catalogue = services().languages.catalogue(language_asked_for(), otherwise)
    told = catalogue.pattern(english)
    set_language(ENGLISH if told == english else catalogue.language)
    return told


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


def encoded(json: bytes) -> Any:
    """Stands in a reply for a part that has been encoded already."""
    return Raw(json)

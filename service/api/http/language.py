"""The language of a reply: that of `?language=` if it is known, else the game's."""

from flask import request

from service.api.services import services
from service.games.model import Game
from service.rulesets.board import Board
from service.text.languages import ENGLISH
from service.text.wording import Wording

PARAMETER = "language"
SPOKEN = "passgo.language"
"""The key in the WSGI environment that `Content-Language` is taken from."""


def asked_for() -> str | None:
    return request.args.get(PARAMETER) if request.environ.get("QUERY_STRING") else None


def set_header(language: str) -> None:
    request.environ[SPOKEN] = language


def set_for_board(board: Board, otherwise: str | None = None) -> Wording:
    wording = services().languages.wording(board, asked_for(), otherwise)
    set_header(wording.language)
    return wording


def set_for_game(game: Game) -> Wording:
    return set_for_board(game.board, game.language)


def translate(english: str, otherwise: str | None = None) -> str:
    """What only a programmer reads is in no catalogue, and so stays in English."""
    catalogue = services().languages.catalogue(asked_for(), otherwise)
    told = catalogue.pattern(english)
    set_header(ENGLISH if told == english else catalogue.language)
    return told

"""A game's options, from those that a request chooses."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.shapes.errors import InvalidError
from service.text.languages import Languages


def choose_options(board: Board, chosen: Mapping[str, Any], languages: Languages) -> GameOptions:
    # An option that is not on offer may be sent, if it is empty.
    chosen = {name: value for name, value in chosen.items() if value or board.options.offers(name)}
    for name in chosen:
        if not board.options.offers(name):
            raise InvalidError(f"options.{name}", f"{board.definition.name} has no such option.")
    if "language" in chosen and chosen["language"] not in (spoken := languages.spoken_on(board)):
        raise InvalidError("options.language", f"Must be one of {', '.join(spoken)}.")
    return replace(board.options, **chosen)


def check_table_size(board: Board, size: int | None, seated: int) -> None:
    fewest = max(board.min_players, seated)
    if size is not None and not fewest <= size <= board.max_players:
        raise InvalidError("table_size", f"Must be from {fewest} to {board.max_players} here.")

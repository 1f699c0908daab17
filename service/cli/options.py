"""The options of the games that `simulate` and `tournament` play, from the command line."""

import json
from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError

from service.games.use_cases import creation
from service.games.use_cases.bodies import CreateGameRequest
from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.rulesets.presets import presets_of
from service.settings import SettingError
from service.shapes.errors import InvalidError, suggest
from service.shapes.schemas import load, schema_of
from service.text.languages import Languages


def options_for(board: Board, preset: str | None, options: Iterable[str]) -> GameOptions:
    presets, chosen = presets_of(board), dict(map(_option, options))
    if preset is not None:
        if (name := preset.strip().lower()) not in presets:
            known = f"The presets of {board.definition.name} are {', '.join(presets) or 'none'}."
            raise SettingError(f"--preset: {known}{suggest(name, presets)}")
        chosen = presets[name].options | chosen
    return as_if_created(board, {"options": chosen})[1]


def as_if_created(board: Board, body: dict[str, Any]) -> tuple[CreateGameRequest, GameOptions]:
    """The arguments are held to the same checks as a request to create a game."""
    try:
        request = load(CreateGameRequest, body | {"ruleset": board.id})
        return request, creation.blank(board, Languages(), request, 0).position.options
    except InvalidError as error:
        raise SettingError(f"{error.errors[0].field}: {error.errors[0].message}") from None


def _option(text: str) -> tuple[str, Any]:
    name, has_value, value = (part.strip() for part in text.lower().partition("="))
    try:
        chosen = json.loads(value) if has_value else True
    except ValueError:
        return name, value
    # In a request, a 0 below an option's range counts as absent. Typed by hand, it is a mistake.
    if chosen == 0 and (field := schema_of(GameOptions)().fields.get(name)):
        try:
            field.deserialize(chosen)
        except ValidationError as error:
            raise SettingError(f"options.{name}: {' '.join(error.messages)}") from None
    return name, chosen

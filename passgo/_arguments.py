"""Reading what the library is given. It is held to the same checks as a request to the API."""

import copyreg
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from marshmallow import ValidationError

from passgo._history import languages
from service.design import files
from service.games import model
from service.games.replay import verifier
from service.games.replay.records import GameRecord
from service.games.use_cases import creation
from service.rulesets import compiler
from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.rulesets.presets import presets_of
from service.settings import SettingError
from service.shapes.errors import InvalidError, suggest
from service.shapes.schemas import load, schema_of

Json = Mapping[str, Any]
Ruleset = str | os.PathLike[str] | Json | Board


@contextmanager
def explained() -> Iterator[None]:
    """Turns the server's errors into a `ValueError` that names the argument."""
    try:
        yield
    except InvalidError as error:
        raise ValueError(f"{error.errors[0].field}: {error.errors[0].message}") from None
    except SettingError as error:
        raise ValueError(str(error)) from None


def require(name: str, value: object, kinds: Any, wanted: str) -> None:
    if not isinstance(value, kinds) or isinstance(value, bool):
        raise TypeError(f"{name}: Must be {wanted}, and not {type(value).__name__}.")


def board_of(ruleset: Ruleset) -> Board:
    if isinstance(ruleset, Board):
        return ruleset
    require("ruleset", ruleset, (str, os.PathLike, Mapping), "an id, a path or a definition")
    if not isinstance(ruleset, Mapping):
        with explained():
            return _shared(files.board_named(os.fspath(ruleset), compiler.built_in, "ruleset"))
    try:
        return _compiled(msgspec.json.encode(dict(ruleset)))
    except (TypeError, ValueError) as error:
        raise ValueError(f"ruleset: {error}") from None


@lru_cache(16)
def _compiled(definition: bytes) -> Board:
    return _shared(files.compiled(definition, compiler.built_in))


def _shared(board: Board) -> Board:
    """Games of one board share it, as the bots' tables for it take a while to make."""
    return compiler.built_in(board.id) or _restored(board.id, compiler.canonical(board))


@lru_cache(16)
def _restored(ruleset_id: str, definition: bytes) -> Board:
    return compiler.built_in(ruleset_id) or compiler.from_canonical(definition)


copyreg.pickle(Board, lambda board: (_restored, (board.id, compiler.canonical(board))))


def seed_of(seed: str | int | None) -> str | None:
    require("seed", seed, str | int | None, "text or a whole number")
    return None if seed is None else str(seed)


def table_of(
    board: Board,
    players: int | Sequence[str],
    seed: str | None,
    options: Json | None,
    preset: str | None,
    setup: Json | None,
) -> model.Game:
    """With its players seated, and not yet started."""
    require("players", players, (int, list, tuple), "a number, or a list of names")
    require("setup", setup, Mapping | None, "a dict")
    names = (
        [f"Player {n + 1}" for n in range(min(players, 19))]
        if isinstance(players, int)
        else players
    )
    body = {"ruleset": board.id, "players": [{"name": name} for name in names], "start": True}
    body |= {"options": _options_of(board, options, preset), "setup": setup and dict(setup)}
    with explained():
        request = load(creation.CreateGameRequest, msgspec.to_builtins(body))
        table = creation.blank(board, languages(), request, 0)
    if seed is not None and request.setup and request.setup.seed not in (None, seed):
        raise ValueError("seed: The setup has another.")
    table.luck.seed = table.luck.seed if seed is None else seed
    # There is no clock here.
    table.position.options = msgspec.structs.replace(
        table.position.options, turn_seconds=None, max_minutes=None
    )
    for number, (seat, mover) in enumerate(zip(request.players, board.movers, strict=False), 1):
        if not seat.name:
            raise ValueError(f"players[{number - 1}]: A name must not be empty.")
        table.rules.seat(table.position, f"p{number}", seat.name, mover)
    return table


def _options_of(board: Board, options: Json | None, preset: str | None) -> dict[str, Any]:
    require("options", options, Mapping | None, "a dict")
    require("preset", preset, str | None, "a preset's id")
    presets, chosen = presets_of(board), dict(options or {})
    # In a request, a 0 below an option's range counts as absent. Written by hand, it is a mistake.
    for name in (name for name, value in chosen.items() if value == 0):
        try:
            if field := schema_of(GameOptions)().fields.get(name):
                field.deserialize(chosen[name])
        except ValidationError as error:
            raise ValueError(f"options.{name}: {' '.join(error.messages)}") from None
    if preset is None:
        return chosen
    if (name := preset.strip().lower()) not in presets:
        known = f"The presets of {board.definition.name} are {', '.join(presets) or 'none'}."
        raise ValueError(f"preset: {known}{suggest(name, presets)}")
    return presets[name].options | chosen


def record_of(record: Json | str | bytes | os.PathLike[str]) -> GameRecord:
    """It must be true."""
    require("record", record, (Mapping, str, bytes, os.PathLike), "a record, its JSON or its path")
    if isinstance(record, Mapping):
        saved = msgspec.json.encode(dict(record))
    elif isinstance(record, bytes):
        saved = record
    elif isinstance(record, str) and record.lstrip("\ufeff \r\n").startswith("{"):
        saved = record.encode()
    else:
        saved = Path(record).expanduser().read_bytes()
    try:
        verifier.verify(read := verifier.read(saved))
    except verifier.FalseRecordError as error:
        raise ValueError(f"record: {error}") from None
    return read

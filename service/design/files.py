"""Rule sets that are named on the command line or in a setting: by id, or by file."""

import os
from pathlib import Path

from service.design import errors
from service.rulesets import compiler
from service.rulesets.board import Board
from service.rulesets.compiler import FindBoard
from service.rulesets.definition import MAX_BYTES, RulesetDefinition
from service.settings import SettingError
from service.shapes import json_text
from service.shapes.errors import InvalidError, raise_any
from service.shapes.schemas import load
from service.text.languages import ENGLISH, Languages

# A file may be indented, or in UTF-16. The definition itself is held to the usual limit.
_MAX_FILE_BYTES = 8 * MAX_BYTES


def board_named(name: str, find: FindBoard, setting: str) -> Board:
    """Raises `SettingError`, which begins with the file's name or else the setting's."""
    word = name.strip().lower()
    path = Path(os.path.expanduser(name))
    try:
        if compiler.is_id(word) or not (path.suffix or len(path.parts) > 1 or path.exists()):
            return compiler.require(find, word, setting)
    except (InvalidError, OSError) as error:
        raise SettingError(str(error)) from None
    try:
        with path.open("rb") as file:
            saved = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SettingError(f"{name}: {error.strerror}.") from None
    if len(saved) > _MAX_FILE_BYTES:
        raise SettingError(f"{name}: A definition is 256 KiB at most.")
    try:
        return compiled(saved, find)
    except (ValueError, RecursionError) as error:
        raise SettingError(f"{name}: {error}") from None


def compiled(saved: bytes, find: FindBoard) -> Board:
    posted = json_text.read_saved_json(saved)
    try:
        raise_any(json_text.repeated_keys(json_text.text_of(saved)))
        return compiler.compile_definition(load(RulesetDefinition, posted), find)
    except InvalidError as error:
        errors.explain(error, posted, find, Languages(), ENGLISH)
        raise ValueError(" ".join(f"{e.text} ({e.field})" for e in error.errors[:3])) from None

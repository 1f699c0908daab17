"""Rule sets that are named on the command line or in a setting: by id, or by file."""

import os
from pathlib import Path

from service.rulesets import compiler
from service.rulesets.board import Board
from service.rulesets.compiler import FindBoard
from service.rulesets.definition import MAX_BYTES, RulesetDefinition
from service.settings import SettingError
from service.shapes.errors import InvalidError
from service.shapes.json_text import read_saved_json
from service.shapes.schemas import load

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
        if len(saved) > _MAX_FILE_BYTES:
            raise SettingError(f"{name}: A definition is 256 KiB at most.")
        return compiler.compile_definition(load(RulesetDefinition, read_saved_json(saved)), find)
    except OSError as error:
        raise SettingError(f"{name}: {error.strerror}.") from None
    except InvalidError as error:
        raise SettingError(f"{name}: {error}") from None
    except ValueError as error:
        raise SettingError(f"{name}: It is not JSON: {error}") from None

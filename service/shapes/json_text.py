"""JSON as text: reading it however a person's tools have saved it, and writing it on one line."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from service import lanes
from service.shapes import message
from service.shapes.errors import FieldError

_NOT_UTF_8 = message(
    "Line {line}, column {column}: this letter is not in UTF-8. Save the file as UTF-8."
)
_NOT_JSON = message("Line {line}, column {column}: this is not JSON.")
_CAUSES = {
    "trailing comma": message("Line {line}, column {column}: there is one comma too many."),
    "expected ','": message(
        "Line {line}, column {column}: a comma or a closing bracket is missing before this point."
    ),
    "expected ':'": message("Line {line}, column {column}: a colon is missing."),
    "keys must be strings": message(
        "Line {line}, column {column}: a name in straight double quotes must come here."
    ),
    "truncated": message(
        "Line {line}, column {column}: the text ends too soon. A bracket or a quote is not closed."
    ),
}
"""By what msgspec says."""
_LINE_ENDS = [(chr(code).encode(), b"\\u%04x" % code) for code in (0x85, 0x2028, 0x2029)]


def _whole_if_it_is(text: str) -> float:
    if math.isinf(number := float(text)):
        raise ValueError("The number is out of range.")
    return int(number) if number.is_integer() else number


_decode = msgspec.json.Decoder(float_hook=_whole_if_it_is).decode


class NotJsonError(ValueError):
    """Says where a text goes wrong, after what could be read of it. `text` translates `english`."""

    def __init__(self, english: str, read: str) -> None:
        self.english = english
        self.values = {"line": read.count("\n") + 1, "column": len(read) - read.rfind("\n")}
        super().__init__(english.format_map(self.values))


def text_of(saved: bytes, encoding: str | None = None) -> str:
    """Unless the encoding is given, it takes any that JSON may have. Raises `NotJsonError`."""
    encoding = encoding or json.detect_encoding(saved)
    try:
        return saved.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        read = error.object[: error.start].decode(encoding, "replace")
        raise NotJsonError(_NOT_UTF_8, read) from None


def parse(text: str) -> Any:
    """Takes `1.0` for `1`. Raises `NotJsonError`, or `RecursionError`."""
    try:
        return _decode(text)
    except ValueError as error:
        english = next((_CAUSES[cause] for cause in _CAUSES if cause in str(error)), _NOT_JSON)
        at = re.search(r"\(byte (\d+)\)", str(error))
        read = text.encode()[: int(at[1])].decode(errors="ignore") if at else text.rstrip()
        if english is _CAUSES["trailing comma"]:
            read = read[: read.rfind(",")]
        raise NotJsonError(english, read) from None


def read_saved_json(saved: bytes) -> Any:
    """Raises `ValueError` if it is not JSON."""
    try:
        return parse(text_of(saved))
    except RecursionError:
        raise ValueError("It is nested too deeply.") from None


def repeated_keys(text: str) -> Iterator[FieldError]:
    """In text that is JSON. Of a key that an object has twice, `parse` keeps only the last."""

    def within(value: object, path: str) -> Iterator[FieldError]:
        lanes.give_way()
        if isinstance(value, list):
            for index, item in enumerate(value):
                yield from within(item, f"{path}[{index}]")
        elif isinstance(value, tuple):
            seen = set()
            for key, item in value:
                field = f"{path}.{key[:60]}".removeprefix(".")
                if key in seen:
                    yield FieldError(field, f"The key {key[:60]} is given twice.")
                seen.add(key)
                yield from within(item, field)

    return within(json.loads(text, object_pairs_hook=tuple), "")


def on_one_line(text: bytes) -> bytes:
    """JSON leaves three characters bare that some readers take for the end of a line."""
    for bare, escaped in () if text.isascii() else _LINE_ENDS:
        text = text.replace(bare, escaped)
    return text


def is_unknown_word(error: Exception) -> bool:
    """Whether stored JSON has a field, a type or another word that this release does not know."""
    return isinstance(error, msgspec.ValidationError) and str(error).startswith(
        ("Object contains unknown field", "Invalid enum value", "Invalid value")
    )

"""JSON as text: reading it however a person's tools have saved it, and writing it on one line."""

import json
from typing import Any

import msgspec

_LINE_ENDS = [(chr(code).encode(), b"\\u%04x" % code) for code in (0x85, 0x2028, 0x2029)]


def _whole_if_it_is(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


_decode = msgspec.json.Decoder(float_hook=_whole_if_it_is).decode


def read_saved_json(saved: bytes) -> Any:
    """Takes a byte order mark, UTF-16, and `1.0` for `1`. Raises `ValueError` if it is not JSON."""
    try:
        return _decode(saved.decode(json.detect_encoding(saved)))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def on_one_line(text: bytes) -> bytes:
    """JSON leaves three characters bare that some readers take for the end of a line."""
    for bare, escaped in () if text.isascii() else _LINE_ENDS:
        text = text.replace(bare, escaped)
    return text

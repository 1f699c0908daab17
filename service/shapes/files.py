"""Reading JSON from a file, however a person's tools have saved it."""

import json
from typing import Any

import msgspec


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

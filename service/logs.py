"""Logs: a line of JSON each, on standard error."""

import logging
import sys
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime

import msgspec

from service.shapes.json_text import on_one_line

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_encode = msgspec.json.Encoder().encode


def write(level: str, message: str, fields: Mapping[str, object]) -> None:
    line = {"at": datetime.now(UTC), "level": level, "message": message, **fields}
    if current := request_id.get():
        line["request_id"] = current
    sys.stderr.buffer.write(on_one_line(_encode(line)) + b"\n")
    sys.stderr.buffer.flush()


class JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage().encode(errors="replace").decode()
        fields = {"logger": record.name}
        if record.exc_info:
            fields["error"] = logging.Formatter().formatException(record.exc_info)
        write(record.levelname.lower(), message, fields)

"""Reading a request's body and query."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NoReturn

import msgspec
from flask import Request
from marshmallow import Schema, fields
from werkzeug.http import parse_options_header

from service.api.http import language
from service.api.http.problems import ApiError, HttpErrorCode
from service.shapes.errors import InvalidError

MAX_BODY = 64 * 1024
MAX_DEPTH = 16
_NO_QUERY = (
    "Unknown parameter: this route takes no query but language. Its fields, if any, go in the body."
)
_OTHER_CHARSETS = ("iso-8859-1", "windows-1252", "utf-16")


def body_reader(schema: Schema, limit: int) -> Callable[[Request], Any]:
    """What it gives may be shared between requests: do not change it."""

    def load(body: bytes, encoding: str) -> Any:
        return schema.load(_json_in(body, encoding))

    # Most moves are one of a few thousand short texts, such as {"type":"roll","decision":7}.
    load_short = lru_cache(4_096)(load)

    def read(request: Request) -> Any:
        body = _read_bytes(request, limit)
        if not body.strip():
            return schema.load({})
        if request.environ.get("HTTP_CONTENT_ENCODING", "").lower() not in ("", "identity"):
            detail = "Send the body uncompressed, with no Content-Encoding."
            raise ApiError(HttpErrorCode.UNSUPPORTED_MEDIA_TYPE, detail)
        is_move = len(body) < 64 and "decision" in schema.fields
        encoding = _encoding_of(request.environ.get("CONTENT_TYPE", ""))
        return (load_short if is_move else load)(body, encoding)

    return read


def _json_in(body: bytes, encoding: str) -> Any:
    try:
        text = body.decode(encoding).removeprefix("\ufeff")
        value = msgspec.json.decode(text)
    except RecursionError:
        _too_deep()
    except UnicodeError:
        raise ApiError(HttpErrorCode.INVALID_JSON, "The body is not UTF-8 text.") from None
    except ValueError as error:
        raise ApiError(HttpErrorCode.INVALID_JSON, f"The body cannot be read. {error}.") from None
    if text.count("{") + text.count("[") > MAX_DEPTH:
        _check_depth(value)
    return {} if value is None else value


@lru_cache(64)
def _encoding_of(content_type: str) -> str:
    media_type, parameters = parse_options_header(content_type.lower())
    if media_type != "application/json" and not media_type.endswith("+json"):
        detail = "Send the body as JSON, with the header 'Content-Type: application/json'."
        raise ApiError(HttpErrorCode.UNSUPPORTED_MEDIA_TYPE, detail)
    charset = parameters.get("charset", "")
    return charset if charset in _OTHER_CHARSETS else "utf-8"


def _read_bytes(request: Request, limit: int) -> bytes:
    body, announced = b"", int(request.environ.get("CONTENT_LENGTH") or 0)
    if announced <= limit:
        try:
            body = request.environ["wsgi.input"].read(limit + 1)
        except TimeoutError:
            raise ApiError(HttpErrorCode.BODY_TOO_SLOW, "The body took over 5 seconds.") from None
        except OSError:
            raise ApiError(
                HttpErrorCode.BAD_REQUEST, "The body is cut short, or badly chunked."
            ) from None
    if max(len(body), announced) > limit:
        raise ApiError(
            HttpErrorCode.BODY_TOO_LARGE, f"The body is over the limit of {limit // 1024} KiB."
        )
    return body


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, (dict, list))
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if any(isinstance(inner, (dict, list)) for inner in level):
        _too_deep()


def _too_deep() -> NoReturn:
    raise InvalidError("body", f"Must not be nested more than {MAX_DEPTH} levels deep.") from None


def query_reader(schema: Schema | None) -> Callable[[Request], tuple[Any, ...]]:
    """It gives the query, or nothing for a route that takes none."""
    defaults = (schema.load({}),) if schema else ()

    def read(request: Request) -> tuple[Any, ...]:
        if not request.environ["QUERY_STRING"]:
            return defaults
        if schema:
            return (schema.load(_parameters(request, schema)),)
        for name in request.args.keys() - {language.PARAMETER}:
            raise InvalidError(name[:60], _NO_QUERY)
        return ()

    return read


def _parameters(request: Request, schema: Schema) -> dict[str, Any]:
    """An empty parameter counts as absent. A list may be repeated, or have commas."""
    query: dict[str, Any] = {}
    for name, values in request.args.lists():
        if name == language.PARAMETER:
            continue
        if isinstance(schema.fields.get(name), fields.List):
            query[name] = [item for value in values for item in value.split(",") if item]
        elif len(set(values)) > 1:
            raise InvalidError(name[:60], "Must be given only once.")
        else:
            query[name] = values[0] or None
    return query

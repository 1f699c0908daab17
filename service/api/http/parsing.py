"""Reading a request's body and query."""

from functools import lru_cache
from typing import Any, NoReturn

import msgspec
from flask import Request
from marshmallow import Schema, ValidationError, fields
from webargs.flaskparser import FlaskParser
from werkzeug.http import parse_options_header

from service.api.http import language
from service.api.http.problems import ApiError, HttpErrorCode
from service.shapes.errors import InvalidError

MAX_BODY = 64 * 1024
MAX_DEPTH = 16
_OTHER_CHARSETS = ("iso-8859-1", "windows-1252", "utf-16")


def read_json(request: Request, limit: int = MAX_BODY) -> Any:
    """The body as JSON. No body is an empty object."""
    body = _read_bytes(request, limit)
    if not body.strip():
        return {}
    if request.environ.get("HTTP_CONTENT_ENCODING", "").lower() not in ("", "identity"):
        detail = "Send the body uncompressed, with no Content-Encoding."
        raise ApiError(HttpErrorCode.UNSUPPORTED_MEDIA_TYPE, detail)
    encoding = _encoding_of(request.environ.get("CONTENT_TYPE", ""))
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


def read_query(request: Request, schema: Schema) -> dict[str, Any]:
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


class StrictParser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {}

    def load_json(self, req: Request, schema: Any) -> Any:
        return read_json(req, schema.max_bytes)

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        return read_query(req, schema)

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        [by_field] = error.messages.values()
        raise ValidationError(by_field)

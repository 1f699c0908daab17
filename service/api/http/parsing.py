"""Reading a request's body and query, for flask-smorest's `arguments`."""

from functools import cache, lru_cache
from typing import Any, NoReturn
from wsgiref.types import WSGIEnvironment

from cachetools import FIFOCache
from flask import Request, g, request
from flask_smorest import abort
from marshmallow import Schema, ValidationError, fields
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.http import parse_options_header

from service import lanes
from service.api.http import throttling
from service.api.http.responses import LANGUAGE_PARAMETER
from service.shapes import FrozenShape, json_text
from service.shapes.errors import CodedError, InvalidError, flatten, raise_any
from service.shapes.json_text import NotJsonError
from service.shapes.schemas import ShapeSchema

MAX_BODY = 64 * 1024
MAX_DEPTH = 16
_SMALL_BODY = 4 * 1024
_OTHER_CHARSETS = ("iso-8859-1", "windows-1252", "utf-16")
_parsed: FIFOCache[tuple[Schema, bytes], FrozenShape] = FIFOCache(4_000)


class InvalidJsonError(CodedError):
    """The body is not JSON in UTF-8."""

    status, code = 400, "invalid_json"


class BodyTooSlowError(CodedError):
    """The body did not arrive within five seconds."""

    status, code = 408, "body_too_slow"
    sentence = "The body took over 5 seconds."


class UnsupportedMediaTypeError(CodedError):
    """A body must be uncompressed JSON."""

    status, code = 415, "unsupported_media_type"


class Parser(FlaskParser):
    """It is stricter than webargs' own, and its errors name their cause."""

    def parse(self, argmap: Any, req: Any = None, **options: Any) -> Any:
        """Nearly every move has no query, and the same few bytes as an earlier one."""
        req = req or request.environ["werkzeug.request"]  # Quicker than through Flask's proxy.
        is_query = options.get("location") == "query"
        if not isinstance(argmap, ShapeSchema) or (is_query and req.query_string):
            return super().parse(argmap, req, **options)
        if is_query:
            return (
                super().parse(argmap, req, **options) if _has_required(argmap) else argmap.build()
            )
        if not (issubclass(argmap.build, FrozenShape) and _is_short_json(req.environ)):
            return super().parse(argmap, req, **options)
        if (key := (argmap, _read_bytes(req, MAX_BODY))) not in _parsed:
            _parsed[key] = super().parse(argmap, req, **options)
        return _parsed[key]

    def load_json(self, req: Request, schema: Schema) -> Any:
        limit = getattr(getattr(schema, "build", None), "max_bytes", MAX_BODY)
        if not (body := _read_bytes(req, limit)).strip():
            return {}
        if req.environ.get("HTTP_CONTENT_ENCODING", "").lower() not in ("", "identity"):
            detail = "Send the body uncompressed, with no Content-Encoding."
            raise UnsupportedMediaTypeError(detail)
        try:
            return self.read_json(body, _charset_of(req.environ.get("CONTENT_TYPE", "")))
        except NotJsonError as error:
            raise InvalidJsonError(error.english, **error.values) from None

    def read_json(self, body: bytes, charset: str | None) -> Any:
        return _json_in(json_text.text_of(body, charset or "utf-8"))

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        """An empty parameter counts as absent. A list may be repeated, or have commas."""
        if not isinstance(schema, ShapeSchema):
            return super().load_querystring(req, schema)
        query: dict[str, Any] = {}
        for name, values in req.args.lists():
            if name == LANGUAGE_PARAMETER:
                continue
            if isinstance(schema.fields.get(name), fields.List):
                query[name] = [item for value in values for item in value.split(",") if item]
            elif len(set(values)) > 1:
                raise InvalidError(name[:60], "Must be given only once.")
            else:
                query[name] = values[0] or None
        return query

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        abort(422, messages=error.messages)
        raise error


class DefinitionParser(Parser):
    """For a file that a person wrote. It keeps the JSON in `g.posted`, for naming errors."""

    def read_json(self, body: bytes, charset: str | None) -> Any:
        g.posted = _json_in(text := json_text.text_of(body, charset))
        raise_any(json_text.repeated_keys(text))
        return g.posted

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        by_location: Any = error.messages
        raise_any(each for part in by_location.values() for each in flatten(part))
        raise error


@cache
def _has_required(schema: Schema) -> bool:
    return any(field.required for field in schema.fields.values())


def _is_short_json(environ: WSGIEnvironment) -> bool:
    is_plain = environ.get("CONTENT_TYPE") == "application/json"
    is_short = 0 < len(environ.get("CONTENT_LENGTH", "")) < 3  # Under 100 bytes.
    return is_plain and is_short and "HTTP_CONTENT_ENCODING" not in environ


def _read_bytes(req: Request, limit: int) -> bytes:
    if (announced := req.content_length or 0) > limit:
        _too_large(limit)
    if announced > _SMALL_BODY:
        throttling.begin_long_work(places=1)
    req.max_content_length = limit + 1  # A body of no stated length is silently cut there.
    try:
        body = req.get_data()
    except ClientDisconnected as error:
        if isinstance(error.__context__, TimeoutError):
            raise BodyTooSlowError from None
        raise
    if len(body) > limit:
        _too_large(limit)
    if len(body) < announced:
        raise ClientDisconnected("The body is cut short.")
    if len(body) > _SMALL_BODY:
        throttling.begin_long_work(places=1)
    lanes.resume()
    return body


def _json_in(text: str) -> Any:
    try:
        value = json_text.parse(text)
    except RecursionError:
        _too_deep()
    if text.count("{") + text.count("[") > MAX_DEPTH:
        _check_depth(value)
    return {} if value is None else value


@lru_cache(64)
def _charset_of(content_type: str) -> str | None:
    media_type, parameters = parse_options_header(content_type.lower())
    if media_type != "application/json" and not media_type.endswith("+json"):
        detail = "Send the body as JSON, with the header 'Content-Type: application/json'."
        raise UnsupportedMediaTypeError(detail)
    charset = parameters.get("charset", "")
    return charset if charset in _OTHER_CHARSETS else None


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        lanes.give_way()
        level = [
            inner
            for outer in level
            if isinstance(outer, (dict, list))
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if any(isinstance(inner, (dict, list)) for inner in level):
        _too_deep()


def _too_large(limit: int) -> NoReturn:
    raise RequestEntityTooLarge(f"The body is over the limit of {limit // 1024} KiB.")


def _too_deep() -> NoReturn:
    raise InvalidError("body", f"Must not be nested more than {MAX_DEPTH} levels deep.") from None

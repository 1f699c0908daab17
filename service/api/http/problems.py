"""Every error is an RFC 9457 problem, with a stable code."""

import logging
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Annotated, Any

from flask import Flask, Response, request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.http import HTTP_STATUS_CODES

from service.engine.facts.refusals import InvalidError, RefusedError, Why
from service.games.errors import PlayError, Trouble
from service.games.limits import RateLimitError
from service.games.storage.codec import encode
from service.shapes import OneOf, Shape, Term
from service.store.ports import StoreError

_log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"


class Fault(Term):
    BAD_REQUEST = "bad_request", "The request is not well-formed HTTP."
    INVALID_JSON = "invalid_json", "The body is not JSON in UTF-8."
    API_KEY_REQUIRED = "api_key_required", "This server needs one of its keys in `X-API-Key`."
    NOT_FOUND = "not_found", "There is no such route."
    RULESET_NOT_FOUND = "ruleset_not_found", "There is no such rule set."
    METHOD_NOT_ALLOWED = "method_not_allowed", "`Allow` lists the route's methods."
    BODY_TOO_SLOW = "body_too_slow", "The body did not arrive within five seconds."
    BODY_TOO_LARGE = "body_too_large", "The body is over 64 KiB."
    UNSUPPORTED_MEDIA_TYPE = "unsupported_media_type", "A body must be `application/json`."
    INVALID_REQUEST = "invalid_request", "`errors` names each field that is at fault."
    RATE_LIMITED = "rate_limited", "A rate limit, which `detail` names, has been reached."
    INTERNAL_ERROR = "internal_error", "A fault in the server. Its log has the `X-Request-Id`."
    STORE_UNAVAILABLE = (
        "store_unavailable",
        "The store is down or full. Try again, with the same `Idempotency-Key`.",
    )


CODES: dict[int, tuple[Term, ...]] = {
    400: (Fault.BAD_REQUEST, Fault.INVALID_JSON),
    401: (
        Trouble.TOKEN_REQUIRED,
        Trouble.WRONG_TOKEN,
        Trouble.WRONG_JOIN_CODE,
        Fault.API_KEY_REQUIRED,
    ),
    403: (Trouble.HOST_ONLY, Trouble.SEAT_ONLY, Trouble.NOT_YOUR_SEAT),
    404: (
        Fault.NOT_FOUND,
        Fault.RULESET_NOT_FOUND,
        Trouble.GAME_NOT_FOUND,
        Trouble.PLAYER_NOT_FOUND,
        Trouble.ACTION_NOT_FOUND,
    ),
    405: (Fault.METHOD_NOT_ALLOWED,),
    408: (Fault.BODY_TOO_SLOW,),
    409: (
        *Why,
        Trouble.ALREADY_STARTED,
        Trouble.TABLE_FULL,
        Trouble.MOVER_TAKEN,
        Trouble.TOO_FEW_PLAYERS,
        Trouble.NOT_FINISHED,
    ),
    412: (Trouble.STALE_ETAG,),
    413: (Fault.BODY_TOO_LARGE,),
    415: (Fault.UNSUPPORTED_MEDIA_TYPE,),
    422: (Fault.INVALID_REQUEST, Trouble.KEY_REUSED),
    429: (Fault.RATE_LIMITED,),
    500: (Fault.INTERNAL_ERROR, Trouble.GAME_UNREADABLE),
    503: (Fault.STORE_UNAVAILABLE, Trouble.BUSY, Trouble.NEWER_FORMAT),
}
_STATUS_OF = {code: status for status, codes in CODES.items() for code in codes}


class FieldError(Shape):
    """What is wrong with one field."""

    field: Annotated[str, "Its path, such as `players[0].name`; or a parameter or header."]
    message: Annotated[str, "What is wrong with it."]


class Problem(Shape):
    """An error, as in RFC 9457. A request that is refused changes nothing."""

    type: Annotated[str, "Always `about:blank`: `code` tells problems apart."]
    title: Annotated[str, "The name of the HTTP status."]
    status: Annotated[int, "The HTTP status."]
    code: Annotated[str, "Stable: a program can act on it.", OneOf(tuple(_STATUS_OF))]
    detail: Annotated[str, "A sentence that a player can read. Show it as text."]
    errors: Annotated[list[FieldError] | None, "On a 422: the fields at fault."] = None


class ApiError(Exception):
    def __init__(self, code: Fault, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def title_of(status: int) -> str:
    """Not the standard library's, which differs between versions, as would the spec."""
    return HTTP_STATUS_CODES[status]


def describe(code: Term, detail: str, errors: list[FieldError] | None = None) -> Problem:
    status = _STATUS_OF[code]
    return Problem("about:blank", title_of(status), status, code, detail, errors)


def _reply(
    code: Term,
    detail: str,
    errors: list[FieldError] | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    problem = describe(code, detail, errors)
    response = Response(encode(problem), problem.status, headers, content_type=MEDIA_TYPE)
    if problem.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif problem.status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = "1"
    return response


def _invalid(errors: list[FieldError]) -> Response:
    detail = " ".join(f"{error.field}: {error.message}" for error in errors[:3])
    return _reply(Fault.INVALID_REQUEST, detail, errors[:20])


def field_errors(messages: Any, path: str = "") -> Iterator[FieldError]:
    if not isinstance(messages, dict):
        yield FieldError(path or "body", " ".join(messages))
        return
    for key, inner in messages.items():
        if key == "_schema":
            yield from field_errors(inner, path)
        else:
            step = f"[{key}]" if isinstance(key, int) else f".{key}" if path else key
            yield from field_errors(inner, path + step)


def answer(error: Exception) -> Response:
    match error:
        case RefusedError(refusal=refusal):
            return _reply(refusal.code, refusal.detail)
        case PlayError(code=Trouble.KEY_REUSED):
            return _reply(error.code, str(error), [FieldError("Idempotency-Key", str(error))])
        case PlayError() | ApiError():
            return _reply(error.code, str(error))
        case InvalidError():
            return _invalid([FieldError(error.field, error.message)])
        case ValidationError():
            return _invalid(list(field_errors(error.messages)))
        case RateLimitError():
            return _reply(
                Fault.RATE_LIMITED, str(error), None, {"Retry-After": str(error.retry_after)}
            )
        case StoreError():
            _log.warning("The store is unavailable: %s", error)
            return _reply(Fault.STORE_UNAVAILABLE, "Games cannot be reached just now. Try again.")
        case MethodNotAllowed():
            allow = ", ".join(sorted(error.valid_methods or ()))
            detail = f"This route does not take {request.method[:20]}. It takes {allow}."
            return _reply(Fault.METHOD_NOT_ALLOWED, detail, None, {"Allow": allow})
        case HTTPException(code=404):
            return _reply(Fault.NOT_FOUND, "There is no such route. /docs lists them all.")
        case HTTPException(code=int(status)) if status < 500:
            return _reply(Fault.BAD_REQUEST, error.description or error.name)
    _log.error("A request failed", exc_info=error)
    return _reply(Fault.INTERNAL_ERROR, "Something went wrong on our side.")


def register(app: Flask) -> None:
    app.register_error_handler(Exception, answer)
    app.register_error_handler(HTTPException, answer)

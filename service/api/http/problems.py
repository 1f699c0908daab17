"""Every error is an RFC 9457 problem, with a stable code."""

import logging
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from flask import Flask, Response, request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.http import HTTP_STATUS_CODES

from service.api.http.responses import translate, wording_for_board
from service.api.services import services
from service.engine.core.legality import RefusedError
from service.engine.facts.refusals import REFUSAL_CODES
from service.games.codec import encode
from service.games.errors import GameError
from service.games.rate_limits import RateLimitError
from service.games.receipts import KeyReusedError
from service.lanes import LaneFullError
from service.shapes import OneOf, Shape, Vocabulary, message
from service.shapes.errors import (
    ERROR_CODES,
    MOST_REPORTED,
    STATUSES,
    BusyError,
    CodedError,
    FieldError,
    InvalidError,
    flatten,
)
from service.store.ports import FullError, StoreError
from service.text.facts import explain

_log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
PROBLEM_CODES = Vocabulary(REFUSAL_CODES, ERROR_CODES)


class BadRequestError(CodedError):
    """The request is not well-formed HTTP, or its head is too large."""

    status, code = 400, "bad_request"


class NoSuchRouteError(CodedError):
    """There is no such route."""

    status, code = 404, "not_found"
    sentence = "There is no such route. /docs lists them all."


class WrongMethodError(CodedError):
    """`Allow` lists the route's methods."""

    status, code = 405, "method_not_allowed"


class BodyTooLargeError(CodedError):
    """The body is over 64 KiB, or a definition over 256 KiB."""

    status, code = 413, "body_too_large"


class InvalidRequestError(CodedError):
    """`errors` names each field that is at fault."""

    status, code = 422, "invalid_request"


class TooFastError(CodedError):
    """A rate limit, which `detail` names, has been reached."""

    status, code = 429, "rate_limited"
    sentence = message("That was too much at once. Wait a moment, and try again.")


class InternalError(CodedError):
    """A fault in the server. Its log has the `X-Request-Id`."""

    status, code = 500, "internal_error"
    sentence = "Something went wrong on our side."


class StoreUnavailableError(CodedError):
    """The store is down or full. Try again, with the same `Idempotency-Key`."""

    status, code = 503, "store_unavailable"
    sentence = message("Games cannot be reached just now. Try again.")


_OF_HTTP = NoSuchRouteError, WrongMethodError, BodyTooLargeError, InvalidRequestError, TooFastError
_NO_ROOM = message("This server has no room for anything new just now. Games under way can go on.")


class Problem(Shape):
    """An error, as in RFC 9457. A request that is refused changes nothing."""

    type: Annotated[str, "Always `about:blank`: `code` tells problems apart."]
    title: Annotated[str, "The name of the HTTP status."]
    status: Annotated[int, "The HTTP status."]
    code: Annotated[str, "Stable: a program can act on it.", OneOf(PROBLEM_CODES)]
    detail: Annotated[str, "A sentence that a player can read. Show it as text."]
    errors: Annotated[list[FieldError] | None, "On a 422: the fields at fault."] = None
    index: Annotated[int | None, "In a batch: the action that it is about, from 0."] = None


def title_of(status: int) -> str:
    """Not the standard library's, which differs between versions, as would the spec."""
    return HTTP_STATUS_CODES[status]


def status_of(code: str) -> int:
    return STATUSES.get(code, HTTPStatus.CONFLICT.value)  # The rest are the rules' refusals.


def describe(code: str, detail: str, errors: list[FieldError] | None = None) -> Problem:
    return Problem("about:blank", title_of(status_of(code)), status_of(code), code, detail, errors)


def _reply(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    response = Response(encode(problem), problem.status, headers, content_type=MEDIA_TYPE)
    if problem.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif problem.status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = "1"
    return response


def http_problem(status: int, detail: str, headers: Iterable[tuple[str, str]] = ()) -> Response:
    """For an error of HTTP itself. A status with no code of its own has that of a 400."""
    code = next((each for each in _OF_HTTP if each.status == status), BadRequestError).code
    errors: list[FieldError] | None = [] if status == 422 else None
    problem = Problem("about:blank", title_of(status), status, code, detail, errors)
    return Response(encode(problem), status, list(headers), content_type=MEDIA_TYPE)


def _invalid(error: InvalidError) -> Problem:
    problem = describe(InvalidRequestError.code, str(error), error.errors[:MOST_REPORTED])
    in_batch = re.match(r"actions\[(\d+)", error.errors[0].field)
    problem.index = int(in_batch[1]) if in_batch else error.index
    return problem


def _refused(error: RefusedError) -> Problem:
    position = error.position
    wording = wording_for_board(position.board, position.options.language)
    problem = describe(error.refusal.code, explain(wording, error.refusal, position, error.player))
    problem.index = error.index
    return problem


def _told(error: CodedError) -> Problem:
    detail = translate(error.english, _language_of_game(error)).format_map(error.values)
    return describe(error.code, detail)


def _language_of_game(error: CodedError) -> str | None:
    """Errors are rare, so the game is read again for this rather than carried along."""
    game_id = (request.view_args or {}).get("game_id")
    if game_id and error.status < HTTPStatus.TOO_MANY_REQUESTS:
        with suppress(GameError, StoreError):
            return services().repository.load(game_id).language
    return None


def answer(error: Exception) -> Response:
    match error:
        case RefusedError():
            return _reply(_refused(error))
        case KeyReusedError():
            field = FieldError("Idempotency-Key", str(error))
            return _reply(describe(error.code, str(error), [field]))
        case CodedError():
            return _reply(_told(error))
        case InvalidError():
            return _reply(_invalid(error))
        case RateLimitError():
            problem = _told(TooFastError())
            problem.detail += f" {error}"
            return _reply(problem, {"Retry-After": str(error.retry_after)})
        case LaneFullError():
            return answer(BusyError())
        case StoreError():
            _log.warning("The store is unavailable: %s", error)
            return answer(StoreUnavailableError(_NO_ROOM if isinstance(error, FullError) else ""))
        case MethodNotAllowed():
            allow = ", ".join(sorted(error.valid_methods or ()))
            detail = f"This route does not take {request.method[:20]}. It takes {allow}."
            return http_problem(405, detail, [("Allow", allow)])
        case HTTPException(code=404) if request.url_rule is None:
            return answer(NoSuchRouteError())
        case HTTPException(code=int(status)) if status < 500:
            data = getattr(error, "data", {})  # Where flask-smorest and webargs put their messages.
            if faults := [
                each for part in data.get("messages", {}).values() for each in flatten(part)
            ]:
                return answer(InvalidError(faults[0].field, faults[0].message, *faults[1:]))
            detail = data.get("message") or error.description or error.name
            return http_problem(status, detail, error.get_headers())
        case ParseException():
            return http_problem(400, "The body is badly chunked.")
    _log.error("A request failed", exc_info=error)
    return _reply(describe(InternalError.code, InternalError.sentence))


def register(app: Flask) -> None:
    app.register_error_handler(Exception, answer)
    app.register_error_handler(HTTPException, answer)

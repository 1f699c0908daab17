"""Every error is an RFC 9457 problem, with a stable code."""

import logging
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Any

from flask import Flask, Response, request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.http import HTTP_STATUS_CODES

from service.api.http import language
from service.api.services import services
from service.engine.core.legality import RefusedError
from service.engine.facts.refusals import REFUSAL_CODES
from service.games.errors import GameError, GameErrorCode
from service.games.limits import RateLimitError
from service.games.storage.codec import encode
from service.lanes import LaneFullError
from service.shapes import DescribedEnum, OneOf, Shape
from service.shapes.errors import CodedError, FieldError, InvalidError, flatten
from service.store.ports import FullError, StoreError
from service.text import notices
from service.text.story.sentences import explain
from service.users.errors import UserErrorCode

_log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"


class HttpErrorCode(DescribedEnum):
    BAD_REQUEST = "bad_request", "The request is not well-formed HTTP, or its head is too large."
    INVALID_JSON = "invalid_json", "The body is not JSON in UTF-8."
    API_KEY_REQUIRED = "api_key_required", "This server needs one of its keys in `X-API-Key`."
    NOT_FOUND = "not_found", "There is no such route."
    RULESET_NOT_FOUND = "ruleset_not_found", "There is no such rule set."
    METHOD_NOT_ALLOWED = "method_not_allowed", "`Allow` lists the route's methods."
    BODY_TOO_SLOW = "body_too_slow", "The body did not arrive within five seconds."
    BODY_TOO_LARGE = "body_too_large", "The body is over 64 KiB, or a definition over 256 KiB."
    UNSUPPORTED_MEDIA_TYPE = "unsupported_media_type", "A body must be uncompressed JSON."
    INVALID_REQUEST = "invalid_request", "`errors` names each field that is at fault."
    RATE_LIMITED = "rate_limited", "A rate limit, which `detail` names, has been reached."
    INTERNAL_ERROR = "internal_error", "A fault in the server. Its log has the `X-Request-Id`."
    STORE_UNAVAILABLE = (
        "store_unavailable",
        "The store is down or full. Try again, with the same `Idempotency-Key`.",
    )


CODES: dict[int, tuple[DescribedEnum, ...]] = {
    400: (HttpErrorCode.BAD_REQUEST, HttpErrorCode.INVALID_JSON),
    401: (
        GameErrorCode.TOKEN_REQUIRED,
        GameErrorCode.WRONG_TOKEN,
        GameErrorCode.WRONG_JOIN_CODE,
        HttpErrorCode.API_KEY_REQUIRED,
        UserErrorCode.SESSION_ENDED,
        UserErrorCode.WRONG_CODE,
        UserErrorCode.WRONG_ID_TOKEN,
    ),
    403: (
        GameErrorCode.HOST_ONLY,
        GameErrorCode.SEAT_ONLY,
        GameErrorCode.NOT_YOUR_SEAT,
        GameErrorCode.PUT_OUT,
        UserErrorCode.NOT_YOUR_USER,
        UserErrorCode.BANNED,
        UserErrorCode.MUTED,
        UserErrorCode.BLOCKED,
        UserErrorCode.MEMBERS_ONLY,
        UserErrorCode.FREE_TEXT_OFF,
    ),
    404: (
        HttpErrorCode.NOT_FOUND,
        HttpErrorCode.RULESET_NOT_FOUND,
        GameErrorCode.GAME_NOT_FOUND,
        GameErrorCode.PLAYER_NOT_FOUND,
        GameErrorCode.ACTION_NOT_FOUND,
        GameErrorCode.MESSAGE_NOT_FOUND,
        UserErrorCode.USER_NOT_FOUND,
    ),
    405: (HttpErrorCode.METHOD_NOT_ALLOWED,),
    408: (HttpErrorCode.BODY_TOO_SLOW,),
    409: (
        *REFUSAL_CODES,
        GameErrorCode.ALREADY_STARTED,
        GameErrorCode.TABLE_FULL,
        GameErrorCode.MOVER_TAKEN,
        GameErrorCode.TOO_FEW_PLAYERS,
        GameErrorCode.NOT_FINISHED,
        GameErrorCode.TOO_MANY_CHANGES,
        GameErrorCode.CHAT_IS_OFF,
        GameErrorCode.NOTHING_TO_DECIDE,
        GameErrorCode.TOO_MANY_MESSAGES,
        GameErrorCode.TOO_MANY_RULESETS,
        GameErrorCode.RATED_GAME,
        GameErrorCode.TOO_MANY_INVITATIONS,
        GameErrorCode.TOO_MANY_REPORTS,
        UserErrorCode.TOO_MANY_BLOCKS,
    ),
    412: (GameErrorCode.STALE_ETAG,),
    413: (HttpErrorCode.BODY_TOO_LARGE,),
    415: (HttpErrorCode.UNSUPPORTED_MEDIA_TYPE,),
    422: (HttpErrorCode.INVALID_REQUEST, GameErrorCode.KEY_REUSED),
    429: (HttpErrorCode.RATE_LIMITED,),
    500: (HttpErrorCode.INTERNAL_ERROR, GameErrorCode.GAME_UNREADABLE),
    503: (
        HttpErrorCode.STORE_UNAVAILABLE,
        GameErrorCode.BUSY,
        GameErrorCode.NEWER_FORMAT,
        UserErrorCode.PROVIDER_UNAVAILABLE,
    ),
}
_STATUS_OF = {code: status for status, codes in CODES.items() for code in codes}
_CODE_OF_STATUS = {_STATUS_OF[code]: code for code in reversed(HttpErrorCode)}


class Problem(Shape):
    """An error, as in RFC 9457. A request that is refused changes nothing."""

    type: Annotated[str, "Always `about:blank`: `code` tells problems apart."]
    title: Annotated[str, "The name of the HTTP status."]
    status: Annotated[int, "The HTTP status."]
    code: Annotated[str, "Stable: a program can act on it.", OneOf(tuple(_STATUS_OF))]
    detail: Annotated[str, "A sentence that a player can read. Show it as text."]
    errors: Annotated[list[FieldError] | None, "On a 422: the fields at fault."] = None
    index: Annotated[int | None, "In a batch: the action that it is about, from 0."] = None


class ApiError(Exception):
    def __init__(self, code: HttpErrorCode, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def title_of(status: int) -> str:
    """Not the standard library's, which differs between versions, as would the spec."""
    return HTTP_STATUS_CODES[status]


def describe(code: DescribedEnum, detail: str, errors: list[FieldError] | None = None) -> Problem:
    status = _STATUS_OF[code]
    return Problem("about:blank", title_of(status), status, code, detail, errors)


def _reply(
    code: Any,
    detail: str,
    errors: list[FieldError] | None = None,
    headers: Mapping[str, str] | None = None,
    index: int | None = None,
) -> Response:
    problem = describe(code, detail, errors)
    problem.index = index
    response = Response(encode(problem), problem.status, headers, content_type=MEDIA_TYPE)
    if problem.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif problem.status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = "1"
    return response


def http_problem(status: int, detail: str, headers: Iterable[tuple[str, str]] = ()) -> Response:
    """For an error of HTTP itself. A status with no code of its own has that of a 400."""
    code = _CODE_OF_STATUS.get(status, HttpErrorCode.BAD_REQUEST)
    errors: list[FieldError] | None = [] if status == 422 else None
    problem = Problem("about:blank", title_of(status), status, code, detail, errors)
    return Response(encode(problem), status, list(headers), content_type=MEDIA_TYPE)


def _invalid(error: InvalidError) -> Response:
    in_batch = re.match(r"actions\[(\d+)", error.errors[0].field)
    index = int(in_batch[1]) if in_batch else error.index
    return _reply(HttpErrorCode.INVALID_REQUEST, str(error), error.errors[:20], index=index)


def _told(english: str, values: Mapping[str, object], game_language: str | None = None) -> str:
    return language.set_for_notice(game_language).pattern(english).format_map(values)


def _language_of_game(error: CodedError) -> str | None:
    """Errors are rare, so the game is read again for this rather than carried along."""
    game_id = (request.view_args or {}).get("game_id")
    if game_id and _STATUS_OF[error.code] < HTTPStatus.INTERNAL_SERVER_ERROR:
        with suppress(GameError, StoreError):
            return services().repository.load(game_id).language
    return None


def answer(error: Exception) -> Response:
    match error:
        case RefusedError(refusal=refusal, position=position):
            wording = language.set_for_board(position.board, position.options.language)
            detail = explain(wording, refusal, position, error.player)
            return _reply(refusal.code, detail, index=error.index)
        case GameError(code=GameErrorCode.KEY_REUSED):
            return _reply(error.code, str(error), [FieldError("Idempotency-Key", str(error))])
        case CodedError():
            return _reply(error.code, _told(error.english, error.values, _language_of_game(error)))
        case ApiError():
            return _reply(error.code, str(error))
        case InvalidError():
            return _invalid(error)
        case RateLimitError():
            detail, wait = f"{_told(notices.TOO_FAST, {})} {error}", str(error.retry_after)
            return _reply(HttpErrorCode.RATE_LIMITED, detail, None, {"Retry-After": wait})
        case LaneFullError():
            return _reply(GameErrorCode.BUSY, _told(notices.SERVER_BUSY, {}))
        case StoreError():
            _log.warning("The store is unavailable: %s", error)
            notice = notices.STORE_FULL if isinstance(error, FullError) else notices.STORE_AWAY
            return _reply(HttpErrorCode.STORE_UNAVAILABLE, _told(notice, {}))
        case MethodNotAllowed():
            allow = ", ".join(sorted(error.valid_methods or ()))
            detail = f"This route does not take {request.method[:20]}. It takes {allow}."
            return _reply(HttpErrorCode.METHOD_NOT_ALLOWED, detail, None, {"Allow": allow})
        case HTTPException(code=404) if request.url_rule is None:
            return _reply(HttpErrorCode.NOT_FOUND, "There is no such route. /docs lists them all.")
        case HTTPException(code=int(status)) if status < 500:
            data = getattr(error, "data", {})  # Where flask-smorest and webargs put their messages.
            if faults := [
                each for part in data.get("messages", {}).values() for each in flatten(part)
            ]:
                return _invalid(InvalidError(faults[0].field, faults[0].message, *faults[1:]))
            detail = data.get("message") or error.description or error.name
            return http_problem(status, detail, error.get_headers())
        case ParseException():
            return http_problem(400, "The body is badly chunked.")
    _log.error("A request failed", exc_info=error)
    return _reply(HttpErrorCode.INTERNAL_ERROR, "Something went wrong on our side.")


def register(app: Flask) -> None:
    app.register_error_handler(Exception, answer)
    app.register_error_handler(HTTPException, answer)

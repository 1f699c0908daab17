"""The keys that an operator may require for creating things, and those of apps."""

from service.api.http.headers import bearer, header
from service.api.http.problems import ApiError, HttpErrorCode
from service.api.services import services
from service.games.access import Key
from service.games.model import digest


def _known(text: str | None) -> Key | None:
    """It is looked up by its hash, so the time taken tells nothing of any key."""
    keys = services().keys
    return keys.get(digest(text)) if keys and text else None


def sent() -> Key | None:
    """The configured key that was sent, if one was. Prometheus can only send it as a bearer."""
    return _known(header("HTTP_X_API_KEY") or bearer())


def token() -> str | None:
    """The bearer token, unless it is an app's key."""
    text = bearer()
    return None if (key := _known(text)) and key.app else text


def require() -> Key | None:
    key = sent()
    if key is None and services().settings.api_keys:
        raise ApiError(
            HttpErrorCode.API_KEY_REQUIRED, "This server needs a valid key in X-API-Key."
        )
    return key


def require_app() -> str:
    if not ((key := sent()) and key.app):
        raise ApiError(HttpErrorCode.API_KEY_REQUIRED, "This needs an app's key in X-API-Key.")
    return key.app

"""The keys that an operator may require for creating things."""

import hmac

from service.api.http.headers import bearer, header
from service.api.http.problems import ApiError, HttpErrorCode
from service.api.services import services
from service.games.access import digest


def sent() -> str | None:
    """The configured key that was sent, if one was. Prometheus can only send it as a bearer."""
    keys = services().settings.api_keys
    given = keys and (header("HTTP_X_API_KEY") or bearer())
    if not given:
        return None
    # Hashes have one length, and every key is compared, so the time taken tells nothing.
    hashed = digest(given)
    matches = [key for key in keys if hmac.compare_digest(hashed, digest(key))]
    return matches[0] if matches else None


def require() -> str | None:
    key = sent()
    if key is None and services().settings.api_keys:
        raise ApiError(
            HttpErrorCode.API_KEY_REQUIRED, "This server needs a valid key in X-API-Key."
        )
    return key

"""Checking an ID token: a JWT in which an app's OpenID provider says who its bearer is."""

import logging
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
import httpx
import jwt
import msgspec

from service import __version__, lanes
from service.apps import App, is_secure_address
from service.users.errors import UserError, UserErrorCode

_log = logging.getLogger(__name__)

_ASYMMETRIC = "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES256K ES384 ES512 EdDSA".split()
_LEEWAY = 5
"""Seconds by which the provider's clock may differ from ours."""
_PATIENCE = 4
_FRESH_FOR, _LEAST_PAUSE = 600_000, 5_000
_MOST_BYTES, _MOST_KEYS = 256_000, 50


class _Discovery(msgspec.Struct):
    jwks_uri: str


class _KeySet(msgspec.Struct):
    keys: list[dict[str, Any]]


def _refused(cause: object) -> UserError:
    detail = "The id_token was refused: {cause}."
    return UserError(UserErrorCode.WRONG_ID_TOKEN, detail, cause=str(cause)[:200].rstrip("."))


class Provider:
    """It keeps the keys itself: PyJWT's own cache drops them while the provider is down."""

    def __init__(self, app: App, now: Callable[[], int]) -> None:
        assert app.sign_in
        self._app, self._settings, self._now = app.id, app.sign_in, now
        self._keys: list[jwt.PyJWK] = []
        self._fetched_at = self._tried_at = 0
        is_secure = (app.sign_in.jwks_url or app.sign_in.issuer).lower().startswith("https")
        self._client = httpx.Client(
            headers={"User-Agent": f"PassGo/{__version__}"},
            timeout=_PATIENCE,
            verify=ssl.create_default_context(),
            trust_env=is_secure,  # For HTTPS_PROXY. Loopback is reached directly.
        )

    def subject_of(self, token: str) -> str:
        """The token's `sub`, or raise `UserError`."""
        try:
            header = jwt.get_unverified_header(token)
            if header.get("alg") not in _ASYMMETRIC:
                raise _refused(f"its algorithm must be one of {', '.join(_ASYMMETRIC)}")
            claims = jwt.decode(
                token,
                self._key(header.get("kid")).key,
                _ASYMMETRIC,
                {"require": ["iss", "exp", "sub"], "verify_aud": False},
                issuer=[self._settings.issuer],
                leeway=_LEEWAY,
            )
        except (jwt.PyJWTError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            raise _refused(error) from None
        self._check_audience(claims)
        if not (1 <= len(subject := str(claims["sub"])) <= 200 and subject.isprintable()):
            raise _refused("its sub must be 1 to 200 printable characters")
        return subject

    def _check_audience(self, claims: dict[str, Any]) -> None:
        """Clerk's tokens have no `aud` but an `azp`, and Cognito's access tokens a `client_id`."""
        audience = claims.get("aud", [claims.get("azp"), claims.get("client_id")])
        if self._settings.audience not in (audience if isinstance(audience, list) else [audience]):
            raise _refused("it is for another audience")

    def _key(self, key_id: object) -> jwt.PyJWK:
        if not self._known(key_id):
            with lanes.queue(self, 1):  # Whoever comes during a fetch waits for its keys.
                if not self._known(key_id) and self._may_fetch():
                    self._fetch()
        elif self._now() >= self._fetched_at + _FRESH_FOR and self._may_fetch():
            threading.Thread(target=self._fetch, daemon=True).start()
        if not self._keys:
            detail = "The keys of the app's OpenID provider cannot be fetched. Try again."
            raise UserError(UserErrorCode.PROVIDER_UNAVAILABLE, detail)
        if key := self._known(key_id):
            return key
        raise _refused("its key is not one of the provider's")

    def _known(self, key_id: object) -> jwt.PyJWK | None:
        """A provider with a single key need not name it."""
        if key_id is None and len(self._keys) == 1:
            return self._keys[0]
        return next((key for key in self._keys if key.key_id == key_id), None)

    def _may_fetch(self) -> bool:
        """Anybody can send a token that names an unknown key, so fetches are spaced out."""
        if self._now() < self._tried_at + _LEAST_PAUSE:
            return False
        self._tried_at = self._now()
        return True

    def _fetch(self) -> None:
        try:
            # A socket's own timeout would let an answer trickle in for ever.
            with gevent.Timeout(_PATIENCE, TimeoutError(f"no answer in {_PATIENCE} seconds")):
                listed = msgspec.json.decode(self._get(self._keys_url()), type=_KeySet).keys
            self._keys, self._fetched_at = _signing_keys(listed), self._now()
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError) as error:
            _log.warning("Cannot fetch the keys for signing in to %s: %r", self._app, error)
        self._tried_at = self._now()

    def _keys_url(self) -> str:
        if self._settings.jwks_url:
            return self._settings.jwks_url
        about = f"{self._settings.issuer.rstrip('/')}/.well-known/openid-configuration"
        url = msgspec.json.decode(self._get(about), type=_Discovery).jwks_uri
        if not is_secure_address(url):
            raise ValueError("its jwks_uri does not begin with https://")
        return url

    def _get(self, url: str) -> bytes:
        body = b""
        with self._client.stream("GET", url) as reply:
            for part in reply.raise_for_status().iter_bytes():
                if len(body := body + part) > _MOST_BYTES:
                    raise ValueError("its answer is too long")
        return body


def _signing_keys(listed: list[dict[str, Any]]) -> list[jwt.PyJWK]:
    keys = []
    for each in listed[:_MOST_KEYS]:
        if each.get("use", "sig") == "sig" and each.get("kty") != "oct":
            with suppress(jwt.PyJWTError, TypeError, ValueError):
                keys.append(jwt.PyJWK(each))
    if not keys:
        raise ValueError("it lists no public key for signatures")
    return keys

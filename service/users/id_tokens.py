"""Checking an ID token: a JWT in which an app's OpenID provider says who its bearer is."""

import logging
import re
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
import httpx
import jwt
import msgspec
from marshmallow import ValidationError

from service import __version__, lanes
from service.shapes import fields
from service.shapes.errors import CodedError
from service.tenants import App, is_secure_address
from service.timing import HOUR, MINUTE

_log = logging.getLogger(__name__)

_ASYMMETRIC = "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES256K ES384 ES512 EdDSA".split()
_LEEWAY = 60
"""Seconds by which the provider's clock may differ from ours."""
_PATIENCE = 4
_LEAST_PAUSE, _LONGEST_FRESH = 5_000, 10 * MINUTE
_LONGEST_STALE = HOUR
"""How long keys are trusted while the provider is down. One may have been revoked meanwhile."""
_MOST_BYTES, _MOST_KEYS, _MOST_REDIRECTS = 256_000, 50, 5


class WrongIdTokenError(CodedError):
    """The `id_token` was refused. `detail` has the cause."""

    status, code = 401, "wrong_id_token"
    sentence = "The id_token was refused: {cause}."


class ProviderUnavailableError(CodedError):
    """The keys of the app's OpenID provider cannot be fetched. Try again."""

    status, code = 503, "provider_unavailable"


class _Discovery(msgspec.Struct):
    jwks_uri: str


class _KeySet(msgspec.Struct):
    keys: list[dict[str, Any]]


def _refused(cause: object) -> WrongIdTokenError:
    return WrongIdTokenError(cause=str(cause)[:200].rstrip("."))


class Provider:
    """It keeps the keys itself: PyJWT's own cache drops them while the provider is down."""

    def __init__(self, app: App, now: Callable[[], int]) -> None:
        assert app.sign_in
        self._app, self._settings, self._now = app.id, app.sign_in, now
        self._keys: list[jwt.PyJWK] = []
        self._fresh_until = self._trusted_until = self._tried_at = 0
        is_secure = (app.sign_in.jwks_url or app.sign_in.issuer).lower().startswith("https")
        self._client = httpx.Client(
            headers={"User-Agent": f"PassGo/{__version__}"},
            timeout=_PATIENCE,
            follow_redirects=True,
            max_redirects=_MOST_REDIRECTS,
            event_hooks={"request": [_require_secure]},
            verify=ssl.create_default_context(),
            trust_env=is_secure,  # For HTTPS_PROXY. Loopback is reached directly.
        )

    def identify(self, token: str) -> tuple[str, str | None]:
        """The token's `sub`, and any name in its `name_claim`. Raises `WrongIdTokenError`."""
        try:
            header = jwt.get_unverified_header(token)
            if header.get("alg") not in _ASYMMETRIC:
                raise _refused(f"its algorithm must be one of {', '.join(_ASYMMETRIC)}")
            claims = jwt.decode(
                token,
                self._key(header.get("kid")).key,
                _ASYMMETRIC,
                {"require": ["iss", "exp", "sub"], "verify_aud": False},
                issuer=_spellings_of(self._settings.issuer),
                leeway=_LEEWAY,
            )
        except (jwt.PyJWTError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            raise _refused(error) from None
        self._check_audience(claims)
        if claims.get("sts") == "pending":
            raise _refused("its session is still pending, so its user has yet to finish signing in")
        if "events" in claims or "logout" in str(header.get("typ")).lower():
            raise _refused("it tells of a logout or another event, and not of a sign-in")
        if not (1 <= len(subject := str(claims["sub"])) <= 255 and subject.isprintable()):
            raise _refused("its sub must be 1 to 255 printable characters")
        for claim, wanted in self._settings.require.items():
            values = claims[claim] if isinstance(claims.get(claim), list) else [claims.get(claim)]
            # With its type, as Python takes 1 for true.
            if not any(type(value) is type(wanted) and value == wanted for value in values):
                raise _refused(f"its claim {claim} is not one that is let in here")
        return subject, _as_name(claims.get(self._settings.name_claim or ""))

    def _check_audience(self, claims: dict[str, Any]) -> None:
        ours, party = self._settings.audience, claims.get("azp")
        # Clerk names the page's origin in `azp`, whatever `aud` a template adds.
        if "aud" not in claims or (party == ours and ours.startswith(("https://", "http://"))):
            is_ours = ours in (party, claims.get("client_id"))  # The latter is Cognito's.
        else:
            audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
            is_ours = ours in audiences and (len(audiences) == 1 or party in (None, ours))
        if not is_ours:
            raise _refused("it is for another audience")

    def _key(self, key_id: object) -> jwt.PyJWK:
        if self._needs_fetch(key_id):
            with lanes.queue(self, 1):  # Whoever comes during a fetch waits for its keys.
                if self._needs_fetch(key_id):
                    self._fetch()
        if self._now() >= self._trusted_until:
            raise ProviderUnavailableError
        if key := self._known(key_id):
            return key
        raise _refused("its key is not one of the provider's")

    def _known(self, key_id: object) -> jwt.PyJWK | None:
        """A provider with a single key need not name it."""
        if key_id is None and len(self._keys) == 1:
            return self._keys[0]
        return next((key for key in self._keys if key.key_id == key_id), None)

    def _needs_fetch(self, key_id: object) -> bool:
        """Anybody can send a token that names an unknown key, so fetches are spaced out."""
        is_wanted = self._now() >= self._fresh_until or not self._known(key_id)
        return is_wanted and self._now() >= self._tried_at + _LEAST_PAUSE

    def _fetch(self) -> None:
        try:
            # A socket's own timeout would let an answer trickle in for ever.
            with gevent.Timeout(_PATIENCE, TimeoutError(f"no answer in {_PATIENCE} seconds")):
                body, headers = self._get(self._keys_url())
            self._keys = _signing_keys(msgspec.json.decode(body, type=_KeySet).keys)
            self._fresh_until = self._now() + _fresh_for(headers.get("Cache-Control", ""))
            self._trusted_until = self._now() + _LONGEST_STALE
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError) as error:
            _log.warning("Cannot fetch the keys for signing in to %s: %r", self._app, error)
        self._tried_at = self._now()

    def _keys_url(self) -> str:
        if self._settings.jwks_url:
            return self._settings.jwks_url
        about = f"{self._settings.issuer.rstrip('/')}/.well-known/openid-configuration"
        return msgspec.json.decode(self._get(about)[0], type=_Discovery).jwks_uri

    def _get(self, url: str) -> tuple[bytes, httpx.Headers]:
        body = b""
        with self._client.stream("GET", url) as reply:
            for part in reply.raise_for_status().iter_bytes():
                if len(body := body + part) > _MOST_BYTES:
                    raise ValueError("its answer is too long")
        return body, reply.headers


def _as_name(claim: object) -> str | None:
    """One that a player could not have typed is left out, and a long one is cut."""
    with suppress(ValidationError):
        return fields.Name().deserialize(claim)[:40].strip()
    return None


def _require_secure(request: httpx.Request) -> None:
    """For the discovery's `jwks_uri`, and for a redirect."""
    if not is_secure_address(str(request.url)):
        raise ValueError("it points to an address that does not begin with https://")


def _spellings_of(issuer: str) -> list[str]:
    """One pool of Cognito's may issue under either of two names."""
    pool = re.fullmatch(r"https://(?:issuer-)?(cognito-idp\.[\w-]+\.amazonaws\.com/\S+)", issuer)
    return [f"https://{pool[1]}", f"https://issuer-{pool[1]}"] if pool else [issuer]


def _fresh_for(cache_control: str) -> int:
    if re.search("no-cache|no-store", cache_control, re.IGNORECASE):
        return _LEAST_PAUSE
    max_age = re.search(r"\bmax-age=\"?([0-9]{1,9})", cache_control, re.IGNORECASE)
    return min(1000 * int(max_age[1]), _LONGEST_FRESH) if max_age else _LONGEST_FRESH


def _signing_keys(listed: list[dict[str, Any]]) -> list[jwt.PyJWK]:
    keys = []
    for each in listed[:_MOST_KEYS]:
        if each.get("use", "sig") == "sig" and each.get("kty") != "oct":
            with suppress(jwt.PyJWTError, TypeError, ValueError):
                keys.append(jwt.PyJWK(each))
    return keys

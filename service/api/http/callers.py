"""Who is calling: their credentials, their preconditions, and their share of the rate limits."""

import hmac
from contextlib import suppress
from ipaddress import IPv6Address, ip_address

from cachetools import LRUCache
from flask import request
from werkzeug.http import parse_etags

from service.api.http.problems import ApiError, HttpErrorCode
from service.api.services import services
from service.engine.facts.refusals import InvalidError
from service.games import access
from service.games.access import Caller, Retry, digest
from service.games.errors import GameError
from service.games.storage.codec import encode_sorted

_real_tokens: LRUCache[str, bool] = LRUCache(4_000)


def _header(name: str) -> str:
    return str(request.environ.get(name, "")).strip()


def _bearer() -> str | None:
    scheme, _, token = _header("HTTP_AUTHORIZATION").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def caller(body: object = None, *, issues_token: bool = False) -> Caller:
    token = _bearer()
    return Caller(token, _if_match(), _retry(token or "", body, issues_token))


def creator(body: object) -> Caller:
    """The caller of a route that creates a game."""
    key = require_api_key()
    spend("creates")
    return Caller(None, _if_match(), _retry(key or "", body, issues_token=True))


def _if_match() -> frozenset[str] | None:
    if not (header := _header("HTTP_IF_MATCH")):
        return None
    etags = parse_etags(header)
    # Weak ones count, as a proxy that compresses makes every ETag weak.
    return None if etags.star_tag else frozenset(etags.as_set(include_weak=True))


def _retry(credential: str, body: object, issues_token: bool) -> Retry | None:
    if request.method != "POST" or "HTTP_IDEMPOTENCY_KEY" not in request.environ:
        return None
    key, shortest = _header("HTTP_IDEMPOTENCY_KEY"), 16 if issues_token else 1
    if not shortest <= len(key) <= 255:
        why = ", as this reply holds a token and the key is your only proof" if issues_token else ""
        raise InvalidError("Idempotency-Key", f"Must be {shortest} to 255 characters long{why}.")
    fingerprint = digest(key, encode_sorted(body).decode())
    return Retry(key, digest(request.path, credential, key), fingerprint)


def _api_key() -> str | None:
    """The configured key that was sent, if one was. Prometheus can only send it as a bearer."""
    keys = services().settings.api_keys
    sent = keys and (_header("HTTP_X_API_KEY") or _bearer())
    if not sent:
        return None
    # Hashes have one length, and every key is compared, so the time taken tells nothing.
    hashed = digest(sent)
    matches = [key for key in keys if hmac.compare_digest(hashed, digest(key))]
    return matches[0] if matches else None


def require_api_key() -> str | None:
    key = _api_key()
    if key is None and services().settings.api_keys:
        raise ApiError(
            HttpErrorCode.API_KEY_REQUIRED, "This server needs a valid key in X-API-Key."
        )
    return key


def spend(limit: str) -> None:
    """Count the request against a limit, or raise `RateLimitError`."""
    here = services()
    if here.settings.rate_limits:
        # Anybody can make more seats, so a seat earns no share of the tight limits.
        seat = _seat() if limit == "requests" else None
        here.limiter.spend(limit, seat or (f"key {key}" if (key := _api_key()) else _address()))


def _seat() -> str | None:
    """Only a real token counts: a made-up one must not be a way round the address's limit."""
    token, game_id = _bearer(), (request.view_args or {}).get("game_id")
    if not (token and game_id):
        return None
    hashed = digest(game_id, token)
    if hashed not in _real_tokens:
        with suppress(GameError):
            if access.holder_of(services().repository.load(game_id), token):
                _real_tokens[hashed] = True
    return f"seat {hashed}" if _real_tokens.get(hashed) else None


def _address() -> str:
    """The nearest hop that is not a trusted proxy. Whatever lies beyond it could be made up."""
    proxies = services().settings.trusted_proxies
    hops = [*_header("HTTP_X_FORWARDED_FOR").split(","), _header("REMOTE_ADDR")]
    who = "unknown"
    for hop in reversed(hops):
        try:
            address = ip_address(hop.strip())
        except ValueError:
            break
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        # One customer usually has a whole IPv6 /64.
        who = address.packed[:8].hex()
        if not any(address in network for network in proxies):
            break
    return f"address {who}"

"""Who is calling: their token, their precondition, and their idempotency key."""

from flask import request
from werkzeug.http import parse_etags

from service.api.http import api_keys, rate_limits
from service.api.http.headers import bearer, header
from service.games.access import Caller, Retry, digest
from service.games.storage.codec import encode_sorted
from service.shapes.errors import InvalidError


def caller(body: object = None, *, issues_token: bool = False) -> Caller:
    token = bearer()
    return Caller(token, _if_match(), _retry(token or "", body, issues_token))


def creator(body: object, *, issues_token: bool = True) -> Caller:
    """The caller of a route that creates a game or a rule set."""
    key = api_keys.require()
    rate_limits.spend("creates")
    return Caller(None, _if_match(), _retry(key or "", body, issues_token))


def _if_match() -> frozenset[str] | None:
    if not (text := header("HTTP_IF_MATCH")):
        return None
    etags = parse_etags(text)
    # Weak ones count, as a proxy that compresses makes every ETag weak.
    return None if etags.star_tag else frozenset(etags.as_set(include_weak=True))


def _retry(credential: str, body: object, issues_token: bool) -> Retry | None:
    if request.method != "POST" or "HTTP_IDEMPOTENCY_KEY" not in request.environ:
        return None
    key, shortest = header("HTTP_IDEMPOTENCY_KEY"), 16 if issues_token else 1
    if not shortest <= len(key) <= 255:
        why = ", as this reply holds a token and the key is your only proof" if issues_token else ""
        raise InvalidError("Idempotency-Key", f"Must be {shortest} to 255 characters long{why}.")
    fingerprint = digest(key, encode_sorted(body).decode())
    return Retry(key, digest(request.path, credential, key), fingerprint)

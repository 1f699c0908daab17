"""Who is calling: their token, their precondition, and their idempotency key."""

import re

from flask import request

from service.api.http import etags
from service.api.http.headers import header
from service.api.identity import api_keys, rate_limits
from service.api.services import services
from service.games.access import Caller, Key, Retry
from service.games.model import GAME_ID, digest
from service.games.storage.codec import encode_sorted
from service.shapes.errors import InvalidError

# The IETF's draft writes a key in quotes. Most clients leave them out.
_QUOTED = re.compile('"(.+)"')


def caller(body: object = None, *, issues_token: bool = False, player: str | None = None) -> Caller:
    key, token = api_keys.sent(), api_keys.token()
    app = key.app if key else ""
    credential = (token or "", app, player or "") if app else (token or "",)
    return Caller(
        token, _if_match(), _retry(credential, body, issues_token), app=app, player=player
    )


def creator(body: object, *, issues_token: bool = True) -> Caller:
    """The caller of a route that creates a game or a rule set."""
    key = api_keys.require() or Key("")
    rate_limits.spend("creates")
    # By the app and not its key, so that a retry may span a change of keys.
    retry = _retry(("", key.app) if key.app else (key.text,), body, issues_token)
    return Caller(None, _if_match(), retry, rate_limits.sponsor(), key.app)


def already_has(etag: str) -> bool:
    known = etags.named_in(header("HTTP_IF_NONE_MATCH"))
    return known is None or etag in known


def _if_match() -> frozenset[str] | None:
    return etags.named_in(text) if (text := header("HTTP_IF_MATCH")) else None


def _retry(credential: tuple[str, ...], body: object, issues_token: bool) -> Retry | None:
    if request.method != "POST" or "HTTP_IDEMPOTENCY_KEY" not in request.environ:
        return None
    key, shortest = header("HTTP_IDEMPOTENCY_KEY"), 16 if issues_token else 1
    if not shortest <= len(key) <= 255:
        why = ", as this reply holds a token and the key is your only proof" if issues_token else ""
        raise InvalidError("Idempotency-Key", f"Must be {shortest} to 255 characters long{why}.")
    sent = encode_sorted(body).decode()

    def retry_with(key: str) -> Retry:
        return Retry(key, digest(request.path, *credential, key), digest(key, sent))

    retry = retry_with(key)
    if (quoted := _QUOTED.fullmatch(key)) and not _has_receipt(retry):
        return retry_with(re.sub(r"\\(.)", r"\1", quoted[1]))
    return retry


def _has_receipt(retry: Retry) -> bool:
    """The first release kept a key's quotes, and a retry may span the upgrade."""
    games, key = services().repository.store.games, retry.receipt_key
    game_id = (request.view_args or {}).get("game_id", "")
    return bool(games.game_of(key) or (GAME_ID.fullmatch(game_id) and games.receipt(game_id, key)))

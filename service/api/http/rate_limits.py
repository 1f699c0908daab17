"""Whose share of a rate limit a request counts against."""

from contextlib import suppress

from cachetools import LRUCache
from flask import request

from service.api.http import addresses, api_keys
from service.api.http.headers import bearer, header
from service.api.services import services
from service.games import access
from service.games.access import digest
from service.games.errors import GameError

_real_tokens: LRUCache[str, bool] = LRUCache(4_000)


def spend(limit: str) -> None:
    """Count the request against a limit, or raise `RateLimitError`."""
    here = services()
    if here.settings.rate_limits:
        # Anybody can make more seats, so a seat earns no share of the tight limits.
        here.limiter.spend(limit, (_seat() if limit == "requests" else None) or _key_or_address())


def _seat() -> str | None:
    """Only a real token counts: a made-up one must not be a way round the address's limit."""
    token, game_id = bearer(), (request.view_args or {}).get("game_id")
    if not (token and game_id):
        return None
    hashed = digest(game_id, token)
    if hashed not in _real_tokens:
        with suppress(GameError):
            if access.holder_of(services().repository.load(game_id), token):
                _real_tokens[hashed] = True
    return f"seat {hashed}" if _real_tokens.get(hashed) else None


def _key_or_address() -> str:
    if key := api_keys.sent():
        return f"key {key}"
    peer, forwarded = header("REMOTE_ADDR"), header("HTTP_X_FORWARDED_FOR")
    return f"address {addresses.client_of(peer, forwarded, services().settings.trusted_proxies)}"

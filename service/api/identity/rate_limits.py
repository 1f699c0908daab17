"""Whose share of a rate limit a request counts against."""

import time
from contextlib import suppress

from cachetools import LRUCache
from flask import request

from service.api.http.headers import header
from service.api.identity import addresses, api_keys
from service.api.services import services
from service.games import access
from service.games.automatic import work
from service.games.errors import GameError
from service.games.model import digest

_holders: LRUCache[str, str] = LRUCache(4_000)


def spend(limit: str) -> None:
    """Count the request against a limit, or raise `RateLimitError`."""
    here = services()
    if here.settings.rate_limits:
        # Anybody can make more seats, so a seat earns no share of the tight limits.
        who = (_seat() if limit == "requests" else None) or _key_or_address()
        here.repository.limiter.spend(limit, who)


def sponsor() -> str:
    return work.sponsor_id(_key_or_address())


def _seat() -> str | None:
    """The limit follows the seat, so neither a made-up token nor a new one is a way round it."""
    token, game_id = api_keys.token(), (request.view_args or {}).get("game_id")
    if not (token and game_id):
        return None
    # Looked up again each minute, or a token that was replaced could use up its seat's limit.
    hashed = digest(game_id, token, str(int(time.time() // 60)))
    if hashed not in _holders:
        with suppress(GameError):
            if holder := access.holder_of(services().repository.load(game_id), token):
                _holders[hashed] = f"seat {game_id} {holder}"
    return _holders.get(hashed)


def _key_or_address() -> str:
    if key := api_keys.sent():
        return f"app {key.app}" if key.app else f"key {key.text}"
    peer, forwarded = header("REMOTE_ADDR"), header("HTTP_X_FORWARDED_FOR")
    return f"address {addresses.client_of(peer, forwarded, services().settings.trusted_proxies)}"

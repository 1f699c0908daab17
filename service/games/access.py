"""Who is asking, and what they may do. The store holds only the hashes of tokens."""

import base64
import hmac
import secrets
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from service.engine.core.position import Player
from service.engine.facts.vocabulary import By
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Status
from service.shapes.errors import InvalidError
from service.text import notices
from service.tokens import Retry, code_from, digest, read_code

HOST, APP = "host", "app"


class Key(NamedTuple):
    """An API key that the operator has set."""

    text: str
    app: str = ""
    """Whose it is. A key that people hold has none."""


@dataclass(frozen=True)
class Caller:
    token: str | None = None
    etags: frozenset[str] | None = None
    retry: Retry | None = None
    sponsor: str = ""
    """For a caller who creates a game: see `work`."""
    app: str = ""
    player: str | None = None
    """The seat that it asks to act for."""

    def owns(self, game: Game) -> bool:
        return bool(self.app) and self.app == game.app

    @cached_property
    def _secret(self) -> bytes:
        return self.retry.key.encode() if self.retry else secrets.token_bytes(32)

    def _derive(self, game: Game, version: int, purpose: str) -> bytes:
        """A retry must get the same tokens, which are not stored: so they come from its key."""
        return hmac.digest(self._secret, f"{game.salt}:{version}:{purpose}".encode(), "sha256")

    def new_token(self, game: Game, version: int, holder: str) -> str:
        secret = base64.urlsafe_b64encode(self._derive(game, version, holder)[:24]).decode()
        return f"{'host' if holder == HOST else 'seat'}_{secret}"

    def new_join_code(self, game: Game) -> str:
        return code_from(self._derive(game, 1, "join"))

    def check_etag(self, game: Game) -> None:
        if self.etags is not None and game.etag not in self.etags:
            raise GameError(GameErrorCode.STALE_ETAG, notices.CHANGED_SINCE)


def holder_of(game: Game, token: str) -> str | None:
    """`HOST`, or the id of the player whose token this is."""
    hashed = digest(token)
    for player_id, seat in game.seats.items():
        if hmac.compare_digest(hashed, seat.token_hash or ""):
            return player_id
    return HOST if hmac.compare_digest(hashed, game.host_hash) else None


def identify(game: Game, caller: Caller) -> str:
    """As `holder_of`, or `APP`, for a request that needs a token."""
    if caller.owns(game):
        caller.check_etag(game)
        return APP
    if not caller.token:
        raise GameError(
            GameErrorCode.TOKEN_REQUIRED, "Send your token as 'Authorization: Bearer ...'."
        )
    holder = holder_of(game, caller.token)
    if holder is None:
        raise GameError(GameErrorCode.WRONG_TOKEN, notices.WRONG_TOKEN)
    # Here, so that a stranger hears of their token and not of their ETag.
    caller.check_etag(game)
    return holder


def require_host(game: Game, caller: Caller) -> None:
    if identify(game, caller) not in (HOST, APP):
        raise GameError(GameErrorCode.HOST_ONLY, notices.HOST_ONLY)


def require_seat(game: Game, caller: Caller) -> tuple[str, By]:
    """The seat that the caller acts for, and how that is logged."""
    if caller.owns(game) and (caller.player or not caller.token):
        caller.check_etag(game)
        if not caller.player:
            raise InvalidError("player", "With an app's key, say which seat acts: ?player=p1.")
        return game.player(caller.player).id, By.APP
    holder = identify(game, replace(caller, app="") if caller.app else caller)
    if holder == HOST:
        raise GameError(GameErrorCode.SEAT_ONLY, notices.HOST_PLAYS_NO_SEAT)
    if caller.player not in (None, holder):
        raise not_yours(game.player(caller.player or ""))
    return holder, By.PLAYER


def speaks_for(game: Game, holder: str, player_id: str) -> bool:
    if holder == HOST:
        return game.status is Status.LOBBY or game.seats[player_id].hosted
    return holder in (APP, player_id)


def not_yours(player: Player) -> GameError:
    return GameError(GameErrorCode.NOT_YOUR_SEAT, notices.NOT_YOUR_SEAT, player=player.name)


def hash_join_code(code: str) -> str:
    return digest(read_code(code))

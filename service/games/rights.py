"""Who is asking, and what they are to a game. The store holds only the hashes of tokens."""

import base64
import hmac
import secrets
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from service.engine.core.position import Player
from service.engine.facts.vocabulary import By
from service.games.model import Game, Seat, Status
from service.hashes import Retry, code_from, digest, read_code
from service.shapes import message
from service.shapes.errors import CodedError, InvalidError
from service.tenants import OWN_APP
from service.users.directory import MembersOnlyError
from service.users.model import User

HOST = "host"


class TokenRequiredError(CodedError):
    """The route needs `Authorization: Bearer` with a token."""

    status, code = 401, "token_required"
    sentence = "Send your token as 'Authorization: Bearer ...'."


class WrongTokenError(CodedError):
    """The token is not one of this game's, or has been replaced."""

    status, code = 401, "wrong_token"
    sentence = message("That token does not belong to this game.")


class HostOnlyError(CodedError):
    """Only the host's token may do this."""

    status, code = 403, "host_only"
    sentence = message("Only the host can do that.")


class SeatOnlyError(CodedError):
    """Only a seat's token may do this."""

    status, code = 403, "seat_only"
    sentence = message("You have no seat at this table.")


class NotYourSeatError(CodedError):
    """The token may not act for that seat."""

    status, code = 403, "not_your_seat"
    sentence = message("Only {player} can do that.")


class PutOutError(CodedError):
    """The host or the app has put this player out of the game."""

    status, code = 403, "put_out"
    sentence = message("You were put out of this game.")


class StaleEtagError(CodedError):
    """The game has changed since the ETag in `If-Match`."""

    status, code = 412, "stale_etag"
    sentence = message("The game has changed since you last saw it.")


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
    """For a caller who creates a game: see `quota`."""
    app: str = ""
    player: str | None = None
    """The seat that it asks to act for."""
    user: User | None = None
    """Whose `token` it is, as they were a few seconds ago at most. A user has no `app`."""
    cosponsor: str = ""

    @property
    def home(self) -> str:
        """The app of what it creates."""
        return self.user.app if self.user else self.app or OWN_APP

    def is_member_of(self, app: str) -> bool:
        """As its key or as its user. Somebody who has not signed in is a member of none."""
        return app == (self.user.app if self.user else self.app)

    def is_key_of(self, app: str) -> bool:
        return self.app == app

    def moderates(self, app: str) -> bool:
        """As its key or as one of its moderators."""
        return self.is_member_of(app) and (self.user is None or self.user.moderates)

    def owns(self, game: Game) -> bool:
        return self.is_key_of(game.app)

    @cached_property
    def _secret(self) -> bytes:
        return self.retry.key.encode() if self.retry else secrets.token_bytes(32)

    def _derive(self, game: Game, version: int, purpose: str) -> bytes:
        """A retry must get the same tokens, which are not stored: so they come from its key."""
        return hmac.digest(self._secret, f"{game.salt}:{version}:{purpose}".encode(), "sha256")

    def new_token(self, game: Game, version: int, holder: str) -> str:
        secret = base64.urlsafe_b64encode(self._derive(game, version, holder)[:24]).decode()
        return f"{'host' if holder == HOST else 'seat'}_{secret}"

    def new_join_code(self, game: Game, purpose: str = "join") -> str:
        return code_from(self._derive(game, 1, purpose))

    def check_etag(self, game: Game) -> None:
        if self.etags is not None and game.etag not in self.etags:
            raise StaleEtagError


def holder_of(game: Game, token: str) -> str | None:
    """`HOST`, or the id of the player whose token this is."""
    hashed = digest(token)
    for player_id, seat in game.seats.items():
        if hmac.compare_digest(hashed, seat.token_hash or ""):
            return player_id
    return HOST if hmac.compare_digest(hashed, game.host.token_hash) else None


class Rights(NamedTuple):
    """What a caller is to one game, whatever kind of token or key they came with."""

    is_app: bool = False
    is_host: bool = False
    """The app is too."""
    seats: tuple[str, ...] = ()
    """Those that it plays: its own first, and then any that a user created."""
    own_seat: str | None = None
    is_user: bool = False
    moderates: bool = False
    """It is the app, or a moderator of the app who has no seat here."""

    def by(self, player_id: str) -> By:
        """How it is logged that the caller has done something to a seat."""
        if self.is_app or (self.moderates and not self.is_host):
            return By.APP
        return By.PLAYER if player_id in self.seats else By.HOST

    def speaks_for(self, game: Game, player_id: str) -> bool:
        if self.is_app or player_id in self.seats:
            return True
        seat = game.seats[player_id]
        is_theirs_to_run = game.status is Status.LOBBY or seat.hosted
        return self.is_host and is_theirs_to_run and not self._is_off_limits(seat)

    def _is_off_limits(self, seat: Seat) -> bool:
        """A host's token reaches those users' seats that the app has given tokens to."""
        return seat.is_users if self.is_user else bool(seat.user and not seat.token_hash)


def identify(game: Game, caller: Caller) -> Rights:
    """For a request that needs a token. A user who is a stranger to the game has no rights."""
    rights = (
        Rights(is_app=True, is_host=True, moderates=True)
        if caller.owns(game)
        else _of_token(game, caller)
    )
    # Here, so that a stranger hears of their token and not of their ETag.
    caller.check_etag(game)
    return rights


def _of_token(game: Game, caller: Caller) -> Rights:
    rights = rights_of(game, caller)
    if caller.user:
        if is_stranger_to_private(game, caller, rights):
            raise MembersOnlyError  # Or a refusal could tell them a player's name.
    elif not caller.token:
        raise TokenRequiredError
    elif rights == Rights():
        raise WrongTokenError
    return rights


def rights_of(game: Game, caller: Caller) -> Rights:
    """Those of their token, which may be none."""
    if caller.user:
        return _of_user(game, caller.user)
    if (holder := holder_of(game, caller.token or "")) is None:
        return Rights()
    return Rights(is_host=True) if holder == HOST else Rights(seats=(holder,), own_seat=holder)


def is_stranger_to_private(game: Game, caller: Caller, rights: Rights) -> bool:
    if not game.is_private or caller.is_member_of(game.app) or rights.is_host or rights.seats:
        return False
    # A rematch keeps a seat for a token before its holder has come back.
    return digest(caller.token or "") not in (
        each.seat.token_hash for each in game.lobby.reserved.values()
    )


def _of_user(game: Game, user: User) -> Rights:
    held, is_host = game.seats_of(user), game.host.user == user.id and not game.host.is_gone
    seats = game.seats.items() if is_host else ()
    created = [p for p, seat in seats if p not in held and game.answers_for(seat, user)]
    seated, own_seat = (*held, *created), held[0] if held else None
    moderates = user.moderates and user.app == game.app and not seated
    return Rights(False, is_host, seated, own_seat, is_user=True, moderates=moderates)


def require_host(game: Game, caller: Caller) -> None:
    if not identify(game, caller).is_host:
        raise HostOnlyError


def require_seat(game: Game, caller: Caller) -> tuple[str, By]:
    """The seat that the caller acts for, and how that is logged."""
    if caller.owns(game) and (caller.player or not caller.token):
        caller.check_etag(game)
        if not caller.player:
            raise InvalidError("player", "With an app's key, say which seat acts: ?player=p1.")
        return game.player(caller.player).id, By.APP
    rights = identify(game, replace(caller, app="") if caller.app else caller)
    player = caller.player or rights.own_seat
    is_barred = caller.user and not set(game.visitors.barred).isdisjoint(caller.user.aliases)
    if is_barred and not rights.seats:
        raise PutOutError
    if not (player and (rights.seats or rights.is_user)):
        why = (
            message("You have no seat at this table.")
            if rights.is_user
            else message("The host's token plays no seat. Use a seat's token.")
        )
        raise SeatOnlyError(why)
    if player not in rights.seats:
        raise not_yours(game.player(player))
    return player, By.PLAYER


def not_yours(player: Player) -> NotYourSeatError:
    return NotYourSeatError(player=player.name)


def hash_join_code(code: str) -> str:
    return digest(read_code(code))


def forbid_in_quick_match(game: Game) -> None:
    """Its table is what strangers have asked for, so not even its app may change it."""
    if game.lobby.match:
        raise HostOnlyError

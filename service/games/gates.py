"""Keeping a table safe: who may sit at it, and whose words may reach it."""

from service.games.library import Library
from service.games.model import Game, Seat
from service.games.rights import Caller, MembersOnlyError, PutOutError
from service.games.transaction import Transaction
from service.games.use_cases.change_limits import TooManyChangesError
from service.rulesets.board import Board
from service.shapes import message
from service.shapes.errors import CodedError
from service.users import moderation
from service.users.directory import Users
from service.users.model import User, alias
from service.users.moderation import BannedError, MutedError

MAX_VISITORS = 500


class BlockedError(CodedError):
    """The host, or the user who was to be invited, has blocked the caller."""

    status, code = 403, "blocked"
    sentence = message("You cannot join this table.")


class FreeTextOffError(CodedError):
    """The app lets nothing that a user types reach another user."""

    status, code = 403, "free_text_off"
    sentence = message("Your own words cannot be used here.")


def signed_in(users: Users, caller: Caller) -> User | None:
    """The caller's user as the store has them now, for a write that may seat or name them."""
    return users.require_signed_in(caller.user) if caller.user else None


def user_behind(users: Users, game: Game, seat: Seat) -> User | None:
    """Who holds a seat or created it. Bans and mutes bind it, whatever token speaks for it."""
    if seat.user or not seat.external_id:
        return users.get(game.user_behind(seat))
    return users.find(game.app, seat.external_id)


def former_user(users: Users, game: Game, seat: Seat) -> User | None:
    """For a seat with no user: a stand-in with any ban or mute that outlived an erasure."""
    if not seat.external_id:
        return None
    user = User(format=0, id="", name="", created_at=0, app=game.app, external_id=seat.external_id)
    return user if moderation.restore_sanctions(users, user) else None


def check_not_banned(user: User | None) -> None:
    if user and user.banned:
        raise BannedError


def check_not_muted(user: User | None) -> None:
    check_not_banned(user)
    if user and user.muted:
        raise MutedError


def check_may_speak(transaction: Transaction, player_id: str) -> User | None:
    """Returns the user behind the seat."""
    game, users = transaction.game, transaction.users
    if (seat := game.seats[player_id]).put_out:
        raise PutOutError
    user = user_behind(users, game, seat)
    if user is None and game.user_behind(seat):
        raise PutOutError  # They are being erased.
    check_not_muted(user or former_user(users, game, seat))
    return user


def has_free_text(transaction: Transaction, caller: Caller) -> bool:
    """Whether what the caller types may reach this table. The app's own words always may."""
    return caller.owns(transaction.game) or transaction.users.app(transaction.game.app).free_text


def typed_name(transaction: Transaction, caller: Caller, name: str | None) -> str | None:
    """For a new seat or table. One that may not be shown is ignored, so that play goes on."""
    is_muted = caller.user and caller.user.muted
    return name if has_free_text(transaction, caller) and not is_muted else None


def check_ruleset(users: Users, library: Library, caller: Caller, board: Board) -> None:
    """Anybody can post a rule set, with any words in it."""
    if caller.user and not users.app(caller.home).free_text:
        if not library.is_vetted(board, caller.home):
            raise FreeTextOffError


def check_may_enter(users: Users, caller: Caller, game: Game) -> None:
    """For a user of an app that keeps its users to its own games."""
    if caller.user and caller.home != game.app and users.app(caller.home).is_private:
        raise MembersOnlyError


def check_may_join(transaction: Transaction, caller: Caller) -> None:
    game, users, user = transaction.game, transaction.users, caller.user
    check_may_enter(users, caller, game)
    if (game.is_private and caller.home != game.app) or (
        game.rated and user and user.app != game.app
    ):
        raise MembersOnlyError
    if user:
        check_is_welcome(transaction, user)


def check_is_welcome(transaction: Transaction, user: User) -> None:
    game = transaction.game
    if not set(game.barred).isdisjoint(user.aliases):
        raise PutOutError
    if (host := transaction.users.get(game.host_user)) and user.id in host.blocked:
        raise BlockedError
    check_room_for_visitor(game, alias("", user.id))


def check_room_for_visitor(game: Game, person: str | None) -> None:
    if len(game.visitors) >= MAX_VISITORS and person not in game.visitors:
        raise TooManyChangesError(message("Too many people have come and gone at this table."))

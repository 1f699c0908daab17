"""Keeping a table safe: who may sit at it, and whose words may reach it."""

from service.games.access import Caller, members_only
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Seat
from service.games.storage.library import Library
from service.games.transaction import Transaction
from service.rulesets.board import Board
from service.text import notices
from service.users import moderation
from service.users.directory import Users
from service.users.errors import UserError, UserErrorCode
from service.users.model import User, alias

MAX_VISITORS = 500


def put_out() -> GameError:
    return GameError(GameErrorCode.PUT_OUT, notices.PUT_OUT)


def free_text_off() -> UserError:
    return UserError(UserErrorCode.FREE_TEXT_OFF, notices.FREE_TEXT_OFF)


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
        raise UserError(UserErrorCode.BANNED, notices.BANNED)


def check_not_muted(user: User | None) -> None:
    check_not_banned(user)
    if user and user.muted:
        raise UserError(UserErrorCode.MUTED, notices.MUTED)


def check_may_speak(transaction: Transaction, player_id: str) -> User | None:
    """Returns the user behind the seat."""
    game, users = transaction.game, transaction.users
    if (seat := game.seats[player_id]).put_out:
        raise put_out()
    user = user_behind(users, game, seat)
    if user is None and game.user_behind(seat):
        raise put_out()  # They are being erased.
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
            raise free_text_off()


def check_may_enter(users: Users, caller: Caller, game: Game) -> None:
    """For a user of an app that keeps its users to its own games."""
    if caller.user and caller.home != game.app and users.app(caller.home).is_private:
        raise members_only()


def check_may_join(transaction: Transaction, caller: Caller) -> None:
    game, users, user = transaction.game, transaction.users, caller.user
    check_may_enter(users, caller, game)
    if (game.is_private and caller.home != game.app) or (
        game.rated and user and user.app != game.app
    ):
        raise members_only()
    if user:
        check_is_welcome(transaction, user)


def check_is_welcome(transaction: Transaction, user: User) -> None:
    game = transaction.game
    if not set(game.barred).isdisjoint(user.aliases):
        raise put_out()
    if (host := transaction.users.get(game.host_user)) and user.id in host.blocked:
        raise UserError(UserErrorCode.BLOCKED, notices.CANNOT_JOIN)
    check_room_for_visitor(game, alias("", user.id))


def check_room_for_visitor(game: Game, person: str | None) -> None:
    if len(game.visitors) >= MAX_VISITORS and person not in game.visitors:
        raise GameError(GameErrorCode.TOO_MANY_CHANGES, notices.TOO_MANY_VISITORS)

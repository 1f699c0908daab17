"""The four gates: reading a game, sitting down, words that reach others, and reaching an inbox.

Every path to one of those things goes through its gate, so a ban, a mute, a block or a private app
is enforced here and nowhere else.
"""

from contextlib import suppress

from msgspec.structs import replace

from service.games.commands import SitDown
from service.games.library import Library
from service.games.model import Game, Seat
from service.games.rights import Caller, PutOutError, is_stranger_to_private, rights_of
from service.games.transaction import Transaction
from service.games.use_cases.change_limits import TooManyChangesError
from service.games.views import UserGame, summarise_for_user
from service.rulesets.board import Board
from service.shapes import message
from service.shapes.errors import CodedError
from service.users import moderation
from service.users.directory import MembersOnlyError, NoSuchUserError, Users
from service.users.model import User, alias
from service.users.moderation import BannedError, MutedError

MAX_VISITORS = 500

_CANNOT_INVITE = message("You cannot invite this user.")


class BlockedError(CodedError):
    """The host, or the user who was to be invited, has blocked the caller."""

    status, code = 403, "blocked"
    sentence = message("You cannot join this table.")


class FreeTextOffError(CodedError):
    """The app lets nothing that a user types reach another user."""

    status, code = 403, "free_text_off"
    sentence = message("Your own words cannot be used here.")


def user_behind(users: Users, game: Game, seat: Seat) -> User | None:
    """Who holds a seat or created it. Bans and mutes bind it, whatever token speaks for it."""
    if seat.user or not seat.external_id:
        return users.get(game.user_id_behind(seat))
    return users.find(game.app, seat.external_id)


def require_standing(users: Users, game: Game, seat: Seat) -> User | None:
    """Refuse a seat that is put out or banned. Returns whoever is behind it, as `bound_by` does."""
    user = bound_by(users, game, seat)
    is_being_erased = user is None and game.user_id_behind(seat)
    if seat.put_out or is_being_erased:
        raise PutOutError
    check_not_banned(user)
    return user


def bound_by(users: Users, game: Game, seat: Seat) -> User | None:
    """The user behind a seat; or else a stand-in, with what has outlived their erasure."""
    if (user := user_behind(users, game, seat)) or seat.user or not seat.external_id:
        return user
    return moderation.stand_in(users, game.app, seat.external_id)


def check_not_banned(user: User | None) -> None:
    if user and user.banned:
        raise BannedError


# Reading


def admit_reader(game: Game, caller: Caller) -> bool:
    """Returns whether the reader gets the words of the game's chat."""
    if caller.owns(game) or not (game.is_private or game.messages):
        return True
    rights = rights_of(game, caller)
    if is_stranger_to_private(game, caller, rights):
        raise MembersOnlyError
    is_at_table = any(not game.seats[player].put_out for player in rights.seats)
    return is_at_table or rights.is_host or rights.moderates


def may_read(game: Game, caller: Caller) -> bool:
    """For a list, which leaves out what it may not show."""
    return not is_stranger_to_private(game, caller, rights_of(game, caller))


def admit_to_app(users: Users, app: str, caller: Caller) -> None:
    """For reading an app's users and leaderboards."""
    if users.app(app).is_private and not caller.is_member_of(app):
        raise MembersOnlyError


# Sitting down


def check_keeps_to_app(users: Users, caller: Caller, game: Game) -> None:
    """A private app's users play only its games."""
    if caller.user and caller.home != game.app and users.app(caller.home).is_private:
        raise MembersOnlyError


def admit_joiner(users: Users, caller: Caller, game: Game) -> None:
    """For a caller who asks for a seat at a table that is not theirs."""
    check_keeps_to_app(users, caller, game)
    if (game.is_private or (game.rated and caller.user)) and not caller.is_member_of(game.app):
        raise MembersOnlyError
    if caller.user:
        check_is_welcome(users, game, caller.user)


def check_is_welcome(users: Users, game: Game, user: User) -> None:
    check_not_banned(user)
    if _is_among(users, user, game.visitors.barred):
        raise PutOutError
    if (host := users.get(game.host.user)) and user.id in host.blocked:
        raise BlockedError


def _is_among(users: Users, user: User, people: list[str]) -> bool:
    """Under an alias, or under the name that stands in for them since an erasure."""
    if not people:
        return False
    return not set(people).isdisjoint([*user.aliases, *moderation.stand_in_names(users, user)])


def take_seat(transaction: Transaction, sitting: SitDown) -> None:
    """It goes by whose seat it is, whoever has asked for it."""
    game, users, seat = transaction.game, transaction.users, sitting.seat
    if seat.is_users and (user := bound_by(users, game, seat)):
        check_is_welcome(users, game, user)
        _check_room_for_visitor(game, game.alias_of(seat))
        game.visitors.uninvite(user.aliases)
        if _is_among(users, user, game.visitors.muted):
            by_app = _is_among(users, user, game.visitors.muted_by_app)
            sitting.seat = replace(seat, muted=True, muted_by_app=by_app)
            sitting.name = game.mover_name(sitting.mover)
    transaction.run(sitting)


def _check_room_for_visitor(game: Game, person: str | None) -> None:
    if len(game.visitors.known) >= MAX_VISITORS and person not in game.visitors.known:
        raise TooManyChangesError(message("Too many people have come and gone at this table."))


# Words


def admit_words(users: Users, app: str, caller: Caller, *, are_typed: bool = True) -> None:
    """For a name, a message, a seed or a board that others in this app would read.

    Words that are not typed are a phrase or an invitation, which only a mute stops.
    """
    if caller.is_key_of(app):
        return
    if are_typed and not users.app(app).free_text:
        raise FreeTextOffError
    _check_not_muted(caller.user)


def admit_words_of_seat(users: Users, game: Game, seat: Seat) -> User | None:
    """As well as `admit_words`, where they are a seat's. Returns whoever is behind it."""
    user = require_standing(users, game, seat)
    if seat.muted:
        raise MutedError(message("You have been muted at this table."))
    _check_not_muted(user)
    return user


def admit_board(users: Users, library: Library, caller: Caller, board: Board) -> None:
    """Anybody can post a board, so one that nobody has vetted counts as the caller's own words."""
    try:
        admit_words(users, caller.home, caller)
    except (FreeTextOffError, MutedError):
        if not library.is_vetted(board, caller.home):
            raise


def name_if_admitted(users: Users, app: str, caller: Caller, name: str | None) -> str | None:
    """For a new seat or table. A name that may not be shown is ignored, so that play goes on."""
    with suppress(FreeTextOffError, MutedError):
        admit_words(users, app, caller)
        return name
    return None


def admit_renaming(
    users: Users, app: str, caller: Caller, name: str | None, old: str | None
) -> bool:
    """Whether to rename. It is ignored where there is no free text, and refused under a mute."""
    with suppress(FreeTextOffError):
        if name and name != old:
            admit_words(users, app, caller)
            return True
    return False


def _check_not_muted(user: User | None) -> None:
    if user and user.muted:
        raise MutedError


# Reaching an inbox


def invite(users: Users, game: Game, sender: User | None, user: User) -> None:
    """Put the game among the user's invitations. With no sender, it is the app or a token."""
    if user.app != game.app or (sender and sender.app != user.app):
        raise NoSuchUserError
    _check_not_muted(sender)
    check_not_banned(user)
    try:
        check_is_welcome(users, game, user)
    except (PutOutError, BlockedError):
        raise BlockedError(_CANNOT_INVITE) from None
    if sender and sender.id in user.blocked:
        raise BlockedError(_CANNOT_INVITE)
    if (person := alias("", user.id)) not in game.visitors.invited:
        _check_room_for_visitor(game, person)
        game.visitors.invited.append(person)
        game.visitors.note(person)


def in_inbox_of(user: User, game: Game) -> UserGame:
    """Without the words of anybody whom the user has blocked."""
    shown = summarise_for_user(user, game)
    if is_host_blocked := game.host.user in user.blocked:
        shown.name = None
    for player in shown.players:
        seat = game.seats[player.id]
        if game.user_id_behind(seat) in user.blocked or (is_host_blocked and seat.named_by_host):
            player.name = game.mover_name(player.mover)
    return shown

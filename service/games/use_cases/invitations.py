"""Letting people in: invitations, and the join code."""

from typing import Annotated

from service.games import gates
from service.games.commands import Amend
from service.games.events import ReservationCancelled
from service.games.model import Game, require_lobby
from service.games.rights import (
    Caller,
    HostOnlyError,
    forbid_in_quick_match,
    hash_join_code,
    identify,
    require_host,
)
from service.games.transaction import Transaction
from service.games.use_cases import change_limits
from service.shapes import Shape, Word, message
from service.shapes.errors import CodedError
from service.users.model import User


class InvitationRequest(Shape):
    """Whom to invite."""

    user: Annotated[Word, "The user's id."]


MAX_INVITATIONS = 50
NEW_CODE = "another join code"


class TooManyInvitationsError(CodedError):
    """The lobby has 50 open invitations."""

    status, code = 409, "too_many_invitations"
    sentence = message("This table has as many invitations as it can hold.")


class NoSuchInvitationError(CodedError):
    """The user was not invited, or has sat down or declined, or the invitation was withdrawn."""

    status, code = 404, "invitation_not_found"


def invite(transaction: Transaction, caller: Caller, user_id: str) -> None:
    """Inviting somebody who is invited, or has a seat, changes nothing."""
    game = transaction.game
    require_host(game, caller)
    user, invited = transaction.users.require(user_id), len(game.visitors.invited)
    require_lobby(game)
    forbid_in_quick_match(game)
    if game.seats_of(user):
        return
    gates.invite(
        transaction.users, game, caller.user or transaction.users.get(game.host.user), user
    )
    if len(game.visitors.invited) > MAX_INVITATIONS:
        raise TooManyInvitationsError
    if len(game.visitors.invited) > invited:
        change_limits.count_lobby_write(game, caller, "message")
        transaction.run(Amend())


def withdraw(transaction: Transaction, caller: Caller, user_id: str) -> None:
    """For the host, or for the user, who so declines."""
    _require_host_or_user(transaction.game, caller, user_id)
    if user := transaction.users.get(user_id):
        remove(transaction, user)


def require_open(game: Game, caller: Caller, user_id: str) -> None:
    _require_host_or_user(game, caller, user_id)
    if not game.visitors.is_invited(user_id):
        raise NoSuchInvitationError("That user has no open invitation to this table.")


def _require_host_or_user(game: Game, caller: Caller, user_id: str) -> None:
    is_own = caller.user and caller.user.id == user_id
    if not (identify(game, caller).is_host or is_own):
        raise HostOnlyError


def remove(transaction: Transaction, user: User) -> None:
    """A rematch then no longer waits for them."""
    game = transaction.game
    if game.visitors.is_invited(user.id):
        game.visitors.uninvite(user.aliases)
        transaction.run(Amend())
    for player, reservation in list(game.lobby.reserved.items()):
        if player not in game.seats and game.answers_for(reservation.seat, user):
            game.lobby.cancel_reservation(player)
            transaction.run(Amend(ReservationCancelled()))


def replace_join_code(transaction: Transaction, caller: Caller) -> None:
    game = transaction.game
    require_host(game, caller)
    require_lobby(game)
    forbid_in_quick_match(game)
    change_limits.count_lobby_write(game, caller, "table")
    game.join_code_hash = hash_join_code(caller.new_join_code(game, NEW_CODE))
    transaction.run(Amend())

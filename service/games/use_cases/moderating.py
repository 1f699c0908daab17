"""Renaming, muting and banning a user, and taking a seat's old names out of its game."""

from dataclasses import replace
from functools import partial

from service.engine.facts.vocabulary import By
from service.games import gates, reports, rewriting
from service.games.commands import Amend
from service.games.events import PlayerChanged, SeatChange
from service.games.repository import GameRepository, Outcome
from service.games.rights import Caller
from service.games.transaction import Transaction
from service.shapes.errors import CodedError
from service.users import moderation
from service.users.directory import NoSuchUserError, Users
from service.users.model import USER_ID, User
from service.users.moderation import UpdateUserRequest


class NotYourUserError(CodedError):
    """Only the user, their app or its moderators may do this; or only their app."""

    status, code = 403, "not_your_user"


def update_user(users: Users, caller: Caller, user_id: str, wanted: UpdateUserRequest) -> User:
    if caller.user:  # As they are now, and not as they were a few seconds ago.
        caller = replace(caller, user=users.require_signed_in(caller.user))
    if caller.user and caller.user.id == user_id:
        return moderation.update(users, user_id, _own_changes(users, caller, caller.user, wanted))
    user = users.get(user_id)
    if user is None and caller.moderates(caller.home):
        user = behind_erased_id(users, caller.home, user_id)
    if user is None:
        raise NoSuchUserError
    if not caller.moderates(user.app):
        raise NotYourUserError("Only that user, their app or its moderators may do this.")
    if caller.user and (user.moderator or wanted.moderator):
        raise NotYourUserError("Only the app may make a moderator, or change one.")
    return apply(users, user, user_id, wanted, caller.user)


def apply(
    users: Users, user: User, user_id: str, wanted: UpdateUserRequest, by: User | None
) -> User:
    if user.is_stand_in:
        return moderation.update_erased(users, user, user_id, wanted)
    return moderation.update(users, user.id, wanted, by)


def behind_erased_id(users: Users, app: str, user_id: str) -> User | None:
    """The user that they have since come back as, or else their stand-in."""
    if not USER_ID.fullmatch(user_id):
        return None
    report = reports.about(users.store.records, app, user_id)
    if report and report.external_id:
        found = users.find(app, report.external_id)
        return found or moderation.stand_in(users, app, report.external_id)
    return moderation.stand_in_of_erased(users, app, user_id)


def _own_changes(
    users: Users, caller: Caller, user: User, wanted: UpdateUserRequest
) -> UpdateUserRequest:
    # A serializer that sends every field asks for nothing with `false`.
    if wanted.muted or wanted.banned or (wanted.muted is False and user.muted):
        raise NotYourUserError("Only a user's app or its moderators may mute or ban them.")
    if wanted.moderator and not user.moderator:
        raise NotYourUserError("Only the app may make a moderator, or change one.")
    is_renamed = gates.admit_renaming(users, user.app, caller, wanted.name, user.name)
    return UpdateUserRequest(wanted.name if is_renamed else None)


def finish_renaming(repository: GameRepository, renamed: Outcome, player_id: str) -> Outcome:
    """A name that had to go must not stay in earlier events, or in a replay."""

    def announce(transaction: Transaction) -> None:
        player, seat = transaction.game.player(player_id), transaction.game.seats[player_id]
        changed = PlayerChanged(player_id, player.name, player.mover, seat.bot, [SeatChange.NAME])
        transaction.run(Amend(changed, By.APP))

    game = renamed.game
    name_for = rewriting.always(player_id, game.player(player_id).name)
    rewriting.rewrite_checkpoints(repository, game, partial(rewriting.rename_in_game, name_for))
    if rewriting.rewrite_log(repository, game, partial(rewriting.renamed_write, name_for)):
        return repository.write(game.id, Caller(), announce)
    return renamed

"""Sitting down, changing a seat, and getting up."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from service.engine.core.position import Player
from service.engine.facts.vocabulary import ActionType, Bot, By, GameAction
from service.games import codec, gates, rated, rewriting
from service.games.commands import Amend, ChangeSeat, GetUp, Mute, ReplaceToken, SetOrders, SitDown
from service.games.model import Game, Seat, Status, require_lobby, require_unfinished
from service.games.rights import (
    Caller,
    HostOnlyError,
    NotYourSeatError,
    Rights,
    hash_join_code,
    holder_of,
    identify,
    not_yours,
    rights_of,
)
from service.games.transaction import Transaction
from service.games.use_cases import change_limits
from service.hashes import digest
from service.policies.orders import Orders
from service.shapes import ExternalId, Name, OneOf, Shape, Word, message
from service.shapes.errors import CodedError, FieldError, InvalidError, suggest
from service.users.model import User
from service.users.moderation import MutedError

NO_BOT = "none"
_BOT_OR_NONE = OneOf((*Bot, NO_BOT))


class SeatRequest(Shape):
    """A player to seat."""

    name: Annotated[
        Name | None, "Any script, with no control characters. Only a user may leave it out."
    ] = None
    mover: Annotated[Word | None, "One of the rule set's movers; else the first free."] = None
    bot: Annotated[
        Bot | None,
        "Has a bot play the seat; `none` is a person. Only the host may ask for one.",
        _BOT_OR_NONE,
    ] = None

    external_id: Annotated[ExternalId | None, "Only with an app's key: its own id of the user."] = (
        None
    )
    me: Annotated[bool, "With a user's token: the seat is theirs. In joining, it always is."] = (
        False
    )

    def __post_init__(self) -> None:
        if self.bot == NO_BOT:
            self.bot = None


class JoinGameRequest(SeatRequest):
    """A player who sits down in the lobby."""

    entropy: Annotated[
        Annotated[str, Meta(max_length=200)] | None,
        "Any text. It is public, and is mixed into the dice so that the server cannot choose them.",
    ] = None
    join_code: Annotated[
        Annotated[str, Meta(max_length=100)] | None,
        "Needed unless the game is listed, or the caller is its host or was invited.",
    ] = None


class UpdatePlayerRequest(Shape):
    """Changes to a seat. What is left out stays as it is."""

    name: Annotated[Name | None, "A new name."] = None
    mover: Annotated[Word | None, "A free mover."] = None
    bot: Annotated[
        Annotated[Word, _BOT_OR_NONE] | None,
        "A bot to hand the seat to, or `none` to take it back.",
    ] = None
    muted: Annotated[
        bool | None, "For the host, the app or a moderator, at any time: stop the seat chatting."
    ] = None


class WrongJoinCodeError(CodedError):
    """The game is not listed, and needs its `join_code`."""

    status, code = 401, "wrong_join_code"
    sentence = message("Joining this game takes the right join code.")


class TableFullError(CodedError):
    """Every seat is taken."""

    status, code = 409, "table_full"
    sentence = message("Every seat is taken.")


class MoverTakenError(CodedError):
    """Another player has that mover."""

    status, code = 409, "mover_taken"
    sentence = message("Another player has that mover. Choose a free one.")


def sit_down(
    transaction: Transaction,
    caller: Caller,
    wanted: SeatRequest,
    mover: str,
    *,
    hosted: bool,
    is_own: bool,
    player_id: str | None = None,
    entropy: str | None = None,
    path: str = "",
) -> None:
    """`is_own` is for the seat of a user who is calling. `path` leads to the request's fields."""
    game, player_id = transaction.game, player_id or transaction.game.next_player_id
    check_only_for_app(game, caller, f"{path}external_id", wanted.external_id)
    seat = Seat(None, wanted.bot, hosted, entropy, external_id=wanted.external_id)
    user = transaction.users.require_signed_in(caller.user) if is_own and caller.user else None
    if user:
        # An app's own id must not show in another app's game.
        seat.external_id = (user.external_id or None) if user.app == game.app else None
    elif not wanted.bot:
        seat.token_hash = digest(caller.new_token(game, transaction.version, player_id))
    if wanted.external_id:
        user = transaction.users.find(game.app, wanted.external_id)
    seat.user = user.id if user else None
    if entropy and seat.is_users:
        # It goes into the dice, so it could never be erased.
        seat.entropy = hashlib.sha256(entropy.encode()).hexdigest()
    if game.rated:
        rated.check_seat(game, seat, path)
    name = gates.name_if_admitted(transaction.users, game.app, caller, wanted.name)
    name = name or (user.name if user else game.mover_name(mover))
    gates.take_seat(transaction, SitDown(player_id, name, mover, seat))


def seat_of(game: Game, caller: Caller, external_id: str | None) -> str | None:
    """The one that a user, or an app's `external_id`, has already."""
    if caller.user:
        return next(iter(game.seats_of(caller.user)), None)
    return next(
        (p for p, s in game.seats.items() if external_id and s.external_id == external_id), None
    )


def faults_of(caller: Caller, wanted: SeatRequest, path: str = "") -> Iterator[FieldError]:
    if not (wanted.name or caller.user):
        yield FieldError(f"{path}name", "This field is required.")
    if wanted.me and (wanted.bot or not caller.user):
        yield FieldError(f"{path}me", "Needs a user's token, and a seat that is not a bot's.")


def check_mover_exists(game: Game, mover: str, field: str) -> None:
    if mover not in (movers := game.board.movers):
        raise InvalidError(field, f"Must be one of {', '.join(movers)}.{suggest(mover, movers)}")


def _check_mover_free(game: Game, mover: str) -> None:
    if mover not in game.free_movers:
        raise MoverTakenError


def check_only_for_app(game: Game, caller: Caller, field: str, value: object) -> None:
    if value and not caller.owns(game):
        raise InvalidError(field, "Only the app that runs the game may set it, with its key.")


def join(transaction: Transaction, caller: Caller, request: JoinGameRequest) -> None:
    """A user who has a seat already keeps it, and nothing changes."""
    game, user = transaction.game, None if request.bot else caller.user
    if request.mover:
        check_mover_exists(game, request.mover, "mover")
    is_host = caller.owns(game) or (bool(caller.token) and identify(game, caller).is_host)
    check_only_for_app(game, caller, "external_id", request.external_id)
    if user and game.seats_of(user):
        return
    _check_is_let_in(transaction, caller, request, is_host)
    caller.check_etag(game)
    require_lobby(game)
    change_limits.count_lobby_write(game, caller, "join", request.external_id)
    player_id = _reserved_for(game, user, request.external_id)
    if not (game.free_seats or player_id):
        raise TableFullError
    if request.mover:
        _check_mover_free(game, request.mover)
    mover = game.mover_for(request.mover or (player_id and game.lobby.reserved[player_id].mover))
    sit_down(
        transaction,
        caller,
        request,
        mover,
        # A seat that the app adds is not one that a user created.
        hosted=is_host and not (game.host.user and caller.app),
        is_own=user is not None,
        player_id=player_id,
        entropy=request.entropy,
    )


def _reserved_for(game: Game, user: User | None, external_id: str | None) -> str | None:
    for player, reservation in game.lobby.reserved.items():
        seat = reservation.seat
        if (user and game.is_held_by(seat, user)) or (
            external_id and seat.external_id == external_id
        ):
            return player
    return None


def _check_is_let_in(
    transaction: Transaction, caller: Caller, request: JoinGameRequest, is_host: bool
) -> None:
    game, user = transaction.game, caller.user
    if not (request.bot and is_host):
        gates.admit_joiner(transaction.users, caller, game)
    has_code = hash_join_code(request.join_code or "") == game.join_code_hash
    is_invited = user and game.visitors.is_invited(user.id)
    if not (is_host or game.listed or has_code or is_invited):
        if caller.token and not (request.join_code or user):
            raise HostOnlyError(message("Only the host can seat a player without the join code."))
        raise WrongJoinCodeError
    if request.bot and not is_host:
        raise HostOnlyError(message("Only the host can seat a bot."))
    if request.entropy:
        with suppress(MutedError):  # A user's is shown only as a hash.
            gates.admit_words(transaction.users, game.app, caller)
    if request.entropy and request.bot and user:
        raise InvalidError("entropy", "A user may give it only for their own seat.")


def update(
    transaction: Transaction, caller: Caller, player_id: str, request: UpdatePlayerRequest
) -> None:
    game = transaction.game
    if request.mover:
        check_mover_exists(game, request.mover, "mover")
    rights, player = identify(game, caller), game.player(player_id)
    seat = game.seats[player_id]
    # The app's mute takes the place of the host's, so that the host can no longer lift it.
    is_muted = seat.muted_by_app if request.muted and rights.moderates else seat.muted
    if request.muted not in (None, is_muted):
        _mute(transaction, rights, player_id, bool(request.muted))
    asks_for_more = request.name or request.mover or request.bot
    if not asks_for_more and request.muted is not None and (rights.is_host or rights.moderates):
        return
    is_moderation = is_renaming_by_moderator(game, caller, request)
    if not (rights.speaks_for(game, player_id) or is_moderation):
        if not rights.is_host or request.name or request.mover or request.bot in (None, NO_BOT):
            raise not_yours(player)
        _check_absent(transaction, player)
    name, users = player.name, transaction.users
    author = Caller(app=game.app) if rights.moderates else caller
    if request.name and gates.admit_renaming(users, game.app, author, request.name, name):
        name = request.name
        if not rights.moderates:
            gates.admit_words_of_seat(users, game, game.seats[player_id])
    if is_moderation:
        if name != player.name:  # It shows once `moderating.finish_renaming` has done its part.
            rewriting.rename_in_game(rewriting.always(player_id, name), game)
            transaction.run(Amend())
        return
    require_unfinished(game)
    if request.mover and request.mover != player.mover:
        _check_mover_free(game, request.mover)
    bot = game.seats[player_id].bot
    if request.bot:
        bot = None if request.bot == NO_BOT else Bot(request.bot)
    if bot != game.seats[player_id].bot:
        rated.forbid(game)
    change = ChangeSeat(player_id, name, request.mover or player.mover, bot, rights.by(player_id))
    if change.changes(game):
        change_limits.count_seat_change(game, caller, player_id)
        transaction.run(change)


def is_renaming_by_moderator(game: Game, caller: Caller, request: UpdatePlayerRequest) -> bool:
    """Or by the app."""
    moderates = caller.owns(game) or rights_of(game, caller).moderates
    return bool(moderates and request.name and not (request.mover or request.bot))


def _mute(transaction: Transaction, rights: Rights, player_id: str, muted: bool) -> None:
    game = transaction.game
    is_hosts_to_lift = not (player_id in rights.seats or game.seats[player_id].muted_by_app)
    if not (rights.moderates or (rights.is_host and (muted or is_hosts_to_lift))):
        raise HostOnlyError
    if muted:
        game.table_changes += 1  # It counts, but is never refused.
    else:
        change_limits.count_table_change(game)
    game.visitors.set_muted(game.alias_of(game.seats[player_id]), muted, by_app=rights.moderates)
    transaction.run(Mute(player_id, muted, By.APP if rights.moderates else By.HOST))


def carry_over(player_id: str, was: Seat, transaction: Transaction) -> None:
    """Mute or put out a player here, as they have been in a game that this is a rematch of."""
    game, person = transaction.game, transaction.game.alias_of(was)
    before = codec.encode(game)
    if was.muted:
        _carry_mute_over(transaction, player_id, was)
    if was.put_out and player_id in game.seats:
        _put_out(game, player_id)
        if not (game.player(player_id).out or game.status is Status.FINISHED):
            get_up(transaction, player_id, By.APP)
    elif was.put_out:
        game.visitors.note(person)
        game.visitors.bar(person)
        game.visitors.bar(player_id)
        game.visitors.uninvite([person])
        game.lobby.cancel_reservation(player_id)
    if codec.encode(game) != before:  # A request that is sent again must not lengthen the log.
        transaction.run(Amend())


def _carry_mute_over(transaction: Transaction, player_id: str, was: Seat) -> None:
    """The app's mute, in either game, takes the place of the host's."""
    game, person = transaction.game, transaction.game.alias_of(was)
    seat = game.seats.get(player_id) or game.lobby.reserved_seat(player_id)
    if person in game.visitors.muted_by_app or (seat and seat.muted_by_app):
        return
    if was.muted_by_app or person not in game.visitors.muted:
        game.visitors.set_muted(person, True, by_app=was.muted_by_app)
    if seat and player_id not in game.seats:
        seat.muted, seat.muted_by_app = True, was.muted_by_app
    elif seat and (was.muted_by_app or not seat.muted):
        transaction.run(Mute(player_id, True, By.APP if was.muted_by_app else By.HOST))


def _check_absent(transaction: Transaction, player: Player) -> None:
    game = transaction.game
    rated.forbid(game)
    seconds = game.position.options.stand_in_seconds or 0
    waited = (game.waits.paused_at or transaction.now) - game.waits.since
    if player not in game.position.awaited() or waited < 1000 * seconds:
        raise NotYourSeatError(
            message(
                "A bot can stand in for {player} once the game has waited {seconds} s for them."
            ),
            player=player.name,
            seconds=seconds,
        )


def leave(transaction: Transaction, caller: Caller, player_id: str) -> None:
    game = transaction.game
    rights, player = identify(game, caller), game.player(player_id)
    may_clear_seat = rights.moderates or (rights.is_host and game.status is Status.LOBBY)
    if not (may_clear_seat or rights.speaks_for(game, player_id)):
        raise not_yours(player)
    seat, by = game.seats[player_id], rights.by(player_id)
    is_own_wish = by is By.PLAYER or (caller.token and holder_of(game, caller.token) == player_id)
    # A quick match's table is the only one on its terms, so nobody is barred from it.
    if seat.is_persons and not (is_own_wish or game.awaits_match):
        was_put_out = seat.put_out
        _put_out(game, player_id)
        if player.out or game.status is Status.FINISHED:
            if not was_put_out:
                transaction.run(Amend())
            return
    get_up(transaction, player_id, by)


def _put_out(game: Game, player_id: str) -> None:
    """With any other seat that the same person has."""
    seat = game.seats[player_id]
    seat.put_out = True
    if person := game.alias_of(seat):
        game.visitors.bar(person)
        for other in game.seats.values():
            other.put_out |= game.alias_of(other) == person
    if seat.user == game.host.user:
        game.host.is_gone = True
        for other in game.seats.values():
            other.put_out |= other.is_persons and game.user_id_behind(other) == seat.user
    if game.status is Status.LOBBY:
        if player_id in game.lobby.expected:
            game.visitors.bar(player_id)  # In a rematch, its token could bring it back.
        game.lobby.cancel_reservation(player_id)


def get_up(transaction: Transaction, player_id: str, by: By) -> None:
    if transaction.game.status is Status.LOBBY:
        transaction.run(GetUp(player_id, by))
    else:
        transaction.act(player_id, GameAction(ActionType.RESIGN), by)


def replace_token(transaction: Transaction, caller: Caller, player_id: str) -> None:
    game = transaction.game
    rights, player = identify(game, caller), game.player(player_id)
    if not rights.speaks_for(game, player_id):
        raise not_yours(player)
    if caller.user and game.seats[player_id].is_users:
        detail = "A user's own seat has no token, as that would outlive a ban."
        raise NotYourSeatError(detail)
    gates.check_not_banned(gates.user_behind(transaction.users, game, game.seats[player_id]))
    change_limits.count_seat_change(game, caller, player_id)
    token = caller.new_token(game, transaction.version, player_id)
    seat, by = game.seats[player_id], rights.by(player_id)
    if by is By.HOST and seat.orders:
        transaction.run(SetOrders(player_id, Orders()))  # The new token could read them.
    replacement = ReplaceToken(player_id, digest(token), rights.is_user, seat.token_hash)
    replacement.is_by_host = by is By.HOST
    transaction.run(replacement)

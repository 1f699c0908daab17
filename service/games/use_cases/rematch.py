"""Playing again. It takes writes to two games, which no store can make as one."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from service import lanes
from service.games import gates
from service.games.commands import Amend, ChangeSeat, LinkRematch, ReplaceToken, SitDown
from service.games.errors import GameError, NoSuchGameError, NotFinishedError
from service.games.gates import BlockedError
from service.games.model import (
    Game,
    Host,
    Reservation,
    Seat,
    Status,
    Visitors,
    new_game,
    require_lobby,
)
from service.games.repository import GameRepository, Outcome
from service.games.rights import Caller, PutOutError, holder_of, identify, require_seat
from service.games.transaction import Transaction
from service.games.use_cases import change_limits
from service.games.use_cases.seats import TableFullError, carry_over
from service.hashes import digest
from service.shapes import Shape, message
from service.shapes.errors import CodedError
from service.users.directory import Users
from service.users.model import User


class RematchRequest(Shape):
    """The kind of rematch. The first request decides it."""

    lobby: Annotated[
        bool, "Open a lobby with the caller and the bots, to which the others come by asking too."
    ] = False


_MOST_BARRED = 50
"""Of those who were put out or muted in earlier games. The join code still works for the rest."""


def rematch(repository: GameRepository, caller: Caller, game_id: str, *, lobby: bool) -> Outcome:
    """The new game is stored first, so that a `rematch_id` never leads to one that was not made."""
    made: dict[str, str] = {}

    def link(transaction: Transaction) -> None:
        old = transaction.game
        asker = _asker(repository.users, old, caller)
        if old.status is not Status.FINISHED:
            raise NotFinishedError(message("A rematch has to wait until this game is over."))
        if not (old.rematch_id and repository.store.games.heads([old.rematch_id])[0]):
            change_limits.count_table_change(old)
            made[old.commit] = _play_again(repository, old, caller, asker, lobby).id
            transaction.run(LinkRematch(made[old.commit], asker))

    try:
        outcome = repository.write(game_id, caller, link)
    finally:
        _remove_strays(repository, game_id, made)
    old = outcome.game
    asker = _asker(repository.users, old, replace(caller, etags=None))
    game = repository.write(
        old.rematch_id or "",
        Caller(),
        lambda transaction: _come_back(transaction, caller, old, asker),
    ).game
    return outcome._replace(game=game, etag=game.etag)


def _asker(users: Users, old: Game, caller: Caller) -> str | None:
    """The seat that asks. The host may have none, as an app has unless it names one."""
    rights = identify(old, caller)
    has_seat = caller.player or rights.own_seat or (rights.is_app and caller.token)
    if rights.is_host and not has_seat:
        return None
    gates.require_standing(users, old, old.seats[player := require_seat(old, caller)[0]])
    return player


def _play_again(
    repository: GameRepository, old: Game, caller: Caller, asker: str | None, lobby: bool
) -> Game:
    """With a lobby, only the asker and the bots sit down. The other people are expected."""
    users = repository.users
    behind = {player: gates.bound_by(users, old, seat) for player, seat in old.seats.items()}
    asking = caller.user or behind.get(asker or "")

    def is_welcome(user: User | None) -> bool:
        return bool(user and not user.banned and not (asking and asking.id in user.blocked))

    host = users.get(old.host.user)
    keeps_host = not old.host.user or (not old.host.is_gone and is_welcome(host))

    def comes_back(seat: Seat, user: User | None) -> bool:
        if seat.put_out or not (seat.is_persons and (seat.user or user)):
            return not seat.put_out
        if not seat.is_users:
            return keeps_host  # It is a seat that the host created, and bound to them.
        is_blocked = keeps_host and host and user and user.id in host.blocked
        return is_welcome(user) and not is_blocked

    seats = {
        player: _again(old, player, behind[player], keeps_host, is_asking=player == asker)
        for player, seat in old.seats.items()
        if comes_back(seat, behind[player])
    }
    people = [player for player, each in seats.items() if each.seat.is_persons]
    # Only their app may seat a user unasked.
    has_users = any(seat.user and not seat.token_hash for seat in old.seats.values())
    lobby = lobby or caller.user is not None or (has_users and not caller.owns(old))

    def make() -> Game:
        game = new_game(old.board, old.position.options, repository.now())
        # The id comes from the old game's commit, so simultaneous requests make one game.
        game.id, game.seats_made = digest(old.salt, old.commit), old.seats_made
        game.rematch_of = old.id
        game.app, game.tags, game.members_only = old.app, old.tags, old.is_private
        game.join_code_hash, game.visitors = old.join_code_hash, _still_sanctioned(old)
        game.name = old.name if keeps_host else None
        game.host = Host(old.host.user if keeps_host else "", old.host.token_hash, not keeps_host)
        game.listed, game.lobby.expected = (False, people) if lobby else (old.listed, [])
        game.lobby.reserved = {player: seats[player] for player in game.lobby.expected}
        return game

    def fill(transaction: Transaction) -> None:
        game = transaction.game
        for player, reservation in seats.items():
            if player == asker or player not in game.lobby.expected:
                _sit(transaction, player, reservation)
                continue
            game.visitors.note(game.alias_of(reservation.seat))
            if (user := behind[player]) and reservation.seat.user and user != asking:
                with suppress(CodedError):  # Their seat is kept, though they are not told.
                    gates.invite(users, game, asking, user)
        if not game.lobby.expected and len(game.seats) >= game.board.min_players:
            transaction.start()

    sponsors = Caller(sponsor=caller.sponsor, cosponsor=caller.cosponsor)
    return repository.create(sponsors, make, fill).game


def _still_sanctioned(old: Game) -> Visitors:
    put_out = (old.alias_of(seat) for seat in old.seats.values() if seat.put_out)
    barred = list(dict.fromkeys([*old.visitors.barred, *filter(None, put_out)]))[-_MOST_BARRED:]
    muted = old.visitors.muted[-_MOST_BARRED:]
    aliases = {*old.visitors.known, *map(old.alias_of, old.seats.values())}
    known = [each for each in dict.fromkeys(barred + muted) if each in aliases]
    by_app = [each for each in old.visitors.muted_by_app if each in muted]
    return Visitors(known, barred=barred, muted=muted, muted_by_app=by_app)


def _again(
    old: Game, player_id: str, user: User | None, keeps_host: bool, *, is_asking: bool
) -> Reservation:
    """Without its entropy: what was public before the new commitment would prove nothing."""
    player, was = old.player(player_id), old.seats[player_id]
    bot = None if was.is_persons and (is_asking or was.bot_is_imposed) else was.bot
    seat = Seat(was.token_hash, bot, was.hosted and keeps_host, external_id=was.external_id)
    seat.muted, seat.muted_by_app = was.muted, was.muted_by_app
    seat.user = user.id if user and was.is_users and not user.is_stand_in else None
    # A name that the host typed stays in the games that their erasure can find.
    seat.named_by_host = was.named_by_host and keeps_host
    is_named = keeps_host or was.is_users or not (was.hosted or was.named_by_host)
    return Reservation(
        player.name if is_named else old.mover_name(player.mover), player.mover, seat
    )


def _sit(transaction: Transaction, player_id: str, reservation: Reservation) -> None:
    mover = transaction.game.mover_for(reservation.mover)
    gates.take_seat(transaction, SitDown(player_id, reservation.name, mover, reservation.seat))


def _come_back(transaction: Transaction, caller: Caller, old: Game, asker: str | None) -> None:
    game = transaction.game
    if asker is None or not old.seats[asker].is_persons:
        return
    kept = game.seats.get(asker) or game.lobby.reserved_seat(asker)
    if (
        kept
        and kept.token_hash != old.seats[asker].token_hash
        and holder_of(old, caller.token or "")
    ):
        return  # The seat has another token in the new game, and this one does not speak for it.
    if asker in game.seats:
        if game.seats[asker].bot and not game.seats[asker].changes and not game.position.result:
            player = game.player(asker)
            transaction.run(ChangeSeat(asker, player.name, player.mover, None))
        return
    was = old.seats[asker]
    user = gates.user_behind(transaction.users, old, was)
    if asker not in game.lobby.expected and user and was.is_users and game.seats_of(user):
        return
    require_lobby(game)
    if asker in game.visitors.barred:
        raise PutOutError
    if user:
        gates.check_is_welcome(transaction.users, game, user)
    if asker not in game.lobby.expected:
        # They have declined, or were left out. A seat that a user created needs that host.
        if not was.is_users:
            raise BlockedError
        if not game.free_seats:
            raise TableFullError
    change_limits.count_lobby_write(game, caller, "join", was.external_id)
    keeps_host = game.host.user == old.host.user
    _sit(transaction, asker, _again(old, asker, user, keeps_host, is_asking=True))


def _remove_strays(repository: GameRepository, game_id: str, made: dict[str, str]) -> None:
    """A game made from a commit that another write then followed can never be linked."""
    for commit, new_id in made.items():
        with suppress(GameError):
            old = repository.load(game_id)
            if old.commit == commit or old.rematch_id == new_id:
                continue
        with suppress(CodedError):
            repository.delete(new_id, lambda _: None)


def pass_on_token(repository: GameRepository, outcome: Outcome) -> None:
    """A table's rematches share its tokens, so one that is replaced is replaced in them all.

    Going back, a host gains nothing: a seat was theirs to run only in a lobby.
    """
    assert outcome.write
    [replacement] = (each for each in outcome.write.commands() if isinstance(each, ReplaceToken))
    links = ["rematch_id"] if replacement.is_by_host else ["rematch_id", "rematch_of"]
    for link in links if replacement.old_hash else ():
        game = outcome.game
        with suppress(NoSuchGameError):
            while game_id := getattr(game, link):
                game = repository.write(game_id, Caller(), partial(_replace, replacement)).game
                lanes.give_way()


def _replace(replacement: ReplaceToken, transaction: Transaction) -> None:
    game, player = transaction.game, replacement.player
    if player in game.seats and game.seats[player].token_hash == replacement.old_hash:
        game.seats[player].changes += 1  # Or each of a table's games would add to the limit.
        transaction.run(ReplaceToken(player, replacement.token_hash))
    elif (seat := game.lobby.reserved_seat(player)) and seat.token_hash == replacement.old_hash:
        seat.token_hash = replacement.token_hash
        transaction.run(Amend())


def pass_on_sanctions(repository: GameRepository, game: Game, player_id: str) -> None:
    """Or whoever asked for the rematch at once would be out of their reach.

    It is done even if this game had them already, as a crash may have come between.
    """
    seat = game.seats.get(player_id)
    with suppress(NoSuchGameError):
        while seat and (seat.put_out or seat.muted) and game.rematch_id:
            change = partial(carry_over, player_id, seat)
            game = repository.write(game.rematch_id, Caller(), change).game
            lanes.give_way()

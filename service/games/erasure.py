"""Taking a user out of a game after a ban or an erasure, and erasing what it holds of them.

An erasure takes several commits, and can be begun again after any of them. So what tells which
seats were the user's goes last: the log is rewritten from its end, and the snapshot after that.
"""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from service import lanes
from service.engine.facts.vocabulary import By
from service.games import codec, commands, rewriting, views
from service.games.commands import Amend, Resume
from service.games.events import PlayerChanged, UserErased
from service.games.log import Done, Write, entries
from service.games.model import Game, Seat, Status
from service.games.replay import history
from service.games.repository import GameRepository
from service.games.rights import Caller
from service.games.transaction import Transaction
from service.games.use_cases import chat, invitations, seats
from service.store.ports import GameLog
from service.users import moderation
from service.users.model import User


def withdraw(user: User, transaction: Transaction) -> None:
    """Out of a lobby, or out of play. The others can still start the game, and go on with it."""
    game, by = transaction.game, By.PLAYER if user.erased else By.APP
    if game.status is not Status.FINISHED and user.banned_by in map(
        game.alias_of, game.seats.values()
    ):
        game.rated = False  # A moderator must not win points by banning their rival.
    for player, seat in list(game.seats.items()):
        is_playing = game.status is not Status.FINISHED and not game.player(player).out
        if is_playing and (seat.is_persons or not seat.bot) and game.answers_for(seat, user):
            seats.get_up(transaction, player, by)
    invitations.remove(transaction, user)
    if game.host.user == user.id:
        if game.position.paused:
            transaction.run(Resume())
        if game.status is Status.LOBBY and not game.host.is_gone:
            game.host.is_gone, game.name = True, None
            if not game.lobby.reserved:  # The others may still want their rematch.
                game.visitors.invited = []
            transaction.run(commands.ChangeTable.as_it_is(game))


class _Traces(NamedTuple):
    """What one game holds of one user."""

    user: User
    players: set[str]
    """The seats that they held or created."""
    typed: set[tuple[str, str]]
    """Each other player whom they renamed as the host, with the name that they gave."""
    is_host: bool
    new_name: str
    stand_in: list[str]
    """The name under which they stay muted or put out. A guest has none."""

    def name_for(self, player: str, name: str) -> str:
        return self.new_name if player in self.players or (player, name) in self.typed else name


def erase(repository: GameRepository, user: User, game_id: str, new_name: str) -> None:
    def write(change: partial[None]) -> Game:
        return repository.write(game_id, Caller(), change).game

    game, games = write(partial(withdraw, user)), repository.store.games
    is_host = game.host.user == user.id
    if is_host and game.is_sandbox:
        # Its seed may be their words, and a record cannot do without that.
        repository.delete(game_id, lambda _: None)
        return
    sat = history.all_who_sat(games, game)
    ever = [(player, each.seat) for player, each in game.lobby.reserved.items()]
    ever += ((player, each.seat) for player, each in sat.items())
    players = {p for p, seat in (*ever, *game.seats.items()) if game.answers_for(seat, user)}
    typed = _typed_by_host(games, game) if is_host else set()
    stand_in = moderation.stand_in_names(repository.users, user)[:1]
    traces = _Traces(user, players, typed, is_host, new_name, stand_in)
    if not (players or is_host or set(user.aliases) & {*game.visitors.known}):
        return
    # After a crash, the log may no longer show that somebody who left the lobby was this user.
    shows = bool(players or is_host) or any(each.name == new_name for each in sat.values())
    # From here on, no new write has their names in it.
    game = write(partial(_erase_words, traces))
    rewriting.rewrite_checkpoints(repository, game, partial(_remove_all, traces))
    if players or is_host:
        rewriting.rewrite_log(repository, game, partial(_cleared_write, traces))
    write(partial(_finish, traces, shows))


def _typed_by_host(games: GameLog, game: Game) -> set[tuple[str, str]]:
    """Here, or in the game that this is a rematch of."""
    typed = {(p, each.name) for p, each in game.lobby.reserved.items() if each.seat.named_by_host}
    for entry in entries(games, game):
        lanes.give_way()
        write = codec.unpack_write(entry.data)
        for done in write.done:
            match done.command, done.events:
                case commands.SitDown(seat=Seat(named_by_host=True)) as sit, _:
                    typed.add((sit.player, sit.name))
                case commands.ChangeSeat(by=By.HOST), [PlayerChanged() as changed]:
                    if changed.former_name:
                        typed.add((changed.player, changed.name))
    return typed


def _erase_words(traces: _Traces, transaction: Transaction) -> None:
    _remove_words(traces, transaction.game)
    transaction.run(Amend())


def _finish(traces: _Traces, shows: bool, transaction: Transaction) -> None:
    """The event changes the ETag, so that no cache and no reader keeps what was there before."""
    _remove_all(traces, transaction.game)
    transaction.run(Amend(UserErased() if shows else None))


def _remove_all(traces: _Traces, game: Game) -> None:
    _remove_words(traces, game)
    _remove_ids(traces, game)


def _remove_words(traces: _Traces, game: Game) -> None:
    rewriting.rename_in_game(traces.name_for, game)
    game.name = None if traces.is_host else game.name
    game.reports = []  # A checkpoint of format 3 has its own copies.
    for player in traces.players & game.seats.keys():
        game.seats[player].put_out |= game.seats[player].is_persons


def _remove_ids(traces: _Traces, game: Game) -> None:
    for player in traces.players & game.seats.keys():
        game.seats[player] = _anonymous(game.seats[player])
    game.visitors.forget(traces.user.aliases, traces.stand_in)
    game.host.user = "" if traces.is_host else game.host.user


def _anonymous(seat: Seat) -> Seat:
    return replace(seat, user=None, external_id=None, token_hash=None, hosted=False)


def _cleared_write(traces: _Traces, write: Write) -> Write:
    renamed = rewriting.renamed_write(traces.name_for, write)
    return replace(renamed, done=[_cleared(traces, done) for done in renamed.done])


def _cleared(traces: _Traces, done: Done) -> Done:
    match command := done.command:
        case commands.Say() if command.player in traces.players:
            return chat.without_words(command.player)
        case commands.SitDown() if command.player in traces.players:
            return Done(replace(command, seat=_anonymous(command.seat)), done.events)
        case commands.ChangeTable() if traces.is_host:
            return Done(replace(command, name=None), done.events)
    return done


def erase_from_summary(user: User, summary: views.AppGame, app: str, host: str, name: str) -> None:
    """For the copy that the webhook of a deleted game holds. `host` is that game's."""
    for player in summary.players:
        is_held = player.user == user.id or (
            not player.user and (app, player.external_id) == (user.app, user.external_id)
        )
        if is_held or (host == user.id and not (player.user or player.external_id)):
            player.name, player.user, player.external_id = name, None, None
    summary.name = None if host == user.id else summary.name

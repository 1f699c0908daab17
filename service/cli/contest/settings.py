"""Playing a simulation's games, on all cores."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from typing import Any, NamedTuple

from service.cli.offline import OfflineGame, as_if_created, options_for
from service.design.files import board_named
from service.engine.classic.rules.auctions import AuctionWon
from service.engine.classic.rules.debts import WentBankrupt
from service.engine.classic.rules.deeds import DeedBought, DeedDealt, DeedTransferred
from service.engine.facts import events
from service.engine.facts.vocabulary import BANK, Bot
from service.engine.junior.boardwalk import BoothPlaced
from service.engine.referee import Referee
from service.policies.bots import Move, moves_of, seat_bots
from service.policies.memory import Memory
from service.rulesets.board import Board
from service.rulesets.compiler import built_in
from service.rulesets.options import GameOptions
from service.settings import SettingError
from service.text.wording import Wording

_GAINS = DeedBought, DeedDealt, AuctionWon, BoothPlaced
_GAMES_AT_ONCE = 10


class Result(NamedTuple):
    seats: list[Bot]
    wins: list[float]
    """Each seat's share of the win."""
    starter: int
    first_holders: dict[str, int]
    """For each group: the seat that first held it whole."""
    ending: str
    rounds: int
    turns: int
    visits: dict[int, int]
    record: bytes


class Simulation(NamedTuple):
    board: Board
    options: GameOptions
    bots: list[Bot]
    seed: str
    records_in: Wording | None = None
    """The wording of its games' records, if those are kept."""

    def play(self, number: int) -> Result:
        """A game depends only on its number. The seats rotate with it."""
        shift = number % len(self.bots)
        seats = self.bots[shift:] + self.bots[:shift]
        seed = f"{self.seed}:{number}"
        position, told, moves = play_out(self.board, self.options, seats, seed)
        players, winners = [player.id for player in position.players], position.result.winners
        return Result(
            seats,
            [(player in winners) / len(winners) for player in players],
            position.starter,
            {group: players.index(who) for group, who in _first_holders(self.board, told).items()},
            str(position.result.reason),
            position.round,
            list(map(type, told)).count(events.TurnStarted),
            dict(Counter([event.space for event in told if type(event) is events.Moved])),
            self._record(seats, seed, moves),
        )

    def _record(self, seats: list[Bot], seed: str, moves: list[Move]) -> bytes:
        """The game is played again for this, so that without it none is slowed by a log."""
        if self.records_in is None:
            return b""
        table = OfflineGame(self.board, self.options, [(str(bot), bot) for bot in seats], seed)
        for player, action, _ in moves:
            table.act(player.id, action.posted())
        return table.record(self.records_in)


def arrange(
    ruleset: str, bots: str, preset: str | None, options: Iterable[str], seed: str
) -> Simulation:
    board = board_named(ruleset, built_in, "ruleset")
    players = [{"name": "Bot", "bot": bot} for bot in bots.replace(",", " ").split()]
    request, _ = as_if_created(board, {"start": True, "players": players})
    seats = [seat.bot for seat in request.players if seat.bot]
    if len(seats) < len(players):
        raise SettingError(f"--bots: Each must be one of {', '.join(Bot)}.")
    return Simulation(board, options_for(board, preset, options), seats, seed)


def play_out(
    board: Board, options: GameOptions, seats: Sequence[Bot], seed: str
) -> tuple[Any, list[events.Event], list[Move]]:
    """The last position, every event and every move."""
    referee, memory = Referee.with_players(board, options, map(str, seats), seed), Memory()
    position, told = referee.position, referee.start()
    kinds = {player.id: bot for player, bot in zip(position.players, seats, strict=True)}
    bots, moves = seat_bots(kinds, memory, referee.luck.bot_choice), []
    for move in moves_of(position, bots, {}):
        memory.note(position, move.player, move.action)
        told += referee.apply(move.player, move.action)
        moves.append(move)
    return position, told, moves


def _first_holders(board: Board, told: list[Any]) -> dict[str, str]:
    """The estate that the last bankruptcy hands over came too late to count."""
    owners: dict[int, str] = {}
    first: dict[str, str] = {}
    kinds = list(map(type, told))
    end = max(at for at, kind in enumerate(kinds) if kind in (events.Rolled, WentBankrupt))
    for kind, event in zip(kinds[:end], told, strict=False):
        if kind in _GAINS or kind is DeedTransferred:
            owners[event.space] = owner = event.player if kind in _GAINS else event.to
            if owner != BANK and all(owners.get(s) == owner for s in board.group_of[event.space]):
                first.setdefault(board.spaces[event.space].group, owner)
    return first


def play_all(simulation: Simulation, games: int, jobs: int) -> Generator[Result, None, None]:
    """In the order of their numbers."""
    context = multiprocessing.get_context("fork")
    with context.Pool(min(jobs, games), _prepare_job, [simulation]) as pool:
        yield from pool.imap(_play, range(games), min(games // jobs // 8 + 1, _GAMES_AT_ONCE))


_simulation: Simulation
"""A job's. It is inherited through the fork, so that the board's tables are made only once."""


def _prepare_job(simulation: Simulation) -> None:
    global _simulation
    _simulation = simulation
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # It ends quietly if the command is killed.


def _play(number: int) -> Result:
    return _simulation.play(number)

"""Playing many games in the engine alone, on all cores, to see who wins."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from benchmarks.players.adversaries import ADVERSARIES
from service.design.files import board_named
from service.engine.facts.vocabulary import Bot
from service.engine.referee import Referee
from service.policies.bots import moves_of, seat_bots
from service.policies.memory import Memory
from service.rulesets import compiler
from service.rulesets.board import Board


class Outcome(NamedTuple):
    won: float
    """The first entrant's share of the wins."""
    ended: float
    """The share of the games that ended with one player left."""
    rounds: float


@cache
def cached_board(name: str) -> Board:
    return board_named(name, compiler.built_in, "board")


def play(
    board_name: str,
    entrants: Sequence[str],
    seed: str,
    number: int,
    watch: Callable[[Any], None] | None = None,
    **options: int,
) -> tuple[Any, str]:
    """Returns the last position, and the first entrant's seat. Seats rotate with `number`."""
    board, count = cached_board(board_name), len(entrants)
    seats = {f"p{seat + 1}": entrants[(seat - number) % count] for seat in range(count)}
    referee = Referee.with_players(
        board, replace(board.options, **options), ["Bot"] * count, f"{seed}:{number}"
    )
    position, memory = referee.position, Memory()
    referee.start()
    ours = {player: Bot(name) for player, name in seats.items() if name not in ADVERSARIES}
    others = {
        player: ADVERSARIES[name](position, player, memory)
        for player, name in seats.items()
        if name in ADVERSARIES
    }
    bots = seat_bots(ours, memory, referee.luck.bot_choice)
    for player, action, _ in moves_of(position, bots, others):
        if watch:
            watch(position)
        memory.note(position, player, action)
        referee.apply(player, action)
    return position, f"p{number % count + 1}"


def _score(board: str, entrants: Sequence[str], seed: str, options: dict, number: int) -> Outcome:
    position, first = play(board, entrants, seed, number, **options)
    winners = position.result.winners
    return Outcome(
        (first in winners) / len(winners), position.result.reason == "last_player", position.round
    )


def contest(board: str, entrants: Sequence[str], games: int, seed: str, **options: int) -> Outcome:
    with ProcessPoolExecutor() as pool:
        scores = list(
            pool.map(partial(_score, board, entrants, seed, options), range(games), chunksize=5)
        )
    return Outcome(*(sum(column) / games for column in zip(*scores, strict=True)))

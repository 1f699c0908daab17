"""Bots against bots, with no server."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median
from typing import Any

from service.engine.core import opening, referee
from service.engine.core.luck import Luck
from service.engine.core.table import Table
from service.engine.facts.events import Moved, TurnStarted
from service.engine.facts.vocabulary import Bot
from service.engine.rulebooks import RULEBOOKS
from service.policies.bots import Bots
from service.policies.memory import Memory
from service.rulesets.board import Board
from service.rulesets.options import GameOptions


def play_out(board: Board, options: GameOptions, seats: Sequence[Bot], seed: str) -> Table[Any]:
    rules = RULEBOOKS[board.rules]
    position = rules.new_position(board, options)
    playing = {f"p{seat}": bot for seat, bot in enumerate(seats, 1)}
    for (player_id, bot), mover in zip(playing.items(), board.movers, strict=False):
        rules.seat(position, player_id, str(bot), mover)
    table, memory = Table(position, Luck(seed)), Memory()
    opening.start(rules, table)
    bots = Bots(position, playing, memory, table.luck.whim)
    while move := bots.next_reply() or bots.next_move():
        player, action = move
        memory.note(position, player, action)
        referee.apply(rules, table, player, action)
    return table


class Simulation:
    """Plays games with the seats rotated, and keeps the score. A tie shares its win."""

    def __init__(
        self, board: Board, options: GameOptions, entrants: Sequence[Bot], seed: str
    ) -> None:
        self._board, self._options, self._entrants, self._seed = board, options, entrants, seed
        self._wins_by_bot = dict.fromkeys(map(str, entrants), 0.0)
        self._wins_by_seat = {f"p{seat + 1}": 0.0 for seat in range(len(entrants))}
        self._endings: Counter[str] = Counter()
        self._visits: Counter[int] = Counter()
        self._rounds: list[int] = []
        self._turns = 0

    def play(self) -> None:
        number = len(self._rounds)
        shift = number % len(self._entrants)
        seats = [*self._entrants[shift:], *self._entrants[:shift]]
        table = play_out(self._board, self._options, seats, f"{self._seed}:{number}")
        position = table.position
        for winner in position.result.winners:
            share = 1 / len(position.result.winners)
            self._wins_by_seat[winner] += share
            self._wins_by_bot[position.player(winner).name] += share
        self._endings[str(position.result.reason)] += 1
        self._rounds.append(position.round)
        self._visits.update([event.space for event in table.events if type(event) is Moved])
        self._turns += list(map(type, table.events)).count(TurnStarted)

    def report(self) -> dict[str, Any]:
        rounds, visits = self._rounds, self._visits
        spaces = sorted(self._board.definition.spaces, key=lambda space: -visits[space.space])
        return {
            "ruleset": self._board.id,
            "seed": self._seed,
            "games": len(rounds),
            "turns": self._turns,
            "wins_by_bot": {bot: round(wins, 2) for bot, wins in self._wins_by_bot.items()},
            "wins_by_seat": {seat: round(wins, 2) for seat, wins in self._wins_by_seat.items()},
            "endings": dict(self._endings),
            "rounds": {
                "min": min(rounds),
                "median": median(rounds),
                "mean": round(mean(rounds), 1),
                "max": max(rounds),
            },
            "spaces": [
                {"space": space.space, "name": space.name, "visits": visits[space.space]}
                for space in spaces
            ],
        }

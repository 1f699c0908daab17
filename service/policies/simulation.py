"""Bots against bots, in process."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from statistics import mean, median
from typing import Any

from service.engine.core import opening, referee
from service.engine.core.luck import Luck
from service.engine.core.rulebook import AnyRulebook
from service.engine.core.table import Table
from service.engine.facts.events import EventType
from service.engine.facts.vocabulary import Bot
from service.policies import bots
from service.rulesets.options import GameOptions

_NO_TIME = datetime.fromtimestamp(0, UTC)


def play_out(
    rules: AnyRulebook, options: GameOptions, seats: Sequence[Bot], seed: str
) -> Table[Any]:
    position = rules.position_type(options=options)
    for seat, bot in enumerate(seats):
        mover = rules.edition.movers[seat].id
        position.players.append(
            rules.player_type(
                id=f"p{seat + 1}", name=str(bot), mover=mover, cash=options.starting_cash
            )
        )
    playing = {player.id: bot for player, bot in zip(position.players, seats, strict=True)}
    table = Table(position, Luck(seed), _NO_TIME)
    opening.start(rules, table)
    whim = table.luck.whim
    while move := bots.next_reply(rules, position, playing) or bots.next_move(
        rules, position, playing, whim
    ):
        referee.apply(rules, table, *move)
    return table


class Simulation:
    """Plays games with the seats rotated, and keeps the score. A tie shares its win."""

    def __init__(
        self, rules: AnyRulebook, options: GameOptions, entrants: Sequence[Bot], seed: str
    ) -> None:
        self._rules, self._options, self._entrants, self._seed = rules, options, entrants, seed
        self._wins_by_bot = dict.fromkeys(map(str, entrants), 0.0)
        self._wins_by_seat = {f"p{seat + 1}": 0.0 for seat in range(len(entrants))}
        self._endings: Counter[str] = Counter()
        self._visits: Counter[int | None] = Counter()
        self._rounds: list[int] = []
        self._turns = 0

    def play(self) -> None:
        number = len(self._rounds)
        shift = number % len(self._entrants)
        seats = [*self._entrants[shift:], *self._entrants[:shift]]
        table = play_out(self._rules, self._options, seats, f"{self._seed}:{number}")
        position = table.position
        for winner in position.result.winners:
            share = 1 / len(position.result.winners)
            self._wins_by_seat[winner] += share
            self._wins_by_bot[position.name_of(winner)] += share
        self._endings[str(position.result.reason)] += 1
        self._rounds.append(position.round)
        moved, started = EventType.MOVED, EventType.TURN_STARTED
        self._visits.update([event.space for event in table.events if event.type is moved])
        self._turns += len([event for event in table.events if event.type is started])

    def report(self) -> dict[str, Any]:
        rounds, visits = self._rounds, self._visits
        spaces = sorted(self._rules.edition.spaces, key=lambda space: -visits[space.space])
        return {
            "ruleset": self._rules.edition.id,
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

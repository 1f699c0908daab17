"""`passgo simulate`: bots against bots, with no server."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean, median
from typing import Any

from marshmallow import ValidationError

from service.engine.facts.events import Event, Moved, TurnStarted
from service.engine.facts.vocabulary import Bot
from service.engine.referee import Referee
from service.games.use_cases import creation
from service.games.use_cases.bodies import CreateGameRequest
from service.policies import loop
from service.policies.bots import seat_bots
from service.policies.memory import Memory
from service.rulesets.board import Board
from service.rulesets.compiler import built_in
from service.rulesets.files import board_named
from service.rulesets.options import GameOptions
from service.settings import SettingError
from service.shapes.errors import InvalidError
from service.shapes.schemas import load, schema_of
from service.text.languages import Languages


def play_out(
    board: Board, options: GameOptions, seats: Sequence[Bot], seed: str
) -> tuple[Any, list[Event]]:
    """The last position, and every event."""
    referee, memory = Referee.with_players(board, options, map(str, seats), seed), Memory()
    position, events = referee.position, referee.start()
    kinds = {player.id: bot for player, bot in zip(position.players, seats, strict=True)}
    for player, action, _ in loop.moves(
        position, seat_bots(kinds, memory, referee.luck.bot_choice), {}
    ):
        memory.note(position, player, action)
        events += referee.apply(player, action)
    return position, events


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
        position, events = play_out(self._board, self._options, seats, f"{self._seed}:{number}")
        for winner in position.result.winners:
            share = 1 / len(position.result.winners)
            self._wins_by_seat[winner] += share
            self._wins_by_bot[position.player(winner).name] += share
        self._endings[str(position.result.reason)] += 1
        self._rounds.append(position.round)
        self._visits.update([event.space for event in events if type(event) is Moved])
        self._turns += list(map(type, events)).count(TurnStarted)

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


def arrange(ruleset: str, bots: str, options: Iterable[str], seed: str) -> Simulation:
    board = board_named(ruleset, built_in, "ruleset")
    players = [{"name": "Bot", "bot": bot} for bot in bots.replace(",", " ").split()]
    request, _ = _as_if_created(board, {"start": True, "players": players})
    seats = [seat.bot for seat in request.players if seat.bot]
    if len(seats) < len(players):
        raise SettingError(f"--bots: Each must be one of {', '.join(Bot)}.")
    return Simulation(board, options_for(board, options), seats, seed)


def options_for(board: Board, options: Iterable[str]) -> GameOptions:
    return _as_if_created(board, {"options": dict(map(_option, options))})[1]


def _as_if_created(board: Board, body: dict[str, Any]) -> tuple[CreateGameRequest, GameOptions]:
    """The arguments are held to the same checks as a request to create a game."""
    try:
        request = load(CreateGameRequest, body | {"ruleset": board.id})
        return request, creation.blank(board, Languages(), request, 0).position.options
    except InvalidError as error:
        raise SettingError(f"{error.errors[0].field}: {error.errors[0].message}") from None


def _option(text: str) -> tuple[str, Any]:
    name, has_value, value = (part.strip() for part in text.lower().partition("="))
    try:
        chosen = json.loads(value) if has_value else True
    except ValueError:
        return name, value
    # In a request, a 0 below an option's range counts as absent. Typed by hand, it is a mistake.
    if chosen == 0 and (field := schema_of(GameOptions)().fields.get(name)):
        try:
            field.deserialize(chosen)
        except ValidationError as error:
            raise SettingError(f"options.{name}: {' '.join(error.messages)}") from None
    return name, chosen


def describe(report: Mapping[str, Any], seconds: float) -> str:
    games, rounds = report["games"], report["rounds"]
    visits = sum(space["visits"] for space in report["spaces"]) or 1

    def shares(title: str, counts: Iterable[tuple[str, float]], total: int) -> list[str]:
        return ["", title, *(f"  {name:<36}{n:>10g}{n / total:>9.1%}" for name, n in counts)]

    busiest = [(f"{s['space']:>2} {s['name']}", s["visits"]) for s in report["spaces"][:10]]
    return "\n".join(
        [
            f"{games:,} games of {report['ruleset']}: {report['turns']:,} turns in {seconds:.1f} s",
            f"Rounds: median {rounds['median']:g}, mean {rounds['mean']:g}, "
            f"shortest {rounds['min']}, longest {rounds['max']}",
            *shares("Wins by bot", report["wins_by_bot"].items(), games),
            *shares("Wins by seat", report["wins_by_seat"].items(), games),
            *shares("Endings", report["endings"].items(), games),
            *shares("Most visited spaces", busiest, visits),
        ]
    )

"""`passgo simulate`: reading its arguments, and wording its results."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from marshmallow import ValidationError

from service.cli.rulesets import board_named
from service.cli.simulation import Simulation
from service.engine.facts.vocabulary import Bot
from service.games.requests import creation
from service.games.requests.bodies import CreateGameRequest
from service.rulesets.board import Board
from service.rulesets.compiler import built_in
from service.rulesets.options import GameOptions
from service.settings import SettingError
from service.shapes.errors import InvalidError
from service.shapes.schemas import load, schema_of
from service.text.languages import Languages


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

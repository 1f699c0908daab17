"""`passgo simulate`: reading its arguments, and wording its results."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from marshmallow import ValidationError

from service.api.http.problems import field_errors
from service.engine.facts.refusals import InvalidError
from service.engine.rulebooks import RULESETS
from service.games.commands import creation
from service.games.commands.requests import CreateGameRequest
from service.policies.simulation import Simulation
from service.settings import SettingError
from service.shapes.schemas import schema_of


def arrange(ruleset: str, bots: str, options: Iterable[str], seed: str) -> Simulation:
    """The arguments are held to the same checks as a request to create a game."""
    body = {
        "ruleset": ruleset,
        "start": True,
        "players": [{"name": "Bot", "bot": bot} for bot in bots.replace(",", " ").split()],
        "options": dict(map(_option, options)),
    }
    try:
        request = schema_of(CreateGameRequest)().load(body)
        creation.check_table(request)
        rules = RULESETS[request.ruleset]
        chosen = creation.choose_options(rules.edition, request.options)
    except ValidationError as error:
        first = next(field_errors(error.messages))
        raise SettingError(f"{first.field}: {first.message}") from None
    except InvalidError as error:
        raise SettingError(str(error)) from None
    return Simulation(rules, chosen, [seat.bot for seat in request.players], seed)


def _option(text: str) -> tuple[str, Any]:
    name, has_value, value = (part.strip() for part in text.lower().partition("="))
    try:
        return name, json.loads(value) if has_value else True
    except ValueError:
        return name, value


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

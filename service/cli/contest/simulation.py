"""A simulation's results: added up, as text, and as a page of plots for a board's designer."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist, mean, median, quantiles
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import asdict

from service.cli.contest.settings import Result, Simulation
from service.cli.offline import win_rate
from service.design import odds
from service.pictures import svg
from service.rulesets.types import CASTLE, Building
from service.text.languages import ENGLISH, Languages


def summarise(simulation: Simulation, results: Sequence[Result]) -> dict[str, Any]:
    board, seats = simulation.board, range(len(simulation.bots))
    rounds, visits = [each.rounds for each in results], Counter[int]()
    by_bot = dict.fromkeys(map(str, simulation.bots), 0.0)
    for result in results:
        visits.update(result.visits)
        for bot, won in zip(result.seats, result.wins, strict=True):
            by_bot[bot] += won
    spaces = sorted(board.definition.spaces, key=lambda space: -visits[space.space])

    def rate(wins: list[float]) -> dict[str, float]:
        return win_rate(sum(wins), len(wins))

    return {
        "ruleset": board.id,
        "seed": simulation.seed,
        "games": len(results),
        "turns": sum(each.turns for each in results),
        "wins_by_bot": {bot: round(wins, 2) for bot, wins in by_bot.items()},
        "wins_by_seat": {
            f"p{seat + 1}": round(sum(each.wins[seat] for each in results), 2) for seat in seats
        },
        "wins_by_turn_order": [
            {"turn_order": place + 1}
            | rate([each.wins[(each.starter + place) % len(seats)] for each in results])
            for place in seats
        ],
        "wins_by_group": [
            {"group": group.id, "name": group.name}
            | rate(
                [r.wins[r.first_holders[group.id]] for r in results if group.id in r.first_holders]
            )
            for group in board.definition.groups
        ],
        "endings": dict(Counter(each.ending for each in results)),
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


def describe(report: Mapping[str, Any], seconds: float) -> str:
    games, rounds = report["games"], report["rounds"]
    visits = sum(space["visits"] for space in report["spaces"]) or 1

    def shares(title: str, counts: Iterable[tuple[str, float]], total: int) -> list[str]:
        return ["", title, *(f"  {name:<36}{n:>10g}{n / total:>9.1%}" for name, n in counts)]

    def rates(title: str, rows: Iterable[Mapping[str, Any]], name: str) -> list[str]:
        return [
            "",
            f"{title:<38}{'games':>10}{'wins':>9}    95% interval",
            *(
                f"  {row[name]!s:<36}{row['games']:>10}{row['win_rate']:>9.1%}"
                f"{row['low']:>8.1%} -{row['high']:>6.1%}"
                for row in rows
                if row["games"]
            ),
        ]

    busiest = [(f"{s['space']:>2} {s['name']}", s["visits"]) for s in report["spaces"][:10]]
    return "\n".join(
        [
            f"{games:,} games of {report['ruleset']}: {report['turns']:,} turns in {seconds:.1f} s",
            f"Rounds: median {rounds['median']:g}, mean {rounds['mean']:g}, "
            f"shortest {rounds['min']}, longest {rounds['max']}",
            *shares("Wins by bot", report["wins_by_bot"].items(), games),
            *shares("Wins by seat", report["wins_by_seat"].items(), games),
            *rates("Wins by turn order", report["wins_by_turn_order"], "turn_order"),
            *rates("Wins by first to hold a whole group", report["wins_by_group"], "name"),
            *shares("Endings", report["endings"].items(), games),
            *shares("Most visited spaces", busiest, visits),
        ]
    )


_BARS = 20
_SLIGHT = 0.05
"""A lead of under this many points is no more than the built-in boards give the starter."""


def write(simulation: Simulation, results: Sequence[Result], summary: Mapping[str, Any]) -> str:
    board = simulation.board
    wording = Languages().wording(board, ENGLISH)
    rounds, usual = sorted(each.rounds for each in results), asdict(board.options)
    colours = {group.id: group.color for group in board.definition.groups}
    pages = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined
    )
    pages.filters |= {"percent": "{:.0%}".format, "money": wording.money, "number": "{:,}".format}
    return pages.get_template("report.html").render(
        summary,
        name=wording.phrase("name"),
        bots=simulation.bots,
        changed={name: v for name, v in asdict(simulation.options).items() if v != usual[name]},
        picture=svg.draw_empty(wording),
        colours=colours,
        space_colours=[colours.get(space.group) for space in board.spaces],
        odds=odds.describe(wording, simulation.options),
        level_names=[
            "No buildings",
            *(wording.counted(Building.COTTAGE, count) for count in range(1, CASTLE)),
            wording.counted(Building.CASTLE, 1),
        ],
        order=_verdict_on_order(summary["wins_by_turn_order"]),
        lengths=_histogram(rounds),
        most_last=[round(each) for each in quantiles(rounds * 2, n=10)[::8]],
    )


def _verdict_on_order(rows: Sequence[Mapping[str, Any]]) -> str:
    """`unfair`, `fair` or `unsure`. The margin is wider the more places there are to test."""
    fair, games = 1 / len(rows), rows[0]["games"]
    margin = NormalDist().inv_cdf(1 - 0.025 / len(rows)) * math.sqrt(fair * (1 - fair) / games)
    gap = max(abs(row["win_rate"] - fair) for row in rows)
    if gap - margin > _SLIGHT:
        return "unfair"
    return "fair" if gap + margin < 2 * _SLIGHT else "unsure"


def _histogram(rounds: list[int]) -> list[tuple[str, int]]:
    """`rounds` are in order. The last bar has all the longest games."""
    end = rounds[len(rounds) * 19 // 20]
    width = next(each for each in (1, 2, 5, 10, 20, 50) if each * _BARS >= end)
    last = (end - 1) // width + (rounds[-1] > -(-end // width) * width)
    counts = Counter(min((each - 1) // width, last) for each in rounds)
    names = [str((bar + 1) * width) for bar in range(last + 1)]
    if rounds[-1] > (last + 1) * width:
        names[-1] = "more"
    return [(name, counts[bar]) for bar, name in enumerate(names)]

"""A simulation's report: one page of plots for a board's designer, which needs nothing else."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist, quantiles
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import asdict

from service.cli.simulation.games import Result, Simulation
from service.design import odds
from service.pictures import svg
from service.rulesets.types import CASTLE, Building
from service.text.languages import ENGLISH, Languages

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

"""A simulation's results: added up, as text, and as a page of plots for a board's designer."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import NormalDist, mean, median, quantiles
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import asdict

from service.cli.contest.games import Result
from service.cli.contest.settings import Contest
from service.cli.contest.tournament import win_rate
from service.design import odds
from service.pictures import svg
from service.rulesets.types import CASTLE, Building, SpaceType
from service.text.languages import ENGLISH, Languages


def summarise(simulation: Contest, results: Sequence[Result]) -> dict[str, Any]:
    board, seats = simulation.board, range(simulation.seats)
    rounds, visits = [each.rounds for each in results], Counter[int]()
    by_bot = {str(entrant.bot): 0.0 for entrant in simulation.entrants}
    for result in results:
        visits.update(result.visits)
        for entrant, won in zip(result.entrants, result.wins, strict=True):
            by_bot[str(simulation.entrants[entrant].bot)] += won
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
        "round_limit_causes": dict(Counter(_causes_of_no_end(simulation, results))),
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


_CAUSES = {
    "no_offer": "no colour was whole, and no offer made",
    "no_whole_colour": "offers, but no colour was whole",
    "low_rents": "rents too low to ruin anybody",
}
_LONG, _COLOURED = 200, (SpaceType.SITE, SpaceType.AMUSEMENT)


def _causes_of_no_end(simulation: Contest, results: Sequence[Result]) -> Iterator[str]:
    """Of each game that a limit stopped, unless that was set low so as to stop it."""
    board = simulation.board
    for result in (each for each in results if each.ending == "round_limit"):
        sites = (board.spaces[board.groups[group][0]] for group in result.first_holders)
        if result.rounds >= _LONG and any(site.type in _COLOURED for site in sites):
            yield "low_rents"
        elif result.rounds >= _LONG:
            yield "no_whole_colour" if result.offers else "no_offer"


def describe(report: Mapping[str, Any], seconds: float) -> str:
    games, rounds = report["games"], report["rounds"]
    visits = sum(space["visits"] for space in report["spaces"]) or 1

    def shares(title: str, counts: Iterable[tuple[str, float]], total: int) -> list[str]:
        return ["", title, *(f"  {name:<38}{n:>8g}{n / total:>9.1%}" for name, n in counts)]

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

    causes = [(_CAUSES[cause], n) for cause, n in report["round_limit_causes"].items()]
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
            *(shares("Why games did not end", causes, games) if causes else ()),
            *shares("Most visited spaces", busiest, visits),
        ]
    )


_BARS = 20
_SLIGHT = 0.05
"""A lead of under this many points is no more than the built-in boards give the starter."""


def write(simulation: Contest, results: Sequence[Result], summary: Mapping[str, Any]) -> str:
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
        bots=[entrant.name for entrant in simulation.entrants],
        changed={name: v for name, v in asdict(simulation.options).items() if v != usual[name]},
        picture=svg.draw_empty(wording),
        colours=colours,
        causes=_CAUSES,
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

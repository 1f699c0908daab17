"""A simulation's results, added up. A tie shares its win."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean, median
from typing import Any

from service.cli.simulation.games import Result, Simulation
from service.cli.win_rates import win_rate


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

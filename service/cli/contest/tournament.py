"""A tournament's results: win rates with their intervals, ratings, and a row for each game."""

import csv
import math
from collections.abc import Sequence
from typing import IO, Any

from service.cli.contest.games import Result
from service.cli.contest.settings import Contest
from service.users.ratings import Model

_Z = 1.96


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """Of 95%."""
    if not games:
        return 0.0, 1.0
    middle, scale = wins + _Z**2 / 2, games + _Z**2
    margin = _Z * math.sqrt(max(wins * (games - wins), 0) / games + _Z**2 / 4)
    return max((middle - margin) / scale, 0.0), min((middle + margin) / scale, 1.0)


def win_rate(wins: float, games: int) -> dict[str, float]:
    low, high = wilson_interval(wins, games)
    return {
        "games": games,
        "wins": round(wins, 2),
        "win_rate": round(wins / (games or 1), 4),
        "low": round(low, 4),
        "high": round(high, 4),
    }


def summarise(settings: Contest, results: Sequence[Result]) -> dict[str, Any]:
    """A tie shares its win. An entrant with several seats is rated by its best."""
    model = Model(tau=0)  # An entrant's skill does not drift, as a person's does.
    ratings = [model.rating() for _ in settings.entrants]
    games, wins = [0] * len(ratings), [0.0] * len(ratings)
    for result in results:
        best: dict[int, int] = {}
        for entrant, rank, won in zip(result.entrants, result.ranks, result.wins, strict=True):
            best[entrant] = min(rank, best.get(entrant, rank))
            wins[entrant] += won
        rated = model.rate([[ratings[entrant]] for entrant in best], ranks=list(best.values()))
        for entrant, [rating] in zip(best, rated, strict=True):
            ratings[entrant], games[entrant] = rating, games[entrant] + 1
    rows = []
    for index, (name, *_) in enumerate(settings.entrants):
        faults = [each.first_faults[index] for each in results if each.faults[index]]
        rows.append(
            {
                "name": name,
                **win_rate(wins[index], games[index]),
                "rating": round(ratings[index].mu, 2),
                "rating_low": round(ratings[index].mu - _Z * ratings[index].sigma, 2),
                "rating_high": round(ratings[index].mu + _Z * ratings[index].sigma, 2),
                "faults": sum(each.faults[index] for each in results),
            }
            | ({"first_fault": faults[0]} if faults else {})
        )
    at_limit = sum(result.ending == "round_limit" for result in results)
    heading = {"ruleset": settings.board.id, "seed": settings.seed, "games": len(results)}
    return heading | {"reached_round_limit": at_limit, "entrants": rows}


def describe(report: dict[str, Any]) -> str:
    rows = sorted(report["entrants"], key=lambda row: -row["win_rate"])
    width = max(len("entrant"), *(len(row["name"]) for row in rows))
    lines = [
        f"{report['games']:,} games of {report['ruleset']}; "
        f"{report['reached_round_limit']:,} reached the round limit",
        "",
        f"{'entrant':<{width}}    games     wins  win rate    95% interval"
        "  rating  95% interval   faults",
        *(
            f"{row['name']:<{width}}{row['games']:>9,}{row['wins']:>9g}{row['win_rate']:>10.1%}"
            f"{row['low']:>8.1%} -{row['high']:>6.1%}{row['rating']:>8.1f}"
            f"{row['rating_low']:>7.1f} -{row['rating_high']:>5.1f}{row['faults']:>9,}"
            for row in rows
        ),
    ]
    faults = [f"{row['name']}'s first fault: {row['first_fault']}" for row in rows if row["faults"]]
    return "\n".join([*lines, "", *faults]).rstrip()


def write_csv(file: IO[str], settings: Contest, results: Sequence[Result]) -> None:
    seats = [f"p{seat + 1}" for seat in range(settings.seats)]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(
        ["game", "winners", "ending", "rounds", "faults", *seats, *(f"{s}_rank" for s in seats)]
    )
    for result in results:
        names = [settings.entrants[entrant].name for entrant in result.entrants]
        winners = "+".join(
            name for name, rank in zip(names, result.ranks, strict=True) if rank == 1
        )
        outcome = winners, result.ending, result.rounds, result.faults.total()
        writer.writerow([result.number + 1, *outcome, *names, *result.ranks])

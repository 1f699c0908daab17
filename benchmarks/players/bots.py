"""How fast the bots play, how well, and how true the chances are."""

import json
import time
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, pairwise
from typing import Any

from benchmarks.players import calibration
from benchmarks.players.adversaries import ADVERSARIES
from benchmarks.players.blunders import KINDS, blunders_in
from benchmarks.players.strength import cached_board, contest, play
from benchmarks.rig import Row, ms, p99
from service.rulesets.presets import presets_of
from tests.support.processes import PASSGO, ROOT, run

GAMES = 2_000
_OTHER_BOARDS = [
    *sorted((ROOT / "benchmarks/players/boards").glob("*.json")),
    ROOT / "examples/boards/moon.json",
]


def _simulate(bots: str, *more: str) -> tuple[dict, float]:
    """The results of 1,000 games, and the seconds that the command took."""
    began = time.perf_counter()
    printed = run(*PASSGO, "simulate", "--games=1000", f"--bots={bots}", "--json", *more)
    return json.loads(printed), time.perf_counter() - began


async def bots() -> AsyncIterator[Row]:
    (report, alone), (again, shared) = (
        _simulate("steady,steady,steady,steady", f"--jobs={jobs}") for jobs in (1, 2)
    )
    assert report == again
    rate = report["turns"] / alone
    yield Row("`passgo simulate` on one core, four `steady` bots", f"{rate:,.0f} turns a second")
    yield Row("The same games on two cores", f"{alone / shared:.2f} times as fast")
    ended = report["endings"]["last_player"] / 1000
    yield Row("Of 1,000 such games, those that end with one player", f"{ended:.1%}")
    won = _simulate("steady,random,random,random")[0]["wins_by_bot"]["steady"] / 1000
    yield Row("Of 1,000 against three `random`, those that `steady` wins", f"{won:.1%}")


async def expert() -> AsyncIterator[Row]:
    for board in "disney", "harbour", *_OTHER_BOARDS:
        won = contest(str(board), ["expert", *["steady"] * 3], GAMES, "report").won
        yield Row(
            f"`expert` against three `steady`, on `{getattr(board, 'stem', board)}`",
            f"wins {won:.1%}",
        )
    marks: list[float] = []
    for number in range(20):
        times: list[float] = []
        play(
            "harbour",
            ["expert"] * 4,
            "report",
            number,
            lambda _, at=times: at.append(time.perf_counter()),
        )
        marks += (after - before for before, after in pairwise(times))
    yield Row("Its time for a decision", f"p99 {ms(p99(marks))}")


async def blunders() -> AsyncIterator[Row]:
    games = 400
    with ProcessPoolExecutor() as pool:
        counts = Counter(chain(*pool.map(blunders_in, range(games), chunksize=5)))
    for kind, what in KINDS.items():
        yield Row(f"Games in which `expert` {what}", f"{counts[kind] / games:.1%} of {games}")


def preset_options(board: str, name: str) -> dict[str, Any]:
    """Thirty rounds stand for the hour."""
    options = presets_of(cached_board(board))[name].options
    return options | {"max_rounds": 30} if "max_minutes" in options else options


async def presets() -> AsyncIterator[Row]:
    for name in presets_of(cached_board("disney")):
        options = preset_options("disney", name)
        won = contest("disney", ["expert", *["steady"] * 3], 1_000, "report", **options).won
        gap, _ = calibration.measure(("disney",), GAMES, "report", **options)
        result = f"`expert` wins {won:.1%} of 1,000; chances are within {100 * gap:.1f} points"
        yield Row(f"Under the preset `{name}`", result)


async def rivals() -> AsyncIterator[Row]:
    games = 400  # Three or four `expert` take several times as long as one.
    ended = contest("disney", ["expert"] * 4, games, "report").ended
    yield Row("Games of four `expert` that end with one player", f"{ended:.1%} of {games}")
    for name in ADVERSARIES:
        won = contest("disney", [name, *["expert"] * 3], games, "report").won
        yield Row(f"The adversary `{name}` against three `expert`", f"wins {won:.1%} of {games}")


async def chances() -> AsyncIterator[Row]:
    cases: list[tuple[str, tuple[str, ...], dict[str, Any]]] = [
        ("classic rules", ("disney", "harbour"), {}),
        ("with a limit of 25 rounds", ("disney", "harbour"), {"max_rounds": 25}),
        ("Junior", ("junior",), {}),
    ]
    for name, boards, options in cases:
        gap, better = calibration.measure(boards, GAMES, "report", **options)
        result = f"within {100 * gap:.1f} points; Brier score {better:.0%} below net worth's"
        yield Row(f"Chances: {name}", result)

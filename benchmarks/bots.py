"""How fast the bots play, and how well."""

import json
import time
from collections.abc import AsyncIterator

from benchmarks.rig import Row
from tests.support.processes import PASSGO, run


def _simulate(bots: str) -> dict:
    return json.loads(run(*PASSGO, "simulate", "--games=1000", f"--bots={bots}", "--json"))


async def bots() -> AsyncIterator[Row]:
    began = time.perf_counter()
    report = _simulate("steady,steady,steady,steady")
    rate = report["turns"] / (time.perf_counter() - began)
    yield Row("`passgo simulate`, four `steady` bots", f"{rate:,.0f} turns a second")
    ended = report["endings"]["last_player"] / 1000
    yield Row("Of 1,000 such games, those that end with one player", f"{ended:.1%}")
    won = _simulate("steady,random,random,random")["wins_by_bot"]["steady"] / 1000
    yield Row("Of 1,000 against three `random`, those that `steady` wins", f"{won:.1%}")

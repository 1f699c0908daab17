"""Prints the table of docs/performance.md. Name some benchmarks to run only those."""

import asyncio
import resource
import sys

from benchmarks import (
    apps,
    batches,
    callers,
    costs,
    fairness,
    push,
    size,
    throughput,
    upgrade,
    users,
)
from benchmarks.players import bots, library

_ALL = (
    throughput.moves,
    size.growth,
    push.streams,
    push.readers,
    costs.costs,
    fairness.stalls,
    callers.callers,
    push.clocks,
    batches.batches,
    apps.apps,
    users.tokens,
    users.inboxes,
    users.waking,
    users.beside_moves,
    users.crowds,
    upgrade.upgrade,
    throughput.memory,
    size.storage,
    library.library,
    bots.bots,
    bots.blunders,
    bots.expert,
    bots.presets,
    bots.rivals,
    bots.chances,
)
BENCHMARKS = {benchmark.__name__: benchmark for benchmark in _ALL}


async def main(names: list[str]) -> None:
    print("| measure | result |\n|---|---|")
    for name in names:
        async for row in BENCHMARKS[name]():
            print(f"| {row.measure} | {row.result} |", flush=True)


if not set(sys.argv[1:]) <= set(BENCHMARKS):
    sys.exit(f"The benchmarks are {', '.join(BENCHMARKS)}.")
_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
asyncio.run(main(sys.argv[1:] or list(BENCHMARKS)))

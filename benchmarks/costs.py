"""What one move costs each process, in CPU time."""

import asyncio
import time
from collections.abc import AsyncIterator

from benchmarks.client import Spectator, Table, WatchedTable
from benchmarks.rig import Row, cpu_seconds, service
from benchmarks.throughput import GAMES

_MOVES_AT_EACH_TABLE = 400


async def _cost_to_each(processes: list[int], tables: list[Table]) -> list[float]:
    """In milliseconds, without what the process spends while nobody plays."""

    async def play(table: Table) -> None:
        for _ in range(_MOVES_AT_EACH_TABLE):
            await table.move()

    first, began = list(map(cpu_seconds, processes)), time.perf_counter()
    await asyncio.gather(*map(play, tables))
    second = list(map(cpu_seconds, processes))
    await asyncio.sleep(time.perf_counter() - began)
    third, moves = map(cpu_seconds, processes), len(tables) * _MOVES_AT_EACH_TABLE
    spent = ((b - a) - (c - b) for a, b, c in zip(first, second, third, strict=True))
    return [1000 * max(seconds, 0) / moves for seconds in spent]


async def costs() -> AsyncIterator[Row]:
    with service() as (maker, redis), maker.twin() as other:
        processes = [*maker.worker_ids(), *other.worker_ids(), redis.process.pid]
        bystander = await Spectator().watch(other.port, await Table(other.port).create())
        alone = [await Table(maker.port).create() for _ in range(GAMES)]
        made, unwatched, stored = await _cost_to_each(processes, alone)
        watched = [await WatchedTable(maker.port, other.port).create() for _ in range(GAMES)]
        _, pushed, read = await _cost_to_each(processes, watched)
        assert not bystander.transport.is_closing()
    yield Row("CPU for a move: the worker that makes it", f"{made:.2f} ms")
    yield Row("A worker that watches only other games", f"{unwatched:.3f} ms")
    yield Row("Another worker, with the game's four streams", f"{pushed:.2f} ms")
    yield Row("Redis", f"{stored:.3f} ms; {read:.3f} ms with that watching worker")

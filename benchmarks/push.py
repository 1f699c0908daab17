"""Readers: how soon they hear, what they cost, and whether long work holds anybody up."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from datetime import datetime
from statistics import median

from benchmarks.client import Connection, Spectator, Table
from benchmarks.rig import ANY_STREAMS, Row, compared, megabytes, ms, service
from tests.support.processes import Server


async def _seen_after(table: Table, spectators: list[Spectator]) -> float:
    """From sending a move until the last spectator has it."""
    for spectator in spectators:
        spectator.expect()
    sent = time.perf_counter()
    await table.move()
    return max(await asyncio.gather(*(spectator.shown for spectator in spectators))) - sent


async def readers() -> AsyncIterator[Row]:
    with service() as (server, _), server.twin() as other:
        table = await Table(server.port).create()
        spectators = [await Spectator().watch(other.port, table)]
        woken = median([await _seen_after(table, spectators) for _ in range(200)])
        yield Row("A reader on another worker sees a move", f"median {ms(woken)}")
        spectators += [await Spectator().watch(other.port, table) for _ in range(999)]
        times = [await _seen_after(table, spectators) for _ in range(20)]
        result = f"median {ms(median(times))}, slowest of 20 {ms(max(times))}"
        yield Row("All of 1,000 spectators see a move", result)


async def _open_idle_streams(server: Server, *, with_tokens: bool) -> list[Spectator]:
    maker, spectators = Table(server.port), []
    for _ in range(2_500):
        await maker.create()
        tokens = maker.tokens.values() if with_tokens else [""] * 4
        watching = (Spectator().watch(server.port, maker, token) for token in tokens)
        spectators += await asyncio.gather(*watching)
    return spectators


async def streams() -> AsyncIterator[Row]:
    for name, with_tokens in ("10,000 idle streams", False), ("The same with tokens", True):
        with service(**ANY_STREAMS) as (quiet, _), service(**ANY_STREAMS) as (busy, redis):
            before = megabytes(busy)
            spectators = await _open_idle_streams(busy, with_tokens=with_tokens)
            await asyncio.sleep(2)
            commands = -redis.client.info()["total_commands_processed"]
            await asyncio.sleep(16)  # Every stream is pinged once.
            commands += redis.client.info()["total_commands_processed"]
            grown = megabytes(busy) - before
            servers = quiet, busy
            tables = [await Table(each.port).create(setup={"seed": "same"}) for each in servers]
            until, times = time.monotonic() + 16, ([], [])
            while time.monotonic() < until:
                for table, taken in zip(tables, times, strict=True):
                    taken += [await table.move() for _ in range(20)]
            assert not any(each.transport.is_closing() for each in spectators)
            for each in spectators:
                each.transport.close()
        without, beside = map(median, times)
        yield Row(f"{name}, on 2,500 games", f"{grown:.0f} MB more")
        yield Row("Redis commands for those, a second", f"{commands / 16:.0f}")
        yield compared("A move beside them", beside, without)


async def clocks() -> AsyncIterator[Row]:
    with service() as (survivor, _):
        with survivor.twin() as doomed:
            tables = [
                await Table(doomed.port).create(options={"turn_seconds": 3}) for _ in range(100)
            ]
        await asyncio.sleep(4.5)
        connection, late = Connection(survivor.port), []
        for table in tables:
            created = json.loads(await connection.send(table.path))["created_at"]
            acted = json.loads(await connection.send(f"{table.path}/actions/1"))["at"]
            late.append(
                (datetime.fromisoformat(acted) - datetime.fromisoformat(created)).total_seconds()
                - 3
            )
    measure = "The latest of 100 deadlines whose worker was killed"
    yield Row(measure, f"{ms(max(late))} late")

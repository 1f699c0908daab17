"""The pass to format 4, and what keeping many games then costs."""

import asyncio
import time
from collections.abc import AsyncIterator

from benchmarks.client import Table
from benchmarks.rig import Row, compared, megabytes, ms
from tests.support import family
from tests.support.processes import RedisServer, Server

_IDLE_SECONDS, _MOVES = 70, 200


def _commands(redis: RedisServer) -> int:
    """Those within scripts count too."""
    return redis.client.info("stats")["total_commands_processed"]


async def _pass_beside_play(server: Server, redis: RedisServer) -> tuple[float, float]:
    """The seconds that it takes, and the slowest of the moves made meanwhile, 20 a second."""
    began, table, times = time.perf_counter(), await Table(server.port).create(), []
    while not redis.client.exists("passgo:{0}:record:0.format"):
        times.append(await table.move())
        await asyncio.sleep(0.05)
    return time.perf_counter() - began, max(times)


async def _costs(server: Server, redis: RedisServer) -> AsyncIterator[Row]:
    before = _commands(redis)
    await asyncio.sleep(_IDLE_SECONDS)
    idle = (_commands(redis) - before) / _IDLE_SECONDS
    yield Row("Redis commands of an idle worker, with 100,000 games", f"{idle:.1f} a second")
    table = await Table(server.port).create(setup={"seed": "same"})
    before = _commands(redis)
    for _ in range(_MOVES):
        await table.move()
    yield Row("Redis commands of a move", f"{(_commands(redis) - before) / _MOVES:.1f}")


async def upgrade() -> AsyncIterator[Row]:
    seconds = []
    for count in 10_000, 100_000:
        with RedisServer("auto-aof-rewrite-percentage 0") as redis:
            seen = family.restore_redis(redis.client)
            family.copy_in_redis(redis.client, seen["kept"][-1]["game"]["id"], count)
            with Server(REDIS_URL=redis.url) as server:
                took, slowest = await _pass_beside_play(server, redis)
                seconds.append(took)
                peak = megabytes(server, "VmHWM")
                result = f"{took:.0f} s, at most {peak:.0f} MB; slowest move {ms(slowest)}"
                yield Row(f"The pass to format 4, with {count:,} games", result)
                if count == 100_000:
                    yield compared("The longer pass, to the shorter", *reversed(seconds))
                    async for row in _costs(server, redis):
                        yield row

"""Whether a long game or a full store slows anything down, and what a game weighs."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import closing
from statistics import median

from benchmarks.client import Connection, Table
from benchmarks.rig import Row, compared, service
from service.games.transaction import commit_of
from service.store.redis.store import RedisStore
from tests.support.bench import repository_on

_RICH = {"seats": 5, "options": {"starting_cash": 100_000}}
"""Nobody goes bankrupt, so the game lasts its 1,000 rounds: with five, over 10,000 actions."""


async def long_game(port: int, actions: int) -> Table:
    table = await Table(port).create(**_RICH)
    while table.game.turn and table.game.last_action < actions:
        await table.move()
    return table


def _fill(url: str, model: Table, count: int) -> None:
    """Store copies of a real, listed game."""
    with closing(RedisStore(url)) as store:
        game = repository_on(store).load(model.game.id)
        entries = store.games.entries(game.id, 0, game.entries)
        for _ in range(count):
            game.id, game.created_at = secrets.token_hex(16), game.created_at - 1
            store.games.commit(commit_of(game, entries, {}, parent=None))


async def growth() -> AsyncIterator[Row]:
    """The cases take turns, so that the machine's moods fall on all alike."""
    with service() as (small, small_redis), service() as (large, large_redis):
        for server, redis, count in (small, small_redis, 100), (large, large_redis, 100_000):
            _fill(redis.url, await Table(server.port).create(listed=True), count)
        old = await long_game(small.port, 10_000)
        pages = [
            [await Connection(s.port).timed("/v1/games") for s in (small, large)]
            for _ in range(200)
        ]
        assert old.game.turn
        times = [], [], []
        for _ in range(40):
            tables = [await Table(server.port).create(**_RICH) for server in (small, large)]
            for table, taken in zip((*tables, old), times, strict=True):
                taken += [await table.move() for _ in range(20)]
        assert old.game.last_action > 10_000
    new, crowded, late = map(median, times)
    few, many = map(median, zip(*pages, strict=True))
    yield compared("A move after 10,000 actions, to one in a new game", late, new)
    yield compared("A move with 100,000 games stored", crowded, new)
    yield compared("A page of 100 from a lobby of 100,000", many, few)


async def storage() -> AsyncIterator[Row]:
    with service() as (server, redis):
        for measure, delay in (
            ("Redis memory for a finished four-bot game", 0),
            ("The same, with one write for each move", 1),
        ):
            options = {"options": {"bot_delay_ms": delay}}
            tables = [await Table(server.port).create(4, "steady", **options) for _ in range(25)]
            await asyncio.gather(*(table.finish() for table in tables))
            sizes = [
                sum(
                    redis.client.memory_usage(key, samples=0)
                    for key in redis.client.keys(f"*:{table.game.id}")
                )
                / 1000
                for table in tables
            ]
            result = f"median {median(sizes):.0f} KB, largest of 25 {max(sizes):.0f} KB"
            yield Row(measure, result)

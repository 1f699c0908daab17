"""What notation costs a move, and what a batch saves."""

import json
import time
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.client import Table, read_legal
from benchmarks.rig import Row, compared, service

_SAME = {"setup": {"seed": "same"}, "options": {"starting_cash": 100_000}}
_ORANGE = 16, 18, 19


class _TypingTable(Table):
    """It sends the first legal action's notation."""

    def first_choice(self, legal: bytes) -> bytes:
        return b'{"text":%b}' % bytes(read_legal(legal)[0].notation)

    async def send_action(self, action: bytes, token: str) -> bytes:
        return await self.connection.send(f"{self.path}/batches", action, token)


async def _build(port: int, route: str, bodies: list[dict]) -> float:
    deeds = [{"space": space, "owner": "p1"} for space in _ORANGE]
    table = await Table(port).create(setup={"properties": deeds})
    sent, began = [json.dumps(body).encode() for body in bodies], time.perf_counter()
    for body in sent:
        await table.connection.send(f"{table.path}/{route}", body, table.tokens["p1"])
    return time.perf_counter() - began


async def batches() -> AsyncIterator[Row]:
    with service() as (server, _):
        tables = [await kind(server.port).create(**_SAME) for kind in (Table, _TypingTable)]
        times = [], []
        for _ in range(100):
            for table, taken in zip(tables, times, strict=True):
                taken += [await table.move() for _ in range(30)]
        nine = [{"type": "build", "space": space} for space in _ORANGE * 3]
        ways = ("actions", nine), ("batches", [{"text": "build orange 3"}])
        builds = [[await _build(server.port, *way) for way in ways] for _ in range(200)]
    as_json, as_text = map(median, times)
    apart, together = map(median, zip(*builds, strict=True))
    yield compared("A move as text, to the same move as JSON", as_text, as_json)
    yield compared("Nine buildings in one batch, to nine requests", together, apart)

"""Moves a second, beside boardgame.io; and the worker's memory over many of them."""

import asyncio
import json
import socket
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

from benchmarks.client import Table
from benchmarks.rig import Row, megabytes, ms, p99, service
from tests.support.processes import Process, program, run

GAMES, WARM_UP, SECONDS, RUNS = 32, 2, 10, 3
_PEER = Path(__file__).parent / "peer"


class _Peer(Process):
    def __init__(self, store: str) -> None:
        super().__init__()
        self._store = [self.folder / "games"] if store == "file" else []

    def start(self) -> Process:
        command = [
            "env",
            "NODE_ENV=production",
            program("node"),
            _PEER / "serve.js",
            str(self.port),
        ]
        address = "127.0.0.1", self.port
        return self.launch(
            command + self._store, lambda: not socket.create_connection(address).close(), (OSError,)
        )


def _peer_moves(store: str) -> list[float]:
    with _Peer(store) as peer:
        url = f"http://127.0.0.1:{peer.port}"
        return json.loads(run("node", _PEER / "play.js", url, GAMES, WARM_UP, SECONDS))


async def our_moves(fsync: str = "everysec") -> list[float]:
    times = []
    with service(fsync) as (server, _):
        tables = [await Table(server.port).create() for _ in range(GAMES)]
        start = time.monotonic() + WARM_UP

        async def play(table: Table) -> None:
            while time.monotonic() < start + SECONDS:
                took = await table.move()
                if start <= time.monotonic() < start + SECONDS:
                    times.append(took)

        await asyncio.gather(*map(play, tables))
    return times


async def moves() -> AsyncIterator[Row]:
    runs = [
        (_peer_moves("file"), _peer_moves("memory"), await our_moves(), await our_moves("always"))
        for _ in range(RUNS)
    ]
    kinds = list(zip(*runs, strict=True))
    file, memory, ours, durable = (median(map(len, kind)) / SECONDS for kind in kinds)
    file_p99, _, our_p99, _ = (median(map(p99, kind)) for kind in kinds)
    yield Row("boardgame.io, moves a second", f"{file:,.0f} on files, {memory:,.0f} in memory")
    result = f"{ours:,.0f}: {ours / file:.2f} times its files, {ours / memory:.2f} times its memory"
    yield Row("Actions a second", result, "1.5 times its files", ours >= 1.5 * file)
    yield Row("The same, with `appendfsync always`", f"{durable:,.0f}")
    yield Row("p99 latency", ms(our_p99), f"below its {ms(file_p99)} on files", our_p99 < file_p99)


async def memory() -> AsyncIterator[Row]:
    with service() as (server, _):
        # Short games, so that thousands come and go.
        tables = [await Table(server.port).create() for _ in range(GAMES)]
        sizes = []

        async def play(table: Table) -> None:
            for _ in range(20_000 // GAMES):
                if table.game.last_action >= 60:
                    await table.create()
                await table.move()

        for _ in range(10):
            await asyncio.gather(*map(play, tables))
            sizes.append(megabytes(server))
    result = f"{sizes[3]:.1f} MB at 80,000 moves, {sizes[-1]:.1f} MB at 200,000"
    yield Row("A worker's memory", result, "flat after warm-up", sizes[-1] <= 1.02 * sizes[3])

"""Moves a second, beside boardgame.io; and the worker's memory over many of them."""

import asyncio
import json
import socket
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.client import Table, WatchedTable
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


async def closed_loop(tables: Sequence[Table], seconds: float = SECONDS) -> list[float]:
    """Each table moves as soon as it is answered. Returns the times of the moves after warm-up."""
    times, start = [], time.perf_counter() + WARM_UP

    async def play(table: Table) -> None:
        while time.perf_counter() < start + seconds:
            took = await table.move()
            if start <= time.perf_counter() < start + seconds:
                times.append(took)

    await asyncio.gather(*map(play, tables))
    return times


async def _unwatched(fsync: str) -> list[float]:
    with service(fsync) as (server, _):
        return await closed_loop([await Table(server.port).create() for _ in range(GAMES)])


async def _watched() -> tuple[list[float], list[float]]:
    """The times until the reply, and until the last stream."""
    with service() as (server, _):
        tables = [await WatchedTable(server.port).create() for _ in range(GAMES)]
        start, times = time.perf_counter() + WARM_UP, await closed_loop(tables)
        for table in tables:
            await table.caught_up()
    return times, [delay for table in tables for sent, delay in table.delays if sent >= start]


async def _turns_with_orders() -> int:
    with service() as (server, _):
        tables = [WatchedTable(server.port) for _ in range(GAMES)]
        for table in tables:
            table.orders = b'{"end_turn": true, "buy_reserve": 1}'
            await table.create()
        playing = asyncio.ensure_future(closed_loop(tables))
        await asyncio.sleep(WARM_UP)
        before = sum(table.turns for table in tables)
        await asyncio.sleep(SECONDS)
        turns = sum(table.turns for table in tables) - before
        await playing
    return turns


async def moves() -> AsyncIterator[Row]:
    rates, p99s = defaultdict(list), defaultdict(list)
    for _ in range(RUNS):
        times = {"file": _peer_moves("file")}
        times["watched"], times["streams"] = await _watched()
        rates["turns"].append(await _turns_with_orders() / SECONDS)
        times["memory"] = _peer_moves("memory")
        times["alone"], times["durable"] = await _unwatched("everysec"), await _unwatched("always")
        for name, taken in times.items():
            rates[name].append(len(taken) / SECONDS)
            p99s[name].append(p99(taken))
    rate = {name: median(runs) for name, runs in rates.items()}
    slow = {name: ms(median(runs)) for name, runs in p99s.items()}

    def beside_peer(name: str) -> str:
        files, memory = (rate[name] / rate[store] for store in ("file", "memory"))
        return f"{rate[name]:,.0f}: {files:.2f} times its files, {memory:.2f} times its memory"

    result = f"{rate['file']:,.0f} on files (p99 {slow['file']}), {rate['memory']:,.0f} in memory"
    yield Row("boardgame.io, moves a second", result)
    yield Row("Moves a second, with four streams on each game", beside_peer("watched"))
    yield Row("In that run, p99 until the reply", slow["watched"])
    yield Row("In that run, p99 until every stream has the move", slow["streams"])
    yield Row("Whole turns a second, with those streams and standing orders", beside_peer("turns"))
    yield Row("Moves a second, with no streams", f"{beside_peer('alone')}; p99 {slow['alone']}")
    yield Row("The same, with `appendfsync always`", f"{rate['durable']:,.0f}")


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
    yield Row("A worker's memory", result)

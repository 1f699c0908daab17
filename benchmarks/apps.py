"""An app's games: how soon its webhooks arrive, and what they cost play."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.client import Table
from benchmarks.rig import Row, compared, ms, service
from tests.support.apps import apps_setting
from tests.support.processes import free_port


class _Receiver:
    def __init__(self) -> None:
        self.last_seq, self.heard = 0, asyncio.Event()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while await reader.read(1):
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(re.findall(rb"Content-Length: (\d+)", head)[0]))
            self.last_seq = int(body.rpartition(b'"seq":')[2].partition(b",")[0])
            self.heard.set()
            writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")


async def _table_of(port: int, app: str) -> Table:
    table = Table(port)
    fields: dict[str, object] = {"setup": {"seed": "same"}, "options": {"starting_cash": 100_000}}
    if app:
        table.connection.api_key = f"{app} secret api key"
        fields["players"] = [{"name": f"Player {n}", "external_id": f"user {n}"} for n in range(4)]
        fields["tags"] = ["room", "league"]
    return await table.create(**fields)


async def apps() -> AsyncIterator[Row]:
    receiver, up, down = _Receiver(), free_port(), free_port()
    await asyncio.start_server(receiver.serve, "127.0.0.1", up)
    setting = apps_setting(up=f"http://127.0.0.1:{up}", down=f"http://127.0.0.1:{down}")
    with service(PASSGO_APPS=setting) as (server, _):
        table, delays = await _table_of(server.port, "up"), []
        for _ in range(200):
            sent = time.perf_counter()
            await table.move()
            while receiver.last_seq < table.game.last_event:
                receiver.heard.clear()
                await receiver.heard.wait()
            delays.append(time.perf_counter() - sent)

        tables = [await _table_of(server.port, app) for app in ("", "up", "down")]
        times = [], [], []
        for _ in range(30):
            for table, taken in zip(tables, times, strict=True):
                taken += [await table.move() for _ in range(100)]
    await asyncio.sleep(0.1)  # For the receiver to see that the server has gone.
    plain, delivered, undelivered = map(median, times)
    yield Row("From sending a move to its webhook", f"median {ms(median(delays))}")
    yield compared("A move of an app's game, to a plain one", delivered, plain)
    yield compared("The same, with its receiver down", undelivered, plain)

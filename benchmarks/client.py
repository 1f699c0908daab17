"""A lean HTTP client. It shares the machine with the server, so it has to cost little."""

import asyncio
import re
import secrets
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec


class _Legal(msgspec.Struct):
    action: msgspec.Raw
    notation: msgspec.Raw = msgspec.Raw()


class _Player(msgspec.Struct):
    id: str
    legal_actions: msgspec.Raw


class _Turn(msgspec.Struct):
    waiting_for: list[str]


class _Game(msgspec.Struct):
    id: str
    version: int
    last_action: int
    last_event: int
    players: list[_Player]
    turn: _Turn | None = None


class _Reply(msgspec.Struct):
    game: _Game
    seats: list[dict[str, str]] = []


_read_reply = msgspec.json.Decoder(_Reply).decode
read_legal = msgspec.json.Decoder(list[_Legal]).decode


_GAME_SHOWN = re.compile(rb'event: game\ndata: [^\n]{,150}?"version":(\d+),')


class Connection(asyncio.Protocol):
    """One request at a time, kept alive."""

    def __init__(self, port: int) -> None:
        self._port, self._received = port, b""
        self._transport: Any = None
        self.api_key = self.user_token = ""

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def connection_lost(self, error: Exception | None) -> None:
        self._transport = None
        if not self._reply.done():
            self._reply.set_exception(ConnectionError("The server hung up"))

    def data_received(self, data: bytes) -> None:
        self._received += data
        head, is_whole, body = self._received.partition(b"\r\n\r\n")
        if is_whole and len(body) >= int(head.partition(b"Content-Length: ")[2].split(b"\r")[0]):
            self._received = b""
            if self._reply.cancelled():
                return
            if head[9:10] == b"2":
                self._reply.set_result(body)
            else:
                self._reply.set_exception(RuntimeError(body))

    async def send(
        self, path: str, body: bytes | None = None, token: str = "", method: str = "POST"
    ) -> bytes:
        """A GET, or with a body a POST, which has an Idempotency-Key as a careful client's does."""
        loop = asyncio.get_running_loop()
        self._reply = loop.create_future()
        if self._transport is None:
            await loop.create_connection(lambda: self, "127.0.0.1", self._port)
        head = f"{'GET' if body is None else method} {path} HTTP/1.1\r\nHost: localhost\r\n"
        if self.api_key:
            head += f"X-API-Key: {self.api_key}\r\n"
        if token := token or self.user_token:
            head += f"Authorization: Bearer {token}\r\n"
        if body is not None:
            head += (
                f"Idempotency-Key: {secrets.token_hex(16)}\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
            )
        self._transport.write(f"{head}\r\n".encode() + (body or b""))
        return await self._reply

    def close(self) -> None:
        self._transport.close()

    async def timed(self, path: str, body: bytes | None = None) -> float:
        began = time.perf_counter()
        await self.send(path, body)
        return time.perf_counter() - began


class Table:
    """A Disney game whose players each post their first legal action."""

    def __init__(self, port: int) -> None:
        self.connection = Connection(port)
        self.orders, self.turns = b"", 0

    async def create(self, seats: int = 4, bot: str | None = None, **fields: object) -> "Table":
        players = [{"name": f"Player {n + 1}", "bot": bot} for n in range(seats)]
        body = {"ruleset": "disney", "players": players, "start": True} | fields
        made = _read_reply(await self.connection.send("/v1/games", msgspec.json.encode(body)))
        self.game, self.path = made.game, f"/v1/games/{made.game.id}"
        self.tokens = {seat["player"]: seat.get("token", "") for seat in made.seats}
        for player, token in self.tokens.items() if self.orders else ():
            await self.connection.send(
                f"{self.path}/players/{player}/orders", self.orders, token, "PUT"
            )
        return self

    async def move(self) -> float:
        """Returns the seconds that it took. A finished game makes way for a new one."""
        if self.game.turn is None:
            await self.create()
        waited_for = self.game.turn.waiting_for[0]
        player = next(each for each in self.game.players if each.id == waited_for)
        action = self.first_choice(player.legal_actions)
        began = time.perf_counter()
        reply = await self.send_action(action, self.tokens[waited_for])
        took = time.perf_counter() - began
        self.game = _read_reply(reply).game
        self.turns += reply.count(b'"turn_started"')
        return took

    def first_choice(self, legal: bytes) -> bytes:
        return bytes(read_legal(legal)[0].action)

    async def send_action(self, action: bytes, token: str) -> bytes:
        return await self.connection.send(f"{self.path}/actions", action, token)

    async def finish(self) -> None:
        while self.game.turn:
            reply = await self.connection.send(f"{self.path}?wait=60&after_version=999999999")
            self.game = msgspec.json.decode(reply, type=_Game)


class WatchedTable(Table):
    """With a stream for each seat. `delays` has each move's time until the last stream had it."""

    def __init__(self, port: int, stream_port: int | None = None) -> None:
        super().__init__(port)
        self.delays: list[tuple[float, float]] = []
        """When it was sent, and how long it took."""
        self._stream_port = stream_port or port
        self._streams: list[Spectator] = []
        self._unseen: deque[tuple[int, float]] = deque()

    async def create(self, *args: Any, **fields: object) -> "WatchedTable":
        await self.caught_up()
        await super().create(*args, **fields)
        self._streams = [Spectator(self._note) for _ in self.game.players]
        for stream in self._streams:
            await stream.watch(self._stream_port, self)
        return self

    async def caught_up(self) -> None:
        while self._unseen:
            await asyncio.sleep(0.001)

    async def send_action(self, action: bytes, token: str) -> bytes:
        self._unseen.append((self.game.version + 1, time.perf_counter()))
        return await super().send_action(action, token)

    def _note(self) -> None:
        seen = min(stream.version for stream in self._streams)
        while self._unseen and self._unseen[0][0] <= seen:
            sent = self._unseen.popleft()[1]
            self.delays.append((sent, time.perf_counter() - sent))


class Spectator(asyncio.Protocol):
    """A stream. `shown` gives the time at which the next Game arrives on it."""

    def __init__(self, on_game: Callable[[], None] = lambda: None) -> None:
        self.version, self._on_game, self._tail = 0, on_game, b""

    async def watch(self, port: int, table: Table, token: str = "") -> "Spectator":
        self.expect()
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        path = f"{table.path}/stream?after={table.game.last_event}"
        head = "Host: localhost" + f"\r\nAuthorization: Bearer {token}" * bool(token)
        self.transport.write(f"GET {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
        await asyncio.wait_for(self.shown, 60)
        return self

    def expect(self) -> None:
        self.shown = asyncio.get_running_loop().create_future()

    def data_received(self, data: bytes) -> None:
        data = self._tail + data
        self._tail = data[-200:]
        if (found := _GAME_SHOWN.findall(data)) and int(found[-1]) > self.version:
            self.version = int(found[-1])
            self._on_game()
            if not self.shown.done():
                self.shown.set_result(time.perf_counter())


async def download(port: int, path: str) -> int:
    """Reads a long reply, keeping none of it. Returns its size."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode())
    assert (status := await reader.readline()).startswith(b"HTTP/1.1 200"), status
    size, tail = 0, b""
    while data := await reader.read(1 << 20):
        size, tail = size + len(data), (tail + data)[-5:]
    writer.close()
    assert tail == b"0\r\n\r\n"
    return size

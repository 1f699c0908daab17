"""The most that one caller can cost another table, within the default rate limits."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count, cycle
from typing import Any

from benchmarks.client import WatchedTable
from benchmarks.rig import Row, megabytes, memory_cap, ms
from tests.support import heavy
from tests.support.processes import RedisServer, Server

_SECONDS, _MEMORY_CAP_MB = 10, 100
_RICH = {"starting_cash": 100_000}


def _request(path: str, body: object = None, headers: str = "Connection: close\r\n") -> bytes:
    sent = b"" if body is None else json.dumps(body, separators=(",", ":")).encode()
    head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\n{headers}"
    return (
        f"{head}Content-Type: application/json\r\nContent-Length: {len(sent)}\r\n\r\n".encode()
        + sent
    )


def _as(user: str, request: bytes) -> bytes:
    header = f"\r\nAuthorization: Bearer {user}\r\n".encode()
    return request.replace(b"\r\n", header, 1) if user else request


class _Caller:
    """From an address of its own. It takes no notice of refusals."""

    def __init__(self, port: int) -> None:
        self._port = port

    async def open(self, sent: bytes) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        ends = await asyncio.open_connection("127.0.0.1", self._port, local_addr=("127.0.0.2", 0))
        ends[1].write(sent)
        return ends

    async def ask(self, path: str, body: object, user: str = "") -> Any:
        reader, writer = await self.open(_as(user, _request(path, body)))
        head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        assert head.startswith(b"HTTP/1.1 201"), reply
        return json.loads(reply)

    async def game(self, ruleset: str = "disney", bot: str | None = None, **more: object) -> str:
        players = [{"name": "🦊" * 40, "bot": bot}] * (6 if ruleset == "disney" else 8)
        body = {"ruleset": ruleset, "players": players, "start": True} | more
        return f"/v1/games/{(await self.ask('/v1/games', body))['game']['id']}"

    async def board(self, definition: object) -> str:
        return (await self.ask("/v1/rulesets", definition))["id"]

    async def send(self, sent: bytes, waits: bool = True) -> None:
        reader, writer = await self.open(sent)
        try:
            with suppress(ConnectionError):
                while waits and await reader.read(1 << 20):
                    pass
        finally:
            writer.close()

    async def flood(self, *requests: bytes, at_once: int = 20) -> None:
        following = cycle(requests)

        async def repeat() -> None:
            while True:
                await self.send(next(following))

        await asyncio.gather(*(repeat() for _ in range(at_once)))


# Each case prepares what it needs, and returns the load, which goes on until it is cancelled.
Load = Awaitable[object]


async def _faulty_definitions(caller: _Caller) -> Load:
    """Definitions with 24,000 faults"""
    return caller.flood(_request("/v1/rulesets", heavy.all_faults()))


async def _large_definitions(caller: _Caller) -> Load:
    """The largest definitions"""
    return caller.flood(*(_request("/v1/rulesets", heavy.largest(f"{n}")) for n in range(40)))


async def _large_boards(caller: _Caller) -> Load:
    """Reading 16 of the largest boards, and a game on each, in rotation"""
    boards = [await caller.board(heavy.largest(f"{n}")) for n in range(16)]
    paths = [await caller.game(each) for each in boards]
    paths += [f"/v1/rulesets/{each}{part}" for each in boards for part in ("", "/definition")]
    ids = ",".join(path[-32:] for path in paths[:16])
    return caller.flood(*map(_request, [*paths, f"/v1/games?ids={ids}"]), at_once=500)


async def _design_aids(caller: _Caller) -> Load:
    """Checks, odds and pictures of 16 of the largest boards"""
    boards = [await caller.board(heavy.largest(f"{n}")) for n in range(16)]
    reads = [f"/v1/rulesets/{each}/{part}" for each in boards for part in ("odds", "board.svg")]
    return caller.flood(
        _request("/v1/rulesets/checks", heavy.largest("new")), *map(_request, reads)
    )


async def _notation(caller: _Caller) -> Load:
    """The longest texts of notation, on the largest board, with names that are nearly right"""
    token = (await caller.ask("/v1/sessions", {}))["token"]
    board, players = await caller.board(heavy.largest("typed")), [{"me": True}, {}]
    made = await caller.ask(
        "/v1/games", {"ruleset": board, "players": players, "start": True}, token
    )
    path = f"/v1/games/{made['game']['id']}"
    texts = (
        ("offer p2 " + "+ " * 140 + "$1 for 39;") * 13,
        "mortgage " + "w" * 3990,
        "offer " + "a b " * 990,
        "x" * 4000,
    )
    batches = (_as(token, _request(f"{path}/batches", {"text": text})) for text in texts)
    return caller.flood(*batches, _request(f"{path}/board.txt?brief=true&player=p1"), at_once=100)


async def _endless_cards(caller: _Caller) -> Load:
    """Bots on a board whose cards lead on and on, and pages of their events"""
    board = await caller.board(heavy.endless_cards())
    path = await caller.game(board, "steady")
    players = [{"name": "Bot", "bot": "steady"}] * 8
    more = _request("/v1/games", {"ruleset": board, "players": players, "start": True})
    parts = "events?limit=1", "events?limit=1000", "actions?limit=1000", "record", "board.txt"
    return caller.flood(more, *(_request(f"{path}/{part}") for part in parts))


async def _abandoned_pictures(caller: _Caller) -> Load:
    """Asking for the largest PNGs, and hanging up"""
    path = await caller.game()

    async def ask() -> None:
        for n in count():
            await caller.send(_request(f"{path}/board.png?width={2400 - n % 1000}"), waits=False)
            await asyncio.sleep(0.1 * (n > 230))

    return ask()


async def _bots(caller: _Caller) -> Load:
    """Starting long games of six `expert`"""
    players = [{"name": "Bot", "bot": "expert"}] * 6
    body = {"ruleset": "disney", "players": players, "start": True}
    return caller.flood(_request("/v1/games", body), at_once=5)


async def _past(caller: _Caller) -> Load:
    """Records, forks, past positions, chances, briefings and SVGs of a long game"""
    path = await caller.game(bot="random", options=_RICH | {"max_rounds": 100})
    await caller.send(_request(f"{path}?wait=60&after_version=999999999"))
    parts = "", "/chances", "/board.txt", "/board.svg"
    reads = [f"{path}{part}?at_action={at}" for at in range(199, 1600, 200) for part in parts]
    forks = _request(f"{path}/forks", {"at_action": 1599})
    return caller.flood(forks, *map(_request, [*reads, f"{path}/record"]), at_once=100)


async def _pipeline(caller: _Caller) -> Load:
    """3,000 requests at a time, pipelined on one connection"""
    path = await caller.game()
    return caller.flood(_request(path, headers="") * 3000 + _request(path), at_once=1)


async def _connections(caller: _Caller) -> Load:
    """The spec, the rule sets, the readiness check and a game, on 500 connections at once"""
    paths = "/openapi.json", "/v1/rulesets", "/readyz", await caller.game()
    return caller.flood(*map(_request, paths), at_once=500)


async def _crowd(caller: _Caller) -> Load:
    """2,000 streams on a game of paced bots"""
    path = await caller.game(bot="steady", options={"bot_delay_ms": 500})
    return caller.flood(_request(f"{path}/stream?after=100"), at_once=2000)


async def _odd_bodies(caller: _Caller) -> Load:
    """Bodies of thousands of unknown fields, seats or one-byte chunks"""
    chunks = b"POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    return caller.flood(
        _request("/v1/games", {f"field{n}": 1 for n in range(4000)}),
        _request(
            f"{await caller.game()}/actions", {"type": "roll", "give": {"spaces": [{}] * 20_000}}
        ),
        _request("/v1/matches", {"ruleset": "disney", "name": "a" + "\u0301\u0316" * 5000}),
        chunks + b"1\r\n \r\n" * 70_000,
    )


async def _user_of_many_games(caller: _Caller) -> Load:
    """A user's inbox and games, with 100 tables that need them, on 1,000 connections"""
    token = (await caller.ask("/v1/sessions", {}))["token"]
    body = {"ruleset": "disney", "players": [{"me": True}, *[{}] * 5], "start": True, "setup": {}}
    ids = [(await caller.ask("/v1/games", body, token))["game"]["id"] for _ in range(100)]
    paths = "inbox", "inbox?after=stale&wait=60", "games", "games?limit=1000"
    lists = [*(f"/v1/users/me/{path}" for path in paths), f"/v1/games?ids={','.join(ids)}"]
    return caller.flood(*(_as(token, _request(path)) for path in lists), at_once=1000)


async def _erasure(caller: _Caller) -> Load:
    """Reading the chat of a user's 20 long games, and then erasing the user"""
    token = (await caller.ask("/v1/sessions", {}))["token"]
    players, options = [{"me": True}, *[{"bot": "random"}] * 5], {"chat": True, "max_rounds": 100}
    body = {"ruleset": "disney", "players": players, "start": True, "options": _RICH | options}
    paths = []
    for _ in range(20):
        paths.append(
            path := f"/v1/games/{(await caller.ask('/v1/games', body, token))['game']['id']}"
        )
        await caller.ask(f"{path}/actions", {"type": "resign"}, token)
        await caller.send(_request(f"{path}?wait=60&after_version=999999999"))
        await caller.ask(f"{path}/messages", {"text": "Bye"}, token)

    async def load() -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(
                caller.flood(*(_request(f"{path}/messages") for path in paths)), 3
            )
        await caller.send(_as(token, _request("/v1/users/me").replace(b"GET", b"DELETE")))

    return load()


async def _strangers(caller: _Caller) -> Load:
    """Made-up sessions and codes, and new guests, on 500 connections"""
    made_up = [_as(f"user_{n:064}", _request("/v1/games")) for n in range(100)]
    asked = _request("/v1/sessions", {}), _request("/v1/sessions", {"code": "GUESS"})
    return caller.flood(*made_up, *asked * 20, at_once=500)


_CASES: list[Callable[[_Caller], Awaitable[Load]]] = [
    _faulty_definitions,
    _large_definitions,
    _large_boards,
    _design_aids,
    _notation,
    _endless_cards,
    _abandoned_pictures,
    _bots,
    _past,
    _pipeline,
    _connections,
    _crowd,
    _odd_bodies,
    _user_of_many_games,
    _erasure,
    _strangers,
]


async def _play(port: int) -> float:
    """The slowest move, until its reply or its streams. Any refusal, such as a 503, is an error."""
    table, times, until = await WatchedTable(port).create(), [], time.perf_counter() + _SECONDS
    while time.perf_counter() < until:
        times.append(await table.move())
        await asyncio.sleep(0.01)
    await table.connection.send(f"{table.path}/board.txt")
    await table.caught_up()
    return max(*times, *(delay for _, delay in table.delays))


def _slowest_move(port: int) -> float:
    return asyncio.run(_play(port))


async def _play_beside(port: int, load: Load) -> float:
    """In a process of its own, or the making of the load would be timed too."""
    with ProcessPoolExecutor(1) as process:
        playing = asyncio.wrap_future(process.submit(_slowest_move, port))
        await asyncio.sleep(0.5)
        running = asyncio.ensure_future(load)
        slowest = await playing
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running
    return slowest


async def callers() -> AsyncIterator[Row]:
    for case in _CASES:
        with (
            RedisServer("appendonly yes") as redis,
            Server(REDIS_URL=redis.url, PASSGO_RATE_LIMITS="on") as server,
            memory_cap(server, _MEMORY_CAP_MB) as is_capped,
        ):
            before = megabytes(server)
            slowest = await _play_beside(server.port, await case(_Caller(server.port)))
            grown = megabytes(server, "VmHWM") - before
        cap = "" if is_capped else ", with no cap"
        yield Row(case.__doc__ or "", f"{ms(slowest)}; {grown:.0f} MB more{cap}")

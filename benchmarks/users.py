"""Users: what their tokens cost a move, how soon an inbox wakes, and whether their number tells."""

import asyncio
import json
import random
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from statistics import median
from typing import Any

from benchmarks.client import Connection, Spectator, Table
from benchmarks.rig import ANY_STREAMS, Row, compared, cpu_seconds, megabytes, ms, service
from benchmarks.throughput import GAMES, closed_loop
from service import timing
from service.games.transaction import commit_of
from service.store.redis.store import RedisStore
from service.users.directory import pointer_of
from service.users.model import USER_FORMAT, Session, Stats, User
from tests.support.apps import apps_setting
from tests.support.bench import repository_on
from tests.support.processes import METRICS_KEY, Server

_APPS = {"PASSGO_APPS": apps_setting(studio=None)}
_INBOX = "/v1/users/me/inbox"
_SAME = {"setup": {"seed": "same"}, "options": {"starting_cash": 100_000}}


async def _post(connection: Connection, path: str, body: object) -> Any:
    return json.loads(await connection.send(path, json.dumps(body).encode()))


def _as_app(port: int) -> Connection:
    connection = Connection(port)
    connection.api_key = "studio secret api key"
    return connection


async def _sign_in(app: Connection, name: str, port: int) -> Connection:
    connection = Connection(port)
    connection.user_token = (await _post(app, "/v1/sessions", {"external_id": name}))["token"]
    return connection


async def _table_of(port: int, names: list[str]) -> Table:
    table = Table(port)
    table.connection = _as_app(port)
    players = [{"name": "Player", "external_id": name} for name in names]
    await table.create(players=players, **_SAME)
    table.connection.api_key = ""
    return table


async def _with_users_tokens(port: int, names: list[str]) -> Table:
    users = [await _sign_in(_as_app(port), name, port) for name in names]
    table = await _table_of(port, names)
    table.tokens = {f"p{n}": user.user_token for n, user in enumerate(users, 1)}
    return table


async def tokens() -> AsyncIterator[Row]:
    with service(**_APPS) as (server, _):
        tables = [
            await Table(server.port).create(**_SAME),
            await _table_of(server.port, list("abcd")),
            await _with_users_tokens(server.port, list("efgh")),
        ]
        times = [], [], []
        for _ in range(100):
            for table, taken in zip(tables, times, strict=True):
                taken += [await table.move() for _ in range(30)]
    plain, by_seat, by_user = map(median, times)
    yield compared(
        "A move with a user's token, to one with a seat's, in an app's game", by_user, by_seat
    )
    yield compared("The same, to a seat's in a game with no app and no user", by_user, plain)


async def _until_open(server: Server, count: int) -> None:
    probe = Connection(server.port)
    while f"passgo_open_streams {count}.0".encode() not in await probe.send(
        "/metrics", token=METRICS_KEY
    ):
        await asyncio.sleep(0.05)


async def inboxes() -> AsyncIterator[Row]:
    with service(**_APPS) as (server, _), server.twin() as other:
        table = await _with_users_tokens(server.port, list("abcd"))
        readers = {player: Connection(other.port) for player in table.tokens}
        delays = []
        for _ in range(200):
            assert table.game.turn
            reader = readers[player := table.game.turn.waiting_for[0]]
            reader.user_token = table.tokens[player]
            cursor = json.loads(await reader.send(_INBOX))["cursor"]
            poll = asyncio.ensure_future(reader.send(f"{_INBOX}?wait=2&after={cursor}"))
            await asyncio.sleep(0.02)
            sent = time.perf_counter()
            await table.move()
            await poll
            delays.append(time.perf_counter() - sent)
    yield Row("An inbox on another worker hears of a move", f"median {ms(median(delays))}")

    settings = _APPS | ANY_STREAMS
    with service(**settings) as (server, _), server.twin() as waiting, server.twin() as streaming:
        app = _as_app(server.port)
        users = [await _sign_in(app, str(n), waiting.port) for n in range(10_000)]
        cursor = json.loads(await users[0].send(_INBOX))["cursor"]
        before, spent, polls = megabytes(waiting), cpu_seconds(waiting.worker_ids()[0]), []
        for first in range(0, len(users), 100):
            path = f"{_INBOX}?wait=60&after={cursor}"
            polls += (asyncio.ensure_future(user.send(path)) for user in users[first : first + 100])
            await _until_open(waiting, len(polls))
        await asyncio.sleep(1)
        grown, spent = megabytes(waiting) - before, cpu_seconds(waiting.worker_ids()[0]) - spent
        for poll, user in zip(polls, users, strict=True):
            assert poll.cancel()
            user.close()  # Or the streams would take this process past 20,000 open files.

        maker, before, streams = Table(server.port), megabytes(streaming), []
        for _ in range(2_500):
            await maker.create()
            streams += await asyncio.gather(
                *(Spectator().watch(streaming.port, maker) for _ in "1234")
            )
        result = f"{grown:.0f} MB more; 10,000 streams, {megabytes(streaming) - before:.0f} MB"
    yield Row("10,000 users' waiting inboxes", result)
    yield Row("CPU for opening one", ms(spent / len(users)))


async def _waiting_inboxes(server: Server, count: int) -> list[asyncio.Future[bytes]]:
    app = _as_app(server.port)
    users = [await _sign_in(app, str(n), server.port) for n in range(count)]
    path = f"{_INBOX}?wait=60&after={json.loads(await users[0].send(_INBOX))['cursor']}"
    polls = []
    for first in range(0, count, 100):
        polls += (asyncio.ensure_future(user.send(path)) for user in users[first : first + 100])
        await _until_open(server, len(polls))
    await asyncio.sleep(3)
    return polls


async def waking() -> AsyncIterator[Row]:
    with service(**_APPS) as (server, redis):
        polls, table = await _waiting_inboxes(server, 6_000), await Table(server.port).create()
        redis.client.client_kill_filter(_type="pubsub")
        until, times = time.monotonic() + 15, []
        while time.monotonic() < until:
            times.append(await table.move())
            await asyncio.sleep(0.01)
        result = (
            f"{sum(poll.done() for poll in polls)} fail; the slowest move takes {ms(max(times))}"
        )
        yield Row("6,000 inboxes wait, and Redis cuts their subscription", result)
        server.process.terminate()
        answers = await asyncio.gather(*polls, return_exceptions=True)
        failed = sum(isinstance(answer, Exception) for answer in answers)
        yield Row("The server is then stopped", f"{failed} fail")


async def _erasure_seconds(port: int, name: str, load: Sequence[Table]) -> float:
    user, tables = await _sign_in(_as_app(port), name, port), []
    for _ in range(40):
        tables.append(await _table_of(port, [name, *"bcd"]))
    playing = asyncio.ensure_future(closed_loop(load, 60))
    await asyncio.sleep(1)
    began = time.perf_counter()
    await user.send("/v1/users/me", b"{}", method="DELETE")
    while b"Former" not in await tables[0].connection.send(tables[0].path):
        await asyncio.sleep(0.1)
    playing.cancel()
    return time.perf_counter() - began


async def beside_moves() -> AsyncIterator[Row]:
    """While 32 tables keep the worker busy."""
    with service(**_APPS) as (server, _):
        tables, watched = (
            [await Table(server.port).create() for _ in range(GAMES)],
            Table(server.port),
        )
        await watched.create()
        playing = asyncio.ensure_future(closed_loop(tables, 4))
        await asyncio.sleep(1)
        began = time.perf_counter()
        await asyncio.gather(*(Spectator().watch(server.port, watched) for _ in range(128)))
        rate = 128 / (time.perf_counter() - began)
        yield Row(
            "128 streams open from one address, beside a flood of moves", f"{rate:.0f} a second"
        )
        await playing
        alone, beside = [
            await _erasure_seconds(server.port, name, load)
            for name, load in (("x", []), ("y", tables))
        ]
        yield compared("Erasing a user from 40 games beside that flood, to alone", beside, alone)


def _fill(url: str, model: Table, count: int) -> None:
    """Store users who each have a session, a place on the leaderboard, and a copy of a game."""
    chance, now = random.Random(1), timing.now()
    with closing(RedisStore(url)) as store:
        repository = repository_on(store)
        game = repository.load(model.game.id)
        entries = store.games.entries(game.id, 0, game.entries)
        for number in range(count):
            name = f"user {number}"
            user_id = pointer_of("studio", name)[0] + secrets.token_hex(16)[1:]
            user = User(format=USER_FORMAT, id=user_id, name=name, created_at=now, app="studio")
            user.external_id, user.sessions = name, {secrets.token_hex(16): Session(now)}
            user.stats = {"disney": Stats(9, 2, 0, 9, round(chance.gauss(1_000, 150)))}
            repository.users.save(user, None)
            game.id, game.seats["p1"].external_id = secrets.token_hex(16), name
            store.games.commit(commit_of(game, entries, {}, parent=None))


async def crowds() -> AsyncIterator[Row]:
    """The two stores take turns, so that the machine's moods fall on both alike."""
    with service(**_APPS) as (small, small_redis), service(**_APPS) as (large, large_redis):
        for server, redis, count in (small, small_redis, 100), (large, large_redis, 100_000):
            _fill(redis.url, await _table_of(server.port, list("abcd")), count)
        apps = {server: _as_app(server.port) for server in (small, large)}
        times: dict[str, dict[Server, list[float]]] = {}
        for number in range(500):
            for server, app in apps.items():
                began = time.perf_counter()
                user = await _sign_in(app, f"user {number % 100}", server.port)
                taken = {"Signing in": time.perf_counter() - began}
                await user.send("/v1/users/me")
                taken["A user's games"] = await user.timed("/v1/users/me/games")
                around = "/v1/leaderboards/disney?around=me&limit=20"
                taken["A leaderboard of 20 around them"] = await user.timed(around)
                taken["A page of the app's users"] = await app.timed("/v1/app/users?limit=10")
                taken["A search by name"] = await app.timed("/v1/app/users?name=user%201&limit=10")
                taken["A page of the app's games"] = await app.timed("/v1/app/games?limit=10")
                for measure, seconds in taken.items():
                    times.setdefault(measure, {}).setdefault(server, []).append(seconds)
        client = large_redis.client
        with client.pipeline(transaction=False) as sizes:
            for kind in "record:*.user", "record:*.external_id", "ranking:*":
                for key in client.scan_iter(f"*:{kind}", 10_000):
                    sizes.memory_usage(key, samples=0)
            weight = sum(sizes.execute()) / 100_000
    for measure, taken in times.items():
        yield compared(
            f"{measure}, with 100,000 users to 100", median(taken[large]), median(taken[small])
        )
    yield Row("Redis memory for such a user, without their games", f"{weight:.0f} bytes")

import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Api, ok, problem, until_game
from tests.support.crowd import Crowd
from tests.support.processes import RedisServer, Server, eventually


@pytest.fixture
def redis():
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        yield redis


@pytest.fixture
def server(redis):
    with Server(REDIS_URL=redis.url, PASSGO_RATE_LIMITS="creates=100000") as server:
        yield server


def test_every_answered_move_is_there_once_while_workers_and_redis_are_killed(redis, server):
    with server.twin() as other:
        with Crowd([server, other]) as crowd:
            for _ in range(4):
                for victim in server, redis, other:
                    crowd.plays_on()
                    victim.kill()
                    victim.start()
                crowd.plays_on()
                os.kill(server.worker_ids()[0], signal.SIGKILL)
            crowd.plays_on()
        assert crowd.audit() == set()
    assert len(crowd.tables) > 8


def test_the_same_on_sqlite():
    with Server() as server, server.twin() as other:
        with Crowd([server, other]) as crowd:
            for victim in [server, other] * 3:
                crowd.plays_on()
                victim.kill()
                victim.start()
        assert crowd.audit() == set()


@pytest.mark.parametrize("trouble", ["down", "frozen", "full"])
def test_a_store_in_trouble_is_a_503_until_it_is_back(redis, server, trouble):
    api = Api(server.url)
    table, clocked = api.create(setup={"dice": [4, 6]}), api.create(options={"turn_seconds": 2})
    begin, end = {
        "down": (redis.kill, redis.start),
        "frozen": (lambda: redis.signal(signal.SIGSTOP), lambda: redis.signal(signal.SIGCONT)),
        "full": [lambda size=size: redis.client.config_set("maxmemory", size) for size in (1, 0)],
    }[trouble]
    begin()
    for reply in (
        table.post("p1", "roll", key="k"),
        api.post("/v1/games", {"ruleset": "junior"}),
        api.get("/readyz"),
    ):
        assert (*problem(reply), reply.headers["Retry-After"]) == (503, "store_unavailable", "1")
    ok(api.get("/healthz"))
    end()
    eventually(lambda: api.get("/readyz").is_success)
    assert table.act("p1", "roll", key="k")["game"]["last_action"] == 1
    assert clocked.game(wait=60, after_version=1)["last_action"] > 0


def test_sigterm_finishes_the_moves_in_flight_and_closes_the_streams(server):
    api = Api(server.url)
    table, body = api.create(setup={}), b'{"type": "roll"}'
    head = (
        f"POST {table.path}/actions HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
        f"Authorization: Bearer {table.tokens['p1']}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with (
        socket.create_connection(("127.0.0.1", server.port)) as in_flight,
        table.stream() as stream,
        ThreadPoolExecutor() as pool,
    ):
        in_flight.sendall(head.encode())
        until_game(stream, 1)
        poll = pool.submit(table.game, wait=60, after_version=1)
        eventually(lambda: "passgo_open_streams 2.0" in api.metrics())
        server.process.terminate()
        assert list(stream) == []
        assert poll.result()["version"] == 1
        in_flight.sendall(body)
        assert in_flight.recv(100).startswith(b"HTTP/1.1 201")
        assert server.process.wait(15) == 0
    assert [line for line in server.log_lines() if line["level"] != "info"] == []
    server.start()
    assert table.game()["last_action"] == 1


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda _: b"\xff not a game", (500, "game_unreadable")),
        (lambda game: json.dumps(json.loads(game) | {"position": 5}), (500, "game_unreadable")),
        (lambda game: json.dumps(json.loads(game) | {"format": 5}), (503, "newer_format")),
        (lambda game: game.replace(b'"revision":2', b'"revision":99'), (503, "newer_format")),
    ],
    ids=["garbage", "misshapen", "newer format", "newer rules"],
)
def test_one_unreadable_game_affects_no_other(redis, server, spoil, expected):
    with server.twin() as maker:
        bad, good = (
            Api(maker.url).create(listed=True, options={"turn_seconds": s}) for s in (2, 4)
        )
        key = f"passgo:{{{bad.id[0]}}}:game:{bad.id}"
        redis.client.hset(key, "snapshot", spoil(redis.client.hget(key, "snapshot")))
    api, spoiled = Api(server.url), redis.client.hgetall(key)
    bad, good = bad.through(api), good.through(api)
    assert problem(api.get(bad.path)) == problem(bad.post("p1", "resign")) == expected
    assert [game["id"] for game in ok(api.get("/v1/games"))["items"]] == [good.id]
    assert good.game(wait=60, after_version=1)["last_action"] > 0
    assert redis.client.hgetall(key) == spoiled
    assert 1 <= server.log.read_text().count(f"Cannot do the job {bad.id}") <= 4


def test_trickling_and_silent_connections_are_dropped_while_moves_go_on(server):
    table = Api(server.url).create()
    idlers = [socket.create_connection(("127.0.0.1", server.port), timeout=60) for _ in range(200)]
    for idler in idlers[::2]:
        idler.sendall(b"GET /healthz HTTP/1.1\r\nX-Slow: ")
    assert table.play(3)["last_action"] == 3
    for idler in idlers:
        with idler:
            assert idler.recv(100) == b""


def test_a_slow_reader_gets_all_of_a_record_and_one_that_has_stopped_is_dropped(server):
    table = Api(server.url).create(players=["random"] * 6, options={"starting_cash": 100_000})
    table.finished()
    whole = len(table.api.get(f"{table.path}/record").content)
    slow, stopped = (socket.create_connection(("127.0.0.1", server.port), 60) for _ in range(2))
    for reader in slow, stopped:
        reader.sendall(f"GET {table.path}/record HTTP/1.0\r\n\r\n".encode())
    start = b""
    for _ in range(220):  # 50 KB a second, for longer than a stopped reader is given.
        start += slow.recv(5_000)
        time.sleep(0.1)
    with slow, stopped:
        bodies = [
            (begun + reader.makefile("rb").read()).partition(b"\r\n\r\n")[2]
            for begun, reader in ((start, slow), (b"", stopped))
        ]
    assert len(bodies[0]) == whole > len(bodies[1])

"""Work is bounded: what one caller can make a server do, and store."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from service import lanes
from service.games.rate_limits import RateLimitError
from tests.support.application import App
from tests.support.client import Api, ok, problem, until_game
from tests.support.processes import RedisServer, Server, eventually

RICH = {"starting_cash": 100_000}


def bots(count, bot, **options):
    players = [{"name": "Bot", "bot": bot}] * count
    return {"ruleset": "disney", "players": players, "start": True, "options": options}


@pytest.mark.slow
def test_too_many_long_requests_get_a_503_and_moves_go_on():
    with Server() as server, ExitStack() as readers:
        api = Api(server.url)
        long = api.create(players=["random"] * 6, options=RICH | {"max_rounds": 100})
        long.finished()
        for _ in range(lanes.MAX_FOR_A_CALLER):
            reader = readers.enter_context(socket.socket())
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            reader.connect(("127.0.0.1", server.port))
            reader.sendall(f"GET {long.path}/record HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            assert reader.recv(12) == b"HTTP/1.1 200"
        for refused in (
            api.get(long.path, at_action=1),
            api.get(f"{long.path}/record"),
            api.post(f"{long.path}/forks", {"at_action": 1}),
            api.post("/v1/games", bots(2, "steady")),
        ):
            assert (*problem(refused), refused.headers["Retry-After"]) == (503, "busy", "1")
        assert api.create(players=[None, "steady"]).play(5)["last_action"] >= 5
        ok(Api(server.url, address="127.0.0.2").get(long.path, at_action=1))
        readers.close()
        eventually(lambda: api.get(long.path, at_action=1).is_success)


def test_long_requests_beyond_a_callers_places_wait_and_are_all_answered(redis_service):
    create = partial(Api(redis_service.url).post, "/v1/games")
    with ThreadPoolExecutor(12) as pool:
        replies = pool.map(create, [bots(4, "steady", max_rounds=10)] * 12)
    assert [reply.status_code for reply in replies] == [201] * 12


def test_games_that_would_play_on_and_on_use_up_their_creators_budget():
    with App(PASSGO_RATE_LIMITS="on") as server:
        api, costly = Api(server.url), bots(6, "random", **RICH, rent="claimed", bot_delay_ms=1)
        replies = [api.post("/v1/games", costly) for _ in range(8)]
        assert [reply.status_code for reply in replies] == [201] * 5 + [429] * 3
        assert "'work'" in replies[-1].json()["detail"]
        lobby = api.create(players=["random"] * 6, start=False, options=costly["options"])
        assert problem(api.post(f"{lobby.path}/start", token=lobby.host)) == (429, "rate_limited")
        assert api.create(players=[None, "steady"]).play(3)["last_action"] >= 3


def test_120_ordinary_games_of_bots_are_within_the_budget():
    with App(PASSGO_RATE_LIMITS="on") as server:
        create = partial(Api(server.url).post, "/v1/games", bots(4, "steady", bot_delay_ms=5000))
        assert {create().status_code for _ in range(120)} == {201}


def test_a_game_that_is_left_to_its_bots_rests_while_its_creator_is_at_the_limit():
    with App(PASSGO_RATE_LIMITS="work=300") as server:
        table = Api(server.url).create(players=[None, "random", "random"], options=RICH, setup={})
        table.act("p1", "resign")
        server.after(0)
        resting = table.game()
        with pytest.raises(RateLimitError):
            server.after(1000)
        assert (table.game(), resting["last_action"]) == (resting, 401)
        server.after(60_000)
        assert table.game()["last_action"] == 601


def test_a_new_token_has_the_same_rate_limit():
    with App(PASSGO_RATE_LIMITS="requests=5") as server:
        api = Api(server.url)
        table = api.create()
        replace, token = partial(api.post, f"{table.path}/players/p1/token"), table.tokens["p1"]
        for _ in range(5):
            token = ok(replace(token=token), 201)["token"]
        assert problem(replace(token=token)) == (429, "rate_limited")


def test_a_seat_cannot_be_changed_for_ever(any_api):
    table = any_api.create(options=RICH)
    assert all(table.change("p1", name=f"Name {n}").is_success for n in range(200))
    replace = partial(any_api.post, f"{table.path}/players/p1/token", token=table.tokens["p1"])
    assert (
        problem(table.change("p1", name="More")) == problem(replace()) == (409, "too_many_changes")
    )
    ok(table.change("p2", name="Another seat"))
    table.play(10)
    ok(replace(), 201)


@pytest.mark.slow
def test_a_lobby_cannot_be_joined_and_left_for_ever(any_api):
    table = any_api.create(start=False, listed=True)
    while (joined := any_api.post(f"{table.path}/players", {"name": "In and out"})).is_success:
        ok(any_api.send("DELETE", joined.headers["Location"], token=table.host), 204)
    assert problem(joined) == (409, "too_many_changes")
    assert table.start()["version"] == 1_002


@pytest.mark.parametrize("reads_elsewhere", [pytest.param(False, marks=pytest.mark.slow), True])
@pytest.mark.slow
def test_a_commit_is_loaded_once_at_most_and_only_where_it_is_watched(reads_elsewhere):
    with RedisServer() as redis, Server(REDIS_URL=redis.url) as one, one.twin() as other:
        table, unwatched = Api(one.url).create(), Api(one.url).create()
        reader = table.through(Api(other.url)) if reads_elsewhere else table
        with ExitStack() as stack:
            streams = [
                stack.enter_context(reader.stream(language=each)) for each in ("en", "en", "es")
            ]
            eventually(lambda: redis.client.pubsub_channels(f"*{table.id}"))
            assert not redis.client.pubsub_channels(f"*{unwatched.id}")
            game = table.play(1)
            for stream in streams:
                until_game(stream, game["version"])
            with redis.client.monitor() as monitor:
                for _ in range(5):
                    player = next(
                        p for p in game["players"] if p["id"] in game["turn"]["waiting_for"]
                    )
                    game = table.act(player["id"], player["legal_actions"][0]["action"])["game"]
                    for stream in streams:
                        until_game(stream, game["version"])
                redis.client.echo("the end")
                sent = []
                while "the end" not in (command := monitor.next_command()["command"]):
                    sent.append(command)
        loads = sum(
            command.startswith("HGET") and command.endswith(" snapshot") for command in sent
        )
        log_reads = sum(command.startswith("LRANGE") for command in sent)
        assert (loads, log_reads) == ((5, 5) if reads_elsewhere else (0, 0))

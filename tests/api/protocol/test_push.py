"""Long polls and streams. The reader is always on another server than the writer."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from service.games.events import worded
from tests.support.application import App
from tests.support.client import Api, faults, first_move, ok, until_game
from tests.support.processes import RedisServer, Server, eventually

pytestmark = pytest.mark.server


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4) as pool:
        yield pool


def open_streams(api):
    text = api.metrics()
    return float(text.partition("\npassgo_open_streams ")[2].split()[0])


def test_a_long_poll_answers_when_all_its_conditions_hold(api, other_api, pool):
    table = api.create(setup={"dice": [4, 6]})
    reader = table.through(other_api)
    newer = pool.submit(reader.game, wait=60, after_version=1)
    my_turn = pool.submit(reader.game, wait=60, after_version=1, waiting_for="p2")
    events = pool.submit(
        other_api.get, f"{table.path}/events", wait=60, after=table.game()["last_event"]
    )
    eventually(lambda: open_streams(other_api) >= 3)
    rolled = table.act("p1", "roll")
    assert newer.result() == rolled["game"]
    assert ok(events.result()) == {"items": rolled["events"]}
    assert not my_turn.done()
    ended = table.act("p1", "end_turn")
    assert my_turn.result() == ended["game"]


def test_a_long_poll_that_is_not_met_gives_the_game_as_it_is(api):
    table = api.create(setup={})
    assert table.game(wait=0.1, waiting_for="p2") == table.game(wait=60) == table.created["game"]
    assert ok(api.get(f"{table.path}/events", after=99, wait=0.1)) == {"items": []}


def test_waiting_for_holds_for_an_offer_a_claim_a_leaver_and_the_end(api, other_api, pool):
    setup = {"dice": [2, 3], "properties": [{"space": 5, "owner": "p3"}]}
    table = api.create(players=5, options={"rent": "claimed", "no_auctions": True}, setup=setup)
    for waiter, actions in (
        ("p2", [("p3", {"type": "propose_trade", "to": "p2", "give": {"spaces": [5]}})]),
        ("p3", [("p1", "roll")]),
        ("p4", [("p4", "resign")]),
        ("p5", [("p2", "resign"), ("p3", "resign"), ("p1", "resign")]),
    ):
        poll = pool.submit(table.through(other_api).game, wait=60, waiting_for=waiter)
        results = [table.act(*action) for action in actions]
        assert poll.result(timeout=30) == results[-1]["game"]


def test_a_stream_tells_a_whole_game_and_then_ends(api, other_api, pool):
    table = api.create("junior", [None, "steady"], options={"max_rounds": 30})
    with table.through(other_api).stream() as stream:
        heard = until_game(stream, 1)
        playing = pool.submit(table.play)
        rest = list(stream)
    assert heard + [data for kind, data in rest if kind == "event"] == table.everything("events")
    assert rest[-2:] == [("game", playing.result()), ("end", {})]
    last = str(playing.result()["last_event"])
    ok(other_api.get(f"{table.path}/stream", headers={"Last-Event-ID": last}), 204)


def test_a_stream_resumes_from_the_header_before_the_query(api):
    table = api.create(players=["steady"] * 4, setup={"seed": "a long game"})
    game = table.finished()
    assert game["last_event"] > 1_100
    for headers, after in ({}, 5), ({"Last-Event-ID": "9"}, 9):
        with table.stream(headers, after=5) as stream:
            seqs = [event["seq"] for event in until_game(stream, game["version"])]
        assert seqs == list(range(after + 1, game["last_event"] + 1))
    assert list(faults(api.get(f"{table.path}/stream", headers={"Last-Event-ID": "x"}))) == [
        "Last-Event-ID"
    ]


def test_a_reader_who_is_ahead_of_the_game_is_reset_and_misses_nothing(any_api):
    table = any_api.create(setup={"dice": [4, 6]})
    game = table.game()
    with table.stream({"Last-Event-ID": str(game["last_event"] + 18)}) as stream:
        assert [next(stream), next(stream)] == [("reset", game["last_event"]), ("game", game)]
        assert table.act("p1", "roll")["events"] == until_game(stream, 2)
    last = table.act("p1", "resign")["game"]["last_event"]
    with table.stream(after=last + 1) as stream:
        assert [kind for kind, _ in stream] == ["reset", "game", "end"]


@pytest.mark.parametrize("is_by_this_worker", [True, False])
def test_a_rollback_that_play_has_overtaken_is_a_reset(is_by_this_worker):
    with RedisServer() as redis, Server(REDIS_URL=redis.url) as server, server.twin() as other:
        table, store = Api(server.url).create(setup={"seed": "x"}), redis.client
        saved = {key: store.dump(key) for key in store.keys(f"*{table.id}*")}
        with table.stream() as stream:
            until_game(stream, table.play(2)["version"])
            server.signal(signal.SIGSTOP)
            for key, value in saved.items():
                store.restore(key, 0, value, replace=True)
            table.through(Api(other.url)).play(6)
            server.signal(signal.SIGCONT)
            if is_by_this_worker:
                table.play(1)
            assert [next(stream)[0], next(stream)[0]] == ["reset", "game"]


def test_deleting_a_game_closes_its_streams(api, other_api):
    table = api.create()
    with table.through(other_api).stream() as stream:
        until_game(stream, 1)
        ok(api.send("DELETE", table.path, token=table.host), 204)
        assert list(stream) == []


def test_an_idle_stream_is_pinged(monkeypatch):
    monkeypatch.setattr("service.games.live.room.HEARTBEAT", 0.05)
    with App() as app, Api(app.url).create().stream() as stream:
        until_game(stream, 1)
        assert next(stream) == ("ping", {})


def test_a_reader_that_never_reads_holds_up_nobody(service, api):
    table = api.create(
        players=["steady", "random"], start=False, options={"starting_cash": 100_000}
    )
    with socket.socket() as stuck, table.stream() as stream:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect(("127.0.0.1", service.port))
        stuck.sendall(f"GET {table.path}/stream HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        table.start()
        seqs = [data["seq"] for kind, data in stream if kind == "event"]
    assert seqs == list(range(1, table.game()["last_event"] + 1))


@pytest.mark.slow
def test_no_gap_and_no_double_through_a_dropped_connection_and_a_restart():
    with RedisServer() as redis, Server(REDIS_URL=redis.url) as writer, writer.twin() as reader:
        table = Api(writer.url).create()
        watching = table.through(Api(reader.url))
        with watching.stream() as stream:
            heard = until_game(stream, 1)
            for _ in range(3):
                redis.client.client_kill_filter(_type="pubsub")
                redis.client.client_kill_filter(_type="normal", skipme=True)
                heard += until_game(stream, table.play(2)["version"])
            reader.kill()
        version = table.play(2)["version"]
        reader.start()
        with watching.stream({"Last-Event-ID": str(heard[-1]["seq"])}) as stream:
            heard += until_game(stream, version)
        assert heard == table.everything("events")


@pytest.mark.parametrize("line_end", ["\u2028", "\u2029"])
def test_no_text_can_forge_a_line_of_a_stream(any_api, line_end):
    table = any_api.create(players=1, start=False)
    table.join(entropy=f"a{line_end}event: end")
    table.start()
    table.act("p1", "resign")
    assert table.game()["fairness"]["entropy"] == [f"a{line_end}event: end"]
    sent = any_api.http.get(f"{table.path}/stream").text
    assert sent.splitlines().count("event: end") == 1
    assert line_end not in sent


def test_a_move_is_worded_once_for_its_reply_and_its_streams(monkeypatch):
    with App() as app, (table := Api(app.url).create()).stream() as stream:
        until_game(stream, 1)
        monkeypatch.setattr("service.games.log.worded", wording := Mock(wraps=worded))
        events = table.act(*first_move(table.game()))["events"]
        assert (until_game(stream, 2), wording.call_count) == (events, len(events))


def test_a_stream_follows_a_lobby_into_another_language(any_api):
    table = any_api.create(start=False)
    with table.stream() as stream:
        until_game(stream, 1)
        ok(any_api.send("PATCH", table.path, {"options": {"language": "de"}}, token=table.host))
        assert until_game(stream, 2) == table.everything("events", language="de")[-1:]

"""One caller cannot hurt the others. How much each case costs is in `benchmarks/callers.py`."""

import gc
import json
import socket
import sys
import threading
import tracemalloc
import weakref
from contextlib import ExitStack

import pytest
from babel import localedata

from service import lanes
from service.games import events, library
from service.games.rate_limits import RateLimitError
from service.games.use_cases import change_limits
from service.rulesets import compiler
from service.rulesets.definition import RulesetDefinition
from service.shapes.schemas import ShapeSchema, load
from service.text.languages import NAMES, Languages
from service.text.ruleset.view import describe
from tests.support import heavy
from tests.support.application import App
from tests.support.client import Api, faults, ok, problem, until_game
from tests.support.processes import Server, run

RICH = {"starting_cash": 100_000}


def counted(monkeypatch, owner, name):
    """A list that grows with each call."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **k: calls.append(1) or real(*a, **k))
    return calls


@pytest.mark.parametrize("path", ["/v1/rulesets", "/v1/games", "/v1/matches"])
def test_a_key_and_a_limit_are_checked_before_a_body_is_read(path):
    with App(PASSGO_API_KEYS="key", PASSGO_RATE_LIMITS="creates=1") as server:
        replies = [
            Api(server.url).post(path, content=b"not JSON", api_key=key)
            for key in (None, "key", "key")
        ]
    assert [reply.status_code for reply in replies] == [401, 415, 429]


def test_checking_stops_at_the_first_few_faults(any_api, monkeypatch):
    checked = counted(monkeypatch, ShapeSchema, "load")
    assert 1 <= len(faults(any_api.post("/v1/rulesets", heavy.all_faults()))) <= 100
    assert len(checked) < 1_000


def test_a_board_that_has_left_the_caches_is_freed_at_once(monkeypatch):
    monkeypatch.setattr(library, "MAX_CACHED_BYTES", 1_000_000)
    with App() as server:
        api, boards = Api(server.url), []
        gc.disable()
        try:
            for n in range(70):
                made = ok(api.post("/v1/rulesets", {"base": "harbour", "name": f"{n}"}), 201)
                boards.append(weakref.ref(server.repository.library.find(made["id"])))
                if n < 2:
                    table = api.create(made["id"], [None, "expert"])
                    table.play(5)
                    ok(api.get(f"{table.path}/chances"))
            assert [board() for board in boards[:2]] == [None, None]
        finally:
            gc.enable()


@pytest.mark.parametrize(
    "definition", [{"base": "junior"}, pytest.param(heavy.largest(), marks=pytest.mark.slow)]
)
def test_a_boards_weight_covers_all_that_hangs_on_it(definition):
    languages = Languages()
    posted = compiler.compile_definition(load(RulesetDefinition, definition))
    describe(languages.wording(posted, "de"), languages)
    text = compiler.canonical(posted)
    tracemalloc.start()
    board = compiler.from_canonical(text)
    describe(languages.wording(board), languages)
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert taken < board.weight


def test_naming_a_boards_languages_loads_no_locale(any_api, monkeypatch):
    any_api.get("/v1/rulesets/junior")
    loaded, real = [], localedata.load
    monkeypatch.setattr(
        localedata, "load", lambda name, *a, **k: loaded.append(name) or real(name, *a, **k)
    )
    translations = [{"language": each, "name": "X"} for each in ("fi", "ja")]
    made = ok(any_api.post("/v1/rulesets", {"base": "junior", "translations": translations}), 201)
    assert '"Suomi"' in json.dumps(made)
    assert not {"fi", "ja"} & set(loaded)
    assert NAMES["ja"] == "日本語"


def test_a_board_of_endless_cards_plays_in_bounded_writes(any_api, monkeypatch):
    ruleset = ok(any_api.post("/v1/rulesets", heavy.endless_cards()), 201)["id"]
    table = any_api.create(ruleset, [None, *["steady"] * 7], setup={"first": "p1", "seed": "s"})
    reply = table.post("p1", "resign")
    assert (reply.status_code, len(reply.content) < 1_000_000) == (201, True)
    assert max(len(event["text"]) for event in reply.json()["events"]) <= 1_000
    assert len(reply.json()["events"]) > 100

    worded = counted(monkeypatch, events, "sentence")
    ok(any_api.get(f"{table.path}/events", after=50, limit=1))
    assert len(worded) == 1

    stopped_at = table.game()["last_action"]
    any_api.app.after(0)
    assert table.game()["last_action"] > stopped_at
    ok(any_api.send("DELETE", table.path, token=table.host), 204)


def test_callers_take_turns_however_many_tasks_each_has():
    served, tasks, gate = [], [], threading.Event()

    def wait(caller):
        with lanes.place(caller, "route", 1):
            served.append(caller)
            gate.wait() if caller == "greedy" else gate.set()

    for caller in *["greedy"] * 5, "modest":
        tasks.append(threading.Thread(target=wait, args=(caller,)))
        tasks[-1].start()
    for task in tasks:
        task.join(30)
    assert (served.index("modest") <= 1, len(served)) == (True, 6)


@pytest.mark.server
@pytest.mark.slow
def test_work_that_nobody_waits_for_is_dropped_and_others_are_served_meanwhile(redis_service):
    greedy, other = Api(redis_service.url), Api(redis_service.url, address="127.0.0.2")
    table = greedy.create()
    for width in range(2_170, 2_400):
        with socket.create_connection(("127.0.0.1", redis_service.port)) as connection:
            head = f"GET {table.path}/board.png?width={width} HTTP/1.1\r\nHost: x\r\n\r\n"
            connection.sendall(head.encode())
    ok(other.get(f"{table.path}/players/p1/unavailable_actions"))
    ok(other.post(f"{table.path}/forks"), 201)
    assert other.get(f"{table.path}/board.txt").status_code == 200
    assert other.get(f"{table.path}/board.png", width=100).status_code == 200
    lines = [line for line in redis_service.log_lines() if line.get("game") == table.id]
    assert sum(line["route"].endswith("png") and line["status"] == 200 for line in lines) < 50


def test_a_stranger_cannot_use_up_a_tables_writes(monkeypatch):
    monkeypatch.setitem(change_limits._MAX_LOBBY_WRITES, "seat", 50)
    with App() as server:
        host, stranger = Api(server.url), Api(server.url, address="192.0.2.1")
        table = host.create("junior", players=1, start=False, listed=True)
        pest, refusal = table.through(stranger), None
        while refusal is None:
            player = pest.join()
            replies = [pest.change(player, name=f"Name {n}") for n in range(10)]
            refusal = next((reply for reply in replies if reply.is_error), None)
            path = f"{table.path}/players/{player}"
            ok(stranger.send("DELETE", path, token=pest.tokens[player]), 204)
        assert problem(refusal) == (409, "too_many_changes")
        ok(table.change(table.join(), name="A real guest"))
        assert table.start()["status"] == "playing"


def test_a_resting_game_is_not_woken_by_a_change_of_orders():
    with App(PASSGO_RATE_LIMITS="work=300") as server:
        api = Api(server.url)
        table = api.create(players=[None, "random", "random"], options=RICH, setup={"seed": "s"})
        ok(table.change("p1", bot="random"))
        server.after(0)
        with pytest.raises(RateLimitError):
            server.after(0)
        resting = table.game()["last_action"]
        for n in range(30):
            path, token = f"{table.path}/players/p1/orders", table.tokens["p1"]
            ok(api.send("PUT", path, {"buy_reserve": n + 1}, token=token))
        assert table.game()["last_action"] == resting


@pytest.mark.server
def test_others_are_served_between_pipelined_requests(redis_service):
    other = Api(redis_service.url, address="127.0.0.2")
    other.get("/healthz")
    request = b"GET /healthz HTTP/1.1\r\nHost: x\r\nX-Request-Id: pipelined\r\n\r\n"
    with socket.create_connection(("127.0.0.1", redis_service.port)) as connection:
        connection.sendall(request * 1_000 + b"GET /healthz HTTP/1.0\r\n\r\n")
        connection.recv(1)
        other.get("/healthz", headers={"X-Request-Id": "between"})
        connection.makefile("rb").read()
    order = [line.get("request_id") for line in redis_service.log_lines()]
    assert "pipelined" in order[order.index("between") :]


@pytest.mark.slow
def test_one_caller_cannot_take_every_stream():
    settings = {"PASSGO_MAX_STREAMS": "12", "PASSGO_RATE_LIMITS": "on"}
    with Server(**settings) as server, ExitStack() as streams:
        table = Api(server.url).create()
        for _ in range(4):
            streams.enter_context(table.stream())
        assert problem(table.api.get(f"{table.path}/stream")) == (503, "busy")
        other = table.through(Api(server.url, address="127.0.0.2"))
        assert next(streams.enter_context(other.stream()))[0] == "event"


CROWD_ON_A_BUSY_WORKER = """
from gevent import monkey; monkey.patch_all()
import socket, sys, time, gevent
from service import lanes

rounds = 0
time.perf_counter = lambda: rounds * 0.03  # Each round takes 30 ms.

def serve_others():
    global rounds
    ours, theirs = socket.socketpair()
    theirs.send(b"always readable")
    while True:
        gevent.socket.wait_read(ours.fileno())
        for seat in range(int(sys.argv[1])):
            lanes.pace((rounds, seat))
        rounds += 1

gevent.spawn(serve_others)
gevent.joinall([gevent.spawn(lanes.pace, "school") for _ in range(100)], raise_error=True)
print(rounds)
"""


def test_a_crowd_from_one_address_gets_several_turns_in_each_round_of_a_busy_worker():
    assert 5 <= int(run(sys.executable, "-c", CROWD_ON_A_BUSY_WORKER, 16)) <= 25


def test_rounds_that_are_long_from_a_crowds_own_work_earn_it_no_more_turns():
    assert int(run(sys.executable, "-c", CROWD_ON_A_BUSY_WORKER, 0)) >= 90


def test_work_with_fewer_places_does_not_wait_behind_other_work_of_its_route():
    with lanes.place("caller", "route", 4), lanes.place("caller", "route", 1) as has_waited:
        assert not has_waited


def test_a_header_cannot_be_made_longer_by_repeating_it(any_api):
    reply = any_api.http.get("/healthz", headers={"If-None-Match": '"tag",' * 1_500})
    assert (reply.status_code, "8,190" in reply.json()["detail"]) == (431, True)


@pytest.mark.server
def test_a_move_reaches_every_reader_of_a_crowd(redis_service):
    table = Api(redis_service.url).create()
    with ExitStack() as stack:
        streams = [stack.enter_context(table.stream()) for _ in range(40)]
        version = table.play(2)["version"]
        assert [until_game(each, version) for each in streams] == [table.everything("events")] * 40

"""HTTP as proxies and unusual clients speak it."""

import json
import re
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPResponse

import pytest

from service.settings import default_port
from tests.support.application import App
from tests.support.client import Api, ok, problem
from tests.support.processes import HASTY, PASSGO, ROOT, Server

BODY = b'{"ruleset": "junior"}'
POST = b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
SIZED = b"Content-Length: %d\r\n\r\n" % len(BODY)
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


@contextmanager
def connected(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        yield connection


def answer(connection, method="GET"):
    reply = HTTPResponse(connection, method=method)
    reply.begin()
    return reply.status, reply.read()


@pytest.mark.parametrize(
    "parts",
    [
        [bytes([byte]) for byte in POST + SIZED + BODY],
        [
            b"\r\n"
            + POST
            + b"Upgrade: h2c\r\nConnection: Upgrade, HTTP2-Settings\r\n"
            + SIZED
            + BODY
        ],
        [POST.replace(b" /v1", b" http://x/v1") + SIZED, BODY],
        [
            POST + b"Transfer-Encoding: Chunked\r\n\r\n5;note\r\n" + BODY[:5],
            b"\r\n%X\r\n%b\r\n0\r\nNote: x\r\n\r\n" % (len(BODY) - 5, BODY[5:]),
        ],
    ],
    ids=["a byte at a time", "an offer of HTTP/2", "a whole URL", "chunks"],
)
def test_a_request_is_read_however_it_is_sent_and_another_may_follow(redis_service, parts):
    with connected(redis_service) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for _ in range(2):
            for part in parts:
                connection.sendall(part)
            status, body = answer(connection)
            assert (status, json.loads(body)["game"]["ruleset"]) == (201, "junior")


def test_a_client_that_expects_to_be_asked_for_its_body_is_asked(redis_service):
    with connected(redis_service) as connection:
        connection.sendall(POST + b"Expect: 100-Continue\r\n" + SIZED)
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(BODY)
        assert answer(connection)[0] == 201


def test_long_work_that_had_to_wait_is_done_unless_its_client_has_hung_up(redis_service):
    body = BODY.ljust(5_000)  # A caller has one place for a body of this size.
    request = POST + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
    with ExitStack() as stack:
        first, patient, gone = (stack.enter_context(connected(redis_service)) for _ in range(3))
        for connection, sent in (first, request[:-1]), (patient, request), (gone, request):
            connection.sendall(sent)
            ok(Api(redis_service.url).get("/v1/games"))  # By now the worker has read it.
        gone.shutdown(socket.SHUT_WR)
        first.sendall(request[-1:])
        assert [answer(each)[0] for each in (first, patient, gone)] == [201, 201, 503]


def test_pipelined_requests_are_answered_in_order_and_an_unread_body_is_no_request(redis_service):
    smuggled = b"GET /nowhere HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%b" % (
        len(HEALTH),
        HEALTH,
    )
    with connected(redis_service) as connection:
        connection.sendall(
            smuggled + HEALTH.replace(b"GET", b"HEAD") + b"GET /readyz HTTP/1.0\r\n\r\n"
        )
        replies = re.split(rb"HTTP/1\.[01] ", connection.makefile("rb").read())[1:]
    assert [(reply[:3], reply.endswith(b"}")) for reply in replies] == [
        (b"404", True),
        (b"200", False),
        (b"200", True),
    ]


@pytest.mark.slow
def test_an_idle_connection_is_closed_after_the_setting():
    with Server(PASSGO_KEEPALIVE_SECONDS="1") as server, connected(server) as connection:
        connection.sendall(HEALTH)
        assert (answer(connection)[0], connection.recv(1)) == (200, b"")


@pytest.mark.slow
def test_idle_connections_make_way_when_places_run_out():
    few_files = ["bash", "-c", 'ulimit -n 260; exec "$@"', "-", *PASSGO]
    with Server(command=few_files) as server, ExitStack() as stack:
        for _ in range(300):
            connection = stack.enter_context(connected(server))
            connection.sendall(HEALTH)
            assert answer(connection)[0] == 200


@pytest.mark.parametrize("text", ["", "0", "65536", "tcp://10.0.0.1:9000", "٩٠٠٠", "9" * 5000])
def test_a_port_that_is_no_port_number_is_ignored(text):
    assert default_port({"PORT": text}) == 8000


@pytest.mark.slow
def test_port_is_the_default_port_of_the_server_and_of_the_health_check():
    server = Server(command=["bash", "-c", 'exec "${@:1:$#-2}"', "-", *PASSGO])
    server.settings["PORT"] = str(server.port)
    check = next(
        line for line in (ROOT / "Dockerfile").read_text().splitlines() if "/healthz" in line
    ).partition("CMD")[2]
    with server:
        command = [PASSGO[0], *json.loads(check)[1:]]
        assert subprocess.run(command, env={"PORT": str(server.port)}).returncode == 0


@pytest.mark.parametrize("form", ['W/"{}"', '"{}-gzip"', 'W/"{}-zstd"', '"other", "{}-br"'])
def test_an_etag_that_a_proxy_has_marked_still_matches(any_api, form):
    table = any_api.create(setup={"dice": [4, 6]})
    etag = form.format(any_api.get(table.path).headers["ETag"].strip('"'))
    ok(any_api.get(table.path, headers={"If-None-Match": etag}), 304)
    table.act("p1", "roll", if_match=etag)
    assert problem(table.post("p1", "end_turn", if_match=etag)) == (412, "stale_etag")


def test_an_idempotency_key_is_the_same_with_and_without_quotes(any_api):
    table = any_api.create(setup={"dice": [5, 5]})
    assert table.act("p1", "roll", key='"a\\"c"') == table.act("p1", "roll", key='a"c')
    assert table.game()["last_action"] == 1


def test_a_forwarded_address_may_have_a_port():
    with App(PASSGO_RATE_LIMITS="creates=1", PASSGO_TRUSTED_PROXIES="127.0.0.1") as server:
        api = Api(server.url)
        hops = ["203.0.113.7:51234", "203.0.113.8:1", "[2001:db8::1]:80", "[2001:db9::1]"]
        hops += ["203.0.113.7", "203.0.113.8:2", "2001:db8::1"]
        replies = [
            api.post("/v1/games", json.loads(BODY), headers={"X-Forwarded-For": hop})
            for hop in hops
        ]
    assert [reply.status_code for reply in replies] == [201] * 4 + [429] * 3


@pytest.mark.slow
def test_a_slow_body_is_refused_and_a_slow_head_or_reader_is_dropped():
    with Server(command=HASTY) as server, ExitStack() as stack:
        head, body, stalled = (stack.enter_context(connected(server)) for _ in range(3))
        head.sendall(POST)
        body.sendall(POST + SIZED + b"{")
        stalled.sendall(b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 20)
        status, text = answer(body)
        assert (status, json.loads(text)["code"], head.recv(1)) == (408, "body_too_slow", b"")
        # Each of these takes as long as the stalled reader is given.
        with connected(server) as silent:
            assert silent.recv(1) == b""
        with connected(server) as silent:
            assert silent.recv(1) == b""
        with suppress(ConnectionError):
            assert stalled.makefile("rb").read().count(b"HTTP/1.1 200") < 20


def test_files_and_hosts_are_as_the_rfcs_have_them(redis_service):
    api = Api(redis_service.url)
    assert len(api.http.get("/web/index.html").headers.get_list("Date")) == 1
    assert api.http.get("/web/index.html", headers={"Range": "bytes=9999999-"}).status_code == 416
    for ignored in "items=0-5", "bytes=0-5,7-9":
        assert api.http.get("/web/index.html", headers={"Range": ignored}).status_code == 200
    page = api.http.get("/", params={"game": api.create().id}, headers={"Host": "my_app:8000"})
    assert "http://my_app:8000/v1/games/" in page.text

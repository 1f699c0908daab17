import copy
import json
import socket

import pytest

from tests.support import contract
from tests.support.application import App
from tests.support.client import Api, faults, ok, problem
from tests.support.users import WITH_APPS

JSON = {"Content-Type": "application/json"}
ODD_VALUES = [
    *(None, True, -1, 0, 1.5, 2**70, 1e300, "", " ", "3", "p1", "\x00", "x" * 2000, "İ"),
    *([], [None], [[]], [1], ["a"], [{}], {}, {"": {}}, {"_schema": 1}),
]


@pytest.mark.parametrize(
    ("content", "headers", "expected"),
    [
        (b"{", JSON, (400, "invalid_json")),
        (b'{"ruleset": NaN}', JSON, (400, "invalid_json")),
        (b'{"ruleset": "\xff"}', JSON, (400, "invalid_json")),
        (b'{"ruleset": "\\ud800"}', JSON, (400, "invalid_json")),
        (b'{"ruleset": 1e999}', JSON, (400, "invalid_json")),
        (b"1" * 5000, JSON, (400, "invalid_json")),
        (b"ruleset=disney", {"Content-Type": "text/plain"}, (415, "unsupported_media_type")),
        (b'{"ruleset": "disney"}', {}, (415, "unsupported_media_type")),
        (b" " * 65_537, JSON, (413, "body_too_large")),
        pytest.param([b" " * 40_000] * 2, JSON, (413, "body_too_large"), marks=pytest.mark.server),
        (b"[" * 30_000 + b"]" * 30_000, JSON, (422, "invalid_request")),
        (b"[]", JSON, (422, "invalid_request")),
        (b"", {}, (422, "invalid_request")),
    ],
    ids=range(13),
)
def test_a_body_that_cannot_be_read(any_api, content, headers, expected):
    assert problem(any_api.post("/v1/games", content=content, headers=headers)) == expected


def test_sixteen_levels_are_the_most(any_api):
    def nested(depth):
        content = '{"ruleset":' + "[" * (depth - 1) + "]" * (depth - 1) + "}"
        return faults(any_api.post("/v1/games", content=content, headers=JSON))

    assert list(nested(16)) == ["ruleset"]
    assert "16 levels" in nested(17)["body"]


@pytest.mark.parametrize(
    ("encoding", "content_type"),
    [
        ("utf-8-sig", "application/json"),
        ("utf-8", "Application/JSON; charset=UTF-8"),
        ("latin-1", "application/json; charset=ISO-8859-1"),
    ],
)
def test_a_body_as_people_really_send_it(any_api, encoding, content_type):
    body = {
        "ruleset": " Disney",
        "players": [{"name": "  Zoë ", "mover": "ALICE", "bot": None}],
        "options": {"starting_cash": 100.0, "rent": "Claimed", "turn_seconds": None},
        "setup": None,
    }
    content = json.dumps(body, ensure_ascii=False).encode(encoding)
    game = ok(
        any_api.post("/v1/games", content=content, headers={"Content-Type": content_type}), 201
    )["game"]
    assert (game["players"][0]["name"], game["players"][0]["mover"]) == ("Zoë", "alice")
    assert (game["options"]["starting_cash"], game["options"]["rent"]) == (100, "claimed")


@pytest.mark.parametrize(
    ("fields", "field", "says"),
    [
        ({"plyers": []}, "plyers", "Did you mean players?"),
        ({"options": {"startingCash": 5}}, "options.startingCash", "Did you mean starting_cash?"),
        ({"options": {"starting_cash": "3"}}, "options.starting_cash", "without quotes"),
        ({"options": {"starting_cash": 3.7}}, "options.starting_cash", "whole number"),
        ({"options": {"starting_cash": True}}, "options.starting_cash", "number"),
        ({"options": {"turn_seconds": -1}}, "options.turn_seconds", "1 to 604800"),
        (
            {"ruleset": "junior", "options": {"double_go": True}},
            "options.double_go",
            "no such option",
        ),
        ({"start": "yes"}, "start", "true or false"),
        ({"start": True}, "players", "2 to 6"),
        ({"setup": {}}, "setup", "start"),
        ({"players": [{"name": "A"}] * 7}, "players", "2 to 6"),
        ({"players": [{"name": "A", "mover": "alice"}] * 2}, "players[1].mover", "Another player"),
        ({"players": [{"name": "x" * 41}]}, "players[0].name", "1 to 40"),
        ({"players": [{"name": "a\nb"}]}, "players[0].name", "control"),
        ({"players": [{"name": "a\u202eb"}]}, "players[0].name", "control"),
        *(
            ({"players": [{"name": unseen}]}, "players[0].name", "blank")
            for unseen in (" \u200b ", "\u3164", "\u2800\u2800", "\uffa0\u115f\ufe0f")
        ),
    ],
)
def test_a_422_names_the_field_and_the_cause(any_api, fields, field, says):
    assert says in faults(any_api.post("/v1/games", {"ruleset": "disney"} | fields))[field]


def mutations(value):
    """The value with each of its parts replaced, in turn, by each odd value."""
    yield from ODD_VALUES
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            for mutated in mutations(value[key]):
                changed = copy.copy(value)
                changed[key] = mutated
                yield changed


def test_no_value_anywhere_causes_a_500(any_api):
    table = any_api.create(start=False, listed=True)
    playing = any_api.create(setup={"properties": [{"space": 5, "owner": "p1"}]})
    setup = {
        "seed": "s",
        "first": "p1",
        "dice": [1],
        "decks": [{"id": "show_time", "top": ["repairs"]}],
        "players": [{"id": "p1", "cash": 1, "position": 1, "jail_cards": ["show_time"]}],
        "properties": [{"space": 1, "owner": "p1", "buildings": 0}],
    }
    players = [{"name": "A", "mover": "alice"}, {"name": "B"}]
    create = {
        "ruleset": "disney",
        "players": players,
        "start": True,
        "options": {"rent": "claimed"},
        "setup": setup,
    }
    trade = {
        "type": "propose_trade",
        "to": "p2",
        "give": {"spaces": [5], "cash": 1, "jail_cards": ["x"]},
    }
    for method, path, body, token in (
        ("POST", "/v1/games", create, None),
        ("POST", f"{table.path}/players", {"name": "A", "entropy": "e", "join_code": "c"}, None),
        (
            "PATCH",
            f"{table.path}/players/p1",
            {"name": "A", "mover": "alice", "bot": "none"},
            table.host,
        ),
        ("POST", f"{playing.path}/checks", trade, playing.tokens["p1"]),
        (
            "POST",
            f"{playing.path}/checks",
            {"type": "build", "space": 5, "decision": 1},
            playing.tokens["p1"],
        ),
        ("POST", f"{playing.path}/forks", {"at_action": 0}, None),
    ):
        for mutated in mutations(body):
            reply = any_api.send(
                method, path, content=json.dumps(mutated), headers=JSON, token=token
            )
            assert reply.status_code < 500, mutated


@pytest.mark.parametrize(
    "query",
    [
        *("/events?after=-1", "/events?after=x", "/events?limit=0", "/events?limit=1001"),
        *("/events?after=1&after=2", "/events?afterr=1", "/stream?after=1e9", "/players?x=1"),
        *("?wait=61", "?wait=nan", "?waiting_for=p9", "?at_action=1", "?at_action=0&wait=1"),
    ],
)
def test_a_bad_query_is_a_422(any_api, query):
    [field] = faults(any_api.get(any_api.create().path + query))
    assert f"{field}=" in query


def test_routes_that_are_not_there(any_api):
    assert problem(any_api.get("/v2/games")) == (404, "not_found")
    assert problem(any_api.get("/v1/games/%00%7B*%7D")) == (404, "game_not_found")
    assert list(faults(any_api.get("/v1/games", after="x"))) == ["after"]
    assert list(faults(any_api.get("/v1/games", ids=",".join(["a"] * 101)))) == ["ids"]
    reply = any_api.send("PUT", "/v1/games")
    assert (*problem(reply), reply.headers["Allow"]) == (
        405,
        "method_not_allowed",
        "GET, HEAD, OPTIONS, POST",
    )


def test_cors_is_open(any_api):
    asks = {"Origin": "https://example.com", "Access-Control-Request-Method": "PATCH"}
    reply = any_api.send("OPTIONS", "/v1/games/x/players/p1", headers=asks)
    assert reply.status_code == 204
    assert "PATCH" in reply.headers["Access-Control-Allow-Methods"]
    assert (
        "Authorization, Content-Type, Idempotency-Key"
        in reply.headers["Access-Control-Allow-Headers"]
    )
    assert (
        "ETag, Location, Retry-After"
        in any_api.get("/nowhere").headers["Access-Control-Expose-Headers"]
    )


POST = b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"NONSENSE\r\n\r\n", 400),
        (b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\nHost: x\r\n\r\n", 414),
        (b"GET / HTTP/1.1\r\nHost: x\r\nBig: " + b"x" * 9000 + b"\r\n\r\n", 431),
        (b"GET /v1/games?\xff=\xfe HTTP/1.1\r\nHost: x\r\n\r\n", 400),
        (b"GET /v1/games?%ff=%fe HTTP/1.1\r\nHost: x\r\n\r\n", 422),
        (POST + b"Content-Length: -1\r\n\r\n", 400),
        (POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
        (POST + b"Content-Length: 99999999999\r\n\r\n", 413),
        pytest.param(POST + b"Content-Length: 50\r\n\r\n{", 408, marks=pytest.mark.slow),
        (POST + b"Expect: magic\r\n\r\n", 417),
        (POST + b"Content-Encoding: gzip\r\nContent-Length: 2\r\n\r\n\x1f\x8b", 415),
        (POST + b"Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n{}", 400),
        (POST + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n{} ", 400),
        (POST + b"Transfer-Encoding: gzip, chunked\r\n\r\n", 400),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n1\r\n{}\r\n0\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 65 + b"\r\n", 431),
        (b"GET / HTTP/1.1\nHost: x\n\n", 400),
        (b"\x16\x03\x01\x02\x00\x01", 400),
        (b"GET /healthz HTTP/1.1\r\n\r\n", 400),
        (b"GET /healthz HTTP/1.1\r\nHost: a b\r\n\r\n", 400),
    ],
    ids=range(20),
)
def test_even_broken_http_gets_a_problem(redis_service, sent, status):
    with socket.create_connection(("127.0.0.1", redis_service.port), timeout=30) as connection:
        connection.sendall(sent)
        head = connection.recv(65536).decode()
    assert head.startswith(f"HTTP/1.1 {status} ")
    assert "application/problem+json" in head


def test_did_you_mean_is_only_for_a_near_miss(any_api):
    found = faults(any_api.post("/v1/games", {"ruleset": "disney", "colour": 1, "listd": True}))
    assert "Did you mean listed?" in found["listd"]
    assert "Did you mean" not in found["colour"]
    assert "Did you mean" not in faults(any_api.post("/v1/games", {"ruleset": "chess"}))["ruleset"]


@pytest.mark.parametrize("key", [None, "studio secret api key"])
def test_every_route_with_nothing_that_it_requires_is_no_500(key):
    with App(**WITH_APPS) as server:
        api = Api(server.url)
        parts = {"player_id": "p1", "ruleset_id": "junior", "number": 1, "seq": 1, "user_id": "me"}
        for path, operations in contract.SPEC["paths"].items():
            for method, operation in operations.items():
                table = api.create(api_key=key)
                table.act("p1", "resign")
                reply = api.send(
                    method.upper(),
                    path.format(game_id=table.id, report_id="0", **parts),
                    api_key=key,
                )
                assert reply.status_code < 500, path
                asked = [
                    each for each in operation.get("parameters", ()) if each.get("in") == "query"
                ]
                if required := [each["name"] for each in asked if each.get("required")]:
                    assert list(faults(reply)) == required


def test_an_id_in_a_path_may_be_in_capitals(any_api):
    table = any_api.create()
    assert ok(any_api.get(f"/v1/games/{table.id.upper()}/players/P1"))["id"] == "p1"
    assert ok(any_api.get("/v1/rulesets/Junior"))["id"] == "junior"

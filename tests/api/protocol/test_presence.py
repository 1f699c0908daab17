"""Who is at the table, as another worker tells it."""

import socket

import pytest

from tests.support.application import App
from tests.support.client import Api, ok
from tests.support.processes import Server, eventually
from tests.support.users import Person, all_that_is_stored


def present(table, api):
    return ok(api.get(f"{table.path}/presence"))["players"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def next_presence(stream):
    return next(data["players"] for kind, data in stream if kind == "presence")


@pytest.mark.server
def test_a_stream_or_a_poll_with_a_token_shows_its_seat_until_it_hangs_up(service, api, other_api):
    table = api.create(players=3)
    before = table.game()
    with table.through(other_api).stream() as watching, table.stream(bearer(table.host)):
        assert present(table, other_api) == []
        with socket.create_connection(("127.0.0.1", service.port)) as polling:
            head = f"Host: localhost\r\nAuthorization: Bearer {table.tokens['p3']}"
            path = f"{table.path}?wait=60&after_version=99"
            polling.sendall(f"GET {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
            assert next_presence(watching) == ["p3"]
            with table.stream(bearer(table.tokens["p1"])):
                assert next_presence(watching) == ["p1", "p3"] == present(table, other_api)
        # Long before the poll's minute is up, or a write to the stream could fail.
        eventually(lambda: present(table, other_api) == [], 14)
        while next_presence(watching):
            pass
    assert table.game() == before


@pytest.mark.server
def test_a_user_is_present_from_sitting_down_until_they_are_put_out(api):
    host, ada = Person(api.url, "Host"), Person(api.url, "Ada")
    table = host.host(players=[{"name": "Child"}, {"name": "Bot", "bot": "steady"}])
    with table.stream() as stream, table.through(ada).stream():
        assert next_presence(stream) == ["p1", "p2"]
        ok(ada.sit(table), 201)
        assert next_presence(stream) == ["p1", "p2", "p4"]
        ok(host.send("DELETE", f"{table.path}/players/p4"), 204)
        assert next_presence(stream) == ["p1", "p2"]


def test_a_plain_read_shows_nobody_and_a_poll_leaves_nothing_behind(new_store, monkeypatch):
    monkeypatch.setattr("service.api.http.games.BETWEEN_POLLS", 0.5)
    with App(**new_store) as app, app.twin() as other:
        table = (api := Api(app.url)).create()
        table.game(token=table.tokens["p1"])
        table.game(token=table.tokens["p2"], wait=1)
        assert present(table, api) == ["p2"]
        assert eventually(lambda: present(table, Api(other.url))) == ["p2"]
        eventually(lambda: b".presence" not in all_that_is_stored(new_store))
        assert present(table, Api(other.url)) == []


@pytest.mark.slow
def test_the_seats_of_a_worker_that_was_killed_lapse(new_store):
    with Server(**new_store) as doomed, doomed.twin() as other:
        table = Api(doomed.url).create()
        with table.through(Api(other.url)).stream() as watching:
            with table.stream(bearer(table.tokens["p1"])):
                assert next_presence(watching) == ["p1"]
                doomed.kill()
            assert next_presence(watching) == []
            assert present(table, Api(other.url)) == []

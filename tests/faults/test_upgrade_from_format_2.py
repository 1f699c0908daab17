"""Release 1.1 and this one side by side on one Redis, as in a rolling upgrade."""

import sys

import pytest

from tests.support import contract
from tests.support.apps import apps_setting, as_app
from tests.support.client import Api, Table, first_move, ok, problem
from tests.support.crowd import Crowd
from tests.support.processes import RedisServer, Server, eventually, passgo
from tests.support.releases import SECOND_RELEASE, unpack_release
from tests.support.users import Person, all_that_is_stored, matched

NEWER = 503, "newer_format"


@pytest.fixture
def servers(tmp_path, monkeypatch):
    unpack_release(SECOND_RELEASE, tmp_path, "service")
    command = [sys.executable, "-P", "-m", "service"]
    with RedisServer() as redis:
        settings = {"REDIS_URL": redis.url, "PASSGO_APPS": apps_setting(studio=None)}
        with (
            Server(command=command, PYTHONPATH=str(tmp_path), **settings) as old,
            Server(**settings) as new,
        ):
            monkeypatch.setattr(contract, "OLDER_PORTS", {old.port})
            assert Api(old.url).http.post("/v1/sessions").status_code == 404
            yield old, new


def test_no_move_is_lost_or_doubled(servers):
    old, new = servers
    with Crowd([old]) as crowd:
        crowd.plays_on(200)
        crowd.use([new, old])
        crowd.plays_on(400)
        old.kill()
        crowd.plays_on(100)
    assert crowd.audit() == set()


def test_the_old_release_refuses_what_it_would_misread(servers):
    old, new = servers
    ada, bo, before = Person(new.url, "Ada", "studio"), Person(new.url, "Bo", "studio"), as_app(old)
    table = matched(ada, bo)
    for reply in (
        before.get(table.path),
        before.get(f"{table.path}/players/p1/hint"),
        before.send("DELETE", table.path),
        ada.on(old).post(f"{table.path}/actions", {"type": "resign"}),
    ):
        assert problem(reply) == NEWER
    assert ok(before.get("/v1/app/games"))["items"] == []
    posted = ok(
        ada.post("/v1/rulesets", {"base": "harbour", "options": {"no_rent_in_jail": True}}), 201
    )
    assert problem(before.get(f"/v1/rulesets/{posted['id']}")) == (404, "ruleset_not_found")
    assert table.act("p2", "resign")["number"] == 1


def test_a_seat_of_the_old_release_becomes_its_users_and_can_be_erased(servers):
    old, new = servers
    seats = [{"name": "Marmalade", "external_id": "7"}, {"name": "Bo"}]
    options = {"chat": True, "undo": True, "max_rounds": 5}
    body = {"ruleset": "disney", "players": seats, "start": True, "options": options}
    played, untouched = (
        Table(Api(old.url), ok(as_app(old).post("/v1/games", body), 201)) for _ in "ab"
    )
    for table in played, untouched:
        ok(
            table.api.post(
                f"{table.path}/messages", {"text": "Marmalade"}, token=table.tokens["p1"]
            ),
            201,
        )
        while "p1" not in table.play(1)["attention"]:
            pass
    user = Person(new.url, "Marmalade", "studio", "7")
    assert {game["id"] for game in user.inbox()["games"]} == {played.id, untouched.id}
    ok(user.post(f"{played.path}/actions", first_move(played.game())[1]), 201)
    assert problem(played.api.get(played.path)) == NEWER
    played.through(Api(new.url)).play()

    ok(user.send("DELETE", user.path), 202)
    eventually(lambda: b"Marmalade" not in all_that_is_stored(new.settings))
    for table in played, untouched:
        record = Api(new.url).get(f"{table.path}/record")
        assert passgo("verify", "-", stdin=record.text).returncode == 0

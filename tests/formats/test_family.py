"""A family comes back after 400 days to what release 1.2 stored, or to its export."""

from contextlib import contextmanager

import pytest

from service.games import indexes
from service.jobs import upgrade
from service.jobs.upgrade import upgrade_store
from service.tenants import OWN_APP
from service.timing import DAY
from service.users.model import users_by_age
from tests.formats.capture import APP
from tests.formats.test_formats import as_known_then
from tests.support import family
from tests.support.application import App, Clock
from tests.support.client import Api, Table, ok, problem, without
from tests.support.processes import ROOT, RedisServer, passgo
from tests.support.users import lasting_keys

KEY = {"api_key": APP["keys"][0]}


@contextmanager
def opened(source, folder, **settings):
    """Release 2.0 on what 1.2 left, a day after that was last used."""
    with RedisServer() as redis:
        in_sqlite = {"PASSGO_DATABASE": str(folder / "games.sqlite3")}
        store = in_sqlite if "sqlite" in source else {"REDIS_URL": redis.url}
        if source == "sqlite":
            seen = family.restore_sqlite(folder / "games.sqlite3")
        elif source == "redis":
            seen = family.restore_redis(redis.client)
        else:
            seen = family.read("redis-family.json")
            assert passgo("import", family.FOLDER / "export.jsonl", **store).returncode == 0
        clock = Clock()
        if "export" not in source:
            clock.ahead += seen["at"] + DAY - clock.now()
        with App(clock, **family.WITH_APP, **store, **settings) as app:
            yield app, seen, redis.client


def pass_days(app, days):
    app.after(days * DAY)
    app.after(10_000)  # An erasure has a second sweep.
    app.after(10_000)


def check_reports(api, seen):
    reports = ok(api.get("/v1/app/reports", status="open", **KEY))
    assert as_known_then(reports, seen["reports"]) == seen["reports"]


def check_all_is_there(api, seen):
    for each in seen["replies"]:
        now = ok(api.get(f"/v1/{each['path']}", token=each["token"]))
        assert as_known_then(now, each["reply"]) == each["reply"]
    for saved in seen["kept"]:
        game, then = Table(api, saved["created"]).game(), without(saved["game"], "expires_at")
        assert ("expires_at" in game, as_known_then(game, then)) == (False, then)
    for board in *seen["boards"], seen["apps_board"]:
        ok(api.get(f"/v1/rulesets/{board}"))
    troll = api.post("/v1/sessions", {"external_id": "Troll"}, **KEY)
    assert problem(troll) == (403, "banned")


@pytest.mark.parametrize("source", ["sqlite", "redis", "export to sqlite", "export to redis"])
def test_a_family_comes_back_after_400_days(source, tmp_path):
    with opened(source, tmp_path) as (app, seen, redis):
        api = Api(app.url)
        assert upgrade_store(app.repository)
        lasting = [
            key for key in redis.keys() if key.split(b":")[2] in (b"game", b"log", b"document")
        ]
        assert set(lasting) <= set(lasting_keys(redis))
        pass_days(app, 88)
        assert all(api.get(f"/v1/games/{each}").is_success for each in seen["passing"])
        check_reports(api, seen)
        pass_days(app, 312)
        check_reports(api, {"reports": {"items": []}})

        check_all_is_there(api, seen)
        assert {api.get(f"/v1/games/{each}").status_code for each in seen["passing"]} == {404}
        assert problem(api.get("/v1/users/me", token=seen["visitor"])) == (401, "session_ended")
        assert ok(api.get("/v1/games"))["items"] == []
        store = app.repository.store
        assert len(store.records.ranked(users_by_age(OWN_APP), None, 9)) == 3
        assert (
            len(store.games.listed(indexes.app_indexes(OWN_APP, None, None, None, False), None, 99))
            == 7
        )

        table = Table(api, seen["kept"][0]["created"])
        table.tokens = seen["kept"][0]["tokens"]
        assert table.play()["status"] == "finished"
        assert passgo("verify", "-", stdin=api.get(f"{table.path}/record").text).returncode == 0
        seats = [{"name": "A", "bot": "expert"}] * 2
        rated = {"ruleset": seen["apps_board"], "players": seats, "rated": True}
        ok(api.post("/v1/games", rated, **KEY), 201)


@pytest.mark.parametrize("source", ["sqlite", "redis"])
def test_all_can_be_read_and_exported_before_the_pass_has_reached_it(source, tmp_path):
    with opened(source, tmp_path) as (app, seen, _):
        check_all_is_there(Api(app.url), seen)
        exported = passgo("export", **app.settings).stdout
    with App(app.clock, **family.WITH_APP) as moved:
        assert passgo("import", stdin=exported, **moved.settings).returncode == 0
        check_reports(Api(moved.url), seen)
        pass_days(moved, 400)
        check_all_is_there(Api(moved.url), seen)


@pytest.mark.parametrize("source", ["sqlite", "redis"])
def test_a_lowered_setting_reaches_what_was_stored_before(source, tmp_path):
    with opened(source, tmp_path, PASSGO_KEEP_DAYS="10") as (app, seen, _):
        assert upgrade_store(app.repository)
        pass_days(app, 11)
        api = Api(app.url)
        assert list(app.repository.store.games.ids()) == []
        assert {
            api.get("/v1/users/me", token=each["token"]).status_code for each in seen["replies"]
        } == {401}
        assert {api.get(f"/v1/rulesets/{board}").status_code for board in seen["boards"]} == {404}
        ok(api.get(f"/v1/rulesets/{seen['apps_board']}"))


def test_the_games_nearest_to_expiry_come_first_and_a_lost_one_leaves_the_lists(
    tmp_path, monkeypatch
):
    with opened("redis", tmp_path) as (app, seen, redis):
        copies = family.copy_in_redis(redis, seen["kept"][-1]["game"]["id"], 400)
        lobby = seen["passing"][0]
        redis.delete(*redis.keys(f"*{lobby}"))  # It expired while no server ran.
        order, real = [], upgrade._upgrade_game
        monkeypatch.setattr(upgrade, "_upgrade_game", lambda r, id: order.append(id) or real(r, id))
        assert upgrade_store(app.repository)
        assert set(sorted(copies, key=copies.get)[:15]) <= set(order[:80])
        assert (
            app.repository.store.games.listed(indexes.public_indexes(None, None, False), None, 9)
            == []
        )
        assert redis.keys("*expiring") == redis.keys("*indexed") == redis.keys("*upgrade") == []


def test_a_family_that_this_format_exported_opens_whole(tmp_path):
    folder, store = ROOT / "tests/formats/4/family", {"PASSGO_DATABASE": str(tmp_path / "db")}
    assert passgo("import", folder / "export.jsonl", **store).returncode == 0
    again = passgo("export", **store).stdout
    assert len(again.splitlines()) == len((folder / "export.jsonl").read_text().splitlines())

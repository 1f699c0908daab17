import base64
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.application import App
from tests.support.client import Api, Table, ok, without
from tests.support.processes import RedisServer, passgo

KEY = "a key of 16 letters"


def shown(table):
    return without(table.game(), "expires_at"), table.everything("events")


def contents(export):
    """Its games, without what an import starts afresh."""
    games = [line for line in map(json.loads, export.splitlines()) if line["type"] == "game"]
    for game in games:
        snapshot = json.loads(base64.b64decode(game["snapshot"]))
        snapshot["waits"] = without(snapshot["waits"], "downtime")
        game["snapshot"] = without(snapshot, "imported_at", "expires_at")
    return [without(game, "checksum") for game in games]


def test_games_move_from_sqlite_to_redis_and_back_and_play_on(tmp_path):
    source, archive = {"PASSGO_DATABASE": str(tmp_path / "old.sqlite3")}, tmp_path / "games.jsonl"
    body = {"ruleset": "junior", "players": [{"name": "A"}], "listed": True}
    with App(**source) as server:
        api = Api(server.url)
        lobby = Table(api, ok(api.post("/v1/games", body, key=KEY), 201))
        running = api.create(setup={"dice": [5, 5]})
        rolled = running.act("p1", "roll", key=KEY)
        finished = api.create(players=["steady"] * 4, setup={"seed": "a long game"})
        finished.finished()
        clocked = api.create(options={"turn_seconds": 3})
        tables = lobby, running, finished
        before = list(map(shown, tables))
        past = without(finished.game(at_action=250), "expires_at")
    assert passgo("export", archive, **source).stderr == "Exported 4 games.\n"
    assert archive.stat().st_mode & 0o777 == 0o600

    with RedisServer() as redis:
        for _ in range(2):
            assert (
                passgo("import", archive, REDIS_URL=redis.url).stderr
                == "The store now has 4 games of this export.\n"
            )
        assert contents(passgo("export", REDIS_URL=redis.url).stdout) == contents(
            archive.read_text()
        )
        with App(REDIS_URL=redis.url) as server:
            api = Api(server.url)
            lobby, running, finished = tables = [table.through(api) for table in tables]
            assert list(map(shown, tables)) == before
            assert without(finished.game(at_action=250), "expires_at") == past
            assert [game["id"] for game in ok(api.get("/v1/games"))["items"]] == [lobby.id]
            for again, first in (
                (ok(api.post("/v1/games", body, key=KEY), 201), lobby.created),
                (running.act("p1", "roll", key=KEY), rolled),
            ):
                assert again["game"].pop("expires_at") >= first["game"].pop("expires_at")
                assert again == first
            assert (lobby.join(), running.play(3)["last_action"]) == ("p2", 4)
            server.stay_up(63_000)
            assert clocked.through(api).game()["last_action"] > 0
        stale = passgo("import", archive, REDIS_URL=redis.url)
        assert (stale.returncode, f"already has game {running.id}" in stale.stderr) == (
            1,
            True,
        )
        piped = passgo("export", REDIS_URL=redis.url).stdout
    back = {"PASSGO_DATABASE": str(tmp_path / "new.sqlite3")}
    assert passgo("import", stdin=piped.replace("\n", "\r\n"), **back).returncode == 0
    assert contents(passgo("export", **back).stdout) == contents(piped)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "not a Pass Go export"),
        ("hello\n", "not a Pass Go export"),
        ('{"type": "passgo_archive", "format": 1}\n', "cut short"),
        ('{"type": "passgo_archive", "format": 5}\n', "newer Pass Go"),
    ],
)
def test_a_bad_archive_is_one_line(tmp_path, text, says):
    failed = passgo("import", stdin=text, PASSGO_DATABASE=str(tmp_path / "games.sqlite3"))
    [line] = failed.stderr.splitlines()
    assert (failed.returncode, says in line) == (1, True)


def test_exporting_from_the_wrong_place_spares_the_last_backup(tmp_path):
    (tmp_path / "backup").write_text("precious")
    assert (
        passgo("export", tmp_path / "backup", PASSGO_DATABASE=str(tmp_path / "typo")).returncode
        == 1
    )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_an_unreadable_game_is_named_and_the_rest_are_exported(tmp_path):
    store = {"PASSGO_DATABASE": str(tmp_path / "games.sqlite3")}
    with App(**store) as server:
        bad, _ = (Api(server.url).create() for _ in range(2))
    with closing(sqlite3.connect(store["PASSGO_DATABASE"])) as db, db:
        db.execute("UPDATE games SET snapshot = x'00' WHERE id = ?", (bad.id,))
    exported = passgo("export", **store)
    assert exported.returncode == 1
    assert "Exported 1 games." in exported.stderr
    assert f"Game {bad.id} was left out" in exported.stderr

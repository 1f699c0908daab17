"""What a release stored opens in every later one. Each numbered folder is a format."""

import base64
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from service.games.model import FORMAT
from service.store import open_store
from tests.formats.capture import APP
from tests.support.application import App, Clock
from tests.support.client import Api, Table, ok, problem
from tests.support.processes import RedisServer, passgo

FOLDERS = sorted(Path(__file__).parent.glob("[0-9]*"))
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def read(path):
    return json.loads(path.read_bytes())


def restore_sqlite(folder, path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript((folder / "sqlite.sql").read_text())
    return {"PASSGO_DATABASE": str(path)}


def as_known_then(now, then):
    """A later release may add fields, and word a label better."""
    if isinstance(then, dict):
        now = now | {"label": then["label"]} if "label" in then else now
        return {name: as_known_then(now.get(name), value) for name, value in then.items()}
    if isinstance(then, list) and len(now) == len(then):
        return list(map(as_known_then, now, then))
    return now


@pytest.mark.parametrize("source", ["sqlite", "redis", "export", "sqlite, exported now"])
def test_every_stored_game_and_user_opens_and_plays_on(folder, source, tmp_path):
    captured = "sqlite" if source.startswith("sqlite") else "redis"
    games, users, clock = read(folder / f"{captured}-games.json"), {"replies": []}, Clock()
    if int(folder.name) >= 3:
        users = read(folder / f"{captured}-users.json")
        clock.ahead += users["at"] - clock.now()  # Or their sessions would one day have ended.
    with RedisServer() as redis:
        store = {"REDIS_URL": redis.url}
        if source == "sqlite":
            store = restore_sqlite(folder, tmp_path / "games.sqlite3")
        elif source == "redis":
            for key, dump in read(folder / "redis.json").items():
                redis.client.restore(key, 0, base64.b64decode(dump))
        else:
            export = folder / "export.jsonl" if source == "export" else tmp_path / "export.jsonl"
            if source != "export":
                old = restore_sqlite(folder, tmp_path / "games.sqlite3")
                assert passgo("export", export, **old).returncode == 0
            assert passgo("import", export, **store).returncode == 0
        with App(clock, PASSGO_APPS=json.dumps([APP]), **store) as server:
            api = Api(server.url)
            for each in users["replies"]:
                now = ok(api.get(f"/v1/{each['path']}", token=each["token"]))
                assert as_known_then(now, each["reply"]) == each["reply"]
            assert [game["id"] for game in ok(api.get("/v1/games"))["items"]] == [
                games["lobby"]["game"]["id"]
            ]
            of_the_app = ok(api.get("/v1/app/games", tag="a", api_key=APP["keys"][0]))["items"]
            assert len(of_the_app) == ("buy" in games)
            for stage, saved in games.items():
                play_on(Table(api, saved["created"]), stage, saved)


def play_on(table, stage, saved):
    table.tokens, game = saved["tokens"], table.game()
    assert stage == (game["turn"]["phase"] if "turn" in game else game["status"])
    now = {"game": game, "last_events": table.everything("events")[-5:]}
    assert as_known_then(saved | now, saved) == saved
    if game.get("paused"):
        ok(table.api.send("PATCH", table.path, {"paused": False}, token=table.host))
    elif stage == "end_turn":
        orders = table.api.get(f"{table.path}/players/p2/orders", token=table.tokens["p2"])
        assert ok(orders)["roll_turns"] == 3
        assert table.act("p1", "undo")["game"]["turn"]["phase"] == "buy"
    elif stage == "lobby":
        table.join()
        table.start()
        for player in "p1", "p2":
            table.act(player, "resign")
    else:
        assert table.game(at_action=game["last_action"]) == game
    assert table.play()["status"] == "finished"
    table.check_ledger()
    record = table.api.get(f"{table.path}/record").text
    verdict = passgo("verify", "-", stdin=record)
    assert verdict.returncode == 0, f"{verdict.stderr} A changed rule needs a new revision."


def test_the_record_is_still_true(folder):
    assert passgo("verify", folder / "record.json").stdout.startswith("The record is true")


def test_a_game_of_a_newer_format_gets_a_clear_error_and_is_left_untouched(folder, tmp_path):
    store = restore_sqlite(folder, tmp_path / "games.sqlite3")
    saved = read(folder / "sqlite-games.json")["debt"]
    open_store(None, Path(store["PASSGO_DATABASE"])).close()
    with closing(sqlite3.connect(store["PASSGO_DATABASE"])) as db:
        with db:
            newer = json.dumps({"format": FORMAT + 1, "all": "changed"}).encode()
            db.execute("UPDATE games SET snapshot = ?", (newer,))
            db.execute("REPLACE INTO jobs SELECT 'due', id, 1, x'' FROM games")
        with App(**store) as server:
            before = list(db.iterdump())
            table = Table(Api(server.url), saved["created"])
            for reply in (
                table.post("p1", "resign"),
                table.api.send("DELETE", table.path, token=table.host),
            ):
                assert problem(reply) == (503, "newer_format")
                assert "needs a newer Pass Go" in reply.json()["detail"]
        assert list(db.iterdump()) == before


def test_a_record_saved_again_by_another_tool_gets_the_same_verdict(folder, tmp_path):
    floats = json.loads((folder / "record.json").read_bytes(), parse_int=float)
    (tmp_path / "saved.json").write_text(json.dumps(floats, sort_keys=True), encoding="utf-16")
    verdicts = [
        passgo("verify", each) for each in (tmp_path / "saved.json", folder / "record.json")
    ]
    assert verdicts[0].returncode == 0, f"{verdicts[0].stderr} A changed rule needs a new revision."
    assert verdicts[0].stdout == verdicts[1].stdout

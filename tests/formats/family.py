"""Captures what a family of guests leaves in each store under the default settings.

    python -m tests.formats.family

It adds to the fixtures of the current format. Those of a released format are never made again.
"""

import base64
import json
import sqlite3
from contextlib import closing

from service import timing
from tests.formats.capture import APP, FOLDER
from tests.support.client import Api, Table, ok
from tests.support.processes import RedisServer, Server, eventually, passgo
from tests.support.users import Person, matched

_SETTINGS = {"PASSGO_APPS": json.dumps([APP])}
_KEY = APP["keys"][0]


def _post_board(api, name, **more):
    return ok(api.post("/v1/rulesets", {"base": "harbour", "name": name} | more), 201)["id"]


def _play_at_home(mum, dad):
    """Returns the games that are theirs to keep."""
    ours = _post_board(mum, "Our Street", options={"no_rent_in_jail": True})
    options = {"chat": True, "speed_die": True, "max_rounds": 12}
    unfinished = mum.host(dad, ruleset=ours, options=options, start=True)
    unfinished.play(9)
    seq = ok(dad.say(unfinished, text="You cheat"), 201)["seq"]
    ok(mum.post(f"{unfinished.path}/reports", {"player": "p2", "seq": seq}), 201)
    rated = [matched(mum, dad) for _ in range(5)]
    for table in rated:
        table.act("p2", "resign")
    eventually(lambda: len(ok(mum.get("/v1/leaderboards/junior"))["items"]) == 2)
    return [unfinished, *rated]


def _play_in_an_app(api):
    """With a report, and a ban that has outlived its user."""
    seats = [{"name": name, "external_id": name} for name in ("Ada", "Troll", "Cy")]
    body = {"ruleset": "junior", "players": seats, "start": True, "options": {"chat": True}}
    troll = ok(api.post("/v1/sessions", {"external_id": "Troll"}, api_key=_KEY), 201)["user"]
    table = Table(api, ok(api.post("/v1/games", body, api_key=_KEY), 201))
    table.play(2)
    said = api.post(f"{table.path}/messages", {"text": "Boo"}, token=table.tokens["p3"])
    report = {"player": "p3", "seq": ok(said, 201)["seq"]}
    ok(api.post(f"{table.path}/reports", report, token=table.tokens["p1"]), 201)
    path = f"/v1/users/{troll['id']}"
    ok(api.send("PATCH", path, {"banned": True}, api_key=_KEY))
    ok(api.send("DELETE", path, api_key=_KEY), 202)
    eventually(lambda: table.everything("events")[-1]["type"] == "user_erased")
    return table


def _leave_untouched(api, visitor):
    """Returns the games in which no person moves, and a sandbox."""
    bots = api.create(players=["steady"] * 2, options={"max_rounds": 3})
    bots.finished()
    while not (waiting := api.create("junior", [None, "steady"])).game()["last_action"]:
        ok(api.send("DELETE", waiting.path, token=waiting.host), 204)
    sandbox = api.create(setup={"dice": [2, 4]})
    sandbox.act("p1", "roll")
    return [visitor.host(listed=True), bots, waiting, sandbox]


def live(url):
    api = Api(url)
    mum, dad, child, visitor = (Person(url, name) for name in ("Mum", "Dad", "Zoë", "Visitor"))
    kept = [*_play_at_home(mum, dad), _play_in_an_app(api)]
    kept.append(child.host(players=[{"name": "Bo", "bot": "steady"}], start=True))
    kept[-1].play(1)
    ok(mum.send("PUT", f"/v1/users/me/blocks/{child.id}"), 204)
    passing = _leave_untouched(api, visitor)
    apps_board = api.post("/v1/rulesets", {"base": "junior", "name": "Studio"}, api_key=_KEY)
    paths = "users/me", "users/me/games", "leaderboards/junior"
    return {
        "at": timing.now(),
        "kept": [
            {"created": table.created, "tokens": table.tokens, "game": table.game()}
            for table in kept
        ],
        "passing": [table.id for table in passing],
        "boards": [kept[0].game()["ruleset"], _post_board(dad, "Never Played")],
        "apps_board": ok(apps_board, 201)["id"],
        "reports": ok(api.get("/v1/app/reports", api_key=_KEY)),
        "visitor": visitor.token,
        "replies": [
            {"token": each.token, "path": path, "reply": ok(each.get(f"/v1/{path}"))}
            for each in (mum, dad, child)
            for path in paths
        ],
    }


def main():
    folder = FOLDER / "family"
    folder.mkdir()

    def save(name, value):
        (folder / name).write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")

    with Server(**_SETTINGS) as server:
        save("sqlite-family.json", live(server.url))
        with closing(sqlite3.connect(server.settings["PASSGO_DATABASE"])) as db:
            [layout] = db.execute("PRAGMA user_version").fetchone()
            lines = [*db.iterdump(), f"PRAGMA user_version = {layout};\n"]
            (folder / "sqlite.sql").write_text("\n".join(lines), encoding="utf-8")
    with RedisServer() as redis, Server(REDIS_URL=redis.url, **_SETTINGS) as server:
        save("redis-family.json", live(server.url))
        client = redis.client
        # Each key's value, and the milliseconds that it had left, or 0.
        dumps = {
            key.decode(): [base64.b64encode(client.dump(key)).decode(), max(client.pttl(key), 0)]
            for key in client.keys()
        }
        save("redis.json", dumps)
        exported = passgo("export", REDIS_URL=redis.url, **_SETTINGS).stdout
        (folder / "export.jsonl").write_text(exported, encoding="utf-8")


if __name__ == "__main__":
    main()

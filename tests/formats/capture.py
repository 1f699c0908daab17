"""Captures real games from both stores, as the fixtures of the current format.

    python -m tests.formats.capture

Run it when the format goes up. The folder of a released format is never touched again.
"""

import base64
import json
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from service import timing
from service.games.model import FORMAT
from tests.support.client import Api, ok
from tests.support.processes import ROOT, RedisServer, Server, eventually, passgo

FOLDER = Path(__file__).parent / str(FORMAT)
APP = {"id": "studio", "keys": ["a key for the fixtures alone"]}
_OWN_BOARD = ROOT / "examples/boards/sevilla.json"
_SETTINGS = {"PASSGO_KEEP_DAYS": "0", "PASSGO_APPS": json.dumps([APP])}


def play_games(api):
    lobby = api.create("junior", 1, start=False, listed=True)
    lobby.join("Zoë", entropy="🎲")

    deeds = [{"space": 5, "owner": "p2"}, {"space": 39, "owner": "p2", "mortgaged": True}]
    options = {
        "rent": "claimed",
        "tinker_bell": True,
        "free_parking_jackpot": True,
        "max_rounds": 12,
    }
    auction = api.create(
        players=3,
        options=options,
        setup={"dice": [2, 2, 1, 1], "properties": deeds},
    )
    auction.act("p2", {"type": "propose_trade", "to": "p1", "give": {"spaces": [39]}})
    for action_type in "roll", "roll", "decline":
        auction.act("p1", action_type)

    jailed = {"id": "p1", "cash": 0, "in_jail": True, "jail_turns": 2, "jail_cards": ["show_time"]}
    setup = {"dice": [1, 2], "players": [jailed], "properties": [{"space": 15, "owner": "p1"}]}
    debt = api.create(players=[None, "steady"], options={"max_rounds": 12}, setup=setup)
    debt.act("p1", "roll")

    setup = {"dice": [1], "decks": [{"id": "chance", "top": ["booth_blue"]}]}
    booth = api.create("junior", options={"max_rounds": 12}, setup=setup)
    booth.act("p1", "roll")

    finished = api.create(players=["steady"] * 3, options={"max_rounds": 25, "starting_cash": 3000})
    finished.finished()

    own = ok(api.post("/v1/rulesets", json.loads(_OWN_BOARD.read_bytes())), 201)["id"]
    options = {"undo": True, "chat": True, "language": "de", "max_rounds": 12}
    setup = {"dice": [2, 4], "properties": [{"space": 5, "owner": "p1"}]}
    rich = api.create(own, [None, None, "expert"], name="Zoë's", options=options, setup=setup)
    orders, token = {"end_turn": True, "roll_turns": 3, "buy_reserve": 100}, rich.tokens["p2"]
    ok(api.send("PUT", f"{rich.path}/players/p2/orders", orders, token=token))
    ok(api.post(f"{rich.path}/messages", {"text": "Good\nluck"}, token=token), 201)
    for action in "roll", "buy", {"type": "mortgage", "space": 5}, "undo":
        rich.act("p1", action)

    options, setup = {"turn_seconds": 600, "max_rounds": 12}, {"dice": [2, 4]}
    paused = api.create("harbour", api_key=APP["keys"][0], tags=["a"], options=options, setup=setup)
    paused.act("p1", "roll")
    ok(api.send("PATCH", paused.path, {"paused": True}, token=paused.host))

    options = {
        "speed_die": True,
        "quick_castles": True,
        "min_raise": 5,
        "max_rounds": 12,
        "chat": True,
    }
    deeds = [{"space": space, "owner": "p1"} for space in (1, 3)]
    setup = {
        "dice": [2, 4],
        "speed_dice": ["bus"],
        "properties": deeds,
        "players": [{"id": "p1", "lapped": True}],
    }
    variant = api.create("harbour", options=options, setup=setup)
    ok(api.send("PATCH", variant.path, {"last_round": True}, token=variant.host))
    for route, body in (
        ("messages", {"phrase": "hello"}),
        ("batches", {"text": "build brown 5; roll"}),
    ):
        ok(api.post(f"{variant.path}/{route}", body, token=variant.tokens["p1"]), 201)

    tables = {
        "choose_move": variant,
        "end_turn": rich,
        "buy": paused,
        "lobby": lobby,
        "auction": auction,
        "debt": debt,
        "place_booth": booth,
        "finished": finished,
    }
    return {
        stage: {
            "created": table.created,
            "tokens": table.tokens,
            "game": table.game(),
            "last_events": table.everything("events")[-5:],
        }
        for stage, table in tables.items()
    }, ok(api.get(f"{finished.path}/record"))


def make_users(api):
    """One who has won five rated games against another, whom they have invited and then block."""
    sign_in = partial(api.post, "/v1/sessions", api_key=APP["keys"][0])
    ada, bo = (ok(sign_in({"external_id": name, "name": name}), 201) for name in ("Ada", "Bo"))
    terms = {"ruleset": "junior", "table_size": 2, "rated": True}
    for _ in range(5):
        [*_, game] = (
            ok(api.post("/v1/matches", terms, token=each["token"]), 201)["game"]
            for each in (ada, bo)
        )
        ok(api.post(f"/v1/games/{game['id']}/actions", {"type": "resign"}, token=bo["token"]), 201)
    lobby = ok(
        api.post("/v1/games", {"ruleset": "junior", "players": [{"me": True}]}, token=ada["token"]),
        201,
    )
    invitation = {"user": bo["user"]["id"]}
    ok(
        api.post(f"/v1/games/{lobby['game']['id']}/invitations", invitation, token=ada["token"]),
        201,
    )
    ok(api.send("PUT", f"/v1/users/me/blocks/{bo['user']['id']}", token=ada["token"]), 204)
    eventually(
        lambda: len(ok(api.get("/v1/leaderboards/junior", token=ada["token"]))["items"]) == 2
    )
    paths = "users/me", "users/me/games", "users/me/inbox", "leaderboards/junior"
    replies = [
        {
            "token": each["token"],
            "path": path,
            "reply": ok(api.get(f"/v1/{path}", token=each["token"])),
        }
        for each in (ada, bo)
        for path in paths
    ]
    return {"at": timing.now(), "replies": replies}


def save(name, value):
    (FOLDER / name).write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def main():
    FOLDER.mkdir(exist_ok=True)
    with Server(**_SETTINGS) as server:
        games, record = play_games(Api(server.url))
        save("sqlite-games.json", games)
        save("record.json", record)
        save("sqlite-users.json", make_users(Api(server.url)))
        with closing(sqlite3.connect(server.settings["PASSGO_DATABASE"])) as db:
            [layout] = db.execute("PRAGMA user_version").fetchone()
            (FOLDER / "sqlite.sql").write_text(
                "\n".join([*db.iterdump(), f"PRAGMA user_version = {layout};\n"])
            )
    with RedisServer() as redis, Server(REDIS_URL=redis.url, **_SETTINGS) as server:
        save("redis-games.json", play_games(Api(server.url))[0])
        save("redis-users.json", make_users(Api(server.url)))
        dumps = {
            key.decode(): base64.b64encode(redis.client.dump(key)).decode()
            for key in redis.client.keys()
        }
        save("redis.json", dumps)
        (FOLDER / "export.jsonl").write_text(passgo("export", REDIS_URL=redis.url).stdout)


if __name__ == "__main__":
    main()

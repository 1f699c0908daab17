"""The stores that release 1.2 left, with a family's guests, games and boards in them."""

import base64
import json
import random
import sqlite3
from contextlib import closing

from tests.formats.capture import APP
from tests.support.processes import ROOT

FOLDER = ROOT / "tests/formats/3/family"
WITH_APP = {"PASSGO_APPS": json.dumps([APP])}
NINETY_DAYS = 90 * 86_400_000


def read(name):
    return json.loads((FOLDER / name).read_bytes())


def restore_redis(client):
    """Each key has as long to live as it had then. Returns what the family saw."""
    for key, (dump, left) in read("redis.json").items():
        client.restore(key, left, base64.b64decode(dump))
    return read("redis-family.json")


def restore_sqlite(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript((FOLDER / "sqlite.sql").read_text(encoding="utf-8"))
    return read("sqlite-family.json")


def _new_ids(count):
    """Each with the milliseconds that it is to have left."""
    rng = random.Random(count)
    return {
        f"{rng.getrandbits(128):032x}": rng.randrange(600_000, NINETY_DAYS) for _ in range(count)
    }


def copy_in_redis(client, game_id, count):
    """Adds copies of a game, which are in no index. Returns the time that each has left."""
    game, log = (f"passgo:{{{game_id[0]}}}:{kind}:{game_id}" for kind in ("game", "log"))
    fields, entries, copies = client.hgetall(game), client.lrange(log, 0, -1), _new_ids(count)
    pipeline = client.pipeline(transaction=False)
    for number, (new_id, left) in enumerate(copies.items(), 1):
        game, log = (f"passgo:{{{new_id[0]}}}:{kind}:{new_id}" for kind in ("game", "log"))
        snapshot = fields[b"snapshot"].replace(game_id.encode(), new_id.encode())
        pipeline.hset(game, mapping=fields | {b"snapshot": snapshot})
        pipeline.rpush(log, *entries)
        pipeline.pexpire(game, left)
        pipeline.pexpire(log, left)
        if number % 1_000 == 0 or number == count:
            pipeline.execute()
    return copies


def copy_in_sqlite(path, game_id, count):
    copies = _new_ids(count)
    with closing(sqlite3.connect(path)) as db, db:
        for new_id, left in copies.items():
            db.execute(
                """INSERT INTO games SELECT ?2, head, expires_at + ?3,
                CAST(replace(CAST(snapshot AS TEXT), ?1, ?2) AS BLOB) FROM games WHERE id = ?1""",
                (game_id, new_id, left - NINETY_DAYS),
            )
            for table, columns in (
                ("log", "version, head, last_action, last_event, data"),
                ("checkpoints", "action, data"),
            ):
                query = f"INSERT INTO {table} SELECT ?2, {columns} FROM {table} WHERE game_id = ?1"
                db.execute(query, (game_id, new_id))
    return copies

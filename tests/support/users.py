"""Users, and the apps that they belong to."""

import base64
import json
import sqlite3
import zlib
from contextlib import closing, suppress

import redis

from service.games import codec
from tests.support.client import Api, Table, ok

APPS = [
    {"id": "studio", "keys": ["studio secret api key"]},
    {"id": "rival", "keys": ["rival secret api key"]},
    {"id": "club", "keys": ["club secret api key"], "members_only": True},
    {"id": "kids", "keys": ["kids secret api key"], "free_text": False},
]
WITH_APPS = {"PASSGO_APPS": json.dumps(APPS)}
CHAT = {"chat": True}


class Person(Api):
    """A client that has signed in: as a guest, or as an app's user."""

    def __init__(self, url, name=None, app=None, external_id=None, address="127.0.0.1", **body):
        super().__init__(url, address)
        self.key = app and f"{app} secret api key"
        self.external_id = external_id or (app and f"id of {name}")
        body |= {"name": name, "external_id": self.external_id}
        self.session = ok(self.post("/v1/sessions", body, api_key=self.key), 201)
        self.id, self.token = self.session["user"]["id"], self.session["token"]
        self.path = f"/v1/users/{self.id}"
        self.http.headers["Authorization"] = f"Bearer {self.token}"

    def on(self, worker):
        api = Api(worker.url)
        api.http.headers.update(self.http.headers)
        return api

    def me(self):
        return ok(self.get("/v1/users/me"))

    def inbox(self, **query):
        return ok(self.get("/v1/users/me/inbox", **query))

    def games(self, **query):
        return [game["id"] for game in ok(self.get("/v1/users/me/games", **query))["items"]]

    def host(self, *guests, players=(), start=False, ruleset="junior", **fields):
        """A table at which they sit first. The `guests` join it by its code."""
        body = {"ruleset": ruleset, "players": [{"me": True}, *players]} | fields
        table = Table(self, ok(self.post("/v1/games", body), 201))
        for guest in guests:
            table.tokens[ok(guest.sit(table), 201)["player"]] = guest.token
        table.tokens["p1"] = self.token
        if start:
            table.start()
        return table

    def sit(self, table, **fields):
        return self.post(
            f"{table.path}/players", {"join_code": table.created["join_code"]} | fields
        )

    def say(self, table, **message):
        return self.post(f"{table.path}/messages", message)

    def match(self, size=2, **fields):
        return self.post("/v1/matches", {"ruleset": "junior", "table_size": size} | fields)

    def moderate(self, **fields):
        """As their app."""
        return ok(Api(self.url).send("PATCH", self.path, fields, api_key=self.key))


def matched(*people, **fields):
    """The rated game that they get by asking for it, one after the other."""
    replies = [ok(person.match(len(people), rated=True, **fields), 201) for person in people]
    seats = [
        {"player": r["player"], "token": p.token} for r, p in zip(replies, people, strict=True)
    ]
    made = {"game": replies[-1]["game"], "host_token": None, "seats": seats}
    return Table(Api(people[0].url), made)


def _unpacked(value):
    """With whatever is compressed in it, or in base64: a log's entry, or a copy kept for undo."""
    yield value
    for packed in value, value[16:]:  # Redis has a header before each entry.
        if packed[:2] in (b"\xff\x02", b"\xff\x03", b"\xff\x04"):
            with suppress(zlib.error):
                yield from _unpacked(zlib.decompressobj(-15, codec._PRIMER).decompress(packed[2:]))
    with suppress(ValueError, LookupError, TypeError):
        history = json.loads(value)["position"]["trail"]
        yield (first := base64.b64decode(history["first"]))
        for copy in history["copies"]:
            yield zlib.decompressobj(zdict=first).decompress(base64.b64decode(copy))


def all_that_is_stored(settings):
    """Every key and value of a store, unpacked, as one string of bytes."""
    if url := settings.get("REDIS_URL"):
        with redis.Redis.from_url(url, protocol=2) as client:
            read = {
                b"string": lambda key: [client.get(key) or b""],
                b"hash": lambda key: [
                    part for pair in client.hgetall(key).items() for part in pair
                ],
                b"list": lambda key: client.lrange(key, 0, -1),
                b"zset": lambda key: client.zrange(key, 0, -1),
                b"none": lambda key: [],
            }
            values = [each for key in client.keys() for each in (key, *read[client.type(key)](key))]
    else:
        with closing(sqlite3.connect(settings["PASSGO_DATABASE"])) as db:
            tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            rows = [row for (name,) in tables for row in db.execute(f"SELECT * FROM {name}")]
        values = [
            each if type(each) is bytes else str(each).encode() for row in rows for each in row
        ]
    return b"\n".join(part for value in values for part in _unpacked(value))


def lasting_keys(client):
    """Those of a Redis that do not expire, other than what any server notes about itself."""
    notes = b".alive", b".format"
    return [key for key in client.keys() if client.pttl(key) == -1 and not key.endswith(notes)]

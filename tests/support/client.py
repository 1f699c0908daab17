"""A client of a `Server` or an `App` that holds every reply against the spec."""

import json
from collections import Counter
from contextlib import contextmanager

import httpx

from tests.support import contract
from tests.support.application import RUNNING
from tests.support.processes import METRICS_KEY

HEADERS = {"key": "Idempotency-Key", "if_match": "If-Match", "api_key": "X-API-Key"}


class Api:
    def __init__(self, url, address="127.0.0.1"):
        self.url, self.app = url, RUNNING.get(url)
        if self.app:
            transport = httpx.WSGITransport(self.app.flask, remote_addr=address)
        else:
            limits = httpx.Limits(max_connections=None)
            transport = httpx.HTTPTransport(verify=False, limits=limits, local_address=address)
        self.http = httpx.Client(base_url=url, transport=transport, timeout=70, trust_env=False)

    def send(self, method, path, body=None, *, token=None, headers=None, content=None, **named):
        """Named arguments are the headers in HEADERS, and otherwise the query."""
        headers = dict(headers or {})
        headers |= {HEADERS[name]: named.pop(name) for name in list(named) if name in HEADERS}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        headers = {name: value for name, value in headers.items() if value is not None}
        reply = self.http.request(
            method, path, json=body, content=content, headers=headers, params=named or None
        )
        contract.check(reply)
        return reply

    def get(self, path, **more):
        return self.send("GET", path, **more)

    def metrics(self):
        return self.get("/metrics", token=METRICS_KEY).raise_for_status().text

    def post(self, path, body=None, **more):
        return self.send("POST", path, body, **more)

    def create(self, ruleset="disney", players=2, *, api_key=None, **fields):
        """`players` is a count, or a list of bots' names with None for a person."""
        bots = [None] * players if isinstance(players, int) else players
        seats = [{"name": f"Player {n}", "bot": bot} for n, bot in enumerate(bots, 1)]
        body = {"ruleset": ruleset, "players": seats, "start": True} | fields
        return Table(self, ok(self.post("/v1/games", body, api_key=api_key), 201))


def ok(reply, status=200):
    assert reply.status_code == status, reply.text
    return reply.json() if reply.content else None


def problem(reply):
    return reply.status_code, reply.json().get("code")


def faults(reply):
    """The messages of a 422, by field."""
    return {error["field"]: error["message"] for error in ok(reply, 422)["errors"]}


class Table:
    """A game, and its tokens."""

    def __init__(self, api, created):
        self.api, self.created = api, created
        self.id = created["game"]["id"]
        self.path = f"/v1/games/{self.id}"
        self.host = created["host_token"]
        self.tokens = {seat["player"]: seat.get("token") for seat in created["seats"]}

    def through(self, api):
        table = Table(api, self.created)
        table.tokens = self.tokens
        return table

    def game(self, **query):
        return ok(self.api.get(self.path, **query))

    def post(self, player, action, **more):
        action = {"type": action} if isinstance(action, str) else action
        return self.api.post(f"{self.path}/actions", action, token=self.tokens[player], **more)

    def act(self, player, action, **more):
        return ok(self.post(player, action, **more), 201)

    def join(self, name="Guest", **fields):
        body = {"name": name, "join_code": self.created["join_code"]} | fields
        joined = ok(self.api.post(f"{self.path}/players", body), 201)
        self.tokens[joined["player"]] = joined["token"]
        return joined["player"]

    def start(self):
        return ok(self.api.post(f"{self.path}/start", token=self.host))

    def change(self, player, token=None, **fields):
        path = f"{self.path}/players/{player}"
        return self.api.send("PATCH", path, fields, token=token or self.tokens[player])

    def play(self, actions=100_000):
        """As a client that knows no rule. Returns the game as it is left."""
        game = self.game()
        while actions and game["status"] == "playing":
            game = self.act(*first_move(game))["game"]
            actions -= 1
        return game

    def finished(self):
        if self.api.app:
            self.api.app.leave_alone(self.id)
        version = 0
        while (game := self.game(wait=60, after_version=10**9))["status"] != "finished":
            assert game["version"] > version, "the game has stuck"
            version = game["version"]
        return game

    def everything(self, kind, **more):
        items, page = [], {"next": 0}
        while "next" in page:
            page = ok(self.api.get(f"{self.path}/{kind}", after=page["next"], limit=1000, **more))
            items += page["items"]
        return items

    def check_ledger(self):
        game, events = self.game(), self.everything("events")
        assert [event["seq"] for event in events] == list(range(1, game["last_event"] + 1))
        cash, places = Counter(), Counter()
        for event in events:
            if event["type"] == "paid":
                cash[event["payer"]] -= event["amount"]
                cash[event["payee"]] += event["amount"]
            elif event["type"] == "moved":
                places[event["player"]] = event["space"]
        for player in game["players"]:
            assert player["cash"] == game["options"]["starting_cash"] + cash[player["id"]]
            assert player["position"] == places[player["id"]]

    @contextmanager
    def stream(self, headers=None, **query):
        with self.api.http.stream(
            "GET", f"{self.path}/stream", headers=headers, params=query
        ) as reply:
            assert reply.status_code == 200
            assert reply.headers["Content-Type"].startswith("text/event-stream")
            yield messages(reply)


def without(reply, *names):
    return {name: value for name, value in reply.items() if name not in names}


def first_move(game):
    waited_for = game["turn"]["waiting_for"][0]
    player = next(player for player in game["players"] if player["id"] == waited_for)
    return waited_for, player["legal_actions"][0]["action"]


def messages(reply):
    """A stream's (kind, data). Its pings would keep a test that waits in vain from timing out."""
    fields, pings = {}, 0
    for line in reply.iter_lines():
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif kind := fields.get("event"):
            data = json.loads(fields["data"])
            if kind in ("event", "game"):
                contract.validator({"event": "GameEvent", "game": "Game"}[kind]).validate(data)
            assert ("id" in fields) == (kind in ("event", "reset"))
            assert kind != "event" or fields["id"] == str(data["seq"])
            data = int(fields["id"]) if kind == "reset" else data
            fields, pings = {}, pings + 1 if kind == "ping" else 0
            assert pings < 8, "the stream has nothing more to tell"
            yield kind, data


def until_game(stream, version):
    """The events that a stream sends before it shows this version of the game."""
    events = []
    for kind, data in stream:
        if kind == "event":
            events.append(data)
        elif kind == "game" and data["version"] >= version:
            return events
    raise AssertionError("the stream closed")

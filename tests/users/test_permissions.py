"""Who may do what: the table in docs/permissions.md, tried with every route and kind of caller."""

import json
import re

import pytest

from tests.support import contract
from tests.support.application import App
from tests.support.client import Api, Table, ok
from tests.support.processes import ROOT
from tests.support.users import APPS, CHAT, Person

_ROWS = re.findall(r"^\| (.+) \|$", (ROOT / "docs/permissions.md").read_text(), re.MULTILINE)
[_, *CALLERS], *_ANSWERS = (row.split(" | ") for row in _ROWS if row.count(" | ") > 5)
TABLE = {route: cells for routes, *cells in _ANSWERS for route in re.findall("`(.+?)`", routes)}
OPERATIONS = {
    f"{method.upper()} {re.sub('{[a-z_]+}', '*', path)}": (method, path, operation["operationId"])
    for path, methods in contract.SPEC["paths"].items()
    for method, operation in methods.items()
}
IN_PLAY = "submitAction submitBatch checkAction getHint getChances getAction forkGame".split()
OVER = "getRecord rematchGame".split()


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    (logo := tmp_path_factory.mktemp("site") / "logo.svg").write_text("<svg ></svg>")
    own = {"keys": ["the own app's secret key"], "site": {"logo": str(logo)}}
    with App(PASSGO_APPS=json.dumps([*APPS, own])) as running:
        yield running


class Scene:
    """A game of `studio` that one of its users hosts. Ada holds p1, and p2 has its own token."""

    def __init__(self, app, operation):
        suffix, self.api = app.repository.now(), Api(app.url)
        app.after(1)
        names = "host", "user", "another user", "banned user", "moderator"
        people = {name: Person(app.url, f"{name} {suffix}", "studio") for name in names}
        host, self.user, self.other, banned, moderator = people.values()
        body = {"ruleset": "junior", "options": CHAT}
        self.table = table = Table(host, ok(host.post("/v1/games", body), 201))
        ok(self.user.sit(table), 201)
        table.through(self.api).join()
        ok(host.post(f"{table.path}/invitations", {"user": self.other.id}), 201)
        self.seq = ok(self.user.say(table, text="Hello"), 201)["seq"]
        table.tokens["p1"] = self.user.token
        moderator.moderate(moderator=True)
        self.report = None
        if operation == "updateReport":
            ok(
                self.api.post(f"{table.path}/reports", {"player": "p1"}, token=table.tokens["p2"]),
                201,
            )
            self.report = ok(moderator.get("/v1/app/reports"))["items"][0]["id"]
        if operation in IN_PLAY + OVER:
            table.start()
            while table.play(1)["attention"] != ["p1"]:
                pass
        if operation in OVER:
            table.act("p2", "resign")
        banned.moderate(banned=True)
        self.credentials = {name: {"token": each.token} for name, each in people.items()} | {
            "nobody": {},
            "seat": {"token": table.tokens["p2"]},
            "guest": {"token": Person(app.url).token},
            "app": {"api_key": "studio secret api key"},
            "another app": {"api_key": "rival secret api key"},
            "own app": {"api_key": "the own app's secret key"},
        }

    def ask(self, method, path, operation, caller):
        """About Ada, her seat and her message, wherever the route is about anybody."""
        resign = {"type": "resign"}
        bodies = {
            "createGame": {"ruleset": "junior"},
            "createRuleset": {"base": "junior", "name": "Ours"},
            "checkRuleset": {"base": "junior", "name": "Ours"},
            "findMatch": {"ruleset": "junior", "table_size": 4, "name": "X", "pool": self.table.id},
            "joinGame": {"name": "X"},
            "updateGame": {"name": "X"},
            "updatePlayer": {"name": "X"},
            "updateUser": {"name": "X"},
            "setOrders": {"end_turn": True},
            "submitAction": resign,
            "submitBatch": {"text": "resign"},
            "checkAction": resign,
            "sendMessage": {"phrase": "wow"},
            "reportPlayer": {"player": "p2"},
            "inviteUser": {"user": self.other.id},
        }
        more = dict(self.credentials[caller])
        declared = contract.SPEC["paths"][path][method]
        if any(each.get("name") == "player" for each in declared.get("parameters", ())):
            more["player"] = "p1"
        body = bodies.get(operation) or example_of(declared)
        about = self.other if "invitations" in path else self.user
        if "blocks" in path:
            about = Person(self.api.url)
        parts = {"player_id": "p1", "ruleset_id": "junior", "number": 1, "seq": self.seq}
        path = path.format(game_id=self.table.id, user_id=about.id, report_id=self.report, **parts)
        if operation == "streamGame":
            self.table.start()
            self.table.act("p2", "resign")
        reply = self.api.send(method, path, body, **more)
        return "yes" if reply.is_success else str(reply.status_code)


def example_of(operation):
    """For a route that needs a body."""
    body = operation.get("requestBody", {})
    return body["content"]["application/json"]["example"] if body.get("required") else None


def test_the_table_has_every_route():
    assert set(TABLE) == set(OPERATIONS)
    assert len(CALLERS) == 11


@pytest.mark.parametrize("route", OPERATIONS)
def test_who_may_call(app, route):
    (method, path, operation), scene, answers = OPERATIONS[route], None, []
    for caller in CALLERS:
        scene = scene or Scene(app, operation)
        answers.append(scene.ask(method, path, operation, caller))
        if operation == "streamGame" or (method != "get" and answers[-1] == "yes"):
            scene = None
    assert answers == TABLE[route]

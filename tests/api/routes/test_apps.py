import itertools
import json

import pytest

from service.games import library
from service.settings import SettingError, Settings
from tests.support.apps import SECRETS, Receiver, apps_setting, as_app
from tests.support.client import Api, Table, faults, ok, problem
from tests.support.contract import validator
from tests.support.processes import RedisServer, Server, eventually, passgo
from tests.support.users import lasting_keys


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module", params=["redis", "sqlite"])
def servers(request, receiver):
    apps = apps_setting(studio=receiver.url, rival=None)
    with RedisServer() as redis:
        store = {"REDIS_URL": redis.url} if request.param == "redis" else {}
        with Server(PASSGO_APPS=apps, PASSGO_API_KEYS="mine", **store) as one, one.twin() as other:
            yield one, other


def create(api, *users, **fields):
    players = [{"name": "Player", "external_id": user} for user in users]
    body = {"ruleset": "harbour", "players": players, "start": True, "setup": {"dice": [4, 6] * 4}}
    body = body | fields if fields.get("start", True) else body | fields | {"setup": None}
    return Table(api, ok(api.post("/v1/games", body), 201))


def act(table, player, action, **more):
    return table.api.post(f"{table.path}/actions", {"type": action}, player=player, **more)


def found(api, **query):
    return [game["id"] for game in ok(api.get("/v1/app/games", **query))["items"]]


def test_an_apps_key_is_the_host_and_every_seat_of_its_own_games(servers):
    app = as_app(servers[0])
    table = create(app, "ada", start=False).through(
        as_app(servers[1], "studio spare secret api key")
    )
    guest = ok(
        Api(servers[0].url).post(
            f"{table.path}/players", {"name": "Guest", "join_code": table.created["join_code"]}
        ),
        201,
    )
    ok(app.post(f"{table.path}/players", {"name": "Bot", "bot": "steady"}), 201)
    ok(app.send("PATCH", f"{table.path}/players/p2", {"name": "Bo"}))
    ok(app.post(f"{table.path}/start"))
    awaited = table.game()["attention"][0]
    action = table.game()["players"][int(awaited[1]) - 1]["legal_actions"][0]["action"]
    ok(app.post(f"{table.path}/checks", action, player=awaited), 204)
    made = ok(app.post(f"{table.path}/actions", action, player=awaited.upper()), 201)
    assert ok(app.get(f"{table.path}/actions/{made['number']}"))["by"] == "app"
    table.tokens["p2"] = ok(app.post(f"{table.path}/players/p2/token"), 201)["token"]
    stale = Api(servers[0].url).post(f"{table.path}/actions", action, token=guest["token"])
    assert problem(stale) == (401, "wrong_token")
    assert list(faults(app.post(f"{table.path}/actions", action))) == ["player"]
    assert problem(act(table, "p9", "resign")) == (404, "player_not_found")
    ok(app.send("DELETE", f"{table.path}/players/p1"), 204)
    assert "app" in [
        each["by"] for each in table.everything("actions") if each["action"]["type"] == "resign"
    ]
    ok(app.send("DELETE", table.path), 204)


def test_no_other_key_has_any_power_and_nobody_else_sees_the_apps_ids(servers):
    table = create(as_app(servers[0]), "secret ada", "secret bo", tags=["secret tag"], listed=True)
    anyones = Api(servers[0].url).create(api_key="mine")
    for key, game in (
        ("rival secret api key", table),
        ("mine", table),
        ("studio secret api key", anyones),
    ):
        api = as_app(servers[0], key)
        for method, path in (
            ("POST", "/actions?player=p1"),
            ("POST", "/players/p1/token"),
            ("GET", "/players/p1/orders"),
            ("DELETE", "/players/p1"),
            ("DELETE", ""),
        ):
            body = {"type": "resign"} if "actions" in path else None
            assert problem(api.send(method, game.path + path, body)) == (401, "token_required")
    person = as_app(servers[0], "mine")
    assert problem(person.get("/v1/app/games")) == (401, "api_key_required")
    table.act("p1", "resign")
    assert list(faults(person.post("/v1/games", {"ruleset": "junior", "tags": ["x"]}))) == ["tags"]
    body = {"ruleset": "junior", "players": [{"name": "A", "external_id": "x"}]}
    assert list(faults(person.post("/v1/games", body))) == ["players[0].external_id"]
    fork = Table(
        person,
        ok(
            as_app(servers[0], "rival secret api key").post(
                f"{table.path}/forks", {"at_action": 0}
            ),
            201,
        ),
    )
    assert "secret" not in as_app(servers[0], "rival secret api key").get("/v1/app/games").text
    for path in "", "/events", "/record", "/players", "/board.txt", "/board.svg":
        assert "secret" not in person.get(table.path + path).text
    assert "secret" not in person.get("/v1/games").text + json.dumps(fork.created)


def test_a_seats_token_cannot_act_for_another_seat(servers):
    table = Api(servers[0].url).create(api_key="studio secret api key", setup={})
    path, token = f"{table.path}/actions", table.tokens["p2"]
    refused = table.api.post(path, {"type": "roll"}, player="p1", token=token)
    assert problem(refused) == (403, "not_your_seat")
    made = table.act("p1", "roll", api_key="studio secret api key")
    assert ok(table.api.get(f"{path}/{made['number']}"))["by"] == "player"


def test_a_retry_is_by_app_and_seat_whichever_key_is_sent(servers):
    table = create(as_app(servers[0]), "ada", "bo", "cy")
    first = act(table, "p2", "resign", key="k")
    again = act(
        table.through(as_app(servers[1], "studio spare secret api key")), "p2", "resign", key="k"
    )
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (ok(first, 201), "true")
    assert ok(act(table, "p3", "resign", key="k"), 201)["game"]["status"] == "finished"


def test_games_are_found_by_user_tag_status_and_attention(servers):
    app, other = as_app(servers[0]), as_app(servers[1])
    ada, bo, odd = "ada 1", "Ada 1", "{x} * \n:é"
    first = create(app, ada, bo, tags=["room", odd, "room"])
    second = create(app, bo, ada, odd, tags=["room"])
    lobby = create(app, ada, start=False)
    assert found(other, external_id=ada) == [lobby.id, second.id, first.id]
    assert found(other, external_id=ada, status="lobby") == [lobby.id]
    assert found(other, tag=odd) == found(other, external_id=ada, attention=True) == [first.id]
    assert found(other, external_id=odd, tag="room") == [second.id]
    assert found(other, external_id=ada, attention=True, status="finished") == []
    assert found(as_app(servers[1], "rival secret api key"), external_id=ada) == []
    page = ok(other.get("/v1/app/games", external_id=ada, limit=2))
    assert found(other, external_id=ada, after=page["next"]) == [first.id]
    [listed] = ok(other.get("/v1/app/games", tag=odd))["items"]
    assert (listed["tags"], listed["attention"]) == (["room", odd], ["p1"])
    assert [player["external_id"] for player in listed["players"]] == [ada, bo]
    assert list(faults(other.get("/v1/app/games", attention=True))) == ["attention"]

    for action in "roll", "end_turn":
        ok(act(first, "p1", action), 201)
    assert found(other, external_id=bo, attention=True, tag="room") == [second.id, first.id]
    assert found(other, external_id=ada, attention=True) == []
    ok(app.send("DELETE", f"{lobby.path}/players/p1"), 204)
    ok(app.send("DELETE", second.path), 204)
    ok(act(first, "p1", "resign"), 201)
    rematch = ok(app.post(f"{first.path}/rematch"), 201)["id"]
    assert found(other, external_id=ada, tag=odd) == [rematch, first.id]
    assert found(other, external_id=ada, status="finished") == [first.id]


def test_an_offer_needs_its_partners_attention(servers):
    app = as_app(servers[0])
    table = create(app, "offers", "answers", setup={"properties": [{"space": 5, "owner": "p1"}]})
    offer = {"type": "propose_trade", "to": "p2", "give": {"spaces": [5]}}
    assert table.act("p1", offer)["game"]["attention"] == ["p1", "p2"]
    assert found(app, external_id="answers", attention="True") == [table.id]


def test_every_event_is_delivered_signed_and_in_order_and_then_the_deletion(servers, receiver):
    app = as_app(servers[0])
    table = app.create(players=[None, "steady"], options={"max_rounds": 40}, tags=["t"])
    for api in itertools.islice(itertools.cycle([app, as_app(servers[1])]), 10):
        table.through(api).play(1)
    ok(table.change("p1", bot="steady"))
    table.finished()
    assert receiver.events_of(table) == table.everything("events")
    last = receiver.messages(table.id)[-1][1]
    validator("WebhookMessage").validate(last)
    assert last["data"]["game"] in ok(app.get("/v1/app/games", tag="t"))["items"]
    ok(app.send("DELETE", table.path), 204)
    eventually(lambda: receiver.messages(table.id)[-1][1]["type"] == "game.deleted")
    assert receiver.messages(table.id)[-1][1]["data"] == {
        "game": last["data"]["game"],
        "events": [],
        "needed": [],
    }
    eventually(lambda: 'passgo_webhook_backlog{app="studio"} 0.0' in app.metrics())


@pytest.mark.slow
def test_an_export_keeps_an_apps_lists_its_rule_sets_and_what_it_has_not_heard(tmp_path):
    with Receiver() as receiver, RedisServer() as redis:
        receiver.answer, apps = lambda: 500, apps_setting(studio=receiver.url)
        with Server(PASSGO_APPS=apps) as server:
            app = as_app(server)
            ruleset = ok(app.post("/v1/rulesets", {"base": "junior", "name": "Ours"}), 201)["id"]
            table = create(app, "ada", "bo", tags=["room"])
            eventually(lambda: 'result="failed"} ' in app.metrics())
            assert 'passgo_webhook_backlog{app="studio"} 1.0' in app.metrics()
            table.play(2)
            exported = passgo("export", **server.settings).stdout
        assert passgo("import", stdin=exported, REDIS_URL=redis.url).returncode == 0
        assert [
            redis.client.ttl(key) for key in redis.client.keys(f"*:{library.record_of(ruleset)}")
        ] == [-1]
        receiver.answer = lambda: 204
        with Server(PASSGO_APPS=apps, REDIS_URL=redis.url) as server:
            table = table.through(as_app(server))
            assert found(table.api, external_id="bo", tag="room", attention=True) == [table.id]
            assert receiver.events_of(table) == table.everything("events")


@pytest.mark.slow
def test_an_expired_game_leaves_nothing_of_the_apps_behind(receiver):
    settings = {"PASSGO_APPS": apps_setting(studio=receiver.url), "PASSGO_KEEP_DAYS": "0.00001"}
    with RedisServer() as redis, Server(REDIS_URL=redis.url, **settings) as server:
        create(as_app(server), "ada", "bo", tags=["room"]).play(2)
        eventually(lambda: not lasting_keys(redis.client))


GOOD = {
    "id": "a",
    "keys": ["hunter2 hunter2 hunter2"],
    "webhook_url": "https://x/hunter2",
    "webhook_secrets": SECRETS,
}


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ("hunter2", "neither a JSON list nor a file"),
        ('[{"keys": ["hunter2"', "not well-formed JSON"),
        (GOOD, "Expected `array`"),
        ([GOOD | {"hunter2": 1}], "an unknown field at $[0]"),
        ([GOOD | {"keys": "hunter2"}], "at $[0].keys"),
        ([{"id": "a"}], "keys must have at least one key"),
        ([GOOD | {"id": "hunter2 {x}"}], "id must be"),
        ([GOOD | {"keys": []}], "at least one key"),
        ([GOOD | {"keys": ["hunter2 hunter2"]}], "under 16 characters"),
        ([GOOD | {"webhook_secrets": ["whsec_" + "A" * 31]}], "under 24 bytes"),
        ([GOOD | {"keys": ["a key that is taken"]}], "in PASSGO_API_KEYS"),
        ([GOOD, GOOD], "App 2: another app has that id"),
        ([GOOD, GOOD | {"id": "b"}], "another app's too"),
        ([GOOD | {"webhook_url": "ftp://hunter2"}], "http:// or https://"),
        ([GOOD | {"webhook_url": "http://x:hunter2"}], "http:// or https://"),
        ([GOOD | {"webhook_secrets": []}], "needs webhook_secrets"),
        ([GOOD | {"webhook_secrets": ["whsec_hunter2!"]}], "whsec_ and then base64"),
    ],
)
def test_a_bad_setting_names_its_fault_and_no_secret(setting, says):
    text = setting if isinstance(setting, str) else json.dumps(setting)
    with pytest.raises(SettingError) as refusal:
        Settings.read({"PASSGO_APPS": text, "PASSGO_API_KEYS": "a key that is taken"})
    assert says in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_apps_may_be_in_a_file(tmp_path):
    (tmp_path / "apps.json").write_text(json.dumps([GOOD]), encoding="utf-8-sig")
    assert Settings.read({"PASSGO_APPS": str(tmp_path / "apps.json")}).apps[0].keys == tuple(
        GOOD["keys"]
    )

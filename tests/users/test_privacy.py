"""Every route of the spec is asked by strangers, so that a new one cannot be forgotten."""

import json
import re
from itertools import product

import pytest

from tests.support import contract
from tests.support.client import Api, Table, ok, problem, until_game
from tests.support.processes import passgo
from tests.support.users import CHAT, matched

WORDS, NAME = "Marmalade", "Pumpernickel"
VARIANTS = {
    "at_action": "0",
    "brief": "true",
    "player": "p1",
    "wait": "0.01",
    "app": "club",
    "status": "finished",
}


def everything_read_by(caller, table, user, methods=("get",)):
    """Each route's replies: plain, and with each parameter that could change what it shows."""
    parts = {"player_id": "p1", "ruleset_id": "junior", "number": 1, "seq": 5}
    bodies = [{}, {"name": "X"}, {"type": "resign"}, {"text": "roll"}, {"player": "p2"}]
    for (path, operations), method in product(contract.SPEC["paths"].items(), methods):
        if not (operation := operations.get(method)) or (
            method != "get" and "{game_id}" not in path
        ):
            continue
        if path.endswith("/stream") and table.status != "finished":
            continue
        names = [each.get("name") for each in operation.get("parameters", ())]
        variants = VARIANTS | {"ids": table.id}
        queries = [{}, *({name: variants[name]} for name in names if name in variants)]
        url = path.format(game_id=table.id, user_id=user.id, **parts)
        for query, body in product(queries, bodies if "requestBody" in operation else [None]):
            yield f"{method} {path} {query}", caller.send(method.upper(), url, body, **query)
    yield "the page", caller.http.get("/", params={"game": table.id})


def through_a_game(table):
    """Yields in the lobby, in play and after the end."""
    table.status = "unfinished"
    yield
    table.start()
    table.play(2)
    yield
    for player in list(table.tokens)[1:]:
        table.post(player, "resign")
    table.status = "finished"
    yield


@pytest.mark.parametrize("kind", ["sqlite"])
def test_a_stranger_reads_no_word_of_chat(person, api):
    ada, bo, pest, member, guest = (
        *(person(n, "studio") for n in ("Ada", "Bo", "Pest", "Cy")),
        person(),
    )
    table = ada.host(bo, pest, options=CHAT, listed=True)
    ok(ada.send("DELETE", f"{table.path}/players/p3"), 204)
    del table.tokens["p3"]
    rival, forger = Api(api.url), Api(api.url)
    rival.http.headers["X-API-Key"] = "rival secret api key"
    forger.http.headers["Authorization"] = f"Bearer {api.create().tokens['p1']}"
    for _ in through_a_game(table):
        ok(bo.say(table, text=WORDS), 201)
        ok(ada.say(table, phrase="good_luck"), 201)
        shown = {
            route for route, reply in everything_read_by(bo, table, ada) if WORDS in reply.text
        }
        assert {"events", "messages", "board.txt"} <= {
            route.split()[1].rpartition("/")[2] for route in shown
        }
        for stranger in api, guest, member, pest, rival, forger:
            for route, reply in everything_read_by(stranger, table, ada):
                assert WORDS not in reply.text, route
                assert "rulesets" in route or not re.search("(?i)good.luck", reply.text), route
    assert {"stream", "record"} <= {route.split()[1].rpartition("/")[2] for route in shown}
    said = ok(api.get(f"{table.path}/messages"))["items"][0]
    assert (said["private"], said["text"]) == (True, "Bo said something to the table.")
    for reader in api, bo:
        assert passgo("verify", "-", stdin=reader.get(f"{table.path}/record").text).returncode == 0


def test_the_table_reads_chat_until_it_is_put_out_or_its_token_is_replaced(api, studio):
    def reads(**credential):
        return WORDS in api.get(f"{table.path}/messages", **credential).text

    table = studio.create(players=3, options=CHAT)
    ok(api.post(f"{table.path}/messages", {"text": WORDS}, token=table.tokens["p1"]), 201)
    key = {"api_key": studio.http.headers["X-API-Key"]}
    assert [
        reads(**key),
        reads(token=table.host),
        *(reads(token=each) for each in table.tokens.values()),
    ] == [True] * 5
    ok(studio.send("DELETE", f"{table.path}/players/p2"), 204)
    new = ok(studio.post(f"{table.path}/players/p3/token"), 201)["token"]
    assert [reads(token=each) for each in (table.tokens["p2"], table.tokens["p3"], new)] == [
        False,
        False,
        True,
    ]


@pytest.mark.server
def test_an_open_stream_loses_the_words_when_its_reader_is_put_out_and_closes_at_a_ban(person):
    ada, bo, cy = (person(name, "studio") for name in ("Ada", "Bo", "Cy"))
    table = ada.host(bo, cy, options=CHAT)
    with table.through(bo).stream() as his, table.through(cy).stream() as hers:

        def heard(stream):
            events = until_game(stream, table.game()["version"])
            return [event.get("message") for event in events if event["type"] == "said"]

        ok(ada.say(table, text="First"), 201)
        assert heard(his) == heard(hers) == ["First"]
        ok(ada.send("DELETE", f"{table.path}/players/p2"), 204)
        ok(ada.say(table, text=WORDS), 201)
        assert (heard(his), heard(hers)) == ([None], [WORDS])
        cy.moderate(banned=True)
        ok(ada.say(table, text="Last"), 201)
        assert "Last" not in json.dumps(list(hers))


@pytest.mark.parametrize("kind", ["sqlite"])
@pytest.mark.parametrize("app", ["club", "kids"])
def test_a_stranger_sees_nothing_of_a_private_app(person, api, app):
    ada, bo, member = (person(f"{NAME} {n}", app) for n in range(3))
    for _ in range(5):
        matched(ada, bo).through(ada).act("p2", "resign")
    table = ada.host(bo, options=CHAT, listed=True)
    rival = Api(api.url)
    rival.http.headers["X-API-Key"] = "rival secret api key"
    strangers = api, person(), person("Cy", "studio"), rival
    methods = "get", "post", "put", "patch", "delete"
    for _ in through_a_game(table):
        for stranger in strangers:
            for route, reply in everything_read_by(stranger, table, ada, methods):
                told = reply.text.replace(table.id, "") if route == "the page" else reply.text
                assert not any(each in told for each in (NAME, ada.id, table.id, "og:image")), route
                if "{game_id}" in route or "{user_id}" in route:
                    assert not reply.is_success, route
        read = dict(everything_read_by(member, table, ada))
        assert NAME in read["get /v1/games/{game_id}/board.svg {}"].text
    for path in (
        table.path,
        f"{table.path}/board.png",
        ada.path,
        f"/v1/leaderboards/junior?app={app}",
    ):
        assert problem(api.get(path)) == (403, "members_only")
        assert api.get(path, api_key=ada.key).is_success
    assert len(ok(member.get("/v1/leaderboards/junior"))["items"]) == 2


def test_a_private_games_own_seats_and_host_read_it_and_its_rematch(api):
    table = api.create(api_key="club secret api key")
    for token in table.host, table.tokens["p2"]:
        ok(api.get(table.path, token=token))
        assert len(ok(api.get("/v1/games", ids=table.id, token=token))["items"]) == 1
    table.act("p1", "resign")
    again = ok(api.post(f"{table.path}/rematch", {"lobby": True}, token=table.tokens["p1"]), 201)
    ok(api.get(f"/v1/games/{again['id']}", token=table.tokens["p2"]))
    assert problem(api.get(f"/v1/games/{again['id']}")) == (403, "members_only")


def test_the_metrics_key_opens_the_metrics_and_nothing_else(service):
    with type(service)(
        **service.settings | {"PASSGO_METRICS_KEY": "m", "PASSGO_API_KEYS": "door"}
    ) as keyed:
        api = Api(keyed.url)
        sent = (
            {"token": "m"},
            {"api_key": "m"},
            {"api_key": "door"},
            {},
            {"api_key": "studio secret api key"},
        )
        assert [api.get("/metrics", **each).status_code for each in sent] == [
            200,
            200,
            200,
            401,
            401,
        ]
        assert api.post("/v1/games", {"ruleset": "junior"}, api_key="m").status_code == 401
    with type(service)(**service.settings | {"PASSGO_METRICS_KEY": ""}) as keyless:
        assert Api(keyless.url).get("/metrics", api_key="").status_code == 401


def test_a_host_who_replaces_a_rivals_token_does_not_get_their_orders(api):
    table = api.create(players=1, start=False)
    path = f"{table.path}/players/{table.join()}"
    ok(api.send("PUT", f"{path}/orders", {"bid_percent": 77}, token=table.tokens["p2"]))
    own = ok(api.post(f"{path}/token", token=table.tokens["p2"]), 201)["token"]
    assert ok(api.get(f"{path}/orders", token=own)) == {"bid_percent": 77}
    taken = ok(api.post(f"{path}/token", token=table.host), 201)["token"]
    assert ok(api.get(f"{path}/orders", token=taken)) == {}


@pytest.mark.parametrize("lobby", [False, True])
@pytest.mark.parametrize("replaced_in", [0, 1, 2])
def test_a_replaced_token_is_replaced_in_the_tables_other_games(api, lobby, replaced_in):
    tables = [api.create()]
    old = tables[0].tokens["p2"]
    for is_last in False, True:
        tables[-1].act("p1", "resign")
        body = {"lobby": lobby and is_last}
        game = ok(api.post(f"{tables[-1].path}/rematch", body, token=tables[0].tokens["p1"]), 201)
        tables.append(Table(api, tables[0].created | {"game": game}))
    if lobby and replaced_in == 2:
        ok(api.post(f"{tables[1].path}/rematch", token=old), 201)
    new = ok(api.post(f"{tables[replaced_in].path}/players/p2/token", token=old), 201)["token"]
    ok(api.post(f"{tables[1].path}/rematch", token=new), 201)
    for table in tables:
        statuses = [
            api.get(f"{table.path}/players/p2/orders", token=each).status_code
            for each in (old, new)
        ]
        assert statuses == [401, 200]


def test_two_seats_that_send_the_same_key_get_games_of_their_own(api):
    made = [
        ok(api.post("/v1/games", {"ruleset": "junior"}, key="k" * 16, token=token), 201)
        for token in api.create().tokens.values()
    ]
    assert made[0]["host_token"] != made[1]["host_token"]

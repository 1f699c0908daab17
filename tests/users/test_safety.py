"""Chat, mutes, bans, reports, and apps that keep to themselves."""

import json

import pytest

from tests.support import contract
from tests.support.application import App
from tests.support.client import Api, Table, faults, ok, problem
from tests.support.processes import passgo
from tests.support.users import CHAT, all_that_is_stored

MUTED, BANNED, MEMBERS_ONLY = (403, "muted"), (403, "banned"), (403, "members_only")
MARKER = "Zqxj"


def test_a_phrase_is_read_in_each_readers_language(people):
    table = people[0].host(options=CHAT)
    phrases = ok(table.api.get("/v1/rulesets/junior", language="de"))["phrases"]
    assert {"id": "good_luck", "text": "Viel Glück!"} in phrases
    for phrase in phrases:
        assert ok(people[0].say(table, phrase=phrase["id"]), 201)["phrase"] == phrase["id"]
    said = ok(table.api.get(f"{table.path}/messages", language="de"))["items"]
    assert [each["message"] for each in said] == [phrase["text"] for phrase in phrases]
    for body, field in (
        ({}, "text"),
        ({"phrase": "rude"}, "phrase"),
        ({"text": "a", "phrase": "wow"}, "phrase"),
    ):
        assert list(faults(people[0].say(table, **body))) == [field]


def test_the_chat_is_read_in_pages_and_a_message_is_removed_from_the_store(service, people, studio):
    ada, bo, cy = people
    table, seqs = ada.host(bo, cy, options=CHAT, start=True), []
    for n in range(5):
        seqs.append(
            ok(bo.post(f"{table.path}/messages", {"text": f"{MARKER}{n}"}, key=str(n)), 201)["seq"]
        )
        table.play(3)
    page = ok(cy.get(f"{table.path}/messages", limit=3))
    rest = ok(cy.get(f"{table.path}/messages", after=page["next"], limit=2))
    assert ([each["seq"] for each in page["items"] + rest["items"]], "next" in rest) == (
        seqs,
        False,
    )

    assert problem(cy.send("DELETE", f"{table.path}/messages/{seqs[0]}")) == (403, "not_your_seat")
    for seq in 0, seqs[0] + 1, 10**12:
        assert problem(ada.send("DELETE", f"{table.path}/messages/{seq}")) == (
            404,
            "message_not_found",
        )
    assert (
        f"{MARKER}4" in cy.get(f"{table.path}/board.txt").text + cy.get(f"{table.path}/events").text
    )
    for remover, seq in zip((bo, ada, studio, bo, bo, bo), [*seqs, seqs[-1]], strict=True):
        ok(remover.send("DELETE", f"{table.path}/messages/{seq}"), 204)
    events = table.everything("events")
    assert [e["message_seq"] for e in events if e["type"] == "message_removed"] == seqs
    assert [e["seq"] for e in events if e.get("removed")] == seqs
    retry = bo.post(f"{table.path}/messages", {"text": f"{MARKER}0"}, key="0")
    assert MARKER not in json.dumps(events) + retry.text + cy.get(f"{table.path}/board.txt").text
    assert MARKER.encode() not in all_that_is_stored(service.settings)
    table.act("p2", "resign")
    table.play()
    assert passgo("verify", "-", stdin=cy.get(f"{table.path}/record").text).returncode == 0


def test_reports_keep_a_copy_for_the_app(service, people, studio):
    ada, bo, cy = people
    tables = []
    for _ in range(2):
        tables.append(table := ada.host(bo, cy, options=CHAT))
        seq = ok(bo.say(table, text="Rude"), 201)["seq"]
        ok(bo.send("DELETE", f"{table.path}/players/p2"), 204)
        for body in {"player": "p2", "seq": seq}, {"player": "p2", "seq": seq}, {"player": "p3"}:
            ok(ada.post(f"{table.path}/reports", body), 201)
        ok(ada.send("DELETE", f"{table.path}/messages/{seq}"), 204)
        service.after(5)
    assert list(faults(ada.post(f"{table.path}/reports", {"player": "p9"}))) == ["player"]
    assert list(faults(ada.post(f"{table.path}/reports", {"player": "p3", "seq": seq}))) == ["seq"]

    def reports(**query):
        return ok(studio.get("/v1/app/reports", **query))

    whole = reports()["items"]
    assert [(r["game"], r["name"], r["external_id"], r.get("message")) for r in whole] == [
        (table.id, name, f"id of {name}", message)
        for table in reversed(tables)
        for name, message in (("Bo", "Rude"), ("Cy", None))
    ]
    for limit in 1, 2, 3:
        page = reports(limit=limit)
        assert page["items"] + reports(after=page["next"])["items"] == whole
    assert reports(api_key="rival secret api key") == {"items": []}
    ok(studio.send("DELETE", table.path), 204)
    ok(bo.send("DELETE", bo.path), 202)
    service.after(0)
    assert reports()["items"] == whole


def test_a_mute_binds_every_seat_of_the_user_whatever_speaks_for_it(people, studio, api):
    ada, bo, _ = people
    table = ada.host(players=[{"name": "Gran"}], options=CHAT)
    table.tokens["p1"] = ok(studio.post(f"{table.path}/players/p1/token"), 201)["token"]
    ada.moderate(muted=True)
    for reply in (
        ada.say(table, phrase="hello"),
        *(
            api.post(f"{table.path}/messages", {"text": "x"}, token=t)
            for t in table.tokens.values()
        ),
        *(table.change(player, name="x") for player in table.tokens),
        studio.post(f"{table.path}/messages", {"text": "x"}, player="p1"),
        ada.send("PATCH", ada.path, {"name": "x"}),
        ada.send("PATCH", table.path, {"name": "x"}),
        ada.post(f"{table.path}/invitations", {"user": bo.id}),
    ):
        assert problem(reply) == MUTED
    assert problem(ada.send("PATCH", ada.path, {"muted": False})) == (403, "not_your_user")
    assert MARKER not in ada.sit(bo.host(), name=MARKER).text
    assert MARKER not in str(ada.host(name=MARKER, players=[{"name": MARKER}]).game())
    ada.moderate(muted=False)
    ok(ada.say(table, text="Sorry"), 201)


def test_a_ban_ends_sessions_lobbies_and_games(service, people, studio, api):
    ada, bo, cy = people
    lobby, hosted = bo.host(ada), ada.host(bo, cy)
    playing = ada.host(bo, cy, players=[{"name": "Gran"}], start=True, options=CHAT)
    ok(ada.send("PATCH", playing.path, {"paused": True}))
    invited = cy.host()
    ok(cy.post(f"{invited.path}/invitations", {"user": ada.id}), 201)
    with service.twin() as other:
        stale = ada.on(other)
        ok(stale.get("/v1/games"))
        assert ada.moderate(banned=True)["banned"]
        service.after(0)
        assert problem(stale.post("/v1/games", {"ruleset": "junior"})) == (401, "session_ended")
    assert [p["name"] for p in lobby.game()["players"]] == ["Bo"]
    game = playing.through(api).game()
    assert ([p["out"] for p in game["players"]], "paused" in game) == (
        [True, True, False, False],
        False,
    )
    gran = playing.tokens["p2"]
    assert problem(api.post(f"{playing.path}/messages", {"text": "x"}, token=gran)) == BANNED
    assert ok(cy.post(f"{hosted.path}/start"))["status"] == "playing"
    seat = {"name": "Ada", "external_id": ada.external_id}
    assert problem(studio.post("/v1/sessions", seat)) == BANNED
    assert problem(studio.post(f"{lobby.path}/players", seat)) == BANNED
    ada.moderate(banned=False)
    token = ok(studio.post("/v1/sessions", seat), 201)["token"]
    assert ok(api.get("/v1/users/me/inbox", token=token))["invitations"] == []


@pytest.mark.parametrize("app", ["club", "kids"])
def test_members_only(person, api, app):
    member, friend, guest = person("M", app), person("F", app), person()
    inside, outside = member.host(listed=True), guest.host(listed=True)
    running = guest.host(person(), start=True)

    def listed(client, **more):
        return [game["id"] for game in ok(client.get("/v1/games", **more))["items"]]

    assert listed(friend) == listed(api, api_key=f"{app} secret api key", open=True) == [inside.id]
    assert (
        listed(guest) == listed(api) == listed(api, api_key="rival secret api key") == [outside.id]
    )
    for reply in (
        guest.sit(inside),
        api.post(f"{inside.path}/players", {"name": "X"}),
        api.post(f"{inside.path}/players", {"name": "X"}, api_key="rival secret api key"),
        member.sit(outside),
        member.post(f"{running.path}/forks", {}),
    ):
        assert problem(reply) == MEMBERS_ONLY
    ok(friend.sit(inside, join_code=None), 201)
    assert ok(friend.get(inside.path))["players"][0]["user"] == ok(friend.get(member.path))["id"]


def test_an_app_that_becomes_private_hides_the_games_that_it_had_listed(service, people, person):
    table = people[0].host(listed=True)
    apps = json.dumps([{"id": "studio", "keys": ["a long enough key"], "members_only": True}])
    with type(service)(**service.settings | {"PASSGO_APPS": apps}) as later:
        guest = person().on(later)
        assert ok(guest.get("/v1/games"))["items"] == []
        assert problem(guest.post(f"{table.path}/players")) == MEMBERS_ONLY


def _with_marker(schema):
    """Each way to put the marker into one string of a body."""
    schema = contract.resolve(schema["allOf"][0] if "allOf" in schema else schema)
    if schema["type"] == "string":
        yield MARKER
    elif schema["type"] == "array":
        yield from ([each] for each in _with_marker(schema["items"]))
    for name, inner in schema.get("properties", {}).items():
        yield from ({name: each} for each in _with_marker(inner))


def _merged(usual, marked):
    if isinstance(usual, list):
        return [_merged(each, marked[0]) for each in usual]
    if isinstance(usual, dict):
        return usual | {name: _merged(usual.get(name), each) for name, each in marked.items()}
    return marked


@pytest.mark.parametrize("kind", ["redis"])
def test_without_free_text_no_field_of_any_request_reaches_another_user(service, person, api):
    """What is stored is all that any reply can be made from."""
    child, friend = person("Child", "kids"), person("Friend", "kids")
    posted = ok(api.post("/v1/rulesets", {"base": "junior", "name": "Strangers' words"}), 201)["id"]
    for reply in child.match(ruleset=posted), child.post("/v1/games", {"ruleset": posted}):
        assert problem(reply) == (403, "free_text_off")
    three = [{"me": True}, {"name": "x"}, {"name": "x", "bot": "steady"}]
    usual = {
        "createGame": [
            {"ruleset": "junior", "players": three, "start": True},
            {"ruleset": "junior", "players": three, "listed": True},
        ],
        "createRuleset": [{"base": "junior"}],
        "findMatch": [{"ruleset": "junior", "table_size": 2}],
        "joinGame": [{}, {"bot": "steady", "name": "x"}, {"name": "x"}],
        "inviteUser": [{"user": friend.id}],
        "reportPlayer": [{"player": "p1"}],
        "submitAction": [{"type": "propose_trade", "to": "p2"}],
    }
    accepted = set()
    for path, methods in contract.SPEC["paths"].items():
        for method, operation in methods.items():
            if "requestBody" not in operation:
                continue
            name, schema = (
                operation["operationId"],
                operation["requestBody"]["content"]["application/json"]["schema"],
            )
            for marked in _with_marker(schema):
                own = (
                    child.host(players=three[1:2], options=CHAT, listed=True)
                    if "game_id" in path
                    else None
                )
                for token in (
                    [child.token, own.tokens["p2"], friend.token] if own else [child.token]
                ):
                    filled = path.format(
                        game_id=own and own.id, player_id="p2", user_id="me", report_id="0"
                    )
                    for body in usual.get(name, [{}]):
                        reply = api.send(method, filled, _merged(body, marked), token=token)
                        assert reply.status_code < 500
                        if reply.is_success and name != "signIn":  # That makes a guest.
                            assert MARKER.lower() not in reply.text.lower(), (name, marked)
                            accepted.add(name)
                        elif reply.is_success:
                            api.send("DELETE", "/v1/users/me", token=reply.json()["token"])
    assert accepted >= {
        "createGame",
        "joinGame",
        "findMatch",
        "updateGame",
        "updatePlayer",
        "updateUser",
    }
    assert MARKER.lower().encode() not in all_that_is_stored(service.settings).lower()


def test_without_free_text_the_app_still_names_things_and_phrases_work(person, api):
    child, key = person("Child", "kids"), {"api_key": "kids secret api key"}
    seats = [{"name": "Chosen", "external_id": child.external_id}]
    body = {"ruleset": "junior", "players": seats, "options": CHAT, "name": "Class 2"}
    table = Table(api, ok(api.post("/v1/games", body, **key), 201))
    game = table.through(child).game()
    assert (game["name"], game["players"][0]["name"]) == ("Class 2", "Chosen")
    ok(child.say(table, phrase="hello"), 201)
    for more in {"token": table.tokens["p1"]}, {"player": "p1"} | key:
        reply = Api(api.url).post(f"{table.path}/messages", {"text": "hi"}, **more)
        assert problem(reply) == (403, "free_text_off")


def test_a_rematch_is_listed_with_its_apps_games_once_the_app_has_turned_private():
    studio = {"id": "studio", "keys": [key := "studio secret api key"]}
    with App(PASSGO_APPS=json.dumps([studio])) as before:
        table = Api(before.url).create(api_key=key, listed=True)
        table.act("p1", "resign")
        private = {"PASSGO_APPS": json.dumps([studio | {"members_only": True}])}
        with App(before.clock, **before.settings | private) as after:
            api = Api(after.url)
            rematch = ok(api.post(f"{table.path}/rematch", {}, api_key=key), 201)
            listed = ok(api.get("/v1/games", api_key=key))["items"]
            assert rematch["id"] in [game["id"] for game in listed]

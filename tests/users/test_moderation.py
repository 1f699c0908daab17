"""Somebody in charge: moderators, reports that last, and the operator's commands."""

import json
from functools import partial
from unittest import mock

import pytest

from service.games import reports
from service.games.use_cases import change_limits, rematch
from service.store.ports import StoreError
from service.timing import DAY
from tests.support.application import App
from tests.support.apps import Receiver, apps_setting
from tests.support.client import Api, Table, ok, problem
from tests.support.processes import Server, passgo
from tests.support.users import CHAT, WITH_APPS, Person, all_that_is_stored, matched

STUDIO = {"api_key": "studio secret api key"}


@pytest.fixture
def app(new_store):
    with App(**new_store, **WITH_APPS) as running:
        yield running


def moderator_of(app, app_id=None):
    person = Person(app.url, "Mod", app_id)
    if app_id:
        person.moderate(moderator=True)
    else:
        assert "moderator" in passgo("user", person.id, "--moderator", **app.settings).stdout
        app.after(3_000)  # Until then, the worker has their session in its cache.
    return person


def reported(troll, victim, words="Rude words"):
    table = troll.host(victim, options=CHAT, name="Rude table")
    seq = ok(troll.say(table, text=words), 201)["seq"]
    ok(victim.post(f"{table.path}/reports", {"player": "p1", "seq": seq}), 201)
    return table, seq


def open_reports(caller, **more):
    return ok(caller.get("/v1/app/reports", status="open", **more))["items"]


def test_with_no_setting_a_moderator_finds_a_troll_and_deals_with_them(app):
    mod, troll, ada = moderator_of(app), Person(app.url, "Troll"), Person(app.url, "Ada")
    table, seq = reported(troll, ada)
    table.start()
    [report] = open_reports(mod)
    assert (report["user"], report["message"]) == (troll.id, "Rude words")
    assert [each["id"] for each in ok(mod.get("/v1/app/users", name="tRO"))["items"]] == [troll.id]
    assert [each["id"] for each in ok(mod.get("/v1/app/games"))["items"]] == [table.id]
    assert "Rude words" in mod.get(f"{table.path}/messages").text
    metrics = Api(app.url).metrics()
    assert 'passgo_games_playing{app="(own)"} 1.0' in metrics
    assert 'passgo_open_reports{app="(own)"} 1.0' in metrics

    ok(mod.send("DELETE", f"{table.path}/messages/{seq}"), 204)
    ok(mod.send("PATCH", table.path, {"name": "A table"}))
    assert ok(mod.send("PATCH", troll.path, {"banned": True}))["banned"]
    app.after(0)
    assert ok(mod.send("PATCH", f"{table.path}/players/p1", {"name": "Gone"}))["name"] == "Gone"
    for part in "", "/events", "/record", "?at_action=0":
        assert "Rude" not in ada.get(table.path + part).text
    assert passgo("verify", "-", stdin=ada.get(f"{table.path}/record").text).returncode == 0
    assert problem(troll.get("/v1/users/me")) == (401, "session_ended")

    closed = ok(mod.send("PATCH", f"/v1/app/reports/{report['id']}", {"status": "closed"}))
    assert closed == report | {"status": "closed"}
    assert open_reports(mod) == []
    assert ok(mod.get("/v1/app/reports", status="closed"))["items"] == [closed]
    ok(mod.send("DELETE", table.path), 204)


def test_a_report_lasts_90_days_whatever_the_troll_does_and_then_leaves_nothing(app):
    troll, ada = Person(app.url, "Troll", "studio"), Person(app.url, "Ada", "studio")
    table, seq = reported(troll, ada)
    [report] = open_reports(api := Api(app.url), **STUDIO)
    ok(troll.send("DELETE", f"{table.path}/messages/{seq}"), 204)
    ok(troll.send("DELETE", table.path), 204)
    ok(troll.send("DELETE", troll.path), 202)
    for wait in 0, 6_000, 89 * DAY:
        app.after(wait)
        assert open_reports(api, **STUDIO) == [report]
    app.after(DAY)
    assert open_reports(api, **STUDIO) == []
    stored = all_that_is_stored(app.settings)
    assert [each for each in (troll.id, "Troll", "Rude", "report") if each.encode() in stored] == []


def test_reports_and_moderators_come_through_an_export(app, tmp_path):
    mod = moderator_of(app, "studio")
    reported(Person(app.url, "Troll", "studio"), Person(app.url, "Ada", "studio"))
    export = passgo("export", **app.settings).stdout
    with App(app.clock, **WITH_APPS) as restored:
        assert passgo("import", stdin=export, **restored.settings).returncode == 0
        assert open_reports(mod.on(restored)) == open_reports(mod) != []


@pytest.mark.parametrize("has_come_back", [False, True])
def test_the_id_in_a_report_bans_and_frees_an_erased_user(app, has_come_back):
    mod, troll = moderator_of(app, "studio"), Person(app.url, "Troll", "studio")
    reported(troll, Person(app.url, "Ada", "studio"))
    ok(troll.send("DELETE", troll.path), 202)
    app.after(6_000)
    if has_come_back:
        assert Person(app.url, "Troll", "studio").id != troll.id

    def sign_in():
        return Api(app.url).post("/v1/sessions", {"external_id": troll.external_id}, **STUDIO)

    assert ok(mod.send("PATCH", troll.path, {"banned": True, "muted": True}))["banned"]
    assert problem(sign_in()) == (403, "banned")
    rival = Api(app.url).send(
        "PATCH", troll.path, {"banned": False}, api_key="rival secret api key"
    )
    assert problem(rival) == (404, "user_not_found")
    ok(mod.send("PATCH", troll.path, {"banned": False}))
    assert ok(sign_in(), 201)["user"]["muted"]


def test_a_ban_that_has_outlived_its_user_can_be_lifted_with_no_report(app):
    troll = Person(app.url, "Troll", "studio")
    troll.moderate(banned=True)
    ok(Api(app.url).send("DELETE", troll.path, **STUDIO), 202)
    app.after(6_000)
    assert troll.id.encode() not in all_that_is_stored(app.settings)
    assert passgo("user", troll.id, "--unban", **app.settings).returncode == 0
    assert not Person(app.url, "Troll", "studio").me()["banned"]


@pytest.mark.slow
def test_the_app_is_told_of_what_a_ban_from_the_command_line_does_to_a_game(new_store):
    with Receiver() as receiver:
        settings = new_store | {"PASSGO_APPS": apps_setting(studio=receiver.url)}
        with Server(**settings) as server:
            troll = Person(server.url, "Troll", "studio")
            table = Person(server.url, "Ada", "studio").host(troll, start=True)
            receiver.events_of(table)
            assert passgo("user", troll.id, "--ban", **settings).returncode == 0
            assert table.game()["status"] == "finished"
            assert receiver.events_of(table, seconds=20) == table.everything("events")


def test_a_block_outlives_the_erasure_of_whoever_was_blocked(app):
    ada, troll = Person(app.url, "Ada", "studio"), Person(app.url, "Troll", "studio")
    ok(ada.send("PUT", f"/v1/users/me/blocks/{troll.id}"), 204)
    ok(troll.send("DELETE", troll.path), 202)
    app.after(6_000)
    assert ada.me()["blocked"] == []
    seat = {"name": "T", "external_id": troll.external_id}
    assert problem(Api(app.url).post(f"{ada.host().path}/players", seat, **STUDIO))[1] == "blocked"

    troll = Person(app.url, "Troll", "studio")
    invitation = f"{troll.host().path}/invitations", {"user": ada.id}
    assert problem(troll.post(*invitation)) == (403, "blocked")
    assert ada.me()["blocked"] == [troll.id]
    ok(ada.send("DELETE", f"/v1/users/me/blocks/{troll.id}"), 204)
    ok(troll.post(*invitation), 201)


def test_what_a_moderator_may_not_do(app):
    mod, ada, bo = moderator_of(app, "studio"), *(Person(app.url, n, "studio") for n in "AB")
    table, _ = reported(ada, bo)
    for path in "app/games", f"app/games/{table.id}", "app/users", "app/reports", f"users/{ada.id}":
        assert "id of" not in mod.get(f"/v1/{path}").raise_for_status().text
    for path in "games", "users":
        assert problem(mod.get(f"/v1/app/{path}", external_id=ada.external_id))[0] == 403
    assert problem(mod.send("PATCH", ada.path, {"moderator": True}))[0] == 403
    assert problem(ada.send("PATCH", ada.path, {"moderator": True}))[0] == 403
    assert problem(table.change("p1", mod.token, bot="random"))[0] == 403
    assert problem(mod.send("PATCH", table.path, {"name": "X", "listed": True}))[0] == 403
    assert table.game()["name"] == "Rude table"
    bo.moderate(moderator=True)
    assert problem(mod.send("PATCH", bo.path, {"banned": True}))[0] == 403
    assert problem(mod.send("PATCH", Person(app.url).path, {"banned": True}))[0] == 403
    assert problem(mod.send("DELETE", Api(app.url).create().path))[0] == 403

    # Bo is a moderator too, but has a seat at that table.
    [report] = open_reports(mod)
    assert open_reports(bo) == []
    assert (
        problem(bo.send("PATCH", f"/v1/app/reports/{report['id']}", {"status": "closed"}))[0] == 404
    )
    assert problem(bo.send("DELETE", f"{table.path}/players/p1"))[0] == 403
    assert problem(bo.send("DELETE", table.path))[0] == 403


def test_a_moderator_who_sits_down_after_a_report_neither_gets_it_nor_closes_it(app):
    mod, ada, bo = moderator_of(app, "studio"), *(Person(app.url, n, "studio") for n in "AB")
    table, _ = reported(ada, bo)
    [report] = open_reports(mod)
    ok(ada.post(f"{table.path}/invitations", {"user": mod.id}), 201)
    ok(mod.post(f"{table.path}/players", {}), 201)
    assert open_reports(mod) == []
    closing = mod.send("PATCH", f"/v1/app/reports/{report['id']}", {"status": "closed"})
    assert problem(closing) == (404, "report_not_found")
    assert len(ok(Api(app.url).get("/v1/app/reports", status="open", **STUDIO))["items"]) == 1


def test_a_moderator_gains_nothing_by_banning_their_rival(app):
    mod, ada, bo, cy = moderator_of(app, "studio"), *(Person(app.url, n, "studio") for n in "ABC")
    own, other = matched(mod, ada), matched(bo, ada)
    assert problem(mod.send("DELETE", matched(bo, cy).path)) == (409, "rated_game")
    own.play(3), other.play(3)
    ok(mod.send("PATCH", ada.path, {"banned": True}))
    app.after(0)
    assert (own.game()["status"], own.game().get("rated")) == ("finished", None)
    assert "rating" not in mod.me()["stats"][0]
    assert bo.me()["stats"][0]["rating"] > 1_000


@pytest.mark.parametrize("players", [2, 3], ids=["over", "resigned"])
def test_a_player_who_has_left_the_play_can_be_muted_and_put_out(app, players):
    mod, api = moderator_of(app), Api(app.url)
    table = api.create(players=players, options=CHAT)
    table.act("p2", "resign")

    def say():
        return api.post(f"{table.path}/messages", {"text": "Hi"}, token=table.tokens["p2"])

    assert ok(table.change("p2", table.host, muted=True))["muted"]
    assert problem(say()) == (403, "muted")
    assert problem(table.change("p2", muted=False)) == (403, "host_only")
    ok(table.change("p2", mod.token, muted=False))
    ok(say(), 201)
    told = [each["text"] for each in table.everything("events")[-3:-1]]
    assert told == ["Player 2 has been muted.", "Player 2 is no longer muted."]
    ok(mod.send("DELETE", f"{table.path}/players/p2"), 204)
    assert problem(say()) == (403, "put_out")
    if table.play(10)["status"] == "playing":
        table.act("p1", "resign")
    assert passgo("verify", "-", stdin=api.get(f"{table.path}/record").text).returncode == 0


def test_a_muted_seat_stays_muted_on_coming_back_and_in_a_rematch(app):
    ada, troll = Person(app.url, "Ada"), Person(app.url, "Troll")
    table = ada.host(troll, options=CHAT)
    ok(table.change("p2", ada.token, muted=True))
    ok(troll.send("DELETE", f"{table.path}/players/p2"), 204)
    assert "Rude" not in troll.sit(table, name="Rude").raise_for_status().text
    assert problem(troll.say(table, text="Hi")) == (403, "muted")
    table.start()
    table.act("p1", "resign")
    again = ok(troll.post(f"{table.path}/rematch"), 201)
    assert problem(troll.post(f"/v1/games/{again['id']}/messages", {"text": "Hi"}))[1] == "muted"


def test_the_apps_key_cannot_seat_somebody_who_was_put_out_or_blocked(app):
    ada, bo, cy = (Person(app.url, name, "studio") for name in ("Ada", "Bo", "Cy"))
    table = ada.host(bo)
    ok(ada.send("DELETE", f"{table.path}/players/p2"), 204)
    ok(ada.send("PUT", f"/v1/users/me/blocks/{cy.id}"), 204)
    for person, code in (bo, "put_out"), (cy, "blocked"):
        seat = {"name": "X", "external_id": person.external_id}
        assert problem(Api(app.url).post(f"{table.path}/players", seat, **STUDIO)) == (403, code)
    assert problem(ada.post(f"{table.path}/invitations", {"user": cy.id})) == (403, "blocked")


def test_a_muted_user_gets_no_word_through_by_a_board_or_a_seed(app):
    troll = Person(app.url, "Troll", "studio")
    definition = {"base": "junior", "name": "Rude"}
    board = ok(troll.post("/v1/rulesets", definition), 201)["id"]
    troll.moderate(muted=True)
    seeded = {"players": [{"me": True}, {}], "start": True, "setup": {"seed": "Rude"}}
    for reply in (
        troll.post("/v1/rulesets", definition),
        troll.post("/v1/games", {"ruleset": board, "listed": True}),
        troll.match(ruleset=board),
        troll.post("/v1/games", {"ruleset": "junior"} | seeded),
    ):
        assert problem(reply) == (403, "muted")


def test_no_word_of_a_blocked_or_banned_host_is_in_an_inbox(app):
    troll, ada, bo = (Person(app.url, name, "studio") for name in ("Rude", "Ada", "Bo"))
    table = troll.host(ada, bo, start=True)
    ok(ada.send("PUT", f"/v1/users/me/blocks/{troll.id}"), 204)
    table.act("p1", "resign"), table.act("p2", "resign")
    again = f"/v1/games/{ok(bo.post(f'{table.path}/rematch'), 201)['id']}"
    ok(troll.post(f"{table.path}/rematch"), 201)
    ok(troll.send("PATCH", again, {"name": "Rude table"}))
    assert len(ada.inbox()["invitations"]) == 1
    assert "Rude" not in json.dumps(ada.inbox())

    ok(troll.post(f"{troll.host(name='Ruder').path}/invitations", {"user": bo.id}), 201)
    troll.moderate(banned=True)
    app.after(0)
    assert bo.inbox()["invitations"] == []


def test_a_flood_of_reports_is_refused_and_pushes_out_no_other(app, monkeypatch):
    monkeypatch.setattr(reports, "MAX_OF_A_CALLER", 12)
    monkeypatch.setattr(reports, "MAX_OF_AN_APP", 14)
    mod = moderator_of(app)

    def report(address, count):
        table = Api(app.url, address).create(options=CHAT)
        for _ in range(count):
            said = table.api.post(f"{table.path}/messages", {"text": "x"}, token=table.tokens["p2"])
            body = {"player": "p2", "seq": ok(said, 201)["seq"]}
            yield table.api.post(
                f"{table.path}/reports", body, token=table.tokens["p1"]
            ).status_code

    assert list(report("127.0.0.2", 1)) == [201]
    [first] = open_reports(mod)
    assert list(report("127.0.0.3", 11)) == [201] * 10 + [409]
    assert list(report("127.0.0.3", 3)) == [201, 201, 409]
    assert list(report("127.0.0.4", 2)) == [201, 409]
    assert open_reports(mod)[-1] == first


def test_users_are_listed_by_age_and_found_by_name_page_by_page(app):
    names, api = ["Ada", "Bo", "ADAM", "Ärger", "ada", "Adb"], Api(app.url)
    for number, name in enumerate(names):
        Person(app.url, name, "studio", external_id=str(number))
        app.after(2)
    Person(app.url, "Ada", "rival")

    def found(**query):
        page = ok(api.get("/v1/app/users", limit=2, **STUDIO, **query))
        more = found(**query | {"after": page["next"]}) if "next" in page else []
        return [each["name"] for each in page["items"]] + more

    assert found() == names[::-1]
    assert sorted(found(name="ada")) == ["ADAM", "Ada", "ada"]
    assert (found(name="ä"), found(name="z")) == (["Ärger"], [])


def test_the_commands_print_tables_in_which_users_text_stays_text(app):
    troll = Person(app.url, "Tr\u200boll")
    reported(troll, Person(app.url, "Ada"), "Two\nlines")

    def run(*arguments):
        return passgo(*arguments, **app.settings)

    head, row = run("reports").stdout.splitlines()
    assert row[head.index("NAME") :].split() == ["Tr\\u200boll", "Two\\nlines"]
    [report] = json.loads(run("reports", "--json").stdout)
    assert report["message"] == "Two\nlines"
    assert run("reports", "--close", report["id"]).stdout == "No report is open.\n"
    assert troll.id in run("user", "tr").stdout
    assert [each["id"] for each in json.loads(run("user", "TR", "--json").stdout)] == [troll.id]
    assert "give the id" in run("user", "Ada", "--moderator").stderr
    assert "no such user" in run("user", "Nobody").stderr
    assert "no such report" in run("reports", "--close", "x").stderr


def test_a_moderator_who_is_a_guest_is_kept(app):
    mod = moderator_of(app)
    app.after(200 * DAY)
    assert mod.me()["moderator"]


@pytest.mark.parametrize("has_come_back", [False, True])
@pytest.mark.parametrize("code", ["muted", "put_out"])
def test_a_mute_or_a_put_out_reaches_a_rematch_that_is_already_made(app, code, has_come_back):
    mod, ada, bo, troll = (
        moderator_of(app, "studio"),
        *(Person(app.url, n, "studio") for n in "ABT"),
    )
    table = ada.host(bo, troll, options=CHAT, start=True)
    table.act("p1", "resign"), table.act("p2", "resign")
    asker = troll if has_come_back else ada
    again = f"/v1/games/{ok(asker.post(f'{table.path}/rematch'), 201)['id']}"
    if code == "muted":
        ok(table.change("p3", mod.token, muted=True))
    else:
        ok(mod.send("DELETE", f"{table.path}/players/p3"), 204)
    troll.post(f"{again}/players", {"join_code": table.created["join_code"]})
    assert problem(troll.post(f"{again}/messages", {"text": "Hi"})) == (403, code)


def test_a_moderator_who_hosts_is_held_to_what_a_host_is(app):
    mod, api = moderator_of(app, "studio"), Api(app.url)
    table = Table(api, ok(mod.post("/v1/games", {"ruleset": "junior"}), 201))
    path = f"{table.path}/players/{(player := table.join())}"
    ok(api.send("PUT", f"{path}/orders", {"end_turn": True}, token=table.tokens[player]))
    token = ok(mod.post(f"{path}/token"), 201)["token"]
    assert ok(api.get(f"{path}/orders", token=token)) == {}
    ok(mod.send("PATCH", path, {"name": "Typed"}))
    ok(mod.send("DELETE", mod.path), 202)
    app.after(6_000)
    assert "Typed" not in api.get(f"{table.path}/events").text


def test_a_seat_that_a_moderator_renames_leaves_no_earlier_name(app):
    mod, api = moderator_of(app), Api(app.url)
    table = api.create(options={"undo": True}, setup={"seed": "long"})
    for name in "Rude name", "Ruder name":
        ok(table.change("p1", table.tokens["p1"], name=name))
        table.play(120)
    version = table.game()["version"]
    for _ in range(2):
        assert ok(table.change("p1", mod.token, name="Pat"))["name"] == "Pat"
    assert table.game()["version"] == version + 1
    last = table.everything("events")[-1]
    assert (last["text"], last["by"]) == ("Pat has a new name.", "app")
    assert b"Rude" not in all_that_is_stored(app.settings)
    assert table.game(at_action=210)["players"][0]["name"] == "Pat"
    table.act("p2", "resign")
    assert passgo("verify", "-", stdin=api.get(f"{table.path}/record").text).returncode == 0


def test_a_muted_moderator_renames_nobody_and_a_host_cannot_lift_a_moderators_mute(app):
    mod, ada = moderator_of(app, "studio"), Person(app.url, "Ada", "studio")
    table = Api(app.url).create(**STUDIO)
    ok(table.change("p1", mod.token, muted=True))
    assert problem(table.change("p1", table.host, muted=False)) == (403, "host_only")
    mod.moderate(muted=True)
    for path in ada.path, table.path, f"{table.path}/players/p1":
        assert problem(mod.send("PATCH", path, {"name": "Rude"}))[0] == 403


@pytest.mark.parametrize("has_started", [False, True])
def test_being_put_out_or_muted_at_a_table_outlives_an_erasure(app, has_started):
    mod, host = moderator_of(app, "studio"), Person(app.url, "Host", "studio")
    rude, loud = Person(app.url, "Rude", "studio"), Person(app.url, "Loud", "studio")
    table = host.host(rude, loud, options=CHAT, start=has_started)
    ok(mod.send("DELETE", f"{table.path}/players/p2"), 204)
    ok(mod.send("PATCH", f"{table.path}/players/p3", {"muted": True}))
    for person in rude, loud:
        ok(person.send("DELETE", "/v1/users/me"), 202)
    app.after(6_000)
    if has_started:
        table.path = f"/v1/games/{ok(host.post(f'{table.path}/rematch'), 201)['id']}"
    rude, loud = Person(app.url, "Rude", "studio"), Person(app.url, "Loud", "studio")
    assert problem(rude.sit(table)) == (403, "put_out")
    ok(loud.sit(table), 201)
    assert problem(loud.say(table, text="Hello")) == (403, "muted")


def test_an_app_seats_a_user_in_the_seat_that_a_rematch_keeps_for_them(app):
    host, ada = Person(app.url, "Host", "studio"), Person(app.url, "Ada", "studio")
    table = host.host(ada, start=True)
    ok(ada.post(f"{table.path}/actions", {"type": "resign"}), 201)
    again = ok(host.post(f"{table.path}/rematch"), 201)["id"]
    body = {"name": "Ada", "external_id": ada.external_id}
    assert (
        ok(Api(app.url).post(f"/v1/games/{again}/players", body, **STUDIO), 201)["player"] == "p2"
    )
    assert len(ok(ada.post(f"{table.path}/rematch"), 201)["players"]) == 2


@pytest.mark.parametrize("way_back", ["rejoin", "rematch"])
def test_a_host_cannot_lift_the_apps_mute_of_somebody_who_sits_down_again(way_back):
    with App(**WITH_APPS) as server:
        host, bo = Person(server.url, "Ada", "studio"), Person(server.url, "Bo", "studio")
        table = host.host(bo, options=CHAT, start=way_back == "rematch")
        path = table.path
        ok(Api(server.url).send("PATCH", f"{path}/players/p2", {"muted": True}, **STUDIO))
        if way_back == "rematch":
            ok(table.post("p1", "resign"), 201)
            path = "/v1/games/" + ok(host.post(f"{path}/rematch", {}), 201)["id"]
            seated = bo.post(f"{path}/players", {})
        else:
            ok(bo.send("DELETE", f"{path}/players/p2"), 204)
            seated = bo.sit(table)
        reply = host.send("PATCH", f"{path}/players/{seated.json()['player']}", {"muted": False})
        assert problem(reply) == (403, "host_only")


def test_the_apps_mute_takes_the_place_of_the_hosts():
    with App(**WITH_APPS) as server:
        host, bo = Person(server.url, "Ada", "studio"), Person(server.url, "Bo", "studio")
        path = host.host(bo, options=CHAT).path + "/players/p2"
        ok(host.send("PATCH", path, {"muted": True}))
        ok(Api(server.url).send("PATCH", path, {"muted": True}, **STUDIO))
        assert problem(host.send("PATCH", path, {"muted": False})) == (403, "host_only")


@pytest.mark.parametrize("has_come_back", [False, True])
@pytest.mark.parametrize("app_mutes", ["the old game", "the rematch"])
def test_the_apps_mute_prevails_in_a_rematch_whichever_game_it_was_made_in(
    app, app_mutes, has_come_back
):
    host, bo = Person(app.url, "Ada", "studio"), Person(app.url, "Bo", "studio")
    table = host.host(bo, Person(app.url, "Cy", "studio"), options=CHAT, start=True)
    table.act("p1", "resign"), table.act("p3", "resign")
    old, again = table.path, "/v1/games/" + ok(host.post(f"{table.path}/rematch", {}), 201)["id"]
    ok(bo.post(f"{again}/players", {}), 201)
    by_app, by_host = partial(Api(app.url).send, **STUDIO), host.send
    first, second = (by_host, by_app) if app_mutes == "the old game" else (by_app, by_host)
    ok(first("PATCH", f"{again}/players/p2", {"muted": True}))
    ok(second("PATCH", f"{old}/players/p2", {"muted": True}))
    player = "p2"
    if has_come_back:
        ok(bo.send("DELETE", f"{again}/players/p2"), 204)
        code = {"join_code": table.created["join_code"]}
        player = ok(bo.post(f"{again}/players", code), 201)["player"]
    lifted = host.send("PATCH", f"{again}/players/{player}", {"muted": False})
    assert problem(lifted) == (403, "host_only")


def test_a_mute_counts_as_a_change_of_the_table_and_is_never_refused(app, monkeypatch):
    monkeypatch.setattr(change_limits, "MAX_CHANGES", 4)
    table = Api(app.url).create()
    replies = [table.change("p2", table.host, muted=muted) for muted in [True, False] * 3]
    assert [reply.status_code for reply in replies] == [200] * 5 + [409]


def test_a_tables_games_share_the_limit_on_new_tokens(app, monkeypatch):
    monkeypatch.setattr(change_limits, "MAX_CHANGES", 1)
    api = Api(app.url)
    (table := api.create()).act("p1", "resign")
    again = ok(api.post(f"{table.path}/rematch", token=table.host), 201)["id"]
    token = ok(api.post(f"{table.path}/players/p2/token", token=table.tokens["p2"]), 201)["token"]
    refused = api.post(f"/v1/games/{again}/players/p2/token", token=token)
    assert problem(refused) == (409, "too_many_changes")


@pytest.mark.parametrize("code", ["muted", "put_out"])
def test_asking_again_brings_a_sanction_to_a_rematch_that_a_crash_kept_it_from(app, code):
    ada, troll = Person(app.url, "Ada", "studio"), Person(app.url, "Troll", "studio")
    table = ada.host(troll, options=CHAT, start=True)
    table.act("p1", "resign")
    again = ok(troll.post(f"{table.path}/rematch"), 201)["id"]
    method, body = ("PATCH", {"muted": True}) if code == "muted" else ("DELETE", None)
    sanction = partial(Api(app.url).send, method, f"{table.path}/players/p2", body, **STUDIO)
    with mock.patch.object(rematch, "pass_on_sanctions", side_effect=StoreError):
        assert sanction().status_code == 503
    assert sanction().is_success
    assert problem(troll.post(f"/v1/games/{again}/messages", {"text": "Hi"})) == (403, code)
    entries = app.repository.load(again).entries
    assert sanction().is_success
    assert app.repository.load(again).entries == entries

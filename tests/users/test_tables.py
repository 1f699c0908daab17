"""A user at a table: seats, quick match, rematches, and being put out."""

import hashlib

import pytest

from tests.support.client import Table, faults, first_move, ok, problem
from tests.support.users import CHAT

NOT_YOURS, PUT_OUT = (403, "not_your_seat"), (403, "put_out")
KEY = "a key of sixteen letters or more"


def names(game):
    return [player["name"] for player in game["players"]]


@pytest.mark.parametrize("ruleset", ["junior", "disney"])
def test_users_play_a_whole_game_from_any_device(service, person, people, studio, ruleset):
    ada, bo, _ = people
    table = ada.host(bo, players=[{"name": "Gran"}], ruleset=ruleset, options={"max_rounds": 4})
    assert table.host == ada.token
    assert [bool(seat.get("token")) for seat in table.created["seats"]] == [False, True]
    game = table.start()
    assert [p.get("user") for p in game["players"]] == [ada.id, None, bo.id]
    assert (names(game), game["host_user"]) == (["Ada", "Gran", "Bo"], ada.id)
    devices = {"p1": person("Ada", "studio"), "p2": ada, "p3": person("Bo", "studio")}
    while game["status"] == "playing":
        player, action = first_move(game)
        query = {"player": "p2"} if player == "p2" else {}
        game = ok(devices[player].post(f"{table.path}/actions", action, **query), 201)["game"]
    table.check_ledger()
    service.after(0)
    won = int("p3" in game["result"]["winners"])
    assert bo.me()["stats"] == [{"ruleset": ruleset, "played": 1, "won": won, "abandoned": 0}]
    [summary] = ok(studio.get(f"{bo.path}/games", status="finished"))["items"]
    assert (summary["id"], summary["seats"]) == (table.id, ["p3"])
    assert summary["created_at"] <= summary["started_at"] <= summary["finished_at"]
    assert ok(studio.get(f"/v1/app/games/{table.id}"))["players"][2]["external_id"] == "id of Bo"


def test_a_user_has_none_of_the_apps_powers(people, api):
    ada, bo, _ = people
    for more, field in (
        ({"tags": ["t"]}, "tags"),
        ({"rated": True}, "rated"),
        ({"players": [{"name": "X", "external_id": "id of Bo"}]}, "players[0].external_id"),
        ({"players": [{"me": True}, {"me": True}]}, "players[1].me"),
        ({"players": [{"me": True, "bot": "expert"}]}, "players[0].me"),
    ):
        reply = ada.post("/v1/games", {"ruleset": "junior"} | more, api_key="studio secret api key")
        assert list(faults(reply)) == [field]
    body = {"ruleset": "junior", "players": [{"mover": "x"}]}
    assert faults(api.post("/v1/games", body)) == {"players[0].name": "This field is required."}
    table = ada.host(bo, start=True)
    reply = ada.post(
        f"{table.path}/actions", {"type": "resign"}, player="p2", api_key="studio secret api key"
    )
    assert problem(reply) == NOT_YOURS


def test_a_host_may_remove_or_stand_in_for_a_user_and_no_more(service, people, studio):
    ada, bo, cy = people
    table = ada.host(bo, cy)
    assert problem(table.change("p2", ada.token, name="Fool")) == NOT_YOURS
    for player in "p1", "p2":
        assert problem(ada.post(f"{table.path}/players/{player}/token")) == NOT_YOURS
    ok(ada.send("DELETE", f"{table.path}/players/p3"), 204)
    assert problem(cy.sit(table)) == PUT_OUT
    if table.start()["turn"]["player"] == "p1":
        while (game := table.game())["turn"]["player"] == "p1":
            table.act(*first_move(game))
    assert problem(ada.send("DELETE", f"{table.path}/players/p2")) == NOT_YOURS
    service.after(120_000)
    ok(table.change("p2", ada.token, bot="steady"))
    ok(table.change("p2", bo.token, bot="none"))

    by_token = Table(studio, ok(studio.post("/v1/games", {"ruleset": "junior"}), 201))
    ok(bo.sit(by_token), 201)
    assert problem(ada.post(f"{by_token.path}/players/p1/token", token=by_token.host)) == NOT_YOURS


def test_joining_again_gives_the_same_seat(people):
    ada, bo, _ = people
    table = ada.host(table_size=3)
    first = ok(bo.sit(table, name="Bobby", entropy="my words"), 201)
    assert "token" not in first
    assert first["game"]["fairness"]["entropy"] == [hashlib.sha256(b"my words").hexdigest()]
    assert ok(bo.sit(table)) == first
    ok(ada.sit(table, bot="steady"), 201)
    again = ok(bo.sit(table, join_code=None))
    assert (again["player"], again["game"]["status"]) == ("p2", "playing")


def test_a_seat_with_an_external_id_is_that_users_whenever_they_sign_in(service, person, studio):
    early = person("Bo", "studio", "b")
    seats = [{"name": "Ada", "external_id": "a"}, {"name": "Bo", "external_id": "b"}]
    body = {"ruleset": "junior", "players": seats, "start": True}
    table = Table(studio, ok(studio.post("/v1/games", body), 201))
    late = person("Ada", "studio", "a")
    assert [player.get("user") for player in table.game()["players"]] == [None, early.id]
    assert late.games() == early.games() == [table.id]
    assert person("Ada", "rival", "a").games() == []
    ok(late.post(f"{table.path}/actions", {"type": "resign"}), 201)
    service.after(0)
    assert (late.me()["stats"], early.me()["stats"][0]["won"]) == ([], 1)


def test_users_of_other_apps_can_share_a_table_and_not_their_ids(person, people, studio):
    guest, other = person("Gus"), person("Ro", "rival")
    table = people[0].host(guest, other, start=True)
    shown = ok(studio.get(f"/v1/app/games/{table.id}"))["players"]
    assert [player.get("external_id") for player in shown] == ["id of Ada", None, None]
    assert guest.games() == other.games() == [table.id]
    assert (
        problem(guest.get(f"/v1/app/games/{table.id}", api_key="studio secret api key"))[0] == 401
    )


def test_a_users_games_come_in_pages_and_by_status(person):
    ada, bo = person("Ada"), person("Bo")
    seatless = ok(ada.post("/v1/games", {"ruleset": "junior"}), 201)["game"]["id"]
    lobby, playing, left = ada.host().id, bo.host(ada, start=True), bo.host(ada)
    ok(ada.send("DELETE", f"{left.path}/players/p2"), 204)
    first = ok(ada.get("/v1/users/me/games", limit=2))
    rest = ok(ada.get("/v1/users/me/games", after=first["next"]))["items"]
    seats = [(game["id"], game["seats"]) for game in first["items"] + rest]
    assert sorted(seats) == sorted([(playing.id, ["p2"]), (lobby, ["p1"]), (seatless, [])])
    assert ada.games(status="playing") == [playing.id]
    assert ada.games(attention=True) + bo.games(attention=True) == [playing.id]


def test_nobody_meets_themselves_in_a_quick_match(person, people, studio):
    ada = people[0]
    first = ok(ada.match(3), 201)
    assert "token" not in first
    assert ok(person("Ada", "studio").match(3)) == first
    body = {"ruleset": "junior", "table_size": 3, "name": "Di", "external_id": "d"}
    seated, again = (ok(studio.post("/v1/matches", body), 201) for _ in range(2))
    assert (seated["player"], "token" in seated) == ("p2", True)
    assert again == {"player": "p2", "game": seated["game"]}
    assert (
        ok(studio.post("/v1/matches", body | {"external_id": "id of Ada"}), 201)["player"] == "p1"
    )
    assert ok(studio.post("/v1/matches", body, key=KEY), 201)["player"] == "p2"
    assert ok(people[1].match(3), 201)["game"]["status"] == "playing"
    assert ok(studio.post("/v1/matches", body, key=KEY), 201)["game"]["id"] == first["game"]["id"]


def test_who_meets_whom(person, people, api):
    def table(reply):
        return ok(reply, 201)["game"]["id"]

    ada, bo, cy = people
    guest = table(person().match(4))
    assert (
        table(api.post("/v1/matches", {"ruleset": "junior", "table_size": 4, "name": "X"})) == guest
    )
    others = (
        ada.match(4),
        ada.match(4, pool="a"),
        ada.match(4, rated=True),
        person("R", "rival").match(4),
    )
    assert len({guest, *map(table, others)}) == 5
    assert table(bo.match(4, pool="a")) == table(others[1]) != table(cy.match(4, pool="A"))


def test_whoever_is_put_out_stays_out(api):
    table = api.create("junior", 3, options=CHAT)
    ok(api.send("DELETE", f"{table.path}/players/p3", token=table.host), 204)
    token = table.tokens["p3"]
    assert problem(api.post(f"{table.path}/messages", {"text": "hi"}, token=token)) == PUT_OUT
    assert problem(table.change("p3", name="Rude")) == PUT_OUT
    table.act("p2", "resign")
    ok(api.post(f"{table.path}/messages", {"text": "gg"}, token=table.tokens["p2"]), 201)
    assert problem(api.post(f"{table.path}/rematch", token=token)) == PUT_OUT
    again = ok(api.post(f"{table.path}/rematch", token=table.tokens["p1"]), 201)
    assert (names(again), again["status"]) == (["Player 1", "Player 2"], "playing")


def test_a_rematch_with_too_few_left_is_a_lobby(api):
    table = api.create("junior", 2)
    ok(api.send("DELETE", f"{table.path}/players/p2", token=table.host), 204)
    assert ok(api.post(f"{table.path}/rematch", token=table.host), 201)["status"] == "lobby"


def test_whoever_is_put_out_of_a_rematchs_lobby_cannot_ask_their_way_back(api):
    table = api.create("junior", 3, options={"max_rounds": 1})
    table.play()

    def ask(player):
        return api.post(f"{table.path}/rematch", {"lobby": True}, token=table.tokens[player])

    path = f"/v1/games/{ok(ask('p1'), 201)['id']}"
    assert ok(ask("p2"), 201)["expected"] == ["Player 3"]
    ok(api.send("DELETE", f"{path}/players/p2", token=table.host), 204)
    assert problem(ask("p2")) == PUT_OUT
    assert ok(ask("p3"), 201)["status"] == "playing"


def test_a_users_rematch_is_a_lobby_that_invites_the_others(people):
    ada, bo, cy = people
    table = ada.host(bo, cy, start=True, options={"max_rounds": 1})
    table.play()
    lobby = ok(bo.post(f"{table.path}/rematch"), 201)
    assert (lobby["status"], names(lobby), lobby["expected"]) == ("lobby", ["Bo"], ["Ada", "Cy"])
    asked = table.everything("events")[-1]
    assert (asked["player"], asked["text"]) == ("p2", "Bo asked to play again.")
    assert [len(each.inbox()["invitations"]) for each in people] == [1, 0, 1]
    path = f"/v1/games/{lobby['id']}"
    assert ok(cy.post(f"{path}/players"), 201)["player"] == "p3"
    ok(ada.send("DELETE", f"{path}/invitations/me"), 204)
    game = ok(bo.get(path))
    assert (game["status"], names(game), "expected" in game) == ("playing", ["Bo", "Cy"], False)
    assert [each.inbox()["invitations"] for each in people] == [[], [], []]


@pytest.mark.parametrize("why", ["banned", "erased", "put out", "blocks"])
@pytest.mark.parametrize("is_host", [True, False])
def test_whom_a_rematch_leaves_out(service, people, studio, why, is_host):
    ada, bo, cy = people
    order = (cy, ada, bo) if is_host else (ada, bo, cy)
    bot = {"name": "Typed", "bot": "steady"}
    table = order[0].host(*order[1:], players=[bot], start=True, options={"max_rounds": 1})
    if why == "put out":
        ok(studio.send("DELETE", f"{table.path}/players/{'p1' if is_host else 'p4'}"), 204)
    table.play()
    if why == "banned":
        cy.moderate(banned=True)
    elif why == "erased":
        ok(cy.send("DELETE", cy.path), 202)
    elif why == "blocks":
        ok(cy.send("PUT", f"/v1/users/me/blocks/{ada.id}"), 204)
    lobby = ok(ada.post(f"{table.path}/rematch"), 201)
    assert lobby["expected"] == ["Bo"]
    assert lobby.get("host_user") != cy.id
    assert ("Typed" in names(lobby)) != is_host
    assert len(ok(bo.post(f"{table.path}/rematch"), 201)["players"]) == 3


def test_a_fork_has_no_users_name_and_counts_for_nothing(service, people, person):
    ada, bo, _ = people
    table, guest = ada.host(bo, start=True), person()
    fork = Table(guest, ok(guest.post(f"{table.path}/forks", {}), 201))
    movers = {m["id"]: m["name"] for m in ok(guest.get("/v1/rulesets/junior"))["movers"]}
    assert names(fork.game()) == [movers[p["mover"]] for p in table.game()["players"]]
    ok(guest.post(f"{fork.path}/actions", {"type": "resign"}, player="p1"), 201)
    sandbox = {"ruleset": "junior", "players": [{"me": True}, {}], "start": True, "setup": {}}
    path = f"/v1/games/{ok(ada.post('/v1/games', sandbox), 201)['game']['id']}"
    ok(ada.post(f"{path}/actions", {"type": "resign"}), 201)
    service.after(0)
    assert ada.me()["stats"] == guest.me()["stats"] == []


def finish(table, *players):
    for player in players:
        table.act(player, "resign")


def put_out(studio, table, player, **more):
    ok(studio.send("DELETE", f"{table.path}/players/{player}", **more), 204)


def test_a_host_who_is_put_out_takes_the_seats_that_they_created_along(people, studio, api):
    ada, bo, cy = people
    table = ada.host(bo, cy, players=[{"name": "Gran"}], options=CHAT, start=True)
    put_out(studio, table, "p1")
    said = api.post(f"{table.path}/messages", {"text": "Hi"}, token=table.tokens["p2"])
    assert problem(said) == PUT_OUT
    finish(table, "p2", "p3")
    again = ok(bo.post(f"{table.path}/rematch"), 201)
    assert (names(again), again["expected"]) == (["Bo"], ["Cy"])


@pytest.mark.parametrize("started", [False, True])
def test_whoever_was_put_out_cannot_join_the_rematch_by_the_old_code(people, studio, started):
    ada, bo, cy = people
    table = ada.host(bo, cy, options=CHAT, start=started)
    put_out(studio, table, "p3")
    assert problem(cy.say(table, text="Hi")) == PUT_OUT
    if not started:
        table.start()
    finish(table, "p2")
    path = f"/v1/games/{ok(ada.post(f'{table.path}/rematch'), 201)['id']}"
    code = {"join_code": table.created["join_code"]}
    assert problem(cy.post(f"{path}/players", code)) == PUT_OUT


def test_a_seat_that_leaves_through_its_apps_proxy_is_not_put_out(studio):
    table = studio.create("junior", options=CHAT)
    put_out(studio, table, "p1", token=table.tokens["p1"])
    ok(studio.post(f"{table.path}/messages", {"text": "Bye"}, token=table.tokens["p1"]), 201)


def test_a_user_whose_quick_match_the_app_cancels_can_ask_again(people, studio):
    ada, bo, _ = people
    game = ok(bo.match(3), 201)["game"]
    ok(
        studio.send("DELETE", f"/v1/games/{game['id']}/players/{ok(ada.match(3), 201)['player']}"),
        204,
    )
    assert names(ok(ada.match(3), 201)["game"]) == ["Bo", "Ada"]


def test_a_rematch_heeds_the_hosts_blocks_and_invites_whoever_only_blocks_the_host(people, person):
    (ada, bo, cy), di = people, person("Di", "studio")
    table = ada.host(bo, cy, di, start=True)
    finish(table, "p1", "p2", "p3")
    ok(ada.send("PUT", f"/v1/users/me/blocks/{cy.id}"), 204)
    ok(di.send("PUT", f"/v1/users/me/blocks/{ada.id}"), 204)
    again = ok(bo.post(f"{table.path}/rematch"), 201)
    assert again["expected"] == ["Ada", "Di"]
    assert [len(each.inbox()["invitations"]) for each in (cy, di)] == [0, 1]


def test_a_user_can_remove_what_they_said_in_a_lobby_that_they_have_left(people):
    ada, bo, cy = people
    table = ada.host(bo, options=CHAT)
    path = f"{table.path}/messages/{ok(bo.say(table, text='Oops'), 201)['seq']}"
    ok(bo.send("DELETE", f"{table.path}/players/p2"), 204)
    assert problem(cy.send("DELETE", path)) == NOT_YOURS
    ok(bo.send("DELETE", path), 204)


def test_every_missing_name_is_reported(api):
    reply = api.post("/v1/games", {"ruleset": "junior", "players": [{}, {"name": "A"}, {}]})
    assert list(faults(reply)) == ["players[0].name", "players[2].name"]

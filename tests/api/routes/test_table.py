"""The table's own features. Each request goes to another server than the one before."""

import itertools
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from tests.support.application import App
from tests.support.client import Api, Table, faults, ok, problem, until_game
from tests.support.processes import passgo


@pytest.fixture
def api(api, other_api):
    servers, send = itertools.cycle([api.send, other_api.send]), Api(api.url)
    send.send = lambda *args, **more: next(servers)(*args, **more)
    return send


def patch(table, token=None, **fields):
    return table.api.send("PATCH", table.path, fields, token=token or table.host)


def say(table, player, text, **more):
    return table.api.post(
        f"{table.path}/messages", {"text": text}, token=table.tokens[player], **more
    )


def types(events):
    return [event["type"] for event in events]


def verifies(table):
    table.check_ledger()
    verdict = passgo("verify", "-", stdin=table.api.get(f"{table.path}/record").text)
    assert verdict.stderr == ""
    return verdict.returncode == 0


@pytest.mark.server
def test_a_table_of_a_set_size_starts_itself_whoever_races_for_the_last_seat(api):
    table = api.create(players=1, start=False, listed=True, name=" <b>Friday</b> ", table_size=3)
    [summary] = ok(api.get("/v1/games", ids=table.id))["items"]
    assert (
        (summary["name"], summary["free_seats"])
        == (table.game()["name"], 2)
        == ("<b>Friday</b>", 2)
    )
    with ThreadPoolExecutor(8) as pool:
        replies = list(
            pool.map(lambda _: api.post(f"{table.path}/players", {"name": "N"}), range(8))
        )
    assert Counter(reply.status_code for reply in replies) == {201: 2, 409: 6}
    assert (table.game()["status"], len(table.game()["players"])) == ("playing", 3)
    for fields, field in (
        ({"table_size": 7}, "table_size"),
        ({"fill_after_seconds": 5}, "fill_after_seconds"),
    ):
        assert list(faults(api.post("/v1/games", {"ruleset": "disney"} | fields))) == [field]


@pytest.mark.server
def test_bots_take_the_empty_seats(api):
    table = api.create(players=1, start=False, table_size=3, fill_after_seconds=1)
    created, fills = (
        datetime.fromisoformat(table.created["game"][at]) for at in ("created_at", "fills_at")
    )
    assert fills - created == timedelta(seconds=1)
    game = table.game(wait=30, after_version=1)
    assert "fills_at" not in game
    best = ok(api.get("/v1/rulesets/disney"))["bots"][0]["id"]
    assert (game["status"], [each.get("bot") for each in game["players"]]) == (
        "playing",
        [None, best, best],
    )


def test_the_open_list_has_only_tables_worth_joining(api):
    ruleset = ok(api.post("/v1/rulesets", {"base": "junior", "name": str(uuid.uuid4())}), 201)["id"]
    good, empty, _, _, _ = (
        api.create(ruleset, players, **{"start": False, "listed": True} | fields)
        for players, fields in (
            (1, {}),
            (0, {}),
            (4, {}),
            (2, {"start": True}),
            (1, {"listed": False}),
        )
    )

    def found(**query):
        return [game["id"] for game in ok(api.get("/v1/games", open=True, **query))["items"]]

    assert found(ruleset=ruleset) == found()[:1] == [good.id]
    empty.join()
    ok(patch(good, listed=False))
    assert found(ruleset=ruleset) == [empty.id]


def test_any_seat_may_start_a_listed_lobby_once_its_host_has_left(api):
    table = api.create(players=[None, None, "steady"], start=False, listed=True)
    guest = table.tokens[table.join()]
    for leaver in "p1", "p2":
        assert problem(api.post(f"{table.path}/start", token=guest)) == (403, "host_only")
        ok(api.send("DELETE", f"{table.path}/players/{leaver}", token=table.tokens[leaver]), 204)
    assert table.game()["any_seat_may_start"]
    assert ok(api.post(f"{table.path}/start", token=guest))["status"] == "playing"


def terms(**more):
    """That no other test shares."""
    options = {"starting_cash": 1 + uuid.uuid4().int % 100_000}
    return {"ruleset": "harbour", "table_size": 5, "name": "N", "options": options} | more


@pytest.mark.server
def test_fifty_people_who_ask_at_once_and_twice_make_ten_full_tables(api):
    body = terms(mover=ok(api.get("/v1/rulesets/harbour"))["movers"][2]["id"])
    keys = [key for _ in range(50) for key in [str(uuid.uuid4())] * 2]
    with ThreadPoolExecutor(50) as pool:
        replies = list(pool.map(lambda key: ok(api.post("/v1/matches", body, key=key), 201), keys))
    seats = [(reply["game"]["id"], reply["player"], reply["token"]) for reply in replies]
    assert (seats[::2], len(set(seats))) == (seats[1::2], 50)
    games = ok(api.get("/v1/games", ids=",".join({seat[0] for seat in seats})))["items"]
    assert [
        (g["status"], len(g["players"]), g["listed"], g["options"]["turn_seconds"]) for g in games
    ] == [("playing", 5, False, 60)] * 10
    reused = api.post("/v1/matches", body | {"table_size": 4}, key=keys[0])
    assert problem(reused) == (422, "idempotency_key_reused")


def test_a_match_has_no_host_and_a_leaver_frees_their_seat(api):
    body = terms(table_size=3)
    first, second = (ok(api.post("/v1/matches", body), 201) for _ in range(2))
    path = f"/v1/games/{first['game']['id']}"
    assert ok(api.post("/v1/matches", body | {"table_size": 2}), 201)["game"]["id"] not in path
    assert problem(api.post(f"{path}/start", token=first["token"])) == (403, "host_only")
    assert problem(api.post(f"{path}/players", {"name": "Stranger"})) == (401, "wrong_join_code")
    ok(api.send("DELETE", f"{path}/players/p2", token=second["token"]), 204)
    *_, last = (ok(api.post("/v1/matches", body), 201)["game"] for _ in range(2))
    assert (last["id"] in path, [each["id"] for each in last["players"]]) == (
        True,
        ["p1", "p3", "p4"],
    )
    assert last["status"] == "playing"


def test_the_host_changes_the_lobby_and_the_record_verifies(api):
    table = api.create(start=False, options={"double_go": True})
    assert problem(patch(table, table.tokens["p1"], name="Mine")) == (403, "host_only")
    assert problem(patch(table, paused=True)) == (409, "not_started")
    assert list(faults(patch(table, table_size=1))) == ["table_size"]
    game = ok(patch(table, name="Ours", options={"starting_cash": 77, "max_rounds": 2}))
    assert (game["name"], game["options"]["double_go"], game["players"][0]["cash"]) == (
        "Ours",
        False,
        77,
    )
    assert ok(patch(table, name="Ours")) == game
    assert ok(patch(table, table_size=2))["status"] == "playing"
    assert (
        problem(patch(table, name="Late"))
        == problem(patch(table, listed=False))
        == (409, "already_started")
    )
    table.play()
    assert (types(table.everything("events")).count("table_changed"), verifies(table)) == (2, True)


def test_a_pause_refuses_all_but_resigning(api):
    setup = {"dice": [4, 6], "properties": [{"space": 5, "owner": "p1"}]}
    table = api.create(players=3, setup=setup, options={"turn_seconds": 600})
    game = ok(
        patch(table, paused=True, name="", listed=False, table_size=0, options={"undo": False})
    )
    assert (game["paused"], game["attention"], "deadline" in game["turn"]) == (True, [], False)
    assert not any(each["legal_actions"] or each["trade_partners"] for each in game["players"])
    assert problem(table.post("p1", "roll")) == (409, "paused")
    ok(
        api.send(
            "PUT", f"{table.path}/players/p1/orders", {"roll_turns": 1}, token=table.tokens["p1"]
        )
    )
    assert table.act("p3", "resign")["game"]["paused"]
    assert "paused" not in ok(api.post(f"{table.path}/forks"), 201)["game"]
    assert ok(patch(table, paused=False))["turn"]["phase"] == "end_turn"
    assert table.game(at_action=1)["paused"]
    ok(patch(table, paused=True))
    assert "paused" not in table.act("p2", "resign")["game"]
    assert verifies(table)


def test_undo_takes_back_a_players_own_moves_as_far_as_the_dice(api):
    table = api.create(setup={"dice": [2, 3, 4, 6]}, options={"undo": True})
    assert problem(api.create(setup={}).post("p1", "undo")) == (409, "not_in_this_game")
    seen = [
        table.act("p1", action)["game"]
        for action in ("roll", "buy", {"type": "mortgage", "space": 5})
    ]
    last = table.act("p1", "end_turn")["game"]
    assert last["players"][0]["legal_actions"][-1]["action"] == {"type": "undo"}
    assert problem(table.post("p2", "undo")) == (409, "nothing_to_undo")
    for before in reversed(seen):
        result = table.act("p1", "undo")
        game = result["game"]
        assert (result["events"][0]["type"], game["properties"]) == ("undone", before["properties"])
        assert game["players"][0]["cash"] == before["players"][0]["cash"]
        assert game["turn"]["decision"] >= last["turn"]["decision"]
        assert table.game(at_action=game["last_action"]) == (last := game)
    assert (game["turn"]["phase"], problem(table.post("p1", "undo"))) == (
        "buy",
        (409, "nothing_to_undo"),
    )
    table.act("p1", "decline")
    table.act("p2", {"type": "bid", "space": 5, "amount": 1})
    assert problem(table.post("p1", "undo")) == (409, "nothing_to_undo")
    table.act("p1", "resign")
    assert verifies(table)


def test_ending_a_turn_cannot_be_undone_for_ever(any_api):
    table = any_api.create(setup={"dice": [4, 6]}, options={"undo": True})
    table.act("p1", "roll")
    while table.act("p1", "end_turn") and (reply := table.post("p1", "undo")).is_success:
        pass
    assert (problem(reply), table.game()["last_action"]) == ((409, "too_many_actions"), 102)


def test_a_counter_offer_turns_the_offer_down_or_does_nothing(api):
    table = api.create(players=3, setup={"properties": [{"space": 5, "owner": "p1"}]})
    table.act(
        "p1",
        {"type": "propose_trade", "to": "p2", "give": {"spaces": [5]}, "receive": {"cash": 300}},
    )
    counter = {"type": "propose_trade", "to": "p1", "receive": {"spaces": [5]}, "replaces": "t1"}
    assert problem(table.post("p3", counter)) == (409, "not_your_trade")
    assert problem(table.post("p2", counter | {"give": {"cash": 9999}})) == (409, "not_enough_cash")
    result = table.act("p2", counter)
    assert types(result["events"]) == ["trade_rejected", "trade_proposed"]
    assert [trade["id"] for trade in result["game"]["trades"]] == ["t2"]
    assert problem(table.post("p2", counter)) == (409, "unknown_trade")


@pytest.mark.server
def test_chat_is_text_and_disturbs_nothing_from_the_lobby_to_after_the_end(api):
    table = api.create(start=False, options={"chat": True, "turn_seconds": 600})
    text = "hi {player}\r\n\nevent: end\ndata: {}\n\n1. <b>"
    assert ok(say(table, "p1", "first", key="k"), 201) == ok(
        say(table, "p1", "first", key="k"), 201
    )
    turn = table.start()["turn"]
    as_host = {"Authorization": f"Bearer {table.host}"}
    with table.stream(as_host, after=table.game()["last_event"]) as stream:
        said = ok(say(table, "p2", text + "\u2028"), 201)
        assert until_game(stream, table.game()["version"]) == [said]
    assert (said["message"], table.game()["turn"]) == (text + "\n", turn)
    assert "\n1. " not in api.get(f"{table.path}/board.txt", token=table.host).text
    for bad in " \n", "x" * 501, "a\x00b":
        assert list(faults(say(table, "p1", bad))) == ["text"]
    assert problem(say(api.create(), "p1", "hi")) == (409, "chat_is_off")
    last = table.act("p1", "resign")["game"]["last_event"]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(api.get, f"{table.path}/events", after=last, wait=60, token=table.host)
        assert ok(api.get(f"{table.path}/events", after=last, wait=0.2)) == {"items": []}
        said = ok(say(table, "p1", "well played"), 201)
    assert (ok(poll.result())["items"], verifies(table)) == ([said], True)


def test_chat_has_a_limit_for_each_seat():
    with App(PASSGO_RATE_LIMITS="on") as server:
        table = Api(server.url).create(options={"chat": True})
        assert [say(table, "p1", "hi").status_code for _ in range(21)] == [201] * 20 + [429]
        ok(say(table, "p2", "hi"), 201)


def test_what_is_unavailable_is_refused_in_the_very_same_words(api):
    deeds = [{"space": 1, "owner": "p1"}]
    table = api.create(
        setup={"dice": [2, 3], "players": [{"id": "p1", "cash": 180}], "properties": deeds}
    )
    table.act("p1", "roll")
    items = ok(api.get(f"{table.path}/players/p1/unavailable_actions", language="de"))["items"]
    assert {"buy": "not_enough_cash", "build": "wrong_phase"}.items() <= {
        item["action"]["type"]: item["code"] for item in items
    }.items()
    for item in items:
        refusal = table.post("p1", item["action"], language="de").json()
        assert (refusal["code"], refusal["detail"]) == (item["code"], item["detail"])


def test_events_say_who_acted_and_the_standings_what_each_had(api):
    table = api.create(players=[None, "steady", None], setup={"dice": [4, 6] * 2})
    assert not any("by" in event for event in table.act("p1", "roll")["events"])
    assert {event.get("by") for event in table.act("p1", "end_turn")["events"][1:]} == {"bot"}
    for player in "p1", "p3":
        ok(api.send("DELETE", f"{table.path}/players/{player}", token=table.host), 204)
    assert table.everything("events")[-1]["by"] == "host"
    standings = table.game()["result"]["standings"]
    assert [(each["cash"], each["net_worth"]) for each in standings] == [(900, 900), (0, 0), (0, 0)]


def finished(api, players=3, **fields):
    table = api.create("junior", players, options={"max_rounds": 1}, **fields)
    table.play()
    return table


def again(table, player, **body):
    return table.api.post(f"{table.path}/rematch", body, token=table.tokens[player])


def seated(game):
    return [(each["id"], each.get("bot")) for each in game["players"]]


@pytest.mark.server
def test_a_rematch_by_consent_starts_when_all_are_back_in_their_own_seats(api):
    table = finished(api, [None, "steady", None, None], listed=True, name="Ours")
    lobby = ok(again(table, "p4", lobby=True), 201)
    assert (lobby["status"], lobby["name"], lobby["free_seats"]) == ("lobby", "Ours", 0)
    assert seated(lobby) == [("p2", "steady"), ("p4", None)]
    with ThreadPoolExecutor() as pool:
        ids = set(
            pool.map(lambda player: ok(again(table, player), 201)["id"], ["p3", "p1", "p3", "p4"])
        )
    rematch = Table(api, table.created | {"game": lobby})
    assert (ids, seated(rematch.game())) == ({lobby["id"]}, seated(table.game()))
    assert (rematch.play()["status"], verifies(rematch)) == ("finished", True)


def test_a_seat_may_start_the_rematch_without_those_who_have_gone(api):
    table = finished(api)
    path = f"/v1/games/{ok(again(table, 'p1', lobby=True), 201)['id']}"
    assert problem(api.post(f"{path}/start", token=table.tokens["p1"])) == (409, "too_few_players")
    ok(again(table, "p3"), 201)
    assert seated(ok(api.post(f"{path}/start", token=table.tokens["p3"]))) == [
        ("p1", None),
        ("p3", None),
    ]
    assert problem(again(table, "p2")) == (409, "already_started")


def test_an_imposed_stand_in_is_gone_and_whoever_asks_plays_their_own_seat(api):
    table = api.create("junior", 4, options={"max_rounds": 30})
    ok(table.change("p1", table.host, bot="steady"))
    for player in "p2", "p3":
        ok(table.change(player, bot="steady"))
    table.play()
    assert [bot for _, bot in seated(ok(again(table, "p2"), 201))] == [None, None, "steady", None]
    assert [bot for _, bot in seated(ok(again(table, "p3"), 201))] == [None] * 4


def test_a_rematch_that_was_deleted_can_be_asked_for_again(api):
    table = finished(api)
    first = ok(again(table, "p1"), 201)["id"]
    ok(api.send("DELETE", f"/v1/games/{first}", token=table.host), 204)
    assert first != ok(again(table, "p2"), 201)["id"] == table.game()["rematch_id"]

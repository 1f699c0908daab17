import pytest

from tests.support.application import App
from tests.support.client import Api, faults, ok, problem


def hint(table, player, **query):
    return table.api.get(f"{table.path}/players/{player}/hint", **query)


def chances(table, **query):
    items = ok(table.api.get(f"{table.path}/chances", **query))["items"]
    assert sum(each["chance"] for each in items) == pytest.approx(1, abs=1e-9)
    return {each["player"]: each["chance"] for each in items}


@pytest.mark.parametrize("ruleset", [pytest.param("harbour", marks=pytest.mark.slow), "junior"])
def test_following_every_hint_is_playing_as_expert(any_api, ruleset):
    fields = {"setup": {"seed": "hints"}, "options": {"max_rounds": 40}}
    table = any_api.create(ruleset, [None] * 3, **fields)
    game, seen = table.game(), {}
    while game["status"] == "playing":
        asked = [offer["to"] for offer in game.get("trades", [])]
        player = [*asked, *game["turn"]["waiting_for"]][0]
        advised = ok(hint(table, player, language="fr"))
        assert all(advised[text] and "{" not in advised[text] for text in ("label", "reason"))
        game = table.act(player, advised["action"])["game"]
        seen[game["last_action"]] = chances(table)
    twin = any_api.create(ruleset, ["expert"] * 3, **fields)
    assert twin.finished()["result"] == game["result"]
    assert all(chances(table, at_action=number) == seen[number] for number in list(seen)[::20])
    assert [player for player, chance in chances(table).items() if chance] == game["result"][
        "winners"
    ]
    assert problem(hint(table, "p1")) == (409, "game_over")


def test_a_hint_says_why_and_answers_an_offer(api):
    deeds = [
        {"space": 16, "owner": "p1"},
        {"space": 18, "owner": "p1"},
        {"space": 5, "owner": "p2"},
    ]
    table = api.create(
        "harbour",
        3,
        setup={"dice": [4, 5], "players": [{"id": "p1", "position": 10}], "properties": deeds},
    )
    assert problem(hint(table, "p2")) == (409, "nothing_to_decide")
    table.act(
        "p2",
        {"type": "propose_trade", "to": "p1", "give": {"cash": 10}, "receive": {"spaces": [16]}},
    )
    assert ok(hint(table, "p1", trade="t1"))["action"] == {"type": "reject_trade", "trade": "t1"}
    assert problem(hint(table, "p3", trade="t1")) == (409, "not_your_trade")
    assert problem(hint(table, "p1", trade="t2")) == (409, "unknown_trade")
    table.act("p1", ok(hint(table, "p1"))["action"])
    before = chances(table)["p1"]
    table.act("p1", "roll")
    advised = ok(hint(table, "p1"))
    assert (advised["label"], advised["notation"]) == ("Buy Lobster Quay for $200", "buy 19")
    assert "with “Put it up for auction”. With Lobster Quay you have a whole" in advised["reason"]
    table.act("p1", advised["action"])
    assert chances(table)["p1"] > max(before, 0.6)


def test_a_hint_before_rolling_builds_or_makes_an_offer_and_states_its_terms(any_api):
    orange = [{"space": space, "owner": "p1"} for space in (16, 18, 19)]
    table = any_api.create("harbour", 3, setup={"properties": orange})
    assert ok(hint(table, "p1"))["action"]["type"] == "build"
    orange[2]["owner"] = "p2"
    table = any_api.create("harbour", 3, setup={"properties": orange})
    offer = ok(hint(table, "p1"))
    cash = offer["action"]["give"]["cash"]
    assert offer["label"] == f"Offer Player 2 ${cash} for Lobster Quay"
    assert offer["notation"] == f"propose_trade p2 give ${cash} receive 19"
    table.act("p2", {"type": "propose_trade", "to": "p1", "give": {"spaces": [19]}})
    assert ok(hint(table, "p1"))["label"] == (
        "Accept Player 2's offer: you get Lobster Quay, and give nothing"
    )


def test_advice_needs_a_game_under_way_and_is_counted():
    with App(PASSGO_RATE_LIMITS="advice=4") as server:
        api = Api(server.url)
        lobby, table = api.create(start=False), api.create(setup={})
        assert (
            problem(api.get(f"{lobby.path}/chances"))
            == problem(hint(lobby, "p1"))
            == (409, "not_started")
        )
        assert list(faults(api.get(f"{table.path}/chances", at_action=1))) == ["at_action"]
        assert [hint(table, "p1").status_code for _ in range(2)] == [200, 429]


def test_past_chances_count_as_replays():
    with App(PASSGO_RATE_LIMITS="replays=1") as server:
        table = Api(server.url).create()
        past = [table.api.get(f"{table.path}/chances", at_action=0) for _ in range(2)]
        assert [reply.status_code for reply in past] == [200, 429]
        assert chances(table)


def test_a_hint_does_not_look_past_a_move_that_is_still_to_come(any_api):
    me = {"id": "p1", "cash": 10, "in_jail": True, "jail_turns": 2}
    setup = {"dice": [3, 4], "players": [me], "properties": [{"space": 39, "owner": "p1"}]}
    table = any_api.create("harbour", setup=setup)
    table.act("p1", "roll")
    terms = {"to": "p1", "give": {"cash": 300}, "receive": {"spaces": [39]}}
    table.act("p2", {"type": "propose_trade", **terms})
    assert "Player 2's offer”" in ok(hint(table, "p1", trade="t1"))["reason"]

    me = {"id": "p1", "position": 36, "lapped": True}
    setup = {"dice": [1, 2], "speed_dice": ["onward"], "players": [me]}
    table = any_api.create("harbour", setup=setup, options={"speed_die": True})
    table.act("p1", "roll")
    assert ok(hint(table, "p1"))["label"] == "Buy The Grand Pier for $400"

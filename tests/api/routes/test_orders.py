import pytest

from tests.support.client import faults, ok, problem, until_game
from tests.support.processes import passgo

AUTOPILOT = {
    "roll_turns": 50,
    "end_turn": True,
    "claim_rent": True,
    "buy_reserve": 1,
    "bid_percent": 100,
    "build_reserve": 100,
    "raise_money": True,
}


def order(table, player, token=None, **orders):
    path = f"{table.path}/players/{player}/orders"
    return table.api.send("PUT", path, orders, token=token or table.tokens[player])


def by_orders(table):
    made = [each for each in table.everything("actions") if each["by"] == "order"]
    return [" ".join(map(str, [each["player"], *each["action"].values()])) for each in made]


def owned(owner, *spaces, **state):
    return [{"space": space, "owner": owner, **state} for space in spaces]


@pytest.mark.server
def test_orders_are_secret_until_they_act(api, other_api):
    table = api.create(setup={"dice": [4, 6]})
    before, path = api.get(table.path), f"{table.path}/players/p2/orders"
    orders = {"buy_reserve": 31337, "max_bids": [{"space": 39, "amount": 31337}]}
    with table.through(other_api).stream() as stream:
        until_game(stream, 1)
        reply = order(table, "p2", **orders)
        assert ok(reply) == ok(other_api.get(path, token=table.tokens["p2"])) == orders
        after = other_api.get(table.path)
        assert (after.text, after.headers["ETag"]) == (before.text, before.headers["ETag"])
        rolled = table.act("p1", "roll", if_match=before.headers["ETag"])
        assert [next(stream)[1] for _ in rolled["events"]] == rolled["events"]
    for token in table.tokens["p1"], table.host:
        assert problem(api.get(path, token=token)) == problem(order(table, "p2", token))
        assert problem(api.get(path, token=token)) == (403, "not_your_seat")
    fork = ok(api.post(f"{table.path}/forks"), 201)
    forked = f"/v1/games/{fork['game']['id']}/players/p2/orders"
    assert ok(api.get(forked, token=fork["seats"][1]["token"])) == {}
    table.act("p1", "resign")
    for seen in "", "/record", "/events", "/actions", "?at_action=1", "/board.txt?player=p2":
        assert "buy_reserve" not in api.get(table.path + seen).text
    assert problem(order(table, "p2")) == (409, "game_over")


def test_roll_turns_counts_turns_and_not_rolls(any_api):
    table = any_api.create(setup={"dice": [5, 5, 4, 6, 4, 6, 4, 6]})
    assert ok(order(table, "p1", roll_turns=1, end_turn=True)) == {"end_turn": True}
    assert by_orders(table) == ["p1 roll", "p1 roll", "p1 end_turn"]
    assert table.play(2)["turn"] | {"decision": 0} == {
        "player": "p1",
        "round": 2,
        "phase": "roll",
        "decision": 0,
        "waiting_for": ["p1"],
    }


@pytest.mark.parametrize(("reserve", "does"), [(700, "buy"), (701, "decline")])
def test_a_deed_is_bought_if_it_leaves_the_reserve(any_api, reserve, does):
    table = any_api.create(setup={"dice": [2, 3]})
    order(table, "p1", buy_reserve=reserve)
    table.act("p1", "roll")
    assert by_orders(table) == [f"p1 {does}"]


@pytest.mark.parametrize(
    ("limits", "won"),
    [
        ([{"bid_percent": 50}, {"bid_percent": 200}, {"bid_percent": 75}], ("p2", 151)),
        ([{"bid_percent": 1000}, {"bid_percent": 1000}, {"bid_percent": 1}], ("p1", 900)),
        (
            [{"bid_percent": 99, "max_bids": [{"space": 5, "amount": n}]} for n in (0, 0, 9)],
            ("p3", 1),
        ),
    ],
)
def test_an_auction_among_limits_ends_in_the_request_that_opened_it(api, limits, won):
    table = api.create(players=3, setup={"dice": [2, 3]})
    for player, orders in zip(table.tokens, limits, strict=True):
        ok(order(table, player, **orders))
    table.act("p1", "roll")
    events = table.act("p1", "decline")["events"]
    assert [(e["player"], e["amount"]) for e in events if "bid" in e["type"]] == [won]
    assert events[-1]["type"] == "auction_won"


def test_a_limit_answers_a_person_as_cheaply_as_it_can(any_api):
    table = any_api.create(setup={"dice": [2, 3]})
    order(table, "p2", max_bids=[{"space": 5, "amount": 100}])
    for action in "roll", "decline", *({"type": "bid", "space": 5, "amount": n} for n in (50, 100)):
        table.act("p1", action)
    assert by_orders(table) == ["p2 bid 5 1", "p2 bid 5 51", "p2 pass 5"]


def test_whole_groups_are_opened_and_built_on_evenly_above_the_reserve(any_api):
    deeds = owned("p2", 1, 5, mortgaged=True) + owned("p2", 3, 6)
    table = any_api.create(setup={"properties": deeds})
    order(table, "p2", build_reserve=700)
    assert by_orders(table) == ["p2 unmortgage 1", "p2 build 1", "p2 build 3", "p2 build 1"]


@pytest.mark.parametrize(("castles", "does"), [(0, ["p1 mortgage 5"]), (5, [])])
def test_money_is_raised_for_a_debt_that_can_be_met(any_api, castles, does):
    deeds = owned("p1", 1, 3, 5) + owned("p2", 37, 39, buildings=castles)
    setup = {
        "dice": [2, 3],
        "players": [{"id": "p1", "position": 34, "cash": 0}],
        "properties": deeds,
    }
    table = any_api.create(setup=setup, options={"rent": "claimed"})
    order(table, "p1", raise_money=True)
    order(table, "p2", claim_rent=True)
    phase = table.act("p1", "roll")["game"]["turn"]["phase"]
    assert (by_orders(table), phase) == (
        ["p2 claim_rent c1", *does],
        "end_turn" if does else "debt",
    )


def test_a_bot_in_the_seat_overrides_its_orders(any_api):
    table = any_api.create(setup={"dice": [4, 6, 4, 6]})
    order(table, "p2", **AUTOPILOT)
    ok(table.change("p2", bot="steady"))
    table.play(2)
    assert (by_orders(table), table.game()["turn"]["round"]) == ([], 2)


@pytest.mark.parametrize("ruleset", ["harbour", "junior"])
def test_a_table_of_orders_plays_on_in_bounded_writes_and_its_record_verifies(api, ruleset):
    options = {"max_rounds": 40, "starting_cash": 9000}
    table = api.create(ruleset, 4, options=options, setup={"first": "p4"})
    for player in table.tokens:
        ok(order(table, player, **AUTOPILOT))
    game = table.finished()
    assert game["last_action"] == len(by_orders(table)) <= 200 * (game["version"] - 1)
    assert table.game(at_action=game["last_action"]) == game
    table.check_ledger()
    assert passgo("verify", "-", stdin=api.get(f"{table.path}/record").text).returncode == 0


def test_bad_orders_are_named_and_zeros_are_absent(any_api):
    table = any_api.create(setup={})
    for orders, field in (
        ({"roll_turns": 51}, "roll_turns"),
        ({"max_bids": [{"space": 0, "amount": 1}]}, "max_bids[0].space"),
        ({"max_bids": [{"space": 5, "amount": 1}] * 2}, "max_bids[1].space"),
    ):
        assert list(faults(order(table, "p1", **orders))) == [field]
    assert (
        ok(order(table, "p1", **dict.fromkeys(["buy_reserve", "bid_percent", "roll_turns"], 0)))
        == {}
    )
    assert all(order(table, "p2", buy_reserve=n + 1).is_success for n in range(200))
    assert problem(order(table, "p2")) == (409, "too_many_changes")


def test_bids_leave_their_reserve_alone(any_api):
    table = any_api.create(setup={"dice": [2, 4]})
    ok(order(table, "p2", bid_percent=1_000, bid_reserve=800))
    table.act("p1", "roll")
    table.act("p1", "decline")
    for amount in 99, 101:
        table.act("p1", {"type": "bid", "space": 6, "amount": amount})
    assert by_orders(table) == ["p2 bid 6 1", "p2 bid 6 100", "p2 pass 6"]


@pytest.mark.parametrize("action", ["sell_building", "sell_group"])
def test_what_is_sold_by_hand_is_not_bought_back_until_orders_are_set_again(any_api, action):
    table = any_api.create(setup={"properties": owned("p1", 1, 3, buildings=5)})
    ok(order(table, "p1", build_reserve=1))
    table.act("p1", {"type": action, "space": 1})
    assert by_orders(table) == []
    ok(order(table, "p1", build_reserve=1))
    assert [deed["buildings"] for deed in table.game()["properties"]] == [5, 5]

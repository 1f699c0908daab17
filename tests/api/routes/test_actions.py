from tests.support.client import faults, ok, problem


def test_an_action_is_answered_with_its_events_and_can_be_read_again(api):
    table = api.create(setup={"dice": [2, 4]})
    reply = table.post("p1", {"type": "ROLL", "decision": 1})
    result = ok(reply, 201)
    assert [(event["action_number"], event["text"]) for event in result["events"]] == [
        (1, "Player 1 rolled 2 and 4."),
        (1, "Player 1 moved to Fantasia."),
    ]
    assert result["game"]["players"][0]["legal_actions"][0] == {
        "action": {"type": "buy", "decision": 2},
        "label": "Buy Fantasia for $100",
        "notation": "buy 6",
        "awaited": True,
        "cash_change": -100,
    }
    logged = ok(api.get(reply.headers["Location"]))
    assert (logged["number"], logged["by"], logged["action"]) == (
        1,
        "player",
        {"type": "roll", "decision": 1},
    )
    for number in 0, 2, 10**30:
        assert problem(api.get(f"{table.path}/actions/{number}")) == (404, "action_not_found")


def test_a_double_click_never_rolls_twice(api):
    table = api.create(setup={"dice": [5, 5]})
    table.act("p1", {"type": "roll", "decision": 1})
    assert problem(table.post("p1", {"type": "roll", "decision": 1})) == (409, "stale_decision")


def test_a_whole_auction_is_one_decision(api):
    table = api.create(players=3, setup={"dice": [2, 4]})
    table.act("p1", "roll")
    decision = table.act("p1", "decline")["game"]["turn"]["decision"]
    table.act("p2", {"type": "bid", "space": 6, "amount": 5.0, "decision": decision})
    table.act("p3", {"type": "pass", "space": 6, "decision": decision})
    game = table.act("p1", {"type": "pass", "space": 6, "decision": decision})["game"]
    assert game["turn"]["decision"] > decision


def test_checks_and_refusals_change_nothing_and_use_no_dice(api):
    deeds = [{"space": space, "owner": "p1"} for space in (11, 13, 14)]
    table = api.create(
        setup={"dice": [4, 6], "players": [{"id": "p1", "cash": 60}], "properties": deeds}
    )
    before, checks, token = table.game(), f"{table.path}/checks", table.tokens["p1"]
    ok(api.post(checks, {"type": "roll"}, token=token), 204)
    refusal = ok(api.post(checks, {"type": "build", "space": 11}, token=token), 409)
    assert refusal["detail"] == "You need $100 to build a cottage on Cinderella, and you have $60."
    assert (
        ok(table.post("p2", "roll"), 409)["detail"]
        == "It is not your move. The game is waiting for Player 1 to roll."
    )
    assert table.game() == before
    assert table.act("p1", "roll")["events"][0]["dice"] == [4, 6]


def test_an_action_takes_its_own_fields_and_no_others(any_api):
    table = any_api.create()
    assert list(faults(table.post("p1", {"type": "bid"}))) == ["space", "amount"]
    assert list(faults(table.post("p1", {"type": "roll", "space": 1}))) == ["space"]
    assert "Did you mean roll?" in faults(table.post("p1", "rol"))["type"]
    twice = {"type": "propose_trade", "to": "p2", "give": {"spaces": [1, 1]}}
    assert list(faults(table.post("p1", twice))) == ["give.spaces"]
    assert problem(table.post("p1", {"type": "accept_trade", "trade": "t9"})) == (
        409,
        "unknown_trade",
    )
    table.act("p1", {"type": "resign", "space": None, "give": None})


def test_pages_follow_on_with_no_gap(api):
    table = api.create(players=["steady", "random"], options={"max_rounds": 40})
    game = table.finished()
    for kind, counter, last in (
        ("events", "seq", "last_event"),
        ("actions", "number", "last_action"),
    ):
        first = ok(api.get(f"{table.path}/{kind}", limit=7))
        second = ok(api.get(f"{table.path}/{kind}", after=first["next"], limit=7))
        assert [item[counter] for item in first["items"] + second["items"]] == list(range(1, 15))
        assert "next" not in ok(api.get(f"{table.path}/{kind}", after=game[last] - 7, limit=7))
        assert ok(api.get(f"{table.path}/{kind}", after=game[last] + 5)) == {"items": []}
    assert len(ok(api.get(f"{table.path}/events"))["items"]) == min(100, game["last_event"])


def test_offers_and_unawaited_actions_are_limited_in_a_turn(any_api):
    setup = {"players": [{"id": "p2", "cash": 9000}], "properties": [{"space": 5, "owner": "p2"}]}
    table = any_api.create(setup=setup)
    offer = {"type": "propose_trade", "to": "p1", "give": {"spaces": [5]}}
    for _ in range(20):
        table.act("p2", offer)
    assert problem(table.post("p2", offer)) == (409, "too_many_offers")
    for kind in ["mortgage", "unmortgage"] * 100:
        table.act("p2", {"type": kind, "space": 5})
    assert problem(table.post("p2", {"type": "mortgage", "space": 5})) == (409, "too_many_actions")

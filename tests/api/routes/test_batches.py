import pytest

from service.games.replay import verifier
from tests.support.client import Table, faults, ok, problem

ORANGE = [{"space": space, "owner": "p1"} for space in (16, 18, 19)]


def batch(table, player, body, **more):
    body = {"text": body} if isinstance(body, str) else {"actions": body}
    return table.api.post(f"{table.path}/batches", body, token=table.tokens[player], **more)


def built(game):
    return [deed["buildings"] for deed in game["properties"]]


def refusal(reply):
    return *problem(reply), reply.json().get("index")


def test_a_batch_is_one_write_that_one_undo_takes_back_and_that_verifies(api):
    table = api.create("harbour", setup={"properties": ORANGE}, options={"undo": True})
    start = table.game()
    first = ok(batch(table, "p1", "build lobster"), 201)["game"]
    made = ok(batch(table, "p1", "Build orange 3", key="once"), 201)
    assert (made["count"], built(made["game"]), made["game"]["version"]) == (
        8,
        [3] * 3,
        first["version"] + 1,
    )
    assert ok(batch(table, "p1", "Build orange 3", key="once"), 201) == made
    assert ok(batch(table, "p1", "undo"), 201)["game"]["players"] == first["players"]
    assert table.act("p1", "undo")["game"]["properties"] == start["properties"]
    assert built(table.game(at_action=4)) == [1, 1, 2]
    table.act("p2", "resign")
    table.check_ledger()
    verifier.verify(verifier.read(api.get(f"{table.path}/record").content))


def test_a_refusal_says_which_action_and_changes_nothing(api):
    table = api.create(
        "harbour", setup={"properties": ORANGE}, options={"undo": True, "starting_cash": 450}
    )
    before = table.game()
    assert refusal(batch(table, "p1", "build orange 1; build orange 2")) == (
        409,
        "not_enough_cash",
        4,
    )
    assert refusal(batch(table, "p1", "build orange 1;; bild")) == (422, "invalid_request", 3)
    assert refusal(batch(table, "p1", [{"type": "roll"}, {"type": "build"}])) == (
        422,
        "invalid_request",
        1,
    )
    assert refusal(batch(table, "p1", "build 16; undo")) == (422, "invalid_request", 1)
    assert refusal(batch(table, "p2", "roll")) == (409, "not_your_turn", 0)
    assert (
        batch(table, "p1", "bild", language="de")
        .json()["detail"]
        .startswith("„bild“ ist kein Zug.")
    )
    assert table.game() == before


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "actions"),
        ({"text": " ; "}, "text"),
        ({"text": "roll", "actions": [{"type": "roll"}]}, "text"),
        ({"text": "roll;" * 51}, "text"),
        ({"text": "build orange 3; sell all orange;" * 6}, "text"),
        ({"actions": [{"type": "roll"}] * 51}, "actions"),
    ],
)
def test_a_batch_has_fifty_actions_or_statements_at_most_and_one_at_least(any_api, body, field):
    table = any_api.create(
        "harbour", setup={"properties": ORANGE}, options={"starting_cash": 9_999}
    )
    assert list(faults(any_api.post(f"{table.path}/batches", body, token=table.tokens["p1"]))) == [
        field
    ]


def test_a_batch_ends_at_a_die_and_so_cannot_be_used_to_peek(any_api):
    table = any_api.create(
        "harbour", setup={"dice": [2, 4], "properties": ORANGE}, options={"undo": True}
    )
    made = ok(batch(table, "p1", "mortgage 16; roll; buy 39; nonsense"), 201)
    assert (made["count"], made["game"]["turn"]["space"]) == (2, 6)
    assert problem(table.post("p1", "undo")) == (409, "nothing_to_undo")


def test_no_bot_or_order_comes_between_the_actions(any_api):
    setup = {"dice": [4, 6] * 2, "properties": ORANGE}
    table = any_api.create("harbour", [None, "steady"], setup=setup)
    table.act("p1", "roll")
    made = ok(batch(table, "p1", "end; mortgage 16"), 201)
    assert made["count"] == 2
    assert [each["player"] for each in table.everything("actions")][1:4] == ["p1", "p1", "p2"]


def test_a_stale_notation_is_refused(any_api):
    table = any_api.create("harbour", setup={"dice": [3, 3, 1, 1]})
    [buy, _] = table.act("p1", "roll")["game"]["players"][0]["legal_actions"]
    ok(batch(table, "p1", "decline"), 201)
    ok(batch(table, "p2", "bid 1400"), 201)
    assert problem(batch(table, "p1", "bid 6 1")) == (409, "bid_too_low")
    ok(batch(table, "p1", "pass; roll"), 201)
    assert (buy["notation"], *problem(batch(table, "p1", "buy 6"))) == ("buy 6", 409, "wrong_space")


def brief(table, player="p1", **query):
    return table.api.get(f"{table.path}/board.txt", player=player, brief=True, **query).text


def test_a_brief_has_the_news_since_the_players_last_action_the_cash_and_the_notation(any_api):
    table = any_api.create("harbour", [None, "steady"], setup={"dice": [4, 6, 2, 4, 1, 2]})
    table.act("p1", "roll")
    table.act("p1", "end_turn")
    assert brief(table) == (
        "It is Player 2's turn.\nPlayer 2 rolled 2 and 4.\nPlayer 2 moved to Winkle Walk.\n"
        "Player 2 paid $100 to the bank for Winkle Walk.\nPlayer 2 bought Winkle Walk.\n"
        "It is Player 1's turn.\n\nIt is Player 1's turn to roll.\n"
        "Player 1 $1,500, Player 2 $1,400\nYou can say:\nRoll the dice: roll\n"
        "A trade is offered like this: offer Player 2 $100 for Winkle Walk\n"
    )
    ok(batch(table, "p1", "offer Player 2 $100 for Winkle Walk"), 201)


@pytest.mark.parametrize("is_wordy", [False, True])
def test_a_brief_fits_on_any_board_and_gives_like_actions_as_a_pattern(any_api, is_wordy):
    wordy = {
        "currency": "{amount} " + "g" * 21,
        "money_unit": 10**9,
        "spaces": [{"space": n, "name": f"{n} " + "w" * 57} for n in range(40)],
    }
    board = ok(any_api.post("/v1/rulesets", {"base": "harbour"} | (wordy if is_wordy else {})), 201)
    deeds = [{"space": each["space"], "owner": "p1"} for each in board["spaces"] if "group" in each]
    players = [{"name": str(n) * (40 if is_wordy else 4)} for n in range(8)]
    body = {
        "ruleset": board["id"],
        "players": players,
        "start": True,
        "setup": {"properties": deeds},
    }
    table = Table(any_api, ok(any_api.post("/v1/games", body), 201))
    for n in range(2, 9):
        ok(
            batch(table, f"p{n}", "offer p1 for " + " ".join(str(deed["space"]) for deed in deeds)),
            201,
        )
    for language in "en", "de", "es", "fr":
        text = brief(table, language=language)
        assert len(text) <= 1_000
        assert all(
            part in text
            for part in ("roll", "mortgage SPACE", "build SPACE", "accept_trade t1", "7777")
        )

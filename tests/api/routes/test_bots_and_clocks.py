from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from tests.support.client import Api, ok
from tests.support.processes import Server


def when(text):
    return datetime.fromisoformat(text)


def test_bots_reply_within_the_request_that_woke_them(api):
    table = api.create(players=[None, "steady"], setup={"dice": [4, 6, 2, 4]})
    assert table.tokens["p2"] is None
    table.act("p1", "roll")
    result = table.act("p1", "end_turn")
    assert (result["number"], result["game"]["version"], result["game"]["turn"]["player"]) == (
        2,
        3,
        "p1",
    )
    assert "Player 2 bought Fantasia." in [event["text"] for event in result["events"]]
    assert [action["by"] for action in table.everything("actions")] == ["player"] * 2 + ["bot"] * 3


def test_a_table_of_bots_plays_200_actions_at_once_and_the_rest_by_itself(api):
    table = api.create(players=["steady"] * 6, setup={"seed": "six bots"})
    assert table.created["game"]["last_action"] == 200
    assert table.finished()["result"]["reason"] == "last_player"
    table.check_ledger()


def test_paced_bots_pause_before_each_move(api):
    table = api.create(
        "junior", ["steady", "random"], options={"bot_delay_ms": 60, "max_rounds": 3}
    )
    assert table.created["game"]["last_action"] == 0
    times = [table.finished()["created_at"]] + [
        action["at"] for action in table.everything("actions")
    ]
    assert len(times) > 6
    assert all(when(b) - when(a) >= timedelta(milliseconds=60) for a, b in pairwise(times))


def test_a_stand_in_plays_until_it_is_dismissed(api):
    table = api.create(setup={"dice": [4, 6] * 3})
    assert ok(table.change("p1", bot="steady"))["position"] == 10
    assert "bot" not in ok(table.change("p1", bot="none"))
    table.act("p2", "roll")
    assert table.act("p2", "end_turn")["game"]["turn"]["waiting_for"] == ["p1"]


def test_the_clock_acts_once_for_an_absent_player(api, other_api):
    table = api.create(options={"turn_seconds": 1, "max_rounds": 1}, setup={"dice": [4, 6, 4, 6]})
    deadline = when(table.created["game"]["turn"]["deadline"])
    assert deadline == when(table.created["game"]["created_at"]) + timedelta(seconds=1)
    table.through(other_api).finished()
    actions = table.everything("actions")
    assert [(each["by"], each["action"]["type"]) for each in actions] == [
        ("clock", "roll"),
        ("clock", "end_turn"),
    ] * 2
    assert when(actions[0]["at"]) >= deadline


@pytest.mark.slow
def test_deadlines_and_bots_outlive_the_worker_that_set_them(new_store):
    with Server(**new_store) as survivor:
        with survivor.twin() as doomed:
            api = Api(doomed.url)
            clocked = api.create(options={"turn_seconds": 2})
            paced = api.create(players=["steady"] * 2, options={"bot_delay_ms": 2000})
        for table in clocked, paced:
            assert (
                table.through(Api(survivor.url)).game(wait=60, after_version=1)["last_action"] > 0
            )

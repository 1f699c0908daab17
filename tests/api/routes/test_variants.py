"""What is around the variants' rules: presets, the time limit, orders, hints and records."""

import json
import re
from datetime import datetime, timedelta

import pytest

from service.games.replay import verifier
from service.timing import DAY
from tests.support.client import Table, faults, first_move, ok, problem
from tests.support.processes import ROOT


def change(table, token=None, **fields):
    return table.api.send("PATCH", table.path, fields, token=token or table.host)


def verified_record(table):
    reply = table.api.get(f"{table.path}/record")
    verifier.verify(verifier.read(reply.content))
    return reply.json()


def presets(api, **definition):
    ruleset = ok(api.post("/v1/rulesets/checks", {"base": "disney"} | definition))["ruleset"]
    return {preset["id"]: preset["options"] for preset in ruleset["presets"]}


def test_the_presets_follow_the_rule_sets_sums(any_api):
    usual = presets(any_api)
    assert list(usual) == ["short", "one_hour", "speed", "family"]
    assert (usual["speed"]["starting_cash"], usual["family"]["snake_eyes_bonus"]) == (1500, 500)
    rich = presets(any_api, options={"starting_cash": 99_999}, spaces=[{"space": 0, "amount": 0}])
    assert (rich["speed"]["starting_cash"], "snake_eyes_bonus" in rich["family"]) == (10**5, False)
    assert presets(any_api, base="junior") == {}


@pytest.mark.parametrize("preset", ["short", "one_hour", "speed", "family"])
def test_the_three_bots_play_each_preset_to_a_record_that_verifies(any_api, preset):
    options = presets(any_api)[preset] | {"max_rounds": 20}
    table = any_api.create("disney", ["expert", "steady", "random"], options=options)
    table.finished()
    table.check_ledger()
    assert verified_record(table)["options"].items() >= options.items()


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"options": {"pot_start": 5}}, "options.pot_start"),
        ({"options": {"pay_for_dealt_deeds": True}}, "options.pay_for_dealt_deeds"),
        ({"options": {"speed_die": True}, "ruleset": "junior"}, "options.speed_die"),
        ({"setup": {"speed_dice": ["bus"]}}, "setup.speed_dice"),
        (
            {
                "options": {"quick_castles": True},
                "setup": {
                    "properties": [{"space": s, "owner": "p1", "buildings": 4} for s in (1, 3)]
                },
            },
            "setup.properties[0].buildings",
        ),
    ],
)
def test_what_makes_no_sense_is_refused(any_api, body, field):
    game = {"ruleset": "disney", "start": True, "players": [{"name": "A"}, {"name": "B"}]}
    assert list(faults(any_api.post("/v1/games", game | body))) == [field]


def test_a_default_goes_with_the_option_that_it_needs(any_api):
    defaults = {"free_parking_jackpot": True, "pot_start": 50}
    made = ok(any_api.post("/v1/rulesets", {"base": "harbour", "options": defaults}), 201)
    assert any_api.create(made["id"]).game()["pot"] == 50
    game = any_api.create(made["id"], options={"free_parking_jackpot": False}).game()
    assert ("pot" in game, "pot_start" in game["options"]) == (False, False)


def test_the_time_limit_makes_a_round_the_last_and_a_pause_does_not_count(api):
    table = api.create("junior", options={"max_minutes": 60})
    game = table.game()
    ends_at = datetime.fromisoformat(game["ends_at"])
    assert ends_at - datetime.fromisoformat(game["created_at"]) == timedelta(hours=1)
    api.app.after(59 * 60_000)
    assert "ends_at" not in ok(change(table, paused=True))
    api.app.after(DAY)
    later = datetime.fromisoformat(ok(change(table, paused=False))["ends_at"])
    assert timedelta(days=1) <= later - ends_at < timedelta(days=1, seconds=30)
    assert "last_round" not in table.game()["turn"]
    api.app.after(60_000)
    assert table.game()["turn"]["last_round"]
    told = table.everything("events")[-1]
    assert (told["type"], told["by"], told["round"]) == ("last_round", "clock", 1)
    assert table.play()["result"]["reason"] == "time_up"
    assert [e["type"] for e in verified_record(table)["events"]].count("turn_started") == 2


def test_a_move_that_comes_before_a_late_job_finds_the_time_up(any_api):
    table = any_api.create("junior", options={"max_minutes": 1}, setup={"dice": [2, 2]})
    table.act("p1", "roll")
    any_api.app.clock.ahead += 60_000
    assert table.act("p2", "roll")["game"]["result"]["reason"] == "time_up"


def test_only_the_host_calls_the_last_round_and_it_lasts_through_replays_and_forks(any_api):
    lobby = any_api.create(start=False)
    assert problem(change(lobby, last_round=True)) == (409, "not_started")
    table = any_api.create(setup={"dice": [4, 6, 4, 6]})
    assert problem(change(table, table.tokens["p1"], last_round=True)) == (403, "host_only")
    version = ok(change(table, last_round=True))["version"]
    assert (
        ok(change(table, last_round=True))["version"]
        == ok(change(table, last_round=False))["version"]
        == version
    )
    table.act("p1", "roll")
    assert ["last_round" in table.game(at_action=n)["turn"] for n in (0, 1)] == [False, True]
    assert "the last" in any_api.get(f"{table.path}/board.txt").text
    fork = Table(any_api, ok(any_api.post(f"{table.path}/forks"), 201))
    assert fork.play()["result"]["reason"] == table.play()["result"]["reason"] == "time_up"
    verified_record(fork)
    record = verified_record(table)
    next(event for event in record["events"] if event["type"] == "last_round")["type"] = "paused"
    with pytest.raises(verifier.FalseRecordError):
        verifier.verify(verifier.read(json.dumps(record).encode()))


def on_the_bus(api, **options):
    """p1 can reach a rival's castle with both dice or one, and a free deed with the other."""
    owned = [{"space": s, "owner": "p2", "buildings": 5} for s in (16, 18, 19)]
    setup = {"dice": [2, 3], "speed_dice": ["bus"], "properties": owned}
    setup["players"] = [{"id": "p1", "lapped": True, "position": 13}]
    return api.create(setup=setup, options={"speed_die": True} | options)


def test_the_clock_moves_by_both_dice_and_a_hint_and_orders_choose_better(any_api):
    table = on_the_bus(any_api, turn_seconds=5)
    game = table.act("p1", "roll")["game"]
    assert first_move(game)[1]["space"] == 18
    assert ok(any_api.get(f"{table.path}/players/p1/hint"))["action"]["space"] == 15
    assert "<path" in any_api.get(f"{table.path}/board.svg").text
    any_api.app.after(5_000)
    assert table.game()["players"][0]["position"] == 18
    table = on_the_bus(any_api)
    orders = {"roll_turns": 1}
    ok(any_api.send("PUT", f"{table.path}/players/p1/orders", orders, token=table.tokens["p1"]))
    assert table.game()["turn"]["space"] == 15


@pytest.mark.parametrize(("limits", "price"), [((95, 40), 50), ((95, 44), 50), ((49, 45), 40)])
def test_orders_bid_in_steps_of_the_smallest_raise(any_api, limits, price):
    table = any_api.create(setup={"dice": [2, 4]}, options={"min_raise": 10})
    for player, limit in zip(table.tokens, limits, strict=True):
        path, orders = (
            f"{table.path}/players/{player}/orders",
            {"max_bids": [{"space": 6, "amount": limit}]},
        )
        ok(any_api.send("PUT", path, orders, token=table.tokens[player]))
    table.act("p1", "roll")
    won = table.act("p1", "decline")["events"][-1]
    assert (won["type"], won["player"], won["amount"]) == ("auction_won", "p1", price)


def test_the_recipe_gives_the_dealt_deeds_and_the_speed_die(any_api):
    recipe = {}
    exec(
        re.search("```python\n(.*?)```", (ROOT / "docs/fairness.md").read_text(), re.DOTALL)[1],
        recipe,
    )
    options = {"speed_die": True, "dealt_deeds": 4, "max_rounds": 20}
    table = any_api.create("harbour", ["steady"] * 3, options=options)
    key = recipe["key_of"](table.finished()["fairness"]["seed"], [])
    events, spaces = table.everything("events"), ok(any_api.get("/v1/rulesets/harbour"))["spaces"]
    dealt = [event["space"] for event in events if event["type"] == "deed_dealt"]
    assert dealt == recipe["deeds"](key, spaces)[:12]
    faces = [event["speed_die"] for event in events if "speed_die" in event]
    assert faces == [face for face, _ in zip(recipe["speed_dice"](key), faces, strict=False)] != []


def test_a_front_end_is_told_the_levels_of_building_and_which_options_are_sums(any_api):
    assert "building_levels" not in any_api.create().game()
    quick = any_api.create(options={"quick_castles": True}).game()
    assert quick["building_levels"] == [0, 1, 2, 3, 5]
    fields = ok(any_api.get("/v1/rulesets/disney"))["option_fields"]
    sums = [each["id"] for each in fields if each.get("is_money")]
    assert sums == ["starting_cash", "snake_eyes_bonus", "pot_start", "min_raise"]

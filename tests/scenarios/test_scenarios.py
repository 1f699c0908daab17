"""Plays the scenarios of this folder over HTTP, on both stores.

A scenario is a sandbox: Disney with $500 each unless `ruleset` says junior, and three players
unless `players` says otherwise. `dice`, `speed_dice`, `first`, `pot` and `options` are as in the
API, a `definition` is posted over the rule set, and

    set:   {p1: {cash: 20}}            fields of the setup's players
    owns:  {p1: 1+2 3+2 5m}            spaces, with +buildings or m for mortgaged
    top:   {show_time: [back_three]}   stacked decks
    play:  p1 build {space: 1}         is listed, and accepted
           refuse p1 roll -> code      is not listed, and is a 409 that changes nothing
           host {last_round: true}     is a change to the game
           expect {p1.cash: 450, s1.owner: p1, trades.count: 0, debt: null}
"""

import re
from pathlib import Path

import pytest
import yaml

from service.engine.facts.refusals import REFUSAL_CODES
from tests.support.client import ok

SCENARIOS = [
    scenario
    for path in sorted(Path(__file__).parent.glob("*.yaml"))
    for scenario in yaml.safe_load(path.read_text(encoding="utf-8"))
]
MOVE = re.compile(r"(refuse )?(p\d) (\w+)( {.*})?(?: -> (\w+))?")


def set_table(api, scenario):
    ruleset = scenario.get("ruleset", "disney")
    setup = {name: scenario.get(name) for name in ("dice", "speed_dice", "first", "pot")} | {
        "players": [{"id": player} | given for player, given in scenario.get("set", {}).items()],
        "decks": [{"id": deck, "top": top} for deck, top in scenario.get("top", {}).items()],
        "properties": [
            {
                "space": int(space),
                "owner": owner,
                "buildings": int(built or 0),
                "mortgaged": bool(m),
            }
            for owner, spaces in scenario.get("owns", {}).items()
            for space, built, m in re.findall(r"(\d+)(?:\+(\d))?(m?)", str(spaces))
        ],
    }
    options = ({"starting_cash": 500} if ruleset == "disney" else {}) | scenario.get("options", {})
    if "definition" in scenario:
        ruleset = ok(api.post("/v1/rulesets", {"base": ruleset} | scenario["definition"]), 201)[
            "id"
        ]
    return api.create(ruleset, scenario.get("players", 3), setup=setup, options=options)


def find(game, path):
    found = game | {player["id"]: player for player in game["players"]}
    found |= {f"s{held['space']}": held for held in game["properties"]}
    for step in path.split("."):
        found = len(found) if step == "count" else (found or {}).get(step)
    return found


def is_listed(game, player, action):
    for legal in find(game, f"{player}.legal_actions"):
        listed = {name: value for name, value in legal["action"].items() if name != "decision"}
        if (
            "max_amount" in legal
            and listed["amount"] <= action.get("amount", 0) <= legal["max_amount"]
        ):
            listed["amount"] = action["amount"]
        if listed == action:
            return True
    return False


def play_line(table, game, line):
    if line.startswith("expect "):
        expected = yaml.safe_load(line.removeprefix("expect "))
        assert {path: find(game, path) for path in expected} == expected
        return game
    if line.startswith("host "):
        change = yaml.safe_load(line.removeprefix("host "))
        return ok(table.api.send("PATCH", table.path, change, token=table.host), 200)
    refused, player, action_type, fields, code = MOVE.fullmatch(line).groups()
    action = {"type": action_type} | yaml.safe_load(fields or "{}")
    if action_type not in ("resign", "propose_trade"):
        listed = [each["action"] for each in find(game, f"{player}.legal_actions")]
        assert is_listed(game, player, action) != bool(refused), f"{player} may now do {listed}"
    if not refused:
        return table.act(player, action)["game"]
    refusal = ok(table.post(player, action), 409)
    assert refusal["code"] == code
    assert table.game() == game
    return game


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["name"])
def test_scenario(api, scenario):
    table = set_table(api, scenario)
    game = table.created["game"]
    for line in scenario["play"].splitlines():
        try:
            game = play_line(table, game, line)
        except AssertionError as error:
            error.add_note(f"at: {line}")
            raise
    table.check_ledger()


def test_every_numbered_rule_has_a_test():
    named = {word for scenario in SCENARIOS for word in scenario["name"].split()}
    openings = (Path(__file__).parents[1] / "engine/test_opening.py").read_text()
    named |= set(re.findall(r"\b[DJ]\d+", openings))
    counts = {"D": 37, "J": 14, "V": 19}
    assert {f"{kind}{n + 1}" for kind in counts for n in range(counts[kind])} <= named


def test_every_refusal_has_a_scenario_but_for_those_that_need_a_host_or_a_long_turn():
    named = {code for each in SCENARIOS for code in re.findall(r"-> (\w+)", each["play"])}
    assert set(REFUSAL_CODES) - named == {
        "not_started",
        "too_many_offers",
        "too_many_actions",
        "paused",
    }

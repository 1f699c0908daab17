"""Serializers such as Unity's and Go's send every field, and never a null."""

import pytest

from tests.support.client import faults, ok, problem
from tests.support.contract import SPEC, resolve


def blank(schema):
    """As such a serializer writes an object that nobody has filled in."""
    schema = resolve(schema.get("allOf", [schema])[0])
    if schema["type"] == "object":
        return {name: blank(field) for name, field in schema["properties"].items()}
    return {"string": "", "integer": 0, "number": 0.0, "boolean": False, "array": []}[
        schema["type"]
    ]


def every_field(name, /, **given):
    return blank(SPEC["components"]["schemas"][name]) | given


@pytest.mark.parametrize("ruleset", ["disney", "junior", "harbour"])
def test_a_whole_game_with_every_field_sent(any_api, ruleset):
    seats = [
        every_field("SeatRequest", name="Ada"),
        every_field("SeatRequest", name="Bo", bot="None"),
    ]
    options = every_field("GameOptionsRequest", max_rounds=3)
    table = any_api.create(
        **every_field("CreateGameRequest", ruleset=ruleset, options=options, players=0)
    )
    for seat in seats:
        table.join(**every_field("JoinGameRequest", **seat, join_code=table.created["join_code"]))
    ok(table.change("p1", **every_field("UpdatePlayerRequest", name="Cy")))
    game, plain = table.start(), any_api.create(ruleset, options={"max_rounds": 3}).game()
    assert (game["sandbox"], game["options"]) == (False, plain["options"])
    assert [(each["name"], each.get("bot")) for each in game["players"]] == [
        ("Cy", None),
        ("Bo", None),
    ]
    while game["status"] == "playing":
        player = next(each for each in game["players"] if each["id"] in game["turn"]["waiting_for"])
        action = player["legal_actions"][0]["action"] | {"decision": 0}
        game = table.act(player["id"], every_field("GameAction", **action))["game"]
    assert all("decision" not in logged["action"] for logged in table.everything("actions"))


def test_an_empty_value_that_a_type_takes_keeps_its_meaning(any_api):
    table = any_api.create(setup={})
    assert table.game()["sandbox"]
    assert problem(table.post("p1", {"type": "mortgage", "space": 0})) == (409, "not_a_deed")
    assert list(faults(table.post("p1", {"type": "roll", "space": 1}))) == ["space"]
    assert list(faults(table.post("p1", {"type": "roll", "give": {"cash": 1}}))) == ["give"]
    assert any_api.create(setup=every_field("GameSetup", dice=[1])).game()["sandbox"]


@pytest.mark.parametrize("base", ["junior", "harbour"])
def test_a_definition_with_every_field_sent_has_the_same_id(any_api, base):
    whole = ok(any_api.get(f"/v1/rulesets/{base}/definition"))
    padded = every_field("RulesetDefinition", **whole) | {
        "spaces": [every_field("SpaceDefinition", **space) for space in whole["spaces"]],
        "decks": [
            deck
            | {
                "cards": [
                    every_field("CardDefinition", **card)
                    | {"effect": every_field("CardEffect", **card["effect"])}
                    for card in deck["cards"]
                ]
            }
            for deck in whole["decks"]
        ],
    }
    if base == "junior":
        padded["options"] = every_field("DefaultOptions", **whole["options"])
    ids = [ok(any_api.post("/v1/rulesets", each), 201)["id"] for each in (whole, padded)]
    assert ids[0] == ids[1]

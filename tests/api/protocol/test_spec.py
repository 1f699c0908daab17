import json
import re

import pytest
from openapi_spec_validator import validate

from service.api.app import openapi_text
from service.api.http.problems import PROBLEM_CODES
from service.engine.facts.events import EVENT_TYPES
from service.engine.facts.vocabulary import ActionType, Reason
from service.games.replay import verifier
from tests.support.contract import SPEC, resolve, validator
from tests.support.processes import ROOT

SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = [operation for path in SPEC["paths"].values() for operation in path.values()]


def test_the_committed_spec_is_the_codes(any_api):
    committed = (ROOT / "openapi/openapi.json").read_text(encoding="utf-8")
    assert openapi_text() == committed, "run scripts/spec"
    assert any_api.get("/openapi.json").text == committed


def test_the_spec_is_valid():
    assert SPEC["openapi"] == "3.0.3"
    validate(SPEC)


def test_swagger_ui_needs_nothing_from_elsewhere(any_api):
    links = re.findall(r'(?:src|href)="([^"]+)"', any_api.get("/docs").text)
    assert len(links) > 3
    assert all(link.startswith("/docs/") and any_api.get(link).is_success for link in links)


def test_every_operation_has_a_summary_an_example_and_its_errors():
    for operation in OPERATIONS:
        assert operation["summary"]
        assert operation.get("description"), f"{operation['operationId']} needs a second paragraph"
        assert {"422", "default"} <= set(operation["responses"])
        for part in (
            operation.get("requestBody", {}),
            *map(resolve, operation["responses"].values()),
        ):
            for content in part.get("content", {}).values():
                assert content["example"]
                if reference := content["schema"].get("$ref"):
                    validator(reference.rpartition("/")[2]).validate(content["example"])


def test_the_example_record_is_a_true_one():
    reply = SPEC["paths"]["/v1/games/{game_id}/record"]["get"]["responses"]["200"]
    record = verifier.read(json.dumps(reply["content"]["application/json"]["example"]).encode())
    assert verifier.verify(record) is None


def test_every_field_is_described_and_shaped_for_generators():
    for name, schema in SCHEMAS.items():
        assert schema["description"], name
        for field in schema.get("properties", {}).values():
            assert field["description"], name
            assert not {"default", "nullable", "oneOf", "anyOf"} & set(field)
            assert "enum" not in field or schema["additionalProperties"] is False
    openness = [
        SCHEMAS[name].get("additionalProperties") for name in ("Game", "SeatRequest", "GameAction")
    ]
    assert openness == [True, False, None]


@pytest.mark.parametrize(
    ("schema", "field", "terms"),
    [
        ("Problem", "code", PROBLEM_CODES),
        ("GameEvent", "type", EVENT_TYPES),
        ("GameEvent", "reason", Reason),
        ("GameAction", "type", ActionType),
    ],
)
def test_every_word_is_listed_with_its_meaning(schema, field, terms):
    description = SCHEMAS[schema]["properties"][field]["description"]
    assert [
        term for term in terms if not term.meaning or f"`{term}`: {term.meaning}" not in description
    ] == []


@pytest.mark.parametrize(
    ("name", "schema", "field"),
    [
        ("ActionType", "GameAction", "type"),
        ("EventType", "GameEvent", "type"),
        ("Phase", "Turn", "phase"),
        ("ProblemCode", "Problem", "code"),
    ],
)
def test_a_fields_words_are_also_constants_that_nothing_refers_to(name, schema, field):
    constants = SCHEMAS[name]
    assert constants["enum"] == SCHEMAS[schema]["properties"][field]["x-extensible-enum"]
    assert len(list(filter(None, constants["x-enum-descriptions"]))) == len(constants["enum"])
    assert f'/schemas/{name}"' not in json.dumps(SPEC)


def test_no_two_constants_have_one_name():
    names = [name for schema in SCHEMAS.values() for name in schema.get("x-enum-varnames", ())]
    assert len(set(names)) == len(names) > 100


def test_an_action_type_is_listed_with_its_fields():
    listed = SCHEMAS["GameAction"]["properties"]["type"]["description"]
    assert "`bid`: Bid in the auction. Takes `space`, `amount`." in listed

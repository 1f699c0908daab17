import json
from collections import Counter

import pytest

from service.games.library import MAX_CACHED_BYTES, Claim
from service.rulesets import compiler
from service.rulesets.definition import RulesetDefinition
from service.shapes.errors import InvalidError
from service.shapes.schemas import load
from tests.rulesets.random_boards import try_board
from tests.support.bench import LANGUAGES
from tests.support.processes import ROOT

MOON = json.loads((ROOT / "examples/boards/moon.json").read_bytes())


def board(**fields):
    return compiler.compile_definition(load(RulesetDefinition, fields))


def deck(name, *effects):
    return [{"id": name, "cards": [{"id": f"c{n}", "effect": e} for n, e in enumerate(effects)]}]


@pytest.mark.slow
def test_a_random_definition_is_refused_with_a_reason_or_plays_to_the_end():
    outcomes = Counter(map(try_board, range(40)))
    assert {"played junior", "refused decks"} <= set(outcomes)
    assert outcomes["played classic"] >= 10


def test_an_id_never_changes():
    """Games and links depend on the canonical form, the defaults and the built-in definitions."""
    assert [board(base=name).id for name in compiler.BUILT_IN] + [board(**MOON).id] == [
        "rs_d068d02548f58f4153fdd2b0e4c36ea2",
        "rs_600cfefddb6477d1ecd60c1443818f87",
        "rs_40eed915239a770de70d9c97f4484034",
        "rs_ff313472d133aeb61921ee12bac47e9f",
    ]


@pytest.mark.parametrize("name", compiler.BUILT_IN)
def test_a_built_in_rule_set_is_a_definition_like_any_other(name):
    whole = json.loads(compiler.canonical(compiler.built_in(name)))
    assert board(**whole).id == board(base=name).id
    assert sorted(compiler.built_in(name).languages) == ["de", "en", "es", "fr"]


def test_what_is_new_and_at_its_default_is_no_part_of_an_id():
    blank_effect = {"type": "", "space": 0, "steps": 0, "multiplier": 0}
    spaces = [{"space": 4, "percent": 0, "effect": blank_effect, "art": "", "description": ""}]
    usual = board(base="harbour", money_unit=1.0, options={"speed_die": False}, spaces=spaces)
    assert usual.id == board(base="harbour").id
    rides = ({"type": "nearest_transport", "multiplier": times} for times in (None, 2))
    assert len({board(base="harbour", decks=deck("tides", ride)).id for ride in rides}) == 1


def test_lists_merge_by_key_and_changed_wording_drops_its_translations():
    changed = board(
        base="harbour", spaces=[{"space": 39, "name": "Mine"}, {"space": 37, "price": 9}]
    )
    harbour = compiler.built_in("harbour")
    assert (changed.spaces[39], changed.spaces[37].mortgage_value) == (harbour.spaces[39], 4)
    names, usual = (LANGUAGES.wording(each, "de").spaces for each in (changed, harbour))
    assert names == [*usual[:39], "Mine"]


@pytest.mark.parametrize(
    ("fields", "field", "says"),
    [
        ({"base": None}, "rules", "or else a base"),
        ({"base": "harbor"}, "base", "Did you mean harbour?"),
        ({"base": "rs_" + "0" * 32}, "base", "Post its definition first"),
        (
            {"spaces": [{"space": 10, "type": "free_parking"}]},
            "spaces",
            "jail, and the board has none",
        ),
        ({"spaces": [{"space": 40, "type": "jail", "name": "J"}]}, "spaces", "not 41"),
        ({"spaces": [{"space": 1, "rents": [1, 2]}]}, "spaces[0].rents", "six rents"),
        ({"spaces": [{"space": 1}, {"space": 1}]}, "spaces[1].space", "twice"),
        ({"groups": [{"id": "new", "name": "New"}]}, "groups[0]", "is empty"),
        ({"decks": deck("tides", {"type": "jail_free"})}, "decks[0].cards", "run dry"),
        ({"decks": deck("tides", {"type": "advance", "space": 7})}, "decks[0].cards", "for ever"),
        ({"decks": deck("tides", {"type": "pay"})}, "decks[0].cards[0].effect.amount", "needs"),
        ({"movers": [{"id": "one", "name": "One"}]}, "movers", "8 players need 8 movers"),
        (
            {"spaces": [{"space": 4, "type": "effect", "effect": {"type": "back_to", "space": 4}}]},
            "spaces[0].effect",
            "for ever",
        ),
        (
            {
                "spaces": [
                    {"space": 4, "type": "effect", "effect": {"type": "forward", "steps": 3}}
                ],
                "decks": deck("tides", {"type": "back", "steps": 3}),
            },
            "decks[0].cards",
            "for ever",
        ),
        (
            {"spaces": [{"space": 4, "type": "effect", "effect": {"type": "jail_free"}}]},
            "spaces[0].effect.type",
            "only a card",
        ),
        ({"spaces": [{"space": 20, "type": "tax"}]}, "spaces[0].amount", "missing"),
        (
            {"base": "junior", "spaces": [{"space": 8, "percent": 5}]},
            "spaces[0].percent",
            "no place",
        ),
        ({"options": {"pay_for_dealt_deeds": True}}, "options.pay_for_dealt_deeds", "dealt_deeds"),
        ({"currency": "€"}, "currency", "{amount}"),
        ({"name": "\u3164"}, "name", "blank"),
    ],
)
def test_a_fault_is_named_with_its_field(fields, field, says):
    with pytest.raises(InvalidError) as raised:
        board(**{"base": "harbour"} | fields)
    assert any(error.field == field and says in error.message for error in raised.value.errors)


def test_one_check_tells_of_what_is_missing_and_of_what_cannot_be_played():
    new_site = {"space": 4, "type": "site", "name": "Pier", "price": 100, "building_price": 50}
    spaces = [new_site | {"group": "nowhere"}, {"space": 39, "rents": [1, 2]}]
    with pytest.raises(InvalidError) as refusal:
        board(base="harbour", spaces=spaces, min_players=6, max_players=3)
    assert [error.field for error in refusal.value.errors] == [
        "spaces[0].rents",
        "min_players",
        "spaces[0].group",
        "spaces[1].rents",
    ]


def test_the_caches_of_boards_are_bounded(bench):
    library = bench.repository.library
    boards = [board(**MOON | {"name": f"Moon {number}"}) for number in range(250)]
    for each in boards:
        library.keep(each, Claim.FOR_GOOD)
    assert len(library._cached) < len(boards)
    assert library._cached.currsize <= MAX_CACHED_BYTES
    assert library.find(boards[0].id).definition == boards[0].definition


def test_a_group_that_is_named_for_a_colour_gets_it():
    groups = [
        {"id": each["id"], "name": name}
        for each, name in zip(MOON["groups"], ("Red", "Dark Blue"), strict=False)
    ]
    made = board(**MOON | {"groups": groups + MOON["groups"][2:]})
    assert [group.color for group in made.definition.groups[:2]] == ["#e5383b", "#2748b8"]


def test_a_bases_percent_can_be_dropped():
    base = board(base="harbour", spaces=[{"space": 4, "percent": 10}])
    plain = {"base": base.id, "spaces": [{"space": 4, "type": "tax", "amount": 200}]}
    made = compiler.compile_definition(load(RulesetDefinition, plain), lambda _: base)
    assert (made.spaces[4].amount, made.definition.spaces[4].percent) == (200, None)

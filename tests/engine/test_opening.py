import pytest

from service.engine.core import opening
from service.engine.core.luck import Luck
from service.engine.core.table import Table
from service.engine.rulebooks import RULESETS
from tests.engine.dealing import NO_TIME, deal


@pytest.mark.parametrize(
    ("ruleset", "cash", "most", "movers"),
    [
        ("disney", 900, 6, "snow_white peter_pan alice pinocchio mowgli dumbo"),
        ("junior", 31, 4, "red blue green yellow"),
    ],
    ids=["D1", "J1"],
)
def test_what_is_in_the_box(ruleset, cash, most, movers):
    edition = RULESETS[ruleset].edition
    assert (edition.options.starting_cash, edition.min_players, edition.max_players) == (
        cash,
        2,
        most,
    )
    assert [mover.id for mover in edition.movers] == movers.split()


@pytest.mark.parametrize(
    ("ruleset", "dice"),
    [("disney", [6, 4, 1, 2, 5, 5, 2, 2, 1, 4]), ("junior", [5, 1, 5, 2, 3])],
    ids=["D2", "J2"],
)
def test_only_those_tied_for_highest_roll_again(ruleset, dice):
    rules = RULESETS[ruleset]
    players = deal(rules, rules.edition.options, 3, "any").position.players
    game = rules.position_type(options=rules.edition.options, players=players)
    table = Table(game, Luck("any", loaded_dice=dice), NO_TIME)
    opening.start(rules, table)
    rolls = [event.player for event in table.events if event.reason == "opening"]
    assert rolls == ["p1", "p2", "p3", "p1", "p3"]
    assert game.current.id == "p3"

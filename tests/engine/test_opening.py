import pytest

from service.engine.core import opening
from service.engine.core.luck import Luck
from service.engine.core.play import Play
from service.engine.facts.events import Rolled
from service.engine.referee import RULEBOOKS
from service.rulesets.compiler import built_in
from tests.engine.dealing import seat


@pytest.mark.parametrize(
    ("ruleset", "cash", "most", "movers"),
    [
        ("disney", 900, 6, "snow_white peter_pan alice pinocchio mowgli dumbo"),
        ("junior", 31, 4, "red blue green yellow"),
    ],
    ids=["D1", "J1"],
)
def test_what_is_in_the_box(ruleset, cash, most, movers):
    board = built_in(ruleset)
    assert (board.options.starting_cash, board.min_players, board.max_players) == (
        cash,
        2,
        most,
    )
    assert list(board.movers) == movers.split()


@pytest.mark.parametrize(
    ("ruleset", "dice"),
    [("disney", [6, 4, 1, 2, 5, 5, 2, 2, 1, 4]), ("junior", [5, 1, 5, 2, 3])],
    ids=["D2", "J2"],
)
def test_only_those_tied_for_highest_roll_again(ruleset, dice):
    board = built_in(ruleset)
    game = seat(board, board.options, 3)
    table = Play(game, Luck("any", loaded_dice=dice))
    opening.start(RULEBOOKS[board.rules], table)
    rolls = [event.player for event in table.events if isinstance(event, Rolled)]
    assert rolls == ["p1", "p2", "p3", "p1", "p3"]
    assert game.current.id == "p3"

"""What the bots and hints take a roll to cost is what the rules then charge."""

import pytest

import passgo
from service.engine.classic.rules.turn import Roll
from service.engine.facts.events import Paid
from service.engine.facts.vocabulary import Reason
from service.engine.referee import Referee
from service.policies.next_roll import bill, most_at_risk
from service.rulesets.compiler import compile_definition
from service.rulesets.definition import RulesetDefinition
from service.shapes.schemas import load
from tests.engine.dealing import HARBOUR

TAX = {"space": 4, "type": "tax", "amount": 900, "percent": 10}


@pytest.mark.parametrize(("start", "dice", "tax"), [(1, [1, 2], 90), (39, [2, 3], 110)])
def test_a_tax_counts_the_salary_that_comes_before_it(start, dice, tax):
    board = compile_definition(load(RulesetDefinition, {"base": "disney", "spaces": [TAX]}))
    referee = Referee.with_players(board, board.options, "AB", "seed")
    referee.start()
    me = referee.position.current
    me.space, referee.luck.loaded_dice = start, list(dice)
    expected = bill(referee.position, me, 4, sum(dice))[1]
    told = referee.apply(me, Roll())
    charged = [each.amount for each in told if type(each) is Paid and each.reason is Reason.TAX]
    assert charged == [expected] == [tax]


def test_the_most_at_risk_counts_a_card_that_doubles_the_rent():
    deck = HARBOUR.spaces[22].deck
    card = next(k for k, c in HARBOUR.decks[deck].items() if c.effect.type == "nearest_transport")
    setup = {
        "players": [{"id": "p1", "position": 17}],
        "properties": [{"space": space, "owner": "p2"} for space in HARBOUR.group_of],
        "dice": [2, 3],
        "decks": [{"id": deck, "top": [card]}],
    }
    game = passgo.Game("harbour", 2, setup=setup)
    position = game._referee.position
    risk = most_at_risk(position, position.player("p1"))
    [rent] = [each.json()["amount"] for each in game.apply("p1", "roll") if each.type == "paid"]
    assert risk == rent == 400


@pytest.mark.parametrize(("in_jail", "risk"), [(False, 1_000), (True, 0)])
def test_a_prisoner_rolls_no_speed_die_and_so_reaches_less(in_jail, risk):
    blanks = [{"space": space, "type": "blank"} for space in (17, 22)]
    dear = {"space": 25, "rents": [1_000] * 4}
    board = {"base": "harbour", "spaces": [*blanks, dear]}
    deeds = [{"space": s, "owner": "p2" if s == 25 else "p1"} for s in HARBOUR.group_of]
    me = {"id": "p1", "position": 10, "in_jail": in_jail, "lapped": True}
    game = passgo.Game(
        board, 2, None, {"speed_die": True}, setup={"players": [me], "properties": deeds}
    )
    position = game._referee.position
    assert most_at_risk(position, position.player("p1")) == risk

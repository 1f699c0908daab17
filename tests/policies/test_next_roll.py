"""What the bots and hints take a roll to cost is what the rules then charge."""

import pytest

from service.engine.classic.rules.turn import Roll
from service.engine.facts.events import Paid
from service.engine.facts.vocabulary import Reason
from service.engine.referee import Referee
from service.policies.next_roll import bill
from service.rulesets.compiler import compile_definition
from service.rulesets.definition import RulesetDefinition
from service.shapes.schemas import load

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

"""How `expert` chooses its move, with the bus or three of a kind: it tries out each space."""

from functools import cache

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction
from service.engine.classic.rules.speed_die import MoveTo, destinations
from service.policies import arrival
from service.policies.expert import deeds
from service.policies.expert.odds import Odds
from service.policies.expert.scene import Scene
from service.policies.landings import JAILED


def choose(position: ClassicPosition, scene: Scene, me: ClassicPlayer) -> ClassicAction:
    board, odds = position.board, position.board.derived(Odds)

    @cache
    def chance_on(space: int) -> float:
        if space == JAILED:
            jail = board.jail or 0
            lost = board.fine + board.spaces[0].amount * (me.space - jail) / board.size
            return scene.pay(me.id, lost).with_next_turn(me.id, odds.next_turn[jail]).chances[me.id]
        there = scene.pay(me.id, -arrival.salary_earned(position, me, space))
        there = there.with_next_turn(me.id, odds.next_turn[space])
        if space in board.group_of and space not in position.deeds:
            return deeds.chance_with_choice(position, there, me, space)
        return there.owing(
            me.id, *arrival.bill(position, me, space, position.rolled_total)
        ).chances[me.id]

    best = max(
        destinations(position, me),
        key=lambda space: sum(p * chance_on(rest) for rest, p in odds.rests[space].items()),
    )
    return MoveTo(best)

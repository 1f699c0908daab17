"""How `expert` spends between rolls: on buildings, and on lifting mortgages."""

from collections.abc import Iterator
from typing import NamedTuple

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction, rent
from service.engine.classic.rules.buildings import Build
from service.engine.classic.rules.mortgages import Unmortgage
from service.engine.core.position import RollStep
from service.policies import next_roll
from service.policies.expert.deeds import loans_for
from service.policies.expert.estate import MORTGAGED, SWEET_SPOT
from service.policies.expert.reasons import Ground, Kind, Wishes, also, by_rule, judged
from service.policies.expert.scene import Scene
from service.policies.memory import Memory
from service.rulesets.types import CASTLE

_CLEARLY_BETTER = 1.00001
_PLAN_LENGTHS = (1, 2, 3, 5, 8, 12)
_AMPLE_CASH = 4.5
"""In the prices of a middle deed. With more, it builds up to the sweet spot whatever it fears."""


class _Plan(NamedTuple):
    opening: Build | Unmortgage
    cost: int
    steps: int
    after: Scene


def improve(
    position: ClassicPosition, scene: Scene, me: ClassicPlayer, memory: Memory, done: ClassicAction
) -> Wishes:
    """The first step of the best plan, if any is better than `done`: to roll, or end the turn."""

    def has_done(what: str, space: int) -> bool:
        return memory.has_done(position, me.id, f"{what} {space}")

    def is_second_thought(plan: _Plan) -> bool:
        return isinstance(plan.opening, Unmortgage) and has_done("mortgage", plan.opening.space)

    def chance_after(plan: _Plan) -> float:
        return plan.after.chances[me.id]

    is_rolling = isinstance(position.steps[-1], RollStep)
    held, enough = scene.holdings[me.id], scene.chances[me.id] * _CLEARLY_BETTER
    plans = [plan for plan in _plans(scene, me) if not is_second_thought(plan)]
    is_ample = me.cash > _AMPLE_CASH * scene.odds.middle_price
    urgent = [p for p in plans if is_ample and p.steps == 1 and held[p.opening.space] < SWEET_SPOT]
    if not (is_rolling or urgent or any(chance_after(plan) > enough for plan in plans)):
        plans += (plan for plan in _lifts(scene, me) if not is_second_thought(plan))
    best = max(plans, key=chance_after, default=None)
    if best and chance_after(best) > enough:
        advice = judged(best.opening, best.after, done, scene)
        if best.steps > 1:
            advice = also(advice, Ground(Kind.PLAN, best.cost, space=best.opening.space))
    elif urgent:
        best = max(urgent, key=chance_after)
        advice = by_rule(best.opening, done, Ground(Kind.IDLE_CASH, me.cash))
    else:
        if best := max((plan for plan in plans if plan.steps == 1), key=chance_after, default=None):
            yield judged(done, scene, best.opening, best.after)
        return
    cost = -best.opening.cash_change(position, me)
    # Before the turn's first roll it builds only with cash that the roll cannot ask for.
    risk = next_roll.most_at_risk(position, me) if is_rolling else 0
    if is_rolling and cost > me.cash - risk:
        short = Ground(Kind.CANNOT_RAISE, cost, me.cash)
        why = short if cost > me.cash else Ground(Kind.ROLL_FIRST, risk)
        yield by_rule(done, best.opening, why)
    yield also(advice, *_new_rent(position, best.opening))
    lifted = [space for space in held if has_done("unmortgage", space)]
    yield from loans_for(advice, scene, me.id, spared=lifted) if cost > me.cash else ()


def _new_rent(position: ClassicPosition, action: Build | Unmortgage) -> Iterator[Ground]:
    if isinstance(action, Build):
        built = position.deeds[action.space].buildings
        levels = built, position.levels.above(built)
        now, then = (rent.rate_with(position, action.space, level) for level in levels)
        yield Ground(Kind.CHANGES_RENT, now, then, action.space)


def _lifts(scene: Scene, me: ClassicPlayer) -> Iterator[_Plan]:
    """Of two loose deeds at most: those of whose groups it has most."""
    board, held = scene.board, scene.holdings[me.id]
    mortgaged = [s for s in sorted(held) if held[s] == MORTGAGED and not scene.has_whole(me.id, s)]
    affordable = [space for space in mortgaged if board.spaces[space].unmortgage_cost <= me.cash]
    affordable.sort(key=lambda s: -sum(other in held for other in board.group_of[s]))
    for space in affordable[:2]:
        cost = board.spaces[space].unmortgage_cost
        yield _Plan(Unmortgage(space), cost, 1, scene.with_deed(me.id, space, 0, cost))


def _plans(scene: Scene, me: ClassicPlayer) -> Iterator[_Plan]:
    for group in dict.fromkeys(scene.board.group_of[s] for s in sorted(scene.holdings[me.id])):
        if scene.has_whole(me.id, group[0]):
            plans = list(_runs(scene, me, group))
            yield from (plan for plan in plans if plan.steps in (*_PLAN_LENGTHS, len(plans)))


def _runs(scene: Scene, me: ClassicPlayer, group: tuple[int, ...]) -> Iterator[_Plan]:
    """Ever longer runs of lifting and even building on one group."""
    spaces, visits = scene.board.spaces, scene.odds.visits
    opening: Build | Unmortgage | None = None
    funds, spent = me.cash + scene.estate(me.id).loans, 0
    for steps in range(1, _PLAN_LENGTHS[-1] + 1):
        held = scene.holdings[me.id]
        space = min(group, key=lambda s: (held[s], -visits[s] * spaces[s].rents[CASTLE]))
        if held[space] == CASTLE:
            return
        site = spaces[space]
        state = 0 if held[space] == MORTGAGED else scene.levels.above(held[space])
        cost = site.building_price if state else site.unmortgage_cost
        stock = scene.castles if state == CASTLE else scene.cottages
        if (spent := spent + cost) > funds or (state and not stock):
            return
        opening = opening or (Build(space) if state else Unmortgage(space))
        scene = scene.with_deed(me.id, space, state, cost)
        yield _Plan(opening, spent, steps, scene)

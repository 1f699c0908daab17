"""How `expert` plays under the classic rules: what it would like to do, best first."""

from functools import cache
from typing import Any

from service.engine.classic.position import (
    AuctionStep,
    BuyStep,
    ChooseMoveStep,
    ClassicPlayer,
    ClassicPosition,
    MortgageStep,
    Offer,
    PayStep,
)
from service.engine.classic.rules.auctions import Bid
from service.engine.classic.rules.jail import PayFine, UseJailCard, is_last_try
from service.engine.classic.rules.mortgages import KeepMortgage, Mortgage, Unmortgage
from service.engine.classic.rules.rent import ClaimRent
from service.engine.classic.rules.speed_die import MoveTo, destinations
from service.engine.classic.rules.trades import AcceptTrade, RejectTrade
from service.engine.classic.rules.turn import EndTurn, Roll
from service.engine.core.position import RollStep
from service.engine.facts.vocabulary import TradeGoods
from service.policies import next_roll
from service.policies.expert import building, deeds, trading
from service.policies.expert.reasons import Advice, Ground, Kind, Wishes, by_rule, chances_against
from service.policies.expert.scene import Scene
from service.policies.expert.weights import WEIGHTS
from service.policies.landings import JAILED
from service.policies.memory import Memory
from service.rulesets.options import OPTIONS

_MOST_SIDE_ACTIONS = 100
_BARGAIN = 0.5
"""A deed that is landed on is taken to be worth this share of its price more than it costs."""


def replies(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    for claim in position.claims:
        if claim.owner == me.id:
            yield Advice(
                ClaimRent(claim.id), (Ground(Kind.CLAIM, claim.amount, player=claim.payer),)
            )
    for offer in position.offers:
        if me.id in (offer.player, offer.to):
            yield from answers_to(position, me, offer.id)


def answers_to(position: ClassicPosition, me: ClassicPlayer, trade: str) -> Wishes:
    offer = RejectTrade(trade).found_in(position)
    is_standing_by_it = offer.player == me.id and offer in _promises(position, me)
    if not is_standing_by_it and (
        answer := trading.answer(position, Scene.of(position), me, offer)
    ):
        yield answer
        # A good offer that has only to wait for the dice is left open.
        if isinstance(answer.action, AcceptTrade) and (position.between_rolls or position.debt):
            yield Advice(RejectTrade(trade))


def _promises(position: ClassicPosition, me: ClassicPlayer) -> list[Offer]:
    """The open offers of its own whose goods it keeps: until its next turn, or a debt."""
    is_free = position.debt or (me is position.current and not me.offers_made)
    return [] if is_free else [offer for offer in position.offers if offer.player == me.id]


def moves(position: ClassicPosition, me: ClassicPlayer, memory: Memory) -> Wishes:
    promised = [offer.give for offer in _promises(position, me)]
    kept = max((goods.cash for goods in promised), default=0)
    for wish in _moves(position, me, memory, kept):
        if not (promised and _would_break(position, me, wish.action, promised, kept)):
            yield wish


def _would_break(
    position: ClassicPosition, me: ClassicPlayer, wish: Any, promised: list[TradeGoods], kept: int
) -> bool:
    if isinstance(wish, (Mortgage, Unmortgage)) and any(wish.space in g.spaces for g in promised):
        return True
    cost = wish.amount if isinstance(wish, Bid) else -(wish.cash_change(position, me) or 0)
    return 0 < cost > me.cash - kept and not isinstance(wish, KeepMortgage)


def _between_rolls(
    position: ClassicPosition, me: ClassicPlayer, memory: Memory, kept: int
) -> Wishes:
    is_rolling = isinstance(position.steps[-1], RollStep)
    done = Roll() if is_rolling else EndTurn()
    is_jailed = is_rolling and me.in_jail
    if not (is_rolling and position.dice):  # After a double it rolls on.
        scene = Scene.of(position)
        if not memory.has_done(position, me.id, f"build in {position.phase}"):
            yield from trading.proposals(position, scene, me, memory, done)
        if scene.estate(me.id).upgrades and me.side_actions < _MOST_SIDE_ACTIONS:
            wishes = building.improve(position, scene.pay(me.id, kept), me, memory, done)
            for wish in wishes:
                if is_jailed and wish.action == done:
                    break
                yield wish
    if is_jailed:
        yield from _in_jail(position, me)
    yield Advice(done)


def _moves(position: ClassicPosition, me: ClassicPlayer, memory: Memory, kept: int) -> Wishes:
    step = position.steps[-1]
    if position.between_rolls:
        yield from _between_rolls(position, me, memory, kept)
        return
    scene = Scene.of(position).pay(me.id, kept)
    if isinstance(step, BuyStep):
        yield from deeds.buy(position, scene, me, step.space)
    elif isinstance(step, AuctionStep):
        yield from deeds.bid(position, scene, me, step)
    elif isinstance(step, ChooseMoveStep):
        yield _choose_move(position, scene, me)
    elif isinstance(step, MortgageStep):
        yield from deeds.mortgage_choice(scene, me, step.space)
    elif isinstance(step, PayStep):
        yield from deeds.raise_money(position, scene, me, step.amount)


def _worth_of_a_turn(position: ClassicPosition, me: ClassicPlayer) -> int:
    """A turn on the board brings salary and the chance of a deed, and costs rent."""
    board, scene = position.board, Scene.of(position)
    rivals = [scene.estate(rival.id) for rival in position.opponents(me)]
    gain = scene.odds.income_at(position.net_worth(me))
    gain -= sum(estate.loose_rent + estate.group_rent for estate in rivals)
    if position.options.no_rent_in_jail:
        own = scene.estate(me.id)
        gain += len(rivals) * (own.loose_rent + own.group_rent)
    for space in board.group_of.keys() - position.deeds.keys():
        if (price := board.spaces[space].price) <= me.cash - board.fine:
            gain += scene.odds.visits[space] * price * _BARGAIN
    return round(gain)


def _in_jail(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    gain, fine = _worth_of_a_turn(position, me), position.board.fine
    if is_last_try(me):
        yield by_rule(UseJailCard(), Roll(), Ground(Kind.CARD_SAVES_FINE, fine))
        yield by_rule(Roll(), PayFine(), Ground(Kind.LAST_TRY, fine))
    if gain < 0:
        way_out = UseJailCard() if me.jail_cards else PayFine()
        yield by_rule(Roll(), way_out, Ground(Kind.JAIL_IS_SAFER, -gain))
    if gain > 0:
        yield by_rule(UseJailCard(), Roll(), Ground(Kind.WORTH_A_TURN, gain))
    # Three tries for a double end in the fine more often than not.
    if gain <= fine / 4:
        yield by_rule(Roll(), PayFine(), Ground(Kind.FINE_TOO_DEAR, fine))
    yield by_rule(PayFine(), Roll(), Ground(Kind.WORTH_A_TURN, gain))
    if me.cash < fine:
        yield by_rule(Roll(), PayFine(), Ground(Kind.CANNOT_RAISE, fine, me.cash))


def chances(position: ClassicPosition) -> dict[str, float]:
    options = position.options
    has_windfalls = any(getattr(options, name) for name in OPTIONS if OPTIONS[name].adds_luck)
    sureness = WEIGHTS.sureness_with_windfalls if has_windfalls else 1
    weights = [sureness * weight for weight in WEIGHTS.signs_for_chances]
    return Scene.of(position).chances_by(weights, WEIGHTS.luck_for_chances)


def _choose_move(position: ClassicPosition, scene: Scene, me: ClassicPlayer) -> Advice:
    board, odds = position.board, scene.odds

    @cache
    def chance_on(space: int) -> float:
        if space == JAILED:
            jail = board.jail or 0
            lost = board.fine + board.spaces[0].amount * (me.space - jail) / board.size
            return scene.pay(me.id, lost).with_next_turn(me.id, odds.next_turn[jail]).chances[me.id]
        there = scene.pay(me.id, -next_roll.salary_earned(position, me, space))
        there = there.with_next_turn(me.id, odds.next_turn[space])
        if space in board.group_of and space not in position.deeds:
            return deeds.chance_with_choice(position, there, me, space)
        return there.owing(
            me.id, *next_roll.bill(position, me, space, position.rolled_total)
        ).chances[me.id]

    def chance_by(space: int) -> float:
        return sum(share * chance_on(rest) for rest, share in odds.rests[space].items())

    best, other, *_ = sorted(destinations(position, me), key=lambda space: -chance_by(space))
    grounds = [chances_against(MoveTo(other), chance_by(best), chance_by(other))]
    cost, other_cost = (
        next_roll.bill(position, me, space, position.rolled_total)[1] for space in (best, other)
    )
    if best in board.group_of and best not in position.deeds and position.may_buy(me):
        grounds.append(Ground(Kind.FOR_SALE, board.spaces[best].price, space=best))
    elif cost < min(other_cost, 0):
        grounds.append(Ground(Kind.BRINGS, -cost, space=best))
    if other_cost > max(cost, 0):
        grounds.append(Ground(Kind.COSTS, other_cost, space=other))
    return Advice(MoveTo(best), tuple(grounds))

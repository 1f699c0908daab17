"""How `expert` plays under the classic rules: what it would like to do, best first."""

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules.debts import DeclareBankruptcy
from service.engine.classic.rules.jail import PayFine, UseJailCard, is_last_try
from service.engine.classic.rules.rent import ClaimRent
from service.engine.classic.rules.trades import AcceptTrade, RejectTrade
from service.engine.classic.rules.turn import EndTurn, Roll
from service.engine.classic.steps import (
    AuctionStep,
    BuyStep,
    ChooseMoveStep,
    EndTurnStep,
    MortgageStep,
)
from service.engine.core.position import RollStep
from service.engine.facts.motives import Advice, Motive
from service.policies.expert import deeds, moving, trading
from service.policies.expert.deeds import Wishes
from service.policies.expert.odds import Odds
from service.policies.expert.scene import Scene
from service.policies.expert.weights import WEIGHTS
from service.policies.memory import Memory

_MOST_SIDE_ACTIONS = 100
_BARGAIN = 0.5
"""A deed that is landed on is taken to be worth this share of its price more than it costs."""


def replies(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    for claim in position.claims:
        if claim.owner == me.id:
            yield Advice(ClaimRent(claim.id), Motive.CLAIM, claim.space, claim.payer, claim.amount)
    for offer in position.offers:
        if me.id in (offer.player, offer.to):
            yield from answers_to(position, me, offer.id)


def answers_to(position: ClassicPosition, me: ClassicPlayer, trade: str) -> Wishes:
    offer = RejectTrade(trade).found_in(position)
    if advice := trading.answer(position, Scene.of(position), me, offer):
        yield advice
        # A good offer that has only to wait for the dice is left open.
        if isinstance(advice.action, AcceptTrade) and (position.between_rolls or position.debt):
            yield Advice(RejectTrade(trade), Motive.BAD_TRADE, player=offer.player)


def moves(position: ClassicPosition, me: ClassicPlayer, memory: Memory) -> Wishes:
    step = position.steps[-1]
    if isinstance(step, RollStep):
        if me.in_jail:
            yield from _in_jail(position, me)
        yield Advice(Roll(), Motive.PLAY_ON)
        return
    scene = Scene.of(position)
    if isinstance(step, EndTurnStep):
        if not (me.offers_made or me.side_actions):
            yield from trading.proposals(position, scene, me, memory)
        has_plans = bool(scene.estate(me.id).upgrades)
        if has_plans and me.side_actions < _MOST_SIDE_ACTIONS:
            yield from deeds.improve(scene, me)
        yield Advice(EndTurn(), Motive.KEEP_CASH if has_plans else Motive.NOTHING_TO_IMPROVE)
    elif isinstance(step, BuyStep):
        yield from deeds.buy(position, scene, me, step.space)
    elif isinstance(step, AuctionStep):
        yield from deeds.bid(position, scene, me, step)
    elif isinstance(step, ChooseMoveStep):
        yield moving.choose(position, scene, me)
    elif isinstance(step, MortgageStep):
        yield from deeds.mortgage_choice(scene, me, step.space)
    else:
        yield Advice(DeclareBankruptcy(), Motive.CANNOT_PAY)
        yield from deeds.raise_money(position, scene, me)


def _in_jail(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    """A turn on the board brings salary and the chance of a deed, and costs rent."""
    board, scene = position.board, Scene.of(position)
    odds = board.derived(Odds)
    rivals = [scene.estate(rival.id) for rival in position.opponents(me)]
    gain = odds.income - sum(estate.loose_rent + estate.group_rent for estate in rivals)
    if position.options.no_rent_in_jail:
        own = scene.estate(me.id)
        gain += len(rivals) * (own.loose_rent + own.group_rent)
    for space in board.group_of.keys() - position.deeds.keys():
        if (price := board.spaces[space].price) <= me.cash - board.fine:
            gain += odds.visits[space] * price * _BARGAIN
    if gain > 0 or is_last_try(me):
        yield Advice(UseJailCard(), Motive.BOARD_IS_SAFE)
    # Three tries for a double end in the fine more often than not.
    if gain > board.fine / 4 and not is_last_try(me):
        yield Advice(PayFine(), Motive.BOARD_IS_SAFE)
    yield Advice(Roll(), Motive.JAIL_IS_SAFER)


def chances(position: ClassicPosition) -> dict[str, float]:
    return Scene.of(position).chances_by(WEIGHTS.signs_for_chances)

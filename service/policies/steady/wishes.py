"""How `steady` plays: what it would like to do, best first."""

from collections.abc import Iterable, Iterator
from itertools import chain

from service.engine.classic.position import (
    AuctionStep,
    BuyStep,
    ChooseMoveStep,
    ClassicPlayer,
    ClassicPosition,
    EndTurnStep,
    MortgageStep,
    PayStep,
)
from service.engine.classic.rules import ClassicAction
from service.engine.classic.rules.auctions import Bid, Pass
from service.engine.classic.rules.buildings import Build, SellBuilding, SellGroup
from service.engine.classic.rules.debts import DeclareBankruptcy
from service.engine.classic.rules.deeds import Buy, Decline
from service.engine.classic.rules.jail import PayFine, UseJailCard, is_last_try
from service.engine.classic.rules.mortgages import Mortgage, Unmortgage
from service.engine.classic.rules.rent import ClaimRent, rate, rent_at
from service.engine.classic.rules.speed_die import MoveTo, destinations
from service.engine.classic.rules.trades import AcceptTrade, RejectTrade
from service.engine.classic.rules.turn import EndTurn, Roll
from service.engine.core.position import Player, RollStep
from service.engine.junior.boardwalk import BoothStep, JuniorPosition
from service.engine.junior.rulebook import JuniorAction, PlaceBooth
from service.policies import next_roll
from service.policies.memory import Memory
from service.policies.steady.values import Hand, Values, is_good, proposals, purchases
from service.rulesets.types import EffectType

Wishes = Iterator[ClassicAction]

_JUST_ROLL = (Roll(),)
_DRAGS_ON_AFTER = 40


def replies(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    for claim in position.claims:
        if claim.owner == me.id:
            yield ClaimRent(claim.id)
    for offer in position.offers:
        if offer.to == me.id:
            if is_good(position, me, offer):
                yield AcceptTrade(offer.id)
            yield RejectTrade(offer.id)
        elif offer.player == me.id and not is_good(position, me, offer):
            yield RejectTrade(offer.id)


def moves(position: ClassicPosition, me: ClassicPlayer, memory: Memory) -> Iterable[ClassicAction]:
    """Where none of these is allowed, the bot does what a clock would."""
    step = position.steps[-1]
    if type(step) is RollStep:
        return (*_leave_jail(position, me), Roll()) if me.in_jail else _JUST_ROLL
    if type(step) is EndTurnStep:
        return _end_turn(position, me, memory)
    if type(step) is BuyStep:
        return _buy(position, me, step.space)
    if type(step) is AuctionStep:
        return _bid(position, me, step)
    if type(step) is ChooseMoveStep:
        return [choose_move(position, me)]
    if type(step) is MortgageStep:
        is_affordable = position.board.spaces[step.space].unmortgage_cost <= _spare(position, me)
        return [Unmortgage(step.space)] if is_affordable else []
    if type(step) is PayStep:
        return chain([DeclareBankruptcy()], raise_money(position, me))
    return []


def _end_turn(position: ClassicPosition, me: ClassicPlayer, memory: Memory) -> Wishes:
    values = position.board.derived(Values)
    hand = values.hand_of(position, me)
    if not (me.offers_made or me.side_actions):
        yield from proposals(position, me, hand, memory) if hand.shared else ()
        if (
            position.round > _DRAGS_ON_AFTER
            and not position.cottages_built + position.castles_built
        ):
            yield from purchases(position, me, memory)
    if me.cash > values.least_reserve and (hand.sites or hand.mortgaged):
        yield from _improve(position, me, hand)
    yield EndTurn()


def _spare(position: ClassicPosition, me: ClassicPlayer) -> int:
    return me.cash - position.board.derived(Values).reserve(position, me)


def choose_move(position: ClassicPosition, me: ClassicPlayer) -> MoveTo:
    """To a deed that it can buy, or else where it costs least. It does not think about cards."""
    board = position.board

    def gain(space: int) -> float:
        printed, salary = board.spaces[space], next_roll.salary_earned(position, me, space)
        if (effect := board.effect_at(space)) and effect.type is EffectType.GO_TO_JAIL:
            return -board.fine - board.spaces[0].amount
        if 0 < printed.price <= me.cash and space not in position.deeds:
            return salary + board.derived(Values).of_unowned(position, me, space)
        return salary - next_roll.bill(position, me, space, position.rolled_total)[1]

    return MoveTo(max(destinations(position, me), key=gain))


def _leave_jail(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    """Leave while the board is safe. Once rivals have built, jail is a shelter."""
    rivals_built = sum(deed.buildings for deed in position.deeds.values() if deed.owner != me.id)
    if rivals_built < 6 or is_last_try(me):
        yield UseJailCard()
    fine, salary = position.board.fine, position.board.spaces[0].amount
    if rivals_built < 6 and fine <= min(_spare(position, me), salary // 2):
        yield PayFine()


def _loose_deeds(position: ClassicPosition, me: ClassicPlayer) -> list[int]:
    """Unmortgaged deeds outside whole groups, those that earn least for their loan first."""
    owned = position.deeds_of(me)
    loose = [s for s in owned if position.loan_on(s) and not position.has_whole_group(s)]
    return sorted(loose, key=lambda space: _earnings(position, space) / position.loan_on(space))


def _earnings(position: ClassicPosition, space: int) -> int:
    return rent_at(position.board.spaces[space], rate(position, space))


def _buy(position: ClassicPosition, me: ClassicPlayer, space: int) -> Wishes:
    board = position.board
    values, price = board.derived(Values), board.spaces[space].price
    if me.cash - price >= values.reserve(position, me) // 2:
        yield Buy()
    if values.of_unowned(position, me, space) > price * 5 // 4:
        yield Buy()
        loose = [s for s in _loose_deeds(position, me) if s not in board.group_of[space]]
        if me.cash + sum(map(position.loan_on, loose)) >= price:
            yield from map(Mortgage, loose)
    yield Decline()


def _bid(position: ClassicPosition, me: ClassicPlayer, auction: AuctionStep) -> Wishes:
    values, printed = position.board.derived(Values), position.board.spaces[auction.space]
    worth, unit = values.of_unowned(position, me, auction.space), values.bid_unit
    kept = 0 if worth > printed.price * 5 // 4 else values.reserve(position, me) // 2
    # Up to its mortgage value a deed costs nothing that cannot be had back.
    limit = min(worth, max(me.cash - kept, min(me.cash, printed.mortgage_value)))
    step = max((limit - auction.high_bid) // 4, 2 * unit, position.bid_step)
    amount = min((auction.high_bid + step + unit - 1) // unit * unit, limit)
    if amount >= auction.high_bid + max(unit, position.bid_step):
        yield Bid(auction.space, amount)
    yield Pass(auction.space)


def _improve(position: ClassicPosition, me: ClassicPlayer, hand: Hand) -> Wishes:
    """Open up and build on whole groups; after that, lift the other mortgages."""
    deeds, spaces = position.deeds, position.board.spaces
    sites, spare = hand.sites, _spare(position, me)
    if spare < 0:
        return
    for space in sites:
        if deeds[space].mortgaged and spaces[space].unmortgage_cost <= spare:
            yield Unmortgage(space)
    affordable = [space for space in sites if spaces[space].building_price <= spare]
    yield from map(Build, sorted(affordable, key=lambda space: -_return_on(position, space, 1)))
    if sites:
        spare -= position.board.derived(Values).building_fund
    for space in hand.mortgaged:
        if spaces[space].unmortgage_cost <= spare:
            yield Unmortgage(space)


def _return_on(position: ClassicPosition, space: int, change: int) -> float:
    """The rent that one building more (1) or fewer (-1) is worth, as a share of its price."""
    site, built = position.board.spaces[space], position.deeds[space].buildings
    after = position.levels[position.levels.index(built) + change]
    return abs(site.rents[after] - site.rents[built]) / site.building_price


def raise_money(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    """Where it hurts least: loose deeds, then bare groups, then the least useful buildings."""
    yield from map(Mortgage, _loose_deeds(position, me))
    owned = position.deeds_of(me)
    yield from (Mortgage(space) for space in owned if not position.deeds[space].buildings)
    built = [space for space in owned if position.deeds[space].buildings]
    built.sort(key=lambda space: _return_on(position, space, -1))
    yield from map(SellBuilding, built)
    yield from map(SellGroup, built)


def booth_moves(position: JuniorPosition, me: Player) -> Iterator[JuniorAction]:
    """Junior's one choice: take the booth of the richest opponent."""
    step = position.steps[-1]
    if isinstance(step, BoothStep):
        cash = {space: position.player(owner).cash for space, owner in position.booths.items()}
        spaces = position.free_booth_spaces(me, step.group)
        yield PlaceBooth(max(spaces, key=lambda space: cash.get(space, 0)))

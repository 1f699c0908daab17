"""How `steady` plays under the classic rules."""

from collections.abc import Iterator

from service.engine.classic.position import ClassicAction, ClassicPlayer, ClassicPosition
from service.engine.classic.rules.auctions import Bid
from service.engine.classic.rules.buildings import Build, SellBuilding, SellGroup
from service.engine.classic.rules.debts import DeclareBankruptcy
from service.engine.classic.rules.deeds import Buy
from service.engine.classic.rules.jail import PayFine, UseJailCard
from service.engine.classic.rules.mortgages import Mortgage, Unmortgage
from service.engine.classic.rules.rent import ClaimRent, rate
from service.engine.classic.rules.trades import AcceptTrade, RejectTrade
from service.engine.classic.rules.turn import EndTurn, Roll
from service.engine.classic.steps import AuctionStep, BuyStep, EndTurnStep, MortgageStep, PayStep
from service.engine.core.position import RollStep
from service.policies.memory import Memory
from service.policies.steady import haggling
from service.policies.steady.values import Hand, Values
from service.rulesets.types import CASTLE

Wishes = Iterator[ClassicAction]


def replies(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    for claim in position.claims:
        if claim.owner == me.id:
            yield ClaimRent(claim.id)
    for offer in position.offers:
        if offer.to == me.id:
            if haggling.is_good(position, me, offer):
                yield AcceptTrade(offer.id)
            yield RejectTrade(offer.id)
        elif offer.player == me.id and not haggling.is_good(position, me, offer):
            yield RejectTrade(offer.id)


def moves(position: ClassicPosition, me: ClassicPlayer, memory: Memory) -> Wishes:
    """Where none of these is allowed, the bot does what a clock would."""
    match position.steps[-1]:
        case RollStep():
            if me.in_jail:
                yield from _leave_jail(position, me)
            yield Roll()
        case EndTurnStep():
            values, owned = position.board.derived(Values), tuple(position.deeds_of(me))
            hand = values.sort_out(owned)
            yield from haggling.proposals(position, me, hand, memory)
            if me.cash > values.least_reserve:
                yield from _improve(position, me, owned, hand)
            yield EndTurn()
        case BuyStep(space=space):
            yield from _buy(position, me, space)
        case AuctionStep() as auction:
            yield from _bid(position, me, auction)
        case PayStep():
            yield DeclareBankruptcy()
            yield from raise_money(position, me)
        case MortgageStep(space=space):
            if position.board.spaces[space].unmortgage_cost <= _spare(position, me):
                yield Unmortgage(space)


def _spare(position: ClassicPosition, me: ClassicPlayer) -> int:
    return me.cash - position.board.derived(Values).reserve(position, me)


def _leave_jail(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    """Leave while the board is safe. Once rivals have built, jail is a shelter."""
    rivals_built = sum(deed.buildings for deed in position.deeds.values() if deed.owner != me.id)
    if rivals_built < 6 or me.jail_turns == 2:
        yield UseJailCard()
    if rivals_built < 6 and position.board.fine <= _spare(position, me):
        yield PayFine()


def _loose_deeds(position: ClassicPosition, me: ClassicPlayer) -> list[int]:
    """Unmortgaged deeds outside whole groups, those that earn least for their loan first."""
    owned = position.deeds_of(me)
    loose = [s for s in owned if position.loan_on(s) and not position.has_whole_group(s)]
    return sorted(loose, key=lambda space: _earnings(position, space) / position.loan_on(space))


def _earnings(position: ClassicPosition, space: int) -> int:
    return rate(position, space) * (7 if position.board.spaces[space].rent_multipliers else 1)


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


def _bid(position: ClassicPosition, me: ClassicPlayer, auction: AuctionStep) -> Wishes:
    values, printed = position.board.derived(Values), position.board.spaces[auction.space]
    worth, unit = values.of_unowned(position, me, auction.space), values.bid_unit
    kept = 0 if worth > printed.price * 5 // 4 else values.reserve(position, me) // 2
    # Up to its mortgage value a deed costs nothing that cannot be had back.
    limit = min(worth, max(me.cash - kept, min(me.cash, printed.mortgage_value)))
    step = max((limit - auction.high_bid) // 4, 2 * unit)
    amount = min((auction.high_bid + step + unit - 1) // unit * unit, limit)
    if amount >= auction.high_bid + unit:
        yield Bid(auction.space, amount)


def _improve(
    position: ClassicPosition, me: ClassicPlayer, owned: tuple[int, ...], hand: Hand
) -> Wishes:
    """Open up and build on whole groups; after that, lift the other mortgages."""
    deeds, spaces = position.deeds, position.board.spaces
    sites = [site for site in hand.whole if deeds[site].buildings < CASTLE]
    mortgaged = [space for space in owned if deeds[space].mortgaged]
    if not sites and not mortgaged:
        return
    spare = _spare(position, me)
    for space in sites:
        if deeds[space].mortgaged and spaces[space].unmortgage_cost <= spare:
            yield Unmortgage(space)
    affordable = [space for space in sites if spaces[space].building_price <= spare]
    yield from map(Build, sorted(affordable, key=lambda space: -_return_on(position, space, 1)))
    if sites:
        spare -= position.board.derived(Values).building_fund
    for space in mortgaged:
        if spaces[space].unmortgage_cost <= spare:
            yield Unmortgage(space)


def _return_on(position: ClassicPosition, space: int, change: int) -> float:
    """The rent that one building more (1) or fewer (-1) is worth, as a share of its price."""
    site, built = position.board.spaces[space], position.deeds[space].buildings
    return abs(site.rents[built + change] - site.rents[built]) / site.building_price


def raise_money(position: ClassicPosition, me: ClassicPlayer) -> Wishes:
    """Where it hurts least: loose deeds, then bare groups, then the least useful buildings."""
    owned = position.deeds_of(me)
    yield from map(Mortgage, _loose_deeds(position, me) + owned)
    built = [space for space in owned if position.deeds[space].buildings]
    built.sort(key=lambda space: _return_on(position, space, -1))
    yield from map(SellBuilding, built)
    yield from map(SellGroup, built)

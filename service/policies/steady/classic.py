"""How `steady` plays. It names what it would like, best first; the referee says what it may."""

from collections.abc import Iterator

from service.engine.classic.board import BOARD, CASTLE, FINE, GROUP_OF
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
from service.policies.steady import haggling, values


def replies(position: ClassicPosition, me: ClassicPlayer) -> Iterator[ClassicAction]:
    for claim in position.claims:
        if claim.owner == me.id:
            yield ClaimRent(claim.id)
    for offer in position.offers:
        if offer.to == me.id:
            if haggling.wants(position, me, offer):
                yield AcceptTrade(offer.id)
            yield RejectTrade(offer.id)
        elif offer.player == me.id and haggling.regrets(position, me, offer):
            yield RejectTrade(offer.id)


def moves(position: ClassicPosition, me: ClassicPlayer) -> Iterator[ClassicAction]:
    """Where none of these is allowed, the bot does what a clock would."""
    match position.steps[-1]:
        case RollStep():
            if me.in_jail:
                yield from _leave_jail(position, me)
            yield Roll()
        case EndTurnStep():
            owned = tuple(position.deeds_of(me))
            yield from haggling.proposals(position, me, owned)
            if me.cash > values.LEAST_RESERVE:
                yield from _improve(position, me, owned)
            yield EndTurn()
        case BuyStep(space=space):
            yield from _buy(position, me, space)
        case AuctionStep() as auction:
            yield from _bid(position, me, auction)
        case PayStep():
            yield DeclareBankruptcy()
            yield from _raise_money(position, me)
        case MortgageStep(space=space):
            if me.cash - BOARD[space].unmortgage_cost >= values.reserve(position, me):
                yield Unmortgage(space)


def _leave_jail(position: ClassicPosition, me: ClassicPlayer) -> Iterator[ClassicAction]:
    """Leave while the board is safe. Once rivals have built, jail is a shelter."""
    rivals_built = sum(deed.buildings for deed in position.deeds.values() if deed.owner != me.id)
    if rivals_built < 6 or me.jail_turns == 2:
        yield UseJailCard()
    if rivals_built < 6 and me.cash - FINE >= values.reserve(position, me):
        yield PayFine()


def _loose_deeds(position: ClassicPosition, me: ClassicPlayer) -> list[int]:
    """Unmortgaged deeds outside whole groups, those that earn least for their loan first."""
    loose = [
        s for s in position.deeds_of(me) if position.loan_on(s) and not position.has_whole_group(s)
    ]
    return sorted(loose, key=lambda space: _earnings(position, space) / position.loan_on(space))


def _earnings(position: ClassicPosition, space: int) -> int:
    return rate(position, space) * (7 if BOARD[space].rent_multipliers else 1)


def _buy(position: ClassicPosition, me: ClassicPlayer, space: int) -> Iterator[ClassicAction]:
    price = BOARD[space].price
    if me.cash - price >= values.reserve(position, me) // 2:
        yield Buy()
    if values.of_unowned(position, me, space) > price * 5 // 4:
        yield Buy()
        loose = [other for other in _loose_deeds(position, me) if other not in GROUP_OF[space]]
        if me.cash + sum(map(position.loan_on, loose)) >= price:
            yield from map(Mortgage, loose)


def _bid(
    position: ClassicPosition, me: ClassicPlayer, auction: AuctionStep
) -> Iterator[ClassicAction]:
    printed, worth = BOARD[auction.space], values.of_unowned(position, me, auction.space)
    kept = 0 if worth > printed.price * 5 // 4 else values.reserve(position, me) // 2
    # Up to its mortgage value a deed costs nothing that cannot be had back.
    limit = min(worth, max(me.cash - kept, min(me.cash, printed.mortgage_value)))
    step = max((limit - auction.high_bid) // 4, 10)
    amount = min((auction.high_bid + step + 4) // 5 * 5, limit)
    if amount >= auction.high_bid + 5:
        yield Bid(auction.space, amount)


def _improve(
    position: ClassicPosition, me: ClassicPlayer, owned: tuple[int, ...]
) -> Iterator[ClassicAction]:
    """Open up and build on whole groups; after that, lift the other mortgages."""
    deeds = position.deeds
    sites = [site for site in values.sort_out(owned).whole if deeds[site].buildings < CASTLE]
    mortgaged = [space for space in owned if deeds[space].mortgaged]
    if not sites and not mortgaged:
        return
    spare = me.cash - values.reserve(position, me)
    for space in sites:
        if deeds[space].mortgaged and BOARD[space].unmortgage_cost <= spare:
            yield Unmortgage(space)
    affordable = [space for space in sites if BOARD[space].building_price <= spare]
    yield from map(Build, sorted(affordable, key=lambda space: -_return_on(position, space, 1)))
    for space in mortgaged:
        if BOARD[space].unmortgage_cost <= spare - (200 if sites else 0):
            yield Unmortgage(space)


def _return_on(position: ClassicPosition, space: int, change: int) -> float:
    """The rent that one building more (1) or fewer (-1) is worth, for each dollar of its price."""
    site, built = BOARD[space], position.deeds[space].buildings
    return abs(site.rents[built + change] - site.rents[built]) / site.building_price


def _raise_money(position: ClassicPosition, me: ClassicPlayer) -> Iterator[ClassicAction]:
    """Where it hurts least: loose deeds, then bare groups, then the least useful buildings."""
    owned = position.deeds_of(me)
    yield from map(Mortgage, _loose_deeds(position, me) + owned)
    built = [space for space in owned if position.deeds[space].buildings]
    built.sort(key=lambda space: _return_on(position, space, -1))
    yield from map(SellBuilding, built)
    yield from map(SellGroup, built)

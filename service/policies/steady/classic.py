"""How `steady` plays. It names what it would like, best first; the referee says what it may."""

from collections.abc import Iterator

from service.engine.classic.board import BOARD, CASTLE, FINE, GROUP_OF
from service.engine.classic.position import Disney, DisneyAction, DisneyPlayer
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


def replies(game: Disney, me: DisneyPlayer) -> Iterator[DisneyAction]:
    for claim in game.claims:
        if claim.owner == me.id:
            yield ClaimRent(claim.id)
    for offer in game.offers:
        if offer.to == me.id:
            if haggling.wants(game, me, offer):
                yield AcceptTrade(offer.id)
            yield RejectTrade(offer.id)
        elif offer.player == me.id and haggling.regrets(game, me, offer):
            yield RejectTrade(offer.id)


def moves(game: Disney, me: DisneyPlayer) -> Iterator[DisneyAction]:
    """Where none of these is allowed, the bot does what a clock would."""
    match game.steps[-1]:
        case RollStep():
            if me.in_jail:
                yield from _leave_jail(game, me)
            yield Roll()
        case EndTurnStep():
            owned = tuple(game.deeds_of(me))
            yield from haggling.proposals(game, me, owned)
            if me.cash > values.LEAST_RESERVE:
                yield from _improve(game, me, owned)
            yield EndTurn()
        case BuyStep(space=space):
            yield from _buy(game, me, space)
        case AuctionStep() as auction:
            yield from _bid(game, me, auction)
        case PayStep():
            yield DeclareBankruptcy()
            yield from _raise_money(game, me)
        case MortgageStep(space=space):
            if me.cash - BOARD[space].unmortgage_cost >= values.reserve(game, me):
                yield Unmortgage(space)


def _leave_jail(game: Disney, me: DisneyPlayer) -> Iterator[DisneyAction]:
    """Leave while the board is safe. Once rivals have built, jail is a shelter."""
    rivals_built = sum(deed.buildings for deed in game.deeds.values() if deed.owner != me.id)
    if rivals_built < 6 or me.jail_turns == 2:
        yield UseJailCard()
    if rivals_built < 6 and me.cash - FINE >= values.reserve(game, me):
        yield PayFine()


def _loose_deeds(game: Disney, me: DisneyPlayer) -> list[int]:
    """Unmortgaged deeds outside whole groups, those that earn least for their loan first."""
    loose = [s for s in game.deeds_of(me) if game.loan_on(s) and not game.has_whole_group(s)]
    return sorted(loose, key=lambda space: _earnings(game, space) / game.loan_on(space))


def _earnings(game: Disney, space: int) -> int:
    return rate(game, space) * (7 if BOARD[space].rent_multipliers else 1)


def _buy(game: Disney, me: DisneyPlayer, space: int) -> Iterator[DisneyAction]:
    price = BOARD[space].price
    if me.cash - price >= values.reserve(game, me) // 2:
        yield Buy()
    if values.of_unowned(game, me, space) > price * 5 // 4:
        yield Buy()
        loose = [other for other in _loose_deeds(game, me) if other not in GROUP_OF[space]]
        if me.cash + sum(map(game.loan_on, loose)) >= price:
            yield from map(Mortgage, loose)


def _bid(game: Disney, me: DisneyPlayer, auction: AuctionStep) -> Iterator[DisneyAction]:
    printed, worth = BOARD[auction.space], values.of_unowned(game, me, auction.space)
    kept = 0 if worth > printed.price * 5 // 4 else values.reserve(game, me) // 2
    # Up to its mortgage value a deed costs nothing that cannot be had back.
    limit = min(worth, max(me.cash - kept, min(me.cash, printed.mortgage_value)))
    step = max((limit - auction.high_bid) // 4, 10)
    amount = min((auction.high_bid + step + 4) // 5 * 5, limit)
    if amount >= auction.high_bid + 5:
        yield Bid(auction.space, amount)


def _improve(game: Disney, me: DisneyPlayer, owned: tuple[int, ...]) -> Iterator[DisneyAction]:
    """Open up and build on whole groups; after that, lift the other mortgages."""
    deeds = game.deeds
    sites = [site for site in values.sort_out(owned).whole if deeds[site].buildings < CASTLE]
    mortgaged = [space for space in owned if deeds[space].mortgaged]
    if not sites and not mortgaged:
        return
    spare = me.cash - values.reserve(game, me)
    for space in sites:
        if deeds[space].mortgaged and BOARD[space].unmortgage_cost <= spare:
            yield Unmortgage(space)
    affordable = [space for space in sites if BOARD[space].building_price <= spare]
    yield from map(Build, sorted(affordable, key=lambda space: -_return_on(game, space, 1)))
    for space in mortgaged:
        if BOARD[space].unmortgage_cost <= spare - (200 if sites else 0):
            yield Unmortgage(space)


def _return_on(game: Disney, space: int, change: int) -> float:
    """The rent that one building more (1) or fewer (-1) is worth, for each dollar of its price."""
    site, built = BOARD[space], game.deeds[space].buildings
    return abs(site.rents[built + change] - site.rents[built]) / site.building_price


def _raise_money(game: Disney, me: DisneyPlayer) -> Iterator[DisneyAction]:
    """Where it hurts least: loose deeds, then bare groups, then the least useful buildings."""
    owned = game.deeds_of(me)
    yield from map(Mortgage, _loose_deeds(game, me) + owned)
    built = [space for space in owned if game.deeds[space].buildings]
    built.sort(key=lambda space: _return_on(game, space, -1))
    yield from map(SellBuilding, built)
    yield from map(SellGroup, built)

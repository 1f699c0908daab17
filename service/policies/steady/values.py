"""What deeds and trades are worth to `steady`, and which offers it makes and takes."""

from collections.abc import Iterator
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

from msgspec import Struct

from service.engine.classic.position import ClassicPlayer, ClassicPosition, Offer
from service.engine.classic.rules.trades import ProposeTrade
from service.engine.facts.vocabulary import NOTHING, TradeGoods
from service.policies.memory import Memory
from service.rulesets.board import Board
from service.rulesets.types import CASTLE, SpaceType

_USUAL_PRICE = 200
"""Of the middle deed of the standard board, for which the sums in `Values` were chosen."""


class Hand(Struct, gc=False):
    sites: list[int]
    """Those of whole colour groups that have room for a building."""
    mortgaged: list[int]
    shared: list[tuple[str, tuple[int, ...], tuple[int, ...]]]
    """Each group held by the player and one other: who, their sites, and the player's."""


class _Split(NamedTuple):
    whole: list[int]
    """The sites of whole colour groups."""
    partial: list[tuple[tuple[int, ...], tuple[int, ...]]]
    """For each group that is begun: the sites that are held, and those that are missing."""


def _bonus_of(board: Board, group: tuple[int, ...]) -> list[int]:
    """What a group adds to its deeds' prices, by how many of them are in one hand."""
    first, bonus = board.spaces[group[0]], [0] * (len(group) + 1)
    if first.type is SpaceType.TRANSPORT:
        bonus[1:] = (2 * max(rent - first.rents[0], 0) for rent in first.rents)
    elif first.type is SpaceType.SITE:
        # A whole group is worth half of one visit to each site with three cottages.
        bonus[-1] = sum(board.spaces[site].rents[3] for site in group) // 2
        for held in range(len(group) - 1, 1, -1):
            bonus[held] = bonus[held + 1] // 8
    return bonus


@lru_cache(1_000)
def _split(colours: tuple[tuple[int, ...], ...], owned: tuple[int, ...]) -> _Split:
    whole, partial = split = _Split([], [])
    for group in colours:
        held = tuple([site for site in group if site in owned])
        if held == group:
            whole.extend(group)
        elif held:
            partial.append((held, tuple([site for site in group if site not in held])))
    return split


class Values:
    """`steady`'s tables for one board, with its sums of money scaled to that board's prices."""

    def __init__(self, board: Board) -> None:
        price = median_low([board.spaces[space].price for space in board.group_of] or [1])

        def scaled(amount: int) -> int:
            return max(amount * price // _USUAL_PRICE, 1)

        self.least_reserve, self.most_reserve = scaled(80), scaled(400)
        self.building_fund = scaled(200)
        self.bid_unit, self.trade_unit = scaled(5), scaled(10)
        self.jail_card = board.fine * 4 // 5
        groups = board.groups.values()
        self._colours = tuple(g for g in groups if board.spaces[g[0]].type is SpaceType.SITE)
        self._dearest_sites = [(g[-1], board.spaces[g[-1]].rents) for g in self._colours]
        self._bonus = {group: _bonus_of(board, group) for group in groups}

    def hand_of(self, position: ClassicPosition, me: ClassicPlayer) -> Hand:
        deeds, owner, owned, mortgaged = position.deeds, me.id, [], []
        for space, deed in deeds.items():
            if deed.owner == owner:
                owned.append(space)
                if deed.mortgaged:
                    mortgaged.append(space)
        owned.sort()
        mortgaged.sort()
        whole, partial = _split(self._colours, tuple(owned))
        hand = Hand(whole and [s for s in whole if deeds[s].buildings < CASTLE], mortgaged, [])
        for held, missing in partial:
            if first := deeds.get(missing[0]):
                for space in missing:
                    if space not in deeds or deeds[space].owner != first.owner:
                        break
                else:
                    hand.shared.append((first.owner, missing, held))
        return hand

    def gain(
        self, position: ClassicPosition, player: ClassicPlayer, gives: TradeGoods, gets: TradeGoods
    ) -> int:
        """How much better off a swap leaves the player."""
        board, deeds = position.board, position.deeds
        cards = len(gets.jail_cards) - len(gives.jail_cards)
        total = gets.cash - gives.cash + self.jail_card * cards
        held: dict[tuple[int, ...], int] = {}
        for change, spaces in (-1, gives.spaces), (1, gets.spaces):
            for space in spaces:
                group, printed = board.group_of[space], board.spaces[space]
                before = held[group] if group in held else position.count_held(player.id, group)
                held[group], bonus = before + change, self._bonus[group]
                total += bonus[before + change] - bonus[before] + change * printed.price
                if space in deeds and deeds[space].mortgaged:
                    total -= change * printed.unmortgage_cost
                    if change > 0:
                        total -= printed.interest
        return total

    def of_unowned(self, position: ClassicPosition, me: ClassicPlayer, space: int) -> int:
        """The bank's deed: its price, and a share of what it completes or keeps from a rival."""
        price, deeds = position.board.spaces[space].price, position.deeds

        def extra(player: ClassicPlayer) -> int:
            return self.gain(position, player, NOTHING, TradeGoods(spaces=(space,))) - price

        rivals = {deeds[s].owner for s in position.board.group_of[space] if s in deeds} - {me.id}
        blocked = max([extra(position.player(rival)) for rival in rivals], default=0)
        return price + max(extra(me) // 2, blocked // 4)

    def reserve(self, position: ClassicPosition, me: ClassicPlayer) -> int:
        """The cash to keep in hand, which grows with what rivals have built."""
        worst, deeds = 0, position.deeds
        if position.cottages_built or position.castles_built:
            for space, rents in self._dearest_sites:
                if (deed := deeds.get(space)) and deed.buildings and deed.owner != me.id:
                    rent = rents[deed.buildings]
                    worst = rent if rent > worst else worst
            return min(self.least_reserve + worst // 3, self.most_reserve)
        return self.least_reserve


def is_fair(mine: int, theirs: int) -> bool:
    """A trade must gain something, and nearly as much as it gives the other side."""
    return mine > 0 and 4 * mine >= 3 * theirs


def is_good(position: ClassicPosition, me: ClassicPlayer, offer: Offer) -> bool:
    """Whether to accept an offer, or to leave one's own open."""
    values = position.board.derived(Values)
    is_mine = offer.player == me.id
    gives, gets = (offer.give, offer.receive) if is_mine else (offer.receive, offer.give)
    mine = values.gain(position, me, gives, gets)
    theirs = values.gain(
        position, position.player(offer.to if is_mine else offer.player), gets, gives
    )
    if offer.settles_debt and not is_mine and (debt := position.debt):
        debtor, owed = position.player(debt.player), debt.amount
        if position.raisable(debtor) < owed:
            if debtor is me:
                return True  # Anything is better than bankruptcy.
            owed = max(owed, position.net_worth(debtor))  # Bankruptcy would bring the whole estate.
        relief = owed if debtor is me else -owed
        mine, theirs = mine + relief, theirs - relief
    return is_fair(mine, theirs) and _can_afford(position, me, gives, gets)


def _can_afford(
    position: ClassicPosition, player: ClassicPlayer, gives: TradeGoods, gets: TradeGoods
) -> bool:
    """However good a trade is, the reserve must be left, and the means to use what it brings."""
    board, loan_on = position.board, position.loan_on
    reserve = board.derived(Values).reserve(position, player)
    mortgaged = [board.spaces[space] for space in gets.spaces if position.deeds[space].mortgaged]
    spent = gives.cash - gets.cash + sum(deed.interest for deed in mortgaged)
    if spent > max(player.cash - reserve, 0):
        return False
    lost = spent + sum(map(loan_on, gives.spaces)) - sum(map(loan_on, gets.spaces))
    to_lift = sum(deed.unmortgage_cost for deed in mortgaged)
    return lost <= 0 or position.raisable(player) - lost - to_lift >= reserve


def proposals(
    position: ClassicPosition, me: ClassicPlayer, hand: Hand, memory: Memory
) -> Iterator[ProposeTrade]:
    """Offers that would complete a group, and that the bot would take in the partner's place."""
    board, shared = position.board, hand.shared
    for partner, wanted, _ in shared:
        if position.offers and any((o.player, o.to) == (me.id, partner) for o in position.offers):
            continue
        if memory.was_refused(me.id, partner, wanted):
            continue
        swaps = [mine for other, theirs, mine in shared if other == partner and theirs != wanted]
        # With nothing to swap it takes cash, and more than the deed's price.
        if me.cash - board.derived(Values).least_reserve > board.spaces[wanted[0]].price:
            swaps.append(())
        for given in swaps:
            if proposal := _priced(position, me, position.player(partner), given, wanted):
                yield proposal


def purchases(
    position: ClassicPosition, me: ClassicPlayer, memory: Memory
) -> Iterator[ProposeTrade]:
    """For a game in which every group is split among several: a rival's sites of one, for cash."""
    for group in dict.fromkeys(position.board.group_of[site] for site in position.sites_of(me)):
        for partner in position.opponents(me):
            wanted = tuple(space for space in position.deeds_of(partner) if space in group)
            is_asked = any((o.player, o.to) == (me.id, partner.id) for o in position.offers)
            if wanted and not (is_asked or memory.was_refused(me.id, partner.id, wanted)):
                if proposal := _priced(position, me, partner, (), wanted, unit=1):
                    yield proposal


def _priced(
    position: ClassicPosition,
    me: ClassicPlayer,
    partner: ClassicPlayer,
    given: tuple[int, ...],
    wanted: tuple[int, ...],
    unit: int = 0,
) -> ProposeTrade | None:
    """The swap with the cash that shares its gain evenly, or as evenly as the payer can afford."""
    values = position.board.derived(Values)
    give, receive = TradeGoods(0, given), TradeGoods(0, wanted)
    mine = values.gain(position, me, give, receive)
    theirs = values.gain(position, partner, receive, give)
    if mine + theirs <= 0:
        return None
    unit = unit or values.trade_unit
    cash = (mine - theirs) // (2 * unit) * unit
    payer = me if cash > 0 else partner
    spare = max(payer.cash - values.reserve(position, payer), 0)
    cash = min(cash, spare) if cash > 0 else max(cash, -spare)
    mine, theirs = mine - cash, theirs + cash
    if not (is_fair(mine, theirs) and is_fair(theirs, mine)):
        return None
    give, receive = TradeGoods(max(cash, 0), given), TradeGoods(max(-cash, 0), wanted)
    if _can_afford(position, me, give, receive) and _can_afford(position, partner, receive, give):
        return ProposeTrade(partner.id, give, receive)
    return None

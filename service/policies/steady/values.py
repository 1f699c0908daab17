"""What deeds and trades are worth to `steady`."""

from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

from msgspec import Struct

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.facts.action_types import NOTHING, TradeGoods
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
        bonus[-2] = bonus[-1] // 8 if len(group) > 2 else 0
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
                before = held[group] if group in held else position.count_held(player, group)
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

"""What deeds and trades are worth to `steady`."""

from functools import lru_cache
from typing import NamedTuple

from service.engine.classic.board import BOARD, COLOUR_GROUPS, FINE, GROUP_OF, GROUPS
from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules.mortgages import interest_on
from service.engine.facts.goods import NOTHING, TradeGoods

JAIL_CARD = FINE - 10
LEAST_RESERVE = 80
_DEAREST_SITES = [(group[-1], BOARD[group[-1]].rents) for group in COLOUR_GROUPS]


def _colour_bonus(group: tuple[int, ...]) -> tuple[int, ...]:
    """A whole group is worth half of one visit to each site with three cottages."""
    whole = sum(BOARD[site].rents[3] for site in group) // 2
    return (0, 0, whole // 8, whole) if len(group) == 3 else (0, 0, whole)


_BONUS = {group: _colour_bonus(group) for group in COLOUR_GROUPS} | {
    GROUPS["transport"].spaces: (0, 0, 50, 150, 350),
    GROUPS["power"].spaces: (0, 0, 0),
}
"""What a group adds to its deeds' prices, by how many of them are in one hand."""


class Hand(NamedTuple):
    whole: list[int]
    """The sites of whole colour groups."""
    partial: list[tuple[tuple[int, ...], tuple[int, ...]]]
    """For each group that is begun: the sites that are held, and the one or two missing."""


@lru_cache(1_000)
def sort_out(owned: tuple[int, ...]) -> Hand:
    hand = Hand([], [])
    for group in COLOUR_GROUPS:
        held = tuple([site for site in group if site in owned])
        if held == group:
            hand.whole.extend(group)
        elif held:
            hand.partial.append((held, tuple([site for site in group if site not in held])))
    return hand


def gain(
    position: ClassicPosition, player: ClassicPlayer, gives: TradeGoods, gets: TradeGoods
) -> int:
    """How much better off a swap leaves the player."""
    total = gets.cash - gives.cash + JAIL_CARD * (len(gets.jail_cards) - len(gives.jail_cards))
    deeds = position.deeds
    held: dict[tuple[int, ...], int] = {}
    for change, spaces in (-1, gives.spaces), (1, gets.spaces):
        for space in spaces:
            group, printed = GROUP_OF[space], BOARD[space]
            before = held[group] if group in held else position.count_held(player, group)
            held[group] = before + change
            total += _BONUS[group][before + change] - _BONUS[group][before] + change * printed.price
            if space in deeds and deeds[space].mortgaged:
                total -= change * printed.unmortgage_cost
                if change > 0:
                    total -= interest_on(space)
    return total


def is_fair(mine: int, theirs: int) -> bool:
    """A trade must gain something, and nearly as much as it gives the other side."""
    return mine > 0 and 4 * mine >= 3 * theirs


def of_unowned(position: ClassicPosition, me: ClassicPlayer, space: int) -> int:
    """The bank's deed: its price, and a share of what it completes or keeps from a rival."""
    price, deed = BOARD[space].price, TradeGoods(spaces=(space,))
    rivals = {
        position.deeds[other].owner for other in GROUP_OF[space] if other in position.deeds
    } - {me.id}
    blocked = max(
        [gain(position, position.player(rival), NOTHING, deed) for rival in rivals], default=price
    )
    return price + max((gain(position, me, NOTHING, deed) - price) // 2, (blocked - price) // 4)


def reserve(position: ClassicPosition, me: ClassicPlayer) -> int:
    """The cash to keep in hand, which grows with what rivals have built."""
    worst, deeds = 0, position.deeds
    if position.has_buildings:
        for space, rents in _DEAREST_SITES:
            if (deed := deeds.get(space)) and deed.buildings and deed.owner != me.id:
                worst = max(worst, rents[deed.buildings])
    return min(LEAST_RESERVE + worst // 3, 400)

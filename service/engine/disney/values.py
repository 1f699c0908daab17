"""What deeds and trades are worth to `steady`."""

from collections.abc import Collection

from service.engine.disney.board import BOARD, COLOUR_GROUPS, FINE, GROUPS
from service.engine.disney.mortgages import interest_on
from service.engine.disney.state import Disney, DisneyPlayer
from service.engine.goods import TradeGoods

JAIL_CARD = FINE - 10

# A whole group is worth half of one visit to each site with three cottages.
_BONUS = {group: sum(BOARD[site].rents[3] for site in group) // 2 for group in COLOUR_GROUPS}
_TRANSPORTS = GROUPS["transport"].spaces
_TRANSPORT_BONUS = (0, 0, 50, 150, 350)


def _worth(game: Disney, spaces: Collection[int]) -> int:
    """What a set of deeds is worth in one hand."""
    worth = _TRANSPORT_BONUS[sum(space in spaces for space in _TRANSPORTS)]
    for space in spaces:
        worth += BOARD[space].price
        if space in game.deeds and game.deeds[space].mortgaged:
            worth -= BOARD[space].unmortgage_cost
    for group, bonus in _BONUS.items():
        held = sum(space in spaces for space in group)
        if held == len(group):
            worth += bonus
        elif held == 2:
            worth += bonus // 8
    return worth


def gain(game: Disney, player: DisneyPlayer, gives: TradeGoods, gets: TradeGoods) -> int:
    """How much better off a swap leaves the player."""
    before = set(game.deeds_of(player))
    after = before.difference(gives.spaces).union(gets.spaces)
    interest = sum(
        interest_on(space)
        for space in gets.spaces
        if space in game.deeds and game.deeds[space].mortgaged
    )
    cards = JAIL_CARD * (len(gets.jail_cards) - len(gives.jail_cards))
    return _worth(game, after) - _worth(game, before) - interest + cards + gets.cash - gives.cash


def is_fair(mine: int, theirs: int) -> bool:
    """A trade must gain something, and nearly as much as it gives the other side."""
    return mine > 0 and 4 * mine >= 3 * theirs


def of_unowned(game: Disney, me: DisneyPlayer, space: int) -> int:
    """The bank's deed: its price, and a share of what it completes or keeps from a rival."""
    price, deed = BOARD[space].price, TradeGoods(spaces=(space,))
    mine = gain(game, me, TradeGoods(), deed) - price
    blocked = max(gain(game, rival, TradeGoods(), deed) for rival in game.opponents(me)) - price
    return price + max(mine // 2, blocked // 4)


def reserve(game: Disney, me: DisneyPlayer) -> int:
    """The cash to keep in hand, which grows with the worst rent on the board."""
    worst = 0
    for space, deed in game.deeds.items():
        if deed.buildings and deed.owner != me.id:
            worst = max(worst, BOARD[space].rents[deed.buildings])
    return min(80 + worst // 3, 400)

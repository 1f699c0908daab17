"""A fixed set of actions for one board and one size of table, and which of them are legal."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from service.engine.classic.position import AuctionStep, ClassicPosition
from service.engine.classic.rules.auctions import Bid
from service.engine.classic.rules.trade_checks import trade_partners
from service.engine.classic.rules.trades import ProposeTrade
from service.engine.core import legality
from service.engine.core.rulebook import AnyAction
from service.engine.facts.vocabulary import ActionType, TradeGoods
from service.engine.referee import RULEBOOKS, Referee
from service.rulesets.board import Board

BIDS = (25, 50, 75, 100, 125, 150, 200, 300)
PURCHASES, SALES = (100, 150, 250, 400), (50, 100, 200)
"""In percent of the deed's price."""

_OF_THE_MOMENT = (ActionType.PASS, ActionType.BID, ActionType.KEEP_MORTGAGE)
"""These name a space, but there is only one that it could be."""


class Choices(NamedTuple):
    mask: NDArray[np.int8]
    listed: dict[int, AnyAction]
    """Those that the referee lists. Bids, offers and resigning are built when they are chosen."""


class Actions:
    def __init__(self, board: Board, players: int, offers_per_turn: int, can_resign: bool) -> None:
        self._board, self._offers_per_turn, self._can_resign = board, offers_per_turn, can_resign
        self._kinds, deeds = RULEBOOKS[board.rules].actions, sorted(board.group_of)
        self._deeds = {space: index for index, space in enumerate(deeds)}
        keys: list[tuple[Any, ...]] = []
        for kind in self._kinds:
            if kind is ActionType.MOVE_TO:
                keys += product([kind], range(board.size))
            elif "space" in kind.takes and kind not in _OF_THE_MOMENT:
                keys += product([kind], deeds)
            elif kind is not ActionType.PROPOSE_TRADE:
                keys.append((kind,))
        if ActionType.PROPOSE_TRADE in self._kinds:
            keys += product(["bid_percent"], BIDS)
            keys.append(("bid_all",))
            self._first_offer = len(keys)
            keys += product(["ask_for"], deeds, PURCHASES)
            keys += product(["sell"], deeds, range(1, players), SALES)
            keys += product(["swap"], deeds, deeds)
        self._keys, self._numbers = keys, {key: number for number, key in enumerate(keys)}
        self.names = [" ".join(map(str, key)) for key in keys]
        self._purchase_prices = self._prices(PURCHASES)
        self._sale_prices = self._prices(SALES)

    def _prices(self, percents: tuple[int, ...]) -> NDArray[np.int64]:
        prices = np.array([self._board.spaces[space].price for space in self._deeds], np.int64)
        return np.outer(prices, percents) // 100

    def choices(self, referee: Referee, me: Any) -> Choices:
        mask, listed = np.zeros(len(self._keys), np.int8), self._listed(referee, me)
        for number in listed:
            mask[number] = 1
        mask[self._numbers[ActionType.RESIGN,]] = self._can_resign
        if isinstance(referee.position, ClassicPosition):
            self._add_bids_and_offers(mask, referee, me)
        return Choices(mask, listed)

    def _add_bids_and_offers(self, mask: NDArray[np.int8], referee: Referee, me: Any) -> None:
        position = referee.position
        if mask[self._numbers[ActionType.BID,]]:
            bids = range(self._first_offer - len(BIDS) - 1, self._first_offer)
            mask[bids] = [self._is_legal(referee, me, number) for number in bids]
        if me.offers_made < self._offers_per_turn and (partners := trade_partners(position, me)):
            mask[self._first_offer :] = self._offers(position, me, partners)
            if position.debt or position.claims:  # A debtor may not give away what is owed.
                for number in self._first_offer + np.flatnonzero(mask[self._first_offer :]):
                    mask[number] = self._is_legal(referee, me, int(number))

    def _is_legal(self, referee: Referee, me: Any, number: int) -> bool:
        return legality.check(referee.position, me, self.built(referee, me, number)) is None

    def _listed(self, referee: Referee, me: Any) -> dict[int, AnyAction]:
        """Of several offers or claims, the first is the one to answer."""
        found: dict[int, AnyAction] = {}
        offers = getattr(referee.position, "offers", ())
        first = next((offer.id for offer in offers if offer.to == me.id), None)
        for action in referee.legal_actions(me):
            if first is None or getattr(action, "trade", first) == first:
                key = action.type, getattr(action, "space", None)
                found.setdefault(self._numbers.get(key) or self._numbers[key[:1]], action)
        return found

    def _offers(self, position: ClassicPosition, me: Any, partners: list[str]) -> NDArray[np.bool_]:
        mine, theirs = np.zeros((2, len(self._deeds)), bool)
        for space, deed in position.deeds.items():
            if not position.group_has_buildings(space):
                mine[self._deeds[space]] = deed.owner == me.id
                theirs[self._deeds[space]] = deed.owner in partners
        cash = np.array([p.cash if p.id in partners else -1 for p in _rivals(position, me)])
        purchases = theirs[:, None] & (self._purchase_prices <= me.cash)
        sales = mine[:, None, None] & (self._sale_prices[:, None, :] <= cash[None, :, None])
        return np.concatenate([purchases.ravel(), sales.ravel(), np.outer(mine, theirs).ravel()])

    def built(self, referee: Referee, me: Any, number: int) -> AnyAction:
        """For a number that is neither masked nor listed."""
        position, spaces = referee.position, self._board.spaces
        match self._keys[number]:
            case ("bid_percent", percent):
                space = position.top(AuctionStep).space
                return Bid(space, spaces[space].price * percent // 100)
            case ("bid_all",):
                return Bid(position.top(AuctionStep).space, me.cash)
            case ("ask_for", space, percent):
                price, owner = spaces[space].price * percent // 100, position.deeds[space].owner
                return ProposeTrade(owner, TradeGoods(price), TradeGoods(0, (space,)))
            case ("sell", space, seat, percent):
                price, buyer = spaces[space].price * percent // 100, _rivals(position, me)[seat - 1]
                return ProposeTrade(buyer.id, TradeGoods(0, (space,)), TradeGoods(price))
            case ("swap", given, wanted):
                owner = position.deeds[wanted].owner
                return ProposeTrade(owner, TradeGoods(0, (given,)), TradeGoods(0, (wanted,)))
        return self._kinds[ActionType.RESIGN]()


def _rivals(position: Any, me: Any) -> list[Any]:
    """In the order of their turns, with those who are out."""
    seat = [player.id for player in position.players].index(me.id)
    return [*position.players[seat + 1 :], *position.players[:seat]]

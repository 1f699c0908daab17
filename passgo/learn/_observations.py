"""A position as numbers from 0 to 1, seen from one seat. They hold nothing of the luck to come."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from service.engine.classic.position import AuctionStep, ClassicPosition
from service.engine.classic.rules.jail import TRIES
from service.engine.core.position import Player
from service.engine.facts.vocabulary import Phase
from service.rulesets.board import Board
from service.rulesets.types import CASTLE

_PHASES = list(Phase)


class Observations:
    """Players are counted from the observer, who is 0, in the order of their turns."""

    def __init__(self, board: Board, players: int, starting_cash: int) -> None:
        self._unit = starting_cash
        self._deeds = {space: index for index, space in enumerate(sorted(board.group_of))}
        deeds = len(self._deeds)
        sizes = {
            "phase": len(_PHASES),
            "subject": deeds,
            "progress": 1,
            "turn": players,
            "cash": players,
            "net_worth": players,
            "out": players,
            "space": players * board.size,
            "jail": players,
            "jail_cards": players,
            "lapped": players,
            "owner": players * deeds,
            "buildings": deeds,
            "mortgaged": deeds,
            "bank": 2,
            "pot": 1,
            "tinker_bell": deeds,
            "dice": 2,
            "high_bid": 1,
            "high_bidder": players,
            "passed": players,
            "debt": 1,
            "creditor": players,
            "offer_from": players,
            "offer_deeds": 2 * deeds,
            "offer_terms": 5,
        }
        self.fields: dict[str, slice] = {}
        self.size = 0
        for name, size in sizes.items():
            self.fields[name], self.size = slice(self.size, self.size + size), self.size + size

    def _money(self, amount: float) -> float:
        return amount / (amount + self._unit)

    def of(self, position: Any, me: Player) -> NDArray[np.float32]:
        numbers, fields, deeds = np.zeros(self.size, np.float32), self.fields, self._deeds

        def put(field: str, index: int = 0, value: float = 1) -> None:
            numbers[fields[field].start + index] = value

        first = [player.id for player in position.players].index(me.id)
        players = position.players[first:] + position.players[:first]
        seats = {player.id: seat for seat, player in enumerate(players)}
        if position.phase:
            put("phase", _PHASES.index(position.phase))
            put("turn", seats[position.current.id])
            if (subject := position.steps[-1].subject()) is not None:
                put("subject", deeds[subject])
        put("progress", 0, position.round / position.final_round)
        put("pot", 0, self._money(position.pot))
        put("dice", 0, sum(position.dice) / 12)
        for seat, player in enumerate(players):
            put("cash", seat, self._money(player.cash))
            put("net_worth", seat, self._money(position.net_worth(player)))
            put("out", seat, player.out)
            put("space", seat * position.board.size + player.space)
        if isinstance(position, ClassicPosition):
            self._put_classic(put, position, seats, me)
        else:
            for space, owner in position.booths.items():
                put("owner", seats[owner] * len(deeds) + deeds[space])
        return numbers

    def _put_classic(
        self, put: Any, position: ClassicPosition, seats: dict[str, int], me: Player
    ) -> None:
        board, deeds = position.board, self._deeds
        for player in position.players:
            if player.in_jail:
                put("jail", seats[player.id], (1 + player.jail_turns) / (1 + TRIES))
            put("jail_cards", seats[player.id], _few(len(player.jail_cards)))
            put("lapped", seats[player.id], player.lapped)
        for space, deed in position.deeds.items():
            put("owner", seats[deed.owner] * len(deeds) + deeds[space])
            if deed.buildings:
                put("buildings", deeds[space], deed.buildings / CASTLE)
            elif deed.mortgaged:
                put("mortgaged", deeds[space])
        put("bank", 0, position.cottages_left / (board.cottages or 1))
        put("bank", 1, position.castles_left / (board.castles or 1))
        put("dice", 1, position.doubles / 3)
        if position.options.tinker_bell and position.tinker_bell in deeds:
            put("tinker_bell", deeds[position.tinker_bell])
        if position.steps and isinstance(auction := position.steps[-1], AuctionStep):
            put("high_bid", 0, self._money(auction.high_bid))
            for name in auction.passed:
                put("passed", seats[name])
            if auction.high_bidder:
                put("high_bidder", seats[auction.high_bidder])
        if debt := position.debt:
            put("debt", 0, self._money(debt.amount))
            if debt.creditor in seats:
                put("creditor", seats[debt.creditor])
        if offer := next((each for each in position.offers if each.to == me.id), None):
            put("offer_from", seats[offer.player])
            put("offer_terms", 4, offer.settles_debt)
            for side, goods in enumerate((offer.give, offer.receive)):
                put("offer_terms", side, self._money(goods.cash))
                put("offer_terms", 2 + side, _few(len(goods.jail_cards)))
                for space in goods.spaces:
                    put("offer_deeds", side * len(deeds) + deeds[space])


def _few(count: int) -> float:
    return count / (count + 1)

"""A position as numbers from 0 to 1, seen from one seat. They hold nothing of the luck to come."""

from types import SimpleNamespace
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
        self._starts = SimpleNamespace(**{name: at.start for name, at in self.fields.items()})

    def _money(self, amount: float) -> float:
        return amount / (amount + self._unit)

    def of(self, position: Any, me: Player) -> NDArray[np.float32]:
        observation, at, deeds = np.zeros(self.size, np.float32), self._starts, self._deeds
        numbers: Any = observation.data  # Setting one number is quicker through this view.
        first = [player.id for player in position.players].index(me.id)
        players = position.players[first:] + position.players[:first]
        seats = {player.id: seat for seat, player in enumerate(players)}
        if position.phase:
            numbers[at.phase + _PHASES.index(position.phase)] = 1
            numbers[at.turn + seats[position.current.id]] = 1
            if (subject := position.steps[-1].subject()) is not None:
                numbers[at.subject + deeds[subject]] = 1
        numbers[at.progress] = position.round / position.final_round
        numbers[at.pot] = self._money(position.pot)
        numbers[at.dice] = sum(position.dice) / 12
        for seat, player in enumerate(players):
            numbers[at.cash + seat] = self._money(player.cash)
            numbers[at.net_worth + seat] = self._money(position.net_worth(player))
            numbers[at.out + seat] = player.out
            numbers[at.space + seat * position.board.size + player.space] = 1
        if isinstance(position, ClassicPosition):
            self._put_classic(numbers, position, seats, me)
        else:
            for space, owner in position.booths.items():
                numbers[at.owner + seats[owner] * len(deeds) + deeds[space]] = 1
        return observation

    def _put_classic(
        self, numbers: Any, position: ClassicPosition, seats: dict[str, int], me: Player
    ) -> None:
        board, at, deeds = position.board, self._starts, self._deeds
        for player in position.players:
            if player.in_jail:
                numbers[at.jail + seats[player.id]] = (1 + player.jail_turns) / (1 + TRIES)
            numbers[at.jail_cards + seats[player.id]] = _few(len(player.jail_cards))
            numbers[at.lapped + seats[player.id]] = player.lapped
        for space, deed in position.deeds.items():
            numbers[at.owner + seats[deed.owner] * len(deeds) + deeds[space]] = 1
            if deed.buildings:
                numbers[at.buildings + deeds[space]] = deed.buildings / CASTLE
            elif deed.mortgaged:
                numbers[at.mortgaged + deeds[space]] = 1
        numbers[at.bank] = position.cottages_left / (board.cottages or 1)
        numbers[at.bank + 1] = position.castles_left / (board.castles or 1)
        numbers[at.dice + 1] = position.doubles / 3
        if position.options.tinker_bell and position.tinker_bell in deeds:
            numbers[at.tinker_bell + deeds[position.tinker_bell]] = 1
        if position.steps and isinstance(auction := position.steps[-1], AuctionStep):
            numbers[at.high_bid] = self._money(auction.high_bid)
            for name in auction.passed:
                numbers[at.passed + seats[name]] = 1
            if auction.high_bidder:
                numbers[at.high_bidder + seats[auction.high_bidder]] = 1
        if debt := position.debt:
            numbers[at.debt] = self._money(debt.amount)
            if debt.creditor in seats:
                numbers[at.creditor + seats[debt.creditor]] = 1
        if offer := next((each for each in position.offers if each.to == me.id), None):
            numbers[at.offer_from + seats[offer.player]] = 1
            numbers[at.offer_terms + 4] = offer.settles_debt
            for side, goods in enumerate((offer.give, offer.receive)):
                numbers[at.offer_terms + side] = self._money(goods.cash)
                numbers[at.offer_terms + 2 + side] = _few(len(goods.jail_cards))
                for space in goods.spaces:
                    numbers[at.offer_deeds + side * len(deeds) + deeds[space]] = 1


def _few(count: int) -> float:
    return count / (count + 1)

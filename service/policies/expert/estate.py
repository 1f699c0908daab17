"""What a board's spaces bring, what one player's deeds earn, and what more they could earn."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from service.engine.classic.position import Levels
from service.engine.classic.rules.rent import printed_rate, rent_at
from service.policies.landings import Landings
from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.rulesets.types import CASTLE, SpaceType

SWEET_SPOT = 3
"""On most boards the rent rises fastest up to the third cottage."""


class Odds(Landings):
    def __init__(self, board: Board, *, speed_die: bool = False) -> None:
        super().__init__(board, speed_die=speed_die)
        laps = sum(self.visits) * self.mean_roll / board.size
        taxes = [space for space in board.spaces if space.type is SpaceType.TAX]
        self.income = laps * board.spaces[0].amount
        self.income -= sum(self.visits[s.number] * s.amount for s in taxes if not s.percent)
        """What a turn brings, before any tax that goes by wealth."""
        self._taxes_on_wealth = [space for space in taxes if space.percent]
        self.built_rent = {
            group: sum(
                self.visits[s] * board.spaces[s].rents[SWEET_SPOT]
                for s in group
                if board.spaces[s].building_price
            )
            for group in board.groups.values()
        }
        """What each colour group takes from one rival's turn, once it is well built."""
        sites = sum(space.price for space in board.spaces if space.building_price)
        self.payback = sites / (sum(self.built_rent.values()) or 1)
        """How many such turns bring back the prices of the sites."""
        self.middle_price = median([board.spaces[space].price for space in board.group_of] or [1])

    def income_at(self, wealth: float) -> float:
        income = self.income
        for space in self._taxes_on_wealth:
            share = max(wealth, 0) * space.percent / 100
            income -= self.visits[space.number] * min(share, space.amount or share)
        return income


def _odds_with_speed_die(board: Board) -> Odds:
    return Odds(board, speed_die=True)


def odds_of(board: Board, options: GameOptions) -> Odds:
    return board.derived(_odds_with_speed_die if options.speed_die else Odds)


MORTGAGED = -1
Holdings = Mapping[int, int]
"""For each deed: its buildings, or `MORTGAGED`."""


class Upgrade(NamedTuple):
    cost: float
    yields: float
    """More rent from each rival's turn, for each unit spent."""
    is_building: bool


class Estate:
    """Rents here are what one rival pays in one turn, on average."""

    def __init__(
        self, board: Board, odds: Odds, levels: Levels, held: Holdings, cottages: int, castles: int
    ) -> None:
        self._board, self._levels, self._held = board, levels, held
        self._odds, self._visits = odds, odds.visits
        self.rents: dict[int, int] = {}
        """What landing on each deed costs."""
        self.loose: list[int] = []
        """The unmortgaged deeds outside whole colour groups, which are mortgaged first."""
        self.loose_rent = self.loans = 0.0
        self.group_rent = self.group_visits = self.group_loans = self.buildings = 0.0
        self.printed = 0.0
        """What its deeds count for at the round limit."""
        self.begun: dict[tuple[int, ...], tuple[int, float]] = {}
        """For each part of a colour group: how many sites, and the rent of the whole, built."""
        plans: list[list[Upgrade]] = []
        for group in dict.fromkeys(board.group_of[space] for space in sorted(held)):
            own = [space for space in group if space in held]
            if board.spaces[group[0]].building_price and len(own) == len(group):
                plans += self._add_whole(group, cottages, castles)
            else:
                plans += self._add_loose(group, own)
        plans.sort(key=lambda plan: -_mean_yield(plan))
        self.worth = self.printed + self.buildings
        self.upgrades = [upgrade for plan in plans for upgrade in plan]
        """In the order in which a sensible owner would pay for them."""
        self.potential = self.group_rent + sum([step.cost * step.yields for step in self.upgrades])

    def _add_loose(self, group: tuple[int, ...], own: list[int]) -> Iterator[list[Upgrade]]:
        spaces, visits = self._board.spaces, self._visits
        for space in own:
            deed = spaces[space]
            rent = rent_at(deed, printed_rate(deed, 0, len(own), len(group)))
            if self._held[space] == MORTGAGED:
                self.printed += deed.mortgage_value
                cost = max(deed.unmortgage_cost, 1)
                yield [Upgrade(cost, visits[space] * rent / cost, False)]
            else:
                self.printed += deed.price
                self.rents[space] = rent
                self.loose.append(space)
                self.loose_rent += visits[space] * rent
                self.loans += deed.mortgage_value
        if spaces[group[0]].building_price:
            self.begun[group] = len(own), self._odds.built_rent[group]

    def _add_whole(
        self, group: tuple[int, ...], cottages: int, castles: int
    ) -> list[list[Upgrade]]:
        spaces, visits, held = self._board.spaces, self._visits, self._held
        first: list[Upgrade] = []
        later: list[Upgrade] = []
        for space in group:
            site, built = spaces[space], held[space]
            self.group_visits += visits[space]
            if built == MORTGAGED:
                self.printed += site.mortgage_value
                cost = max(site.unmortgage_cost, 1)
                first.append(Upgrade(cost, visits[space] * site.group_rent / cost, False))
            else:
                self.printed += site.price
                self.rents[space] = printed_rate(site, built, len(group), len(group))
                self.group_rent += visits[space] * self.rents[space]
                self.group_loans += site.mortgage_value
                self.buildings += self._levels.index(built) * site.building_price
        for below, level in pairwise(self._levels):
            wanting = [spaces[space] for space in group if held[space] < level]
            stock = castles if level == CASTLE else cottages
            if sites := wanting[:stock]:
                cost = sum(site.building_price for site in sites)
                gain = sum(
                    visits[site.number]
                    * (site.rents[level] - printed_rate(site, below, len(group), len(group)))
                    for site in sites
                )
                (first if level <= SWEET_SPOT else later).append(Upgrade(cost, gain / cost, True))
            if len(wanting) > stock:
                break
            cottages -= len(wanting)
        if first and later and _mean_yield(later) > _mean_yield(first):
            return [first + later]
        return [plan for plan in (first, later) if plan]


def _mean_yield(plan: list[Upgrade]) -> float:
    return sum(step.cost * step.yields for step in plan) / sum(step.cost for step in plan)

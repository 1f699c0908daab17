"""What a turn brings, and what each group can earn, worked out from the board alone."""

from statistics import median

from service.policies.landings import Landings
from service.rulesets.board import Board
from service.rulesets.types import SpaceType

SWEET_SPOT = 3
"""On most boards the rent rises fastest up to the third cottage."""


class Odds(Landings):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        laps = sum(self.visits) * self.mean_roll / board.size
        taxes = (space for space in board.spaces if space.type is SpaceType.TAX)
        self.income = laps * board.spaces[0].amount
        self.income -= sum(self.visits[space.number] * space.amount for space in taxes)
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

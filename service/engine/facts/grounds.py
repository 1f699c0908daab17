"""The grounds for a hint: what is so in a position, with its numbers. `text` words them."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    CASH_LEFT = auto()
    CASH_LEFT_IF_WON = auto()
    WORST_RENT = auto()
    RENT_OUTSIDE_JAIL = auto()
    NO_RENT = auto()
    CHANCE = auto()
    RIVALS_CHANCE = auto()

    YOUR_ROLL = auto()
    KEEP_CASH = auto()
    NO_WHOLE_COLOUR = auto()
    FULLY_BUILT = auto()
    BANK_HAS_NONE = auto()
    BUILDING_TOO_DEAR = auto()
    COLOUR_MORTGAGED = auto()

    JAIL_IS_FREE = auto()
    LAST_TRY = auto()
    DEEDS_FOR_SALE = auto()
    NO_RENT_IN_JAIL = auto()
    SALARY = auto()
    CARD_SAVES_FINE = auto()

    COMPLETES_COLOUR = auto()
    BLOCKS_RIVAL = auto()
    WOULD_EARN = auto()
    WOULD_EARN_BY_ROLL = auto()
    CANNOT_AFFORD = auto()
    WOULD_LEAVE = auto()
    NEXT_BID = auto()
    RIVALS_CANNOT_PAY = auto()

    CHANGES_RENT = auto()
    EARNS_AGAIN = auto()
    LOAN_FOR_DEED = auto()
    LOAN_FOR_COLOUR = auto()
    INTEREST_OR_LIFT = auto()
    SHORTFALL = auto()
    CANNOT_PAY = auto()
    CLAIM = auto()

    PRINTED_VALUES = auto()
    YOUR_COLOUR = auto()
    THEIR_COLOUR = auto()
    SETTLES_DEBT = auto()

    FOR_SALE = auto()
    COSTS = auto()
    BRINGS = auto()
    NO_RENT_THERE = auto()
    DEARER_CHOICE = auto()
    TICKET = auto()


class Ground(NamedTuple):
    kind: Kind
    amount: int = 0
    other_amount: int = 0
    space: int = 0
    player: str | None = None
    number: int = 0
    """A count, or a percentage."""
    other_number: int = 0

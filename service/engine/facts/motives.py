"""A move, with a bot's reason for it. `text` words the reason."""

from enum import Enum, auto
from typing import Any, NamedTuple


class Motive(Enum):
    PLAY_ON = auto()
    NOTHING_TO_IMPROVE = auto()
    KEEP_CASH = auto()
    CLAIM = auto()

    COMPLETES_GROUP = auto()
    BLOCKS_RIVAL = auto()
    WORTH_ITS_PRICE = auto()
    TOO_DEAR = auto()
    CHEAPER_AT_AUCTION = auto()
    FUNDS_DEED = auto()

    RAISES_RENT = auto()
    FUNDS_BUILDING = auto()
    EARNS_AGAIN = auto()
    MORTGAGE_CAN_WAIT = auto()
    HURTS_LEAST = auto()
    CANNOT_PAY = auto()

    BOARD_IS_SAFE = auto()
    JAIL_IS_SAFER = auto()

    OFFER_FOR_GROUP = auto()
    OFFER_FOR_DEED = auto()
    OFFER_FOR_CASH = auto()
    GOOD_TRADE = auto()
    BAD_TRADE = auto()
    HELPS_THEM_MORE = auto()
    OFFER_HAS_SOURED = auto()

    BEST_MOVE = auto()
    BEST_BOOTH = auto()


class Advice(NamedTuple):
    action: Any
    """An `Action` of the rules, which this layer does not know."""
    motive: Motive
    space: int = 0
    """The space that the reason is about."""
    player: str | None = None
    amount: int = 0

"""One side of a trade."""

from typing import Annotated

from msgspec import Meta

from service.rulesets.definition import MAX_DECKS, MAX_SPACES
from service.shapes import Count, FrozenShape, ReadAs, Word


class TradeGoods(FrozenShape, frozen=True):
    """What one side of a trade hands over."""

    cash: Annotated[Count, "Money."] = 0
    spaces: Annotated[
        tuple[Count, ...], "The deeds, by space.", Meta(max_length=MAX_SPACES), ReadAs.NO_REPEATS
    ] = ()
    jail_cards: Annotated[
        tuple[Word, ...],
        "Jail cards, by the id of their deck.",
        Meta(max_length=MAX_DECKS),
        ReadAs.NO_REPEATS,
    ] = ()


NOTHING = TradeGoods()

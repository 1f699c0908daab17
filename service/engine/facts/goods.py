"""One side of a trade."""

from typing import Annotated

from msgspec import Meta

from service.shapes import Count, FrozenShape, Hint, Word


class TradeGoods(FrozenShape, frozen=True):
    """What one side of a trade hands over."""

    cash: Annotated[Count, "Dollars."] = 0
    spaces: Annotated[
        tuple[Count, ...], "The deeds, by space.", Meta(max_length=40), Hint.NO_REPEATS
    ] = ()
    jail_cards: Annotated[
        tuple[Word, ...],
        "Get Out of Jail Free cards, by the id of their deck.",
        Meta(max_length=2),
        Hint.NO_REPEATS,
    ] = ()


NOTHING = TradeGoods()

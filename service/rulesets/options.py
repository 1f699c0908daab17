"""The options of a game. A rule set offers those to which it gives a default, and the clock."""

from typing import Annotated

from msgspec import Meta

from service.shapes import DescribedEnum, FrozenShape, Language

TABLE_DEFAULTS = {"undo": False, "chat": False, "stand_in_seconds": 120}
"""On offer everywhere. A definition leaves them out, so that adding one changes no id."""


class Rent(DescribedEnum):
    AUTOMATIC = "automatic", "The server collects rent at once."
    CLAIMED = "claimed", "The owner must ask for it before the next player rolls."


class GameOptions(FrozenShape, frozen=True):
    """How a game is played."""

    starting_cash: Annotated[int, "What each player starts with.", Meta(ge=1, le=100_000)]
    max_rounds: Annotated[
        int, "After this many rounds the richest player wins.", Meta(ge=1, le=1_000)
    ]
    bot_delay_ms: Annotated[
        int, "How long a bot pauses before each move, in milliseconds.", Meta(ge=0, le=10_000)
    ]
    turn_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=604_800)] | None,
        "Seconds for each decision, after which the server makes it. No clock if left out.",
    ] = None
    rent: Annotated[Rent | None, "Classic rules: whether owners must ask for their rent."] = None
    free_parking_jackpot: Annotated[
        bool | None, "Classic rules: taxes and fines pile up, for whoever lands on Free Parking."
    ] = None
    double_go: Annotated[bool | None, "Classic rules: landing exactly on Go pays double."] = None
    no_auctions: Annotated[bool | None, "Classic rules: an unwanted deed stays with the bank."] = (
        None
    )
    tinker_bell: Annotated[
        bool | None, "Where it is on offer: the bank pays the rent where Tinker Bell stands."
    ] = None
    language: Annotated[
        Language | None, "The language of its events, labels and refusals; else the rule set's."
    ] = None

    undo: Annotated[bool | None, "Players may take back their own latest actions."] = None
    chat: Annotated[bool | None, "Players may send messages."] = None
    stand_in_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=2_592_000)] | None,
        "How long the game must have waited for a player before the host may seat a bot for them.",
    ] = None

    def offers(self, name: str) -> bool:
        """For a rule set's defaults: whether it has this option."""
        return name == "turn_seconds" or getattr(self, name) is not None

"""The options of a game. A rule set has those to which it gives a default, and the clock."""

from typing import Annotated

from msgspec import Meta

from service.shapes import FrozenShape, Term


class Rent(Term):
    AUTOMATIC = "automatic", "The server collects rent at once."
    CLAIMED = "claimed", "The owner must ask for it before the next player rolls."


class GameOptions(FrozenShape, frozen=True):
    """How a game is played."""

    starting_cash: Annotated[
        int, "What each player starts with.", Meta(title="Starting cash", ge=1, le=100_000)
    ]
    max_rounds: Annotated[
        int,
        "After this many rounds the richest player wins.",
        Meta(title="Round limit", ge=1, le=1_000),
    ]
    bot_delay_ms: Annotated[
        int,
        "How long a bot pauses before each move, in milliseconds.",
        Meta(title="Bot pause", ge=0, le=10_000),
    ]
    turn_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=604_800)] | None,
        "Seconds for each decision, after which the server makes it. No clock if left out.",
        Meta(title="Clock"),
    ] = None
    rent: Annotated[
        Rent | None, "Disney: whether owners must ask for their rent.", Meta(title="Rent")
    ] = None
    free_parking_jackpot: Annotated[
        bool | None,
        "Disney: taxes and fines pile up, for whoever lands on Free Parking.",
        Meta(title="Free Parking jackpot"),
    ] = None
    double_go: Annotated[
        bool | None, "Disney: landing exactly on Go pays $400.", Meta(title="Double Go")
    ] = None
    no_auctions: Annotated[
        bool | None, "Disney: an unwanted deed stays with the bank.", Meta(title="No auctions")
    ] = None
    tinker_bell: Annotated[
        bool | None,
        "Disney: the bank pays the rent where Tinker Bell stands.",
        Meta(title="Tinker Bell"),
    ] = None

    def offers(self, name: str) -> bool:
        """For a rule set's defaults: whether it has this option."""
        return name == "turn_seconds" or getattr(self, name) is not None

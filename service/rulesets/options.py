"""The options of a game. Each is declared once, here, with its defaults and its wording."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from service.rulesets.types import Rules
from service.shapes import DescribedEnum, FrozenShape, Language, ReadAs, annotations_of, message


@dataclass(frozen=True, eq=False)
class Option:
    name: str
    """Its label in a form. The field's description stands under that."""
    defaults: Mapping[Rules, object]
    """For each kind of rules that has the option."""
    about: str = ""
    """In place of the description, where that names something of the board."""
    needs: str = ""
    """Another option, without which it makes no sense."""
    is_money: bool = False
    adds_luck: bool = False
    """It brings windfalls, so a lead says less about who will win."""
    only_if_named: bool = False
    """It is on offer only where the definition's `options` name it."""


def _classic(default: object) -> dict[Rules, object]:
    return {Rules.CLASSIC: default}


def _both(default: object) -> dict[Rules, object]:
    return dict.fromkeys(Rules, default)


Amount = Annotated[int, Meta(ge=1, le=1_000_000)]


class Rent(DescribedEnum):
    AUTOMATIC = "automatic", message("The server collects rent at once.")
    CLAIMED = "claimed", message("The owner must ask for it before the next player rolls.")


class GameOptions(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """How a game is played. A rule set's `option_fields` say which of these it offers."""

    starting_cash: Annotated[
        int,
        message("What each player starts with."),
        Meta(ge=1, le=100_000),
        Option(
            message("Starting cash"),
            {Rules.CLASSIC: 1_500, Rules.JUNIOR: 31},
            is_money=True,
        ),
    ]
    max_rounds: Annotated[
        int,
        message("After this many rounds the richest player wins."),
        Meta(ge=1, le=1_000),
        Option(message("Round limit"), _both(1_000)),
    ]
    bot_delay_ms: Annotated[
        int,
        message("How long a bot pauses before each move, in milliseconds."),
        Meta(ge=0, le=10_000),
        Option(message("Bot pause"), _both(0)),
    ]
    turn_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=604_800)] | None,
        message(
            "Seconds for each decision, after which the server makes it. No clock if left out."
        ),
        Option(message("Clock"), _both(None)),
    ] = None
    rent: Annotated[
        Rent | None,
        message("Whether owners must ask for their rent."),
        Option(message("Rent"), _classic("automatic")),
    ] = None
    free_parking_jackpot: Annotated[
        bool | None,
        message("Taxes and fines pile up in a pot."),
        Option(
            message("Jackpot"),
            _classic(False),
            about=message("Taxes and fines pile up in a pot, for whoever lands on {space}."),
            adds_luck=True,
        ),
    ] = None
    double_go: Annotated[
        bool | None,
        "Landing exactly on Go pays double.",
        Option(
            message("Double salary"),
            _classic(False),
            about=message("Landing exactly on {go} pays {amount}."),
        ),
    ] = None
    no_auctions: Annotated[
        bool | None,
        message("An unwanted deed stays with the bank."),
        Option(message("No auctions"), _classic(False)),
    ] = None
    tinker_bell: Annotated[
        bool | None,
        message("The bank pays the rent where Tinker Bell stands."),
        Option(message("Tinker Bell"), _classic(None), only_if_named=True),
    ] = None
    no_rent_in_jail: Annotated[
        bool | None,
        message("An owner who is in jail collects no rent."),
        Option(message("No rent in jail"), _classic(False)),
    ] = None
    lap_before_buying: Annotated[
        bool | None,
        message("Nobody buys or bids before they have been round the board once."),
        Option(message("A lap before buying"), _classic(False)),
    ] = None
    snake_eyes_bonus: Annotated[
        Amount | None,
        message("What the bank pays for rolling two ones."),
        Option(message("Bonus for two ones"), _classic(None), is_money=True, adds_luck=True),
    ] = None
    pot_start: Annotated[
        Amount | None,
        message("What the bank puts in the pot at the start, and whenever the pot is taken."),
        Option(
            message("Starting pot"),
            _classic(None),
            needs="free_parking_jackpot",
            is_money=True,
        ),
    ] = None
    uneven_building: Annotated[
        bool | None,
        message("The sites of a colour may be built on in any order."),
        Option(message("Uneven building"), _classic(False)),
    ] = None
    min_raise: Annotated[
        Amount | None,
        message("Each bid must beat the one before it by at least this much."),
        Option(message("Smallest raise"), _classic(None), is_money=True),
    ] = None
    speed_die: Annotated[
        bool | None,
        message("After their first lap, players roll a third die that moves them further."),
        Option(message("Speed die"), _classic(False), adds_luck=True),
    ] = None
    dealt_deeds: Annotated[
        Annotated[int, Meta(ge=1, le=5)] | None,
        message("How many deeds each player is dealt at the start."),
        Option(message("Dealt deeds"), _classic(None)),
    ] = None
    pay_for_dealt_deeds: Annotated[
        bool | None,
        message("Players pay the price of each deed that they are dealt."),
        Option(message("Pay for dealt deeds"), _classic(False), needs="dealt_deeds"),
    ] = None
    quick_castles: Annotated[
        bool | None,
        "A castle comes after three cottages, and not after four.",
        Option(
            message("Quick building"),
            _classic(False),
            about=message("You can build {a_castle} after three {cottages}, and not four."),
        ),
    ] = None
    end_after_bankruptcies: Annotated[
        Annotated[int, Meta(ge=1, le=7)] | None,
        message("Once this many players are out, the richest of the others wins."),
        Option(message("Bankruptcies that end the game"), _classic(None)),
    ] = None
    max_minutes: Annotated[
        Annotated[int, Meta(ge=1, le=43_200)] | None,
        message("After this many minutes the round is played to its end, and the richest wins."),
        Option(message("Time limit"), _both(None)),
    ] = None
    # Its default is the definition's own language.
    language: Annotated[
        Language | None,
        ReadAs.LANGUAGE_TAG,
        message("The language in which the game is told."),
        Option(message("Language"), _both(None)),
    ] = None
    undo: Annotated[
        bool | None,
        message("Players may take back a move, unless it involved luck."),
        Option(message("Undo"), _both(False)),
    ] = None
    chat: Annotated[
        bool | None,
        message("Players may send each other messages."),
        Option(message("Chat"), _both(False)),
    ] = None
    stand_in_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=2_592_000)] | None,
        message(
            "Seconds that the game waits for a player before the host may seat a bot for them."
        ),
        Option(message("Wait for absent players"), _both(120)),
    ] = None


OPTIONS: dict[str, Option] = {
    name: each.mark(Option) for name, each in annotations_of(GameOptions).items()
}


def defaults_of(rules: Rules) -> dict[str, Any]:
    return {
        name: default
        for name, option in OPTIONS.items()
        if (default := option.defaults.get(rules)) is not None
    }


def options_of(rules: Rules) -> list[str]:
    return [name for name, option in OPTIONS.items() if rules in option.defaults]


def without_blanks(chosen: Mapping[str, Any], offered: Container[str]) -> dict[str, Any]:
    """An option that is not on offer may be sent, if it is empty: some serializers send all."""
    return {name: value for name, value in chosen.items() if value or name in offered}


def unmet_needs(options: GameOptions) -> list[str]:
    """The options that are on without the one that each needs."""
    return [
        name
        for name, option in OPTIONS.items()
        if option.needs and getattr(options, name) and not getattr(options, option.needs)
    ]

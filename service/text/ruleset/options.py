"""The options and the bots, described for a form."""

from typing import Annotated

from service.engine.facts.vocabulary import Bot
from service.rulesets.options import GameOptions, Rent
from service.rulesets.types import SpaceType
from service.shapes import DescribedEnum, Shape
from service.shapes.annotations import annotations_of
from service.text.catalogue import message
from service.text.languages import Languages
from service.text.wording import Wording

_OPTIONS = {
    "starting_cash": (message("Starting cash"), message("What each player starts with.")),
    "max_rounds": (
        message("Round limit"),
        message("After this many rounds the richest player wins."),
    ),
    "bot_delay_ms": (
        message("Bot pause"),
        message("How long a bot pauses before each move, in milliseconds."),
    ),
    "turn_seconds": (
        message("Clock"),
        message(
            "Seconds for each decision, after which the server makes it. No clock if left out."
        ),
    ),
    "rent": (message("Rent"), message("Whether owners must ask for their rent.")),
    "free_parking_jackpot": (
        message("Jackpot"),
        message("Taxes and fines pile up in a pot, for whoever lands on {space}."),
    ),
    "double_go": (message("Double salary"), message("Landing exactly on {go} pays {amount}.")),
    "no_auctions": (message("No auctions"), message("An unwanted deed stays with the bank.")),
    "tinker_bell": (
        message("Tinker Bell"),
        message("The bank pays the rent where Tinker Bell stands."),
    ),
    "undo": (message("Undo"), message("Players may take back a move, unless it involved luck.")),
    "chat": (message("Chat"), message("Players may send each other messages.")),
    "stand_in_seconds": (
        message("Wait for absent players"),
        message(
            "Seconds that the game waits for a player before the host may seat a bot for them."
        ),
    ),
    "language": (message("Language"), message("The language in which the game is told.")),
}
_CHOICES: dict[DescribedEnum, str] = {
    Rent.AUTOMATIC: message("The server collects rent at once."),
    Rent.CLAIMED: message("The owner must ask for it before the next player rolls."),
    Bot.EXPERT: message("Plans ahead, and drives a hard bargain."),
    Bot.STEADY: message("Plays like a sensible person."),
    Bot.RANDOM: message("Picks its moves at random."),
}
_ANNOTATIONS = annotations_of(GameOptions)


class OptionType(DescribedEnum):
    INTEGER = "integer", "A whole number, from `minimum` to `maximum`."
    BOOLEAN = "boolean", "On or off."
    CHOICE = "choice", "One of `choices`."


class Choice(Shape):
    """One of the words that a field may hold."""

    id: Annotated[str, "The word."]
    description: Annotated[str, "What it means."]


class OptionField(Shape):
    """An option, described for a form. Its default is in the rule set's `options`."""

    id: Annotated[str, "Its field in `options`."]
    name: Annotated[str, "A label."]
    description: Annotated[str, "What it does."]
    type: Annotated[OptionType, "What it takes."]
    minimum: Annotated[int | None, "The lowest value."] = None
    maximum: Annotated[int | None, "The highest value."] = None
    choices: Annotated[list[Choice] | None, "The values."] = None


def choices(wording: Wording, terms: type[DescribedEnum]) -> list[Choice]:
    return [Choice(term, wording.say(_CHOICES[term])) for term in terms]


def describe_options(wording: Wording, languages: Languages) -> list[OptionField]:
    offered = filter(wording.board.options.offers, _ANNOTATIONS)
    return [_describe(wording, languages, name) for name in offered]


def _describe(wording: Wording, languages: Languages, name: str) -> OptionField:
    board, option = wording.board, _ANNOTATIONS[name]
    title, about = _OPTIONS[name]
    parking = wording.first(SpaceType.FREE_PARKING)
    if name == "free_parking_jackpot" and not parking:
        about = message("Taxes and fines pile up in a pot.")
    salary = wording.money(2 * board.spaces[0].amount)
    field = OptionField(
        name,
        wording.say(title),
        wording.say(about, space=parking, go=wording.spaces[0], amount=salary),
        {int: OptionType.INTEGER, bool: OptionType.BOOLEAN}.get(option.type, OptionType.CHOICE),
        option.meta("ge"),
        option.meta("le"),
    )
    if name == "language":
        field.choices = [
            Choice(each, languages.name_of(each)) for each in languages.spoken_on(board)
        ]
    elif option.words:
        field.choices = choices(wording, option.type)
    return field

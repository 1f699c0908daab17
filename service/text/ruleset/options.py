"""A rule set's options and presets, described for a form."""

from typing import Annotated, Any

from service.rulesets.options import OPTIONS, GameOptions
from service.rulesets.presets import presets_of
from service.rulesets.types import Building, SpaceType
from service.shapes import DescribedEnum, Shape, SomeOf
from service.shapes.annotations import annotations_of
from service.text.languages import Languages
from service.text.wording import Wording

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
    needs: Annotated[str | None, "Another option, without which this one is refused."] = None
    is_money: Annotated[bool, "It is a sum, so show it with the currency and `money_unit`."] = False


class PresetView(Shape):
    """A named mix of options."""

    id: Annotated[str, "Its id."]
    name: Annotated[str, "A label."]
    description: Annotated[str, "What kind of game it gives."]
    options: Annotated[
        dict[str, Any],
        "To be sent as a game's `options`.",
        SomeOf(GameOptions, "GameOptionsRequest"),
    ]


def choices(wording: Wording, terms: type[DescribedEnum]) -> list[Choice]:
    return [Choice(term, wording.say(term.meaning)) for term in terms]


def describe_presets(wording: Wording) -> list[PresetView]:
    return [
        PresetView(name, wording.say(each.name), wording.say(each.description), each.options)
        for name, each in presets_of(wording.board).items()
    ]


def describe_options(wording: Wording, languages: Languages) -> list[OptionField]:
    return [_describe(wording, languages, name) for name in wording.board.offered]


def _describe(wording: Wording, languages: Languages, name: str) -> OptionField:
    board, option = wording.board, _ANNOTATIONS[name]
    title, about = OPTIONS[name].name, OPTIONS[name].about or option.description
    parking = wording.first(SpaceType.FREE_PARKING)
    if "{space}" in about and not parking:
        about = option.description
    salary = wording.money(2 * board.spaces[0].amount)
    buildings = {
        "a_castle": wording.word(Building.CASTLE, "a"),
        "cottages": wording.word(Building.COTTAGE, "other"),
    }
    field = OptionField(
        name,
        wording.say(title),
        wording.say(about, space=parking, go=wording.spaces[0], amount=salary, **buildings),
        {int: OptionType.INTEGER, bool: OptionType.BOOLEAN}.get(option.type, OptionType.CHOICE),
        option.meta("ge"),
        option.meta("le"),
        needs=OPTIONS[name].needs or None,
        is_money=OPTIONS[name].is_money,
    )
    if name == "language":
        field.choices = [
            Choice(each, languages.name_of(each)) for each in languages.spoken_on(board)
        ]
    elif option.words:
        field.choices = choices(wording, option.type)
    return field

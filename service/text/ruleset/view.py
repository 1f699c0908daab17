"""A Ruleset as clients see it, with its options and presets described for a form."""

from typing import Annotated, Any

from service import lanes
from service.engine.facts.vocabulary import Bot
from service.engine.referee import RULEBOOKS
from service.rulesets.definition import Art, CardEffect, DeckDefinition
from service.rulesets.options import OPTIONS, GameOptions
from service.rulesets.presets import presets_of
from service.rulesets.types import Building, Rules, SpaceType
from service.shapes import DescribedEnum, Shape, SomeOf, annotations_of, message
from service.text import cards
from service.text.languages import Languages
from service.text.ruleset.spaces import SpaceGroup, SpaceView, describe_groups, describe_space
from service.text.wording import Wording

_ANNOTATIONS = annotations_of(GameOptions)
# Stored messages name these, so an id is never taken away.
PHRASES = {
    "hello": message("Hello!"),
    "good_luck": message("Good luck!"),
    "well_played": message("Well played!"),
    "thanks": message("Thank you!"),
    "sorry": message("Sorry!"),
    "wow": message("Wow!"),
    "oh_no": message("Oh no!"),
    "lets_trade": message("Shall we trade?"),
    "no_thanks": message("No, thank you."),
    "one_moment": message("One moment, please."),
    "good_game": message("Good game!"),
    "play_again": message("Shall we play again?"),
    "goodbye": message("Goodbye!"),
}


class ChatPhrase(Shape):
    """Something to say with one tap."""

    id: Annotated[str, "What a message's `phrase` is set to."]
    text: Annotated[str, "What it says."]


class Mover(Shape):
    """A playing piece."""

    id: Annotated[str, "Its id."]
    name: Annotated[str, "Its name."]
    icon: Annotated[str, "An emoji that can stand for it."]
    color: Annotated[str, "A CSS colour, dark enough for white text."]
    art: Art = None


class CardView(Shape):
    """A card of a deck."""

    id: Annotated[str, "Its id within the deck."]
    text: Annotated[str, "What it says."]
    copies: Annotated[int, "How many of it the deck has."]
    effect: Annotated[CardEffect, "What it does."]
    art: Art = None


class Deck(Shape):
    """A deck's cards, which says nothing of their order in a game."""

    id: Annotated[str, "Its id."]
    name: Annotated[str, "Its name."]
    cards: Annotated[list[CardView], "Its cards."]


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


class Ruleset(Shape, kw_only=True):
    """A game that can be played: all that a front end needs to set it up and draw it."""

    id: Annotated[str, "What `ruleset` is set to."]
    rules: Annotated[Rules, "The rules that play it."]
    name: Annotated[str, "Its name. All of its wording may be users' text: show it as text."]
    description: Annotated[str, "A line about it. It may be empty."]
    language: Annotated[str, "The language of its own wording, and its games' default."]
    languages: Annotated[list[str], "The languages that it has wording in, its own first."]
    currency: Annotated[str, "How money is written: a pattern around `{amount}`."]
    min_age: Annotated[int, "The youngest age that it is meant for."]
    min_players: Annotated[int, "The fewest players."]
    max_players: Annotated[int, "The most players."]
    dice: Annotated[int, "How many dice a roll has."]
    options: Annotated[GameOptions, "The default options."]
    movers: Annotated[list[Mover], "The playing pieces."]
    spaces: Annotated[list[SpaceView], "The board: a square ring, with Go in a corner."]
    groups: Annotated[list[SpaceGroup], "The groups of spaces that can be owned."]
    decks: Annotated[list[Deck], "The decks."]
    option_fields: Annotated[list[OptionField], "Its options."]
    bots: Annotated[list[Choice], "The bots that can take a seat, the best first."]
    phrases: Annotated[list[ChatPhrase], "What players can say without typing."]
    money_unit: Annotated[float, "Multiply any amount by this before showing it."]
    presets: Annotated[list[PresetView], "Named mixes of its options. Junior has none."]
    art: Art = None


def describe(wording: Wording, languages: Languages) -> Ruleset:
    board = wording.board
    return Ruleset(
        id=board.id,
        rules=board.rules,
        name=wording.phrase("name"),
        description=wording.phrase("description"),
        language=board.languages[0],
        languages=list(board.languages),
        currency=wording.currency,
        min_age=board.definition.min_age or 0,
        min_players=board.min_players,
        max_players=board.max_players,
        dice=RULEBOOKS[board.rules].dice,
        options=board.options,
        movers=[
            Mover(m.id, wording.phrase("movers", m.id, "name"), m.icon or "", m.color or "", m.art)
            for m in board.definition.movers
        ],
        spaces=[describe_space(wording, space) for space in board.spaces],
        groups=describe_groups(wording),
        decks=[_deck(wording, deck) for deck in board.definition.decks],
        option_fields=_options(wording, languages),
        bots=_choices(wording, Bot),
        phrases=[ChatPhrase(name, wording.say(text)) for name, text in PHRASES.items()],
        money_unit=board.definition.money_unit or 1,
        presets=_presets(wording),
        art=board.definition.art,
    )


def _deck(wording: Wording, deck: DeckDefinition) -> Deck:
    described = []
    for card in deck.cards:
        lanes.give_way()
        text = cards.text_of(wording, deck.id, card.id)
        described.append(CardView(card.id, text, card.copies or 1, card.effect, card.art))
    return Deck(deck.id, wording.phrase("decks", deck.id, "name"), described)


def _choices(wording: Wording, terms: type[DescribedEnum]) -> list[Choice]:
    return [Choice(term, wording.say(term.meaning)) for term in terms]


def _presets(wording: Wording) -> list[PresetView]:
    return [
        PresetView(name, wording.say(each.name), wording.say(each.description), each.options)
        for name, each in presets_of(wording.board).items()
    ]


def _options(wording: Wording, languages: Languages) -> list[OptionField]:
    return [_option(wording, languages, name) for name in wording.board.offered]


def _option(wording: Wording, languages: Languages, name: str) -> OptionField:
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
        field.choices = _choices(wording, option.type)
    return field

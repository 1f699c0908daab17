"""A definition: the JSON that makes a rule set. docs/rulesets.md describes it.

Nearly every field is optional here, as it may come from the base. `validation` says what a whole
definition needs.
"""

from typing import Annotated, Any, ClassVar

from msgspec import Meta

from service.rulesets.options import GameOptions
from service.rulesets.types import Building, EffectType, Rules, SpaceType
from service.shapes import Count, FrozenShape, Language, ReadAs, SomeOf, Word

MAX_BYTES = 256 * 1024
MAX_SPACES = 60
MAX_DECKS = 8
MAX_CARDS = 100
MAX_PLAYERS = 8

Id = Annotated[
    Word, Meta(pattern="^[A-Za-z0-9_-]+$", description="made of the letters a to z, digits, _ or -")
]
Name = Annotated[str, Meta(min_length=1, max_length=60), ReadAs.WORDING]
Sentences = Annotated[str, Meta(min_length=1, max_length=300), ReadAs.WORDING]
Icon = Annotated[str, Meta(min_length=1, max_length=16), ReadAs.WORDING]
Color = Annotated[
    str, Meta(pattern="^#[0-9A-Fa-f]{6}$", description="a colour such as #8fd3f4"), ReadAs.ANY_CASE
]
Currency = Annotated[
    str,
    Meta(
        max_length=30,
        pattern=r"^.*\{amount\}.*$",
        description="a pattern around {amount}, such as {amount} €",
    ),
    ReadAs.WORDING,
]
Money = Annotated[int, Meta(ge=0, le=1_000_000)]
Price = Annotated[int, Meta(ge=1, le=1_000_000)]
Players = Annotated[int, Meta(ge=2, le=MAX_PLAYERS)]
Stock = Annotated[int, Meta(ge=0, le=500)]
Art = Annotated[
    Annotated[str, Meta(min_length=1, max_length=200)] | None,
    "For a front end, such as an asset's id or URL. The server only hands it back.",
]


class CardEffect(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """What a card does. Each `type` takes its own fields, and no others."""

    type: Annotated[EffectType, "What it does.", ReadAs.PICKS_FIELDS]
    space: Annotated[Count | None, "The space to move to."] = None
    steps: Annotated[Annotated[int, Meta(ge=1, le=MAX_SPACES)] | None, "How far to move."] = None
    amount: Annotated[Money | None, "The money; for `repairs`, for each cottage."] = None
    per_castle: Annotated[Money | None, "For `repairs`: the money for each castle."] = None
    group: Annotated[Id | None, "The id of the group in which the booth goes."] = None
    multiplier: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None, "For `nearest_transport`; 2 if left out."
    ] = None


class SpaceWording(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """A space's name and description."""

    space: Annotated[Count, "Its number, clockwise from Go, which is 0."]
    name: Annotated[Name | None, "Its name."] = None
    description: Annotated[Sentences | None, "A line about it; else the server words one."] = None


class SpaceDefinition(SpaceWording, frozen=True):
    """A space. Mortgage values and the doubled rent follow from its price and rents."""

    type: Annotated[SpaceType | None, "What it does.", ReadAs.PICKS_FIELDS] = None
    icon: Annotated[Icon | None, "An emoji that can stand for it; else one for its type."] = None
    group: Annotated[Id | None, "The id of its group."] = None
    price: Annotated[Price | None, "What the bank asks for it."] = None
    rents: Annotated[
        tuple[Money, ...],
        "A site's six: bare, with 1 to 4 cottages, and with a castle. "
        "A transport's: with 1, 2, 3... of its group.",
        Meta(max_length=MAX_SPACES),
    ] = ()
    rent_multipliers: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=100_000)], ...],
        "What the roll is multiplied by, with 1, 2... of its group.",
        Meta(max_length=MAX_SPACES),
    ] = ()
    building_price: Annotated[Price | None, "What a cottage or a castle costs here."] = None
    amount: Annotated[Money | None, "The salary of Go, or what landing here costs."] = None
    deck: Annotated[Id | None, "The id of the deck that it draws from."] = None
    percent: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        "Classic rules: a tax's share of cash, deeds and buildings. Beside it, an `amount` of 0 "
        "counts as absent.",
    ] = None
    effect: Annotated[
        CardEffect | None, "What landing here does: any but `jail_free`.", ReadAs.ABSENT_IF_BLANK
    ] = None
    art: Art = None


class NameWording(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """The name of a group or a mover."""

    id: Annotated[Id, "Its id."]
    name: Annotated[Name | None, "Its name."] = None


class GroupDefinition(NameWording, frozen=True):
    """Spaces of one type that belong together. A colour has 2 to 4 sites or amusements."""

    color: Annotated[Color | None, "`#rrggbb`; else one is chosen."] = None


class MoverDefinition(NameWording, frozen=True):
    """A playing piece."""

    icon: Annotated[Icon | None, "An emoji that can stand for it; else one is chosen."] = None
    color: Annotated[Color | None, "`#rrggbb`, dark enough for white text; else one is chosen."] = (
        None
    )
    art: Art = None


class CardWording(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """What a card says."""

    id: Annotated[Id, "Its id within the deck."]
    text: Annotated[
        Sentences | None,
        "What it says; else the server words its effect. It may hold `{space}`, `{amount}`, "
        "`{per_castle}`, `{steps}`, `{multiplier}`, `{group}`, `{cottage}`, `{castle}` and "
        "`{booth}`.",
    ] = None


class CardDefinition(CardWording, frozen=True, kw_only=True):
    """A card."""

    effect: Annotated[CardEffect, "What it does."]
    copies: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_CARDS)] | None, "How many the deck has; else 1."
    ] = None
    art: Art = None


class DeckWording(NameWording, frozen=True):
    """A deck's name, and what its cards say."""

    cards: Annotated[tuple[CardWording, ...], "Its cards.", Meta(max_length=MAX_CARDS)] = ()


class DeckDefinition(NameWording, frozen=True):
    """A deck, of 100 cards at most."""

    cards: Annotated[
        tuple[CardDefinition, ...],
        "Its cards, which replace the base's.",
        Meta(max_length=MAX_CARDS),
    ] = ()


class BankDefinition(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """The buildings that the bank starts with."""

    cottages: Annotated[Stock | None, "32 if left out."] = None
    castles: Annotated[Stock | None, "12 if left out."] = None


_PluralForm = Annotated[Name | None, "This plural form of CLDR's, if the language has it."]


class BuildingWording(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """What a building is called. Its id and its fields in the API stay as they are."""

    id: Annotated[Building, "Which building."]
    a: Annotated[Name | None, "With its article, as the object of a verb: `a house`."] = None
    one: Annotated[Name | None, "The singular: `house`."] = None
    other: Annotated[Name | None, "The plural: `houses`."] = None
    zero: _PluralForm = None
    two: _PluralForm = None
    few: _PluralForm = None
    many: _PluralForm = None


_Name = Annotated[Name | None, "The rule set's name."]
_Description = Annotated[Sentences | None, "A line about it."]
_Currency = Annotated[Currency | None, "How money is written: a pattern around `{amount}`."]
_Words = Annotated[
    tuple[BuildingWording, ...], "What the buildings are called.", Meta(max_length=len(Building))
]
_SPACES, _GROUPS = Meta(max_length=MAX_SPACES), Meta(max_length=MAX_SPACES)
_DECKS, _MOVERS = Meta(max_length=MAX_DECKS), Meta(max_length=20)


class Translation(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """Any of a rule set's wording, in another language."""

    language: Annotated[Language, "The language."]
    name: _Name = None
    description: _Description = None
    currency: _Currency = None
    spaces: Annotated[tuple[SpaceWording, ...], "The spaces' names.", _SPACES] = ()
    groups: Annotated[tuple[NameWording, ...], "The groups' names.", _GROUPS] = ()
    decks: Annotated[tuple[DeckWording, ...], "The decks' names and cards.", _DECKS] = ()
    movers: Annotated[tuple[NameWording, ...], "The movers' names.", _MOVERS] = ()
    words: _Words = ()


class RulesetDefinition(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """A rule set as data. With `base`, give only what differs; else `rules` and all play needs."""

    max_bytes: ClassVar[int] = MAX_BYTES

    base: Annotated[Word | None, "The id of a rule set, from which all that is left out comes."] = (
        None
    )
    rules: Annotated[Rules | None, "The rules that play it."] = None
    name: _Name = None
    description: _Description = None
    language: Annotated[
        Language | None, "The language of its own wording, and its games' default; else `en`."
    ] = None
    currency: _Currency = None
    money_unit: Annotated[
        Annotated[float, Meta(ge=0.0001, le=1_000_000_000)] | None,
        "What one unit of money is shown as, such as 10000 or 0.01; else 1.",
    ] = None
    art: Art = None
    min_age: Annotated[
        Annotated[int, Meta(ge=0, le=99)] | None, "The youngest age that it is meant for."
    ] = None
    min_players: Annotated[Players | None, "The fewest players; else 2."] = None
    max_players: Annotated[Players | None, "The most players; else one for each mover."] = None
    options: Annotated[
        dict[str, Any],
        "Its games' defaults. `tinker_bell` is on offer only if it is named here.",
        SomeOf(GameOptions, "DefaultOptions"),
    ] = {}
    bank: Annotated[BankDefinition | None, "Classic rules: the bank's buildings."] = None
    fine: Annotated[Money | None, "Classic rules: what leaving jail costs; else 50."] = None
    words: _Words = ()
    movers: Annotated[
        tuple[MoverDefinition, ...], "One for each player. They replace the base's.", _MOVERS
    ] = ()
    groups: Annotated[
        tuple[GroupDefinition, ...], "The groups. They merge with the base's, by `id`.", _GROUPS
    ] = ()
    spaces: Annotated[
        tuple[SpaceDefinition, ...],
        "16 to 60, a multiple of four. They merge with the base's, by `space`.",
        _SPACES,
    ] = ()
    decks: Annotated[
        tuple[DeckDefinition, ...], "The decks. They merge with the base's, by `id`.", _DECKS
    ] = ()
    translations: Annotated[
        tuple[Translation, ...],
        "Its wording in other languages. Changed wording drops the base's translations of it.",
        Meta(max_length=30),
    ] = ()

"""A board: a rule set compiled into the numbers and tables that play looks up. It never changes."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct

from service.rulesets.definition import BankDefinition, CardEffect, RulesetDefinition
from service.rulesets.options import OPTIONS, GameOptions, defaults_of, options_of
from service.rulesets.types import NEAREST, EffectType, SpaceType

T = TypeVar("T")

_SENDING_AWAY = {
    SpaceType.GO_TO_JAIL: CardEffect(EffectType.GO_TO_JAIL),
    SpaceType.GO_TO_REST_ROOMS: CardEffect(EffectType.GO_TO_REST_ROOMS),
}


class Space(Struct, frozen=True, kw_only=True, gc=False):
    number: int
    type: SpaceType
    group: str
    price: int
    rents: tuple[int, ...]
    rent_multipliers: tuple[int, ...]
    group_rent: int
    building_price: int
    building_refund: int
    mortgage_value: int
    interest: int
    unmortgage_cost: int
    amount: int
    percent: int
    deck: str
    effect: CardEffect | None


class Card(Struct, frozen=True):
    effect: CardEffect
    copies: int


def _jail_cards_among(cards: Mapping[str, Card]) -> list[str]:
    kept = (name for name, card in cards.items() if card.effect.type is EffectType.JAIL_FREE)
    return [name for name in kept for _ in range(cards[name].copies)]


class Board:
    """Made from a whole, valid definition. It holds no wording: `text` reads that."""

    def __init__(self, ruleset_id: str, definition: RulesetDefinition, size_as_json: int) -> None:
        assert definition.rules
        self.id = ruleset_id
        self.definition = definition
        self.weight = 250_000 + 15 * size_as_json
        """The most bytes of memory that it takes, with all that is derived from it."""
        self.rules = definition.rules
        translated = (translation.language for translation in definition.translations)
        self.languages = (definition.language or "", *translated)
        """Those that it has wording in, its own first."""
        worded: list[Any] = [definition, *definition.translations]
        names = (space.name or "" for each in worded for space in each.spaces)
        self.longest_name = max((len(name.encode()) for name in names), default=0)
        """Of its spaces in any language, in bytes."""
        self.min_players = definition.min_players or 0
        self.max_players = definition.max_players or 0
        self.movers = tuple(mover.id for mover in definition.movers)
        self.options = msgspec.convert(
            defaults_of(self.rules) | definition.options | {"language": definition.language},
            GameOptions,
        )
        self.offered = [
            name
            for name in options_of(self.rules)
            if name in definition.options or not OPTIONS[name].only_if_named
        ]
        """The options that its games may choose."""
        self.money_unit = Decimal(f"{definition.money_unit or 1:.12g}")
        self.fine = definition.fine or 0
        bank = definition.bank or BankDefinition()
        self.cottages, self.castles = bank.cottages or 0, bank.castles or 0

        self.groups = {
            group.id: tuple(space.space for space in definition.spaces if space.group == group.id)
            for group in definition.groups
        }
        self.group_of = {space: spaces for spaces in self.groups.values() for space in spaces}
        """For each space that can be owned: the spaces of its group, its own included."""
        self.size = len(definition.spaces)
        self.spaces = tuple(self._compile(number) for number in range(self.size))
        self.jail = self.first(SpaceType.JAIL)
        way_there = self.first(SpaceType.GO_TO_REST_ROOMS)
        self.rest_rooms_fare = 0 if way_there is None else self.spaces[way_there].amount

        self.decks = {
            deck.id: {card.id: Card(card.effect, card.copies or 1) for card in deck.cards}
            for deck in definition.decks
        }
        self.jail_cards = {
            deck: kept for deck, cards in self.decks.items() if (kept := _jail_cards_among(cards))
        }
        """For each deck that has any: their ids, once for each copy."""
        self._derived: dict[Hashable, Any] = {}

    def _compile(self, number: int) -> Space:
        given = self.definition.spaces[number]
        assert given.type
        price, in_group = given.price or 0, len(self.group_of.get(number, ()))
        is_site, is_amusement = given.type is SpaceType.SITE, given.type is SpaceType.AMUSEMENT
        rents = given.rents if is_site else given.rents[:in_group]
        loan = 0 if is_amusement else price // 2
        interest = -(-loan // 10)  # D23: 10%, rounded up.
        return Space(
            number=number,
            type=given.type,
            group=given.group or "",
            price=price,
            rents=(price, 2 * price) if is_amusement else rents,
            rent_multipliers=given.rent_multipliers[:in_group],
            group_rent=2 * rents[0] if is_site else 0,
            building_price=given.building_price or 0,
            building_refund=(given.building_price or 0) // 2,
            mortgage_value=loan,
            interest=interest,
            unmortgage_cost=loan + interest,
            amount=given.amount or 0,
            percent=given.percent or 0,
            deck=given.deck or "",
            effect=given.effect,
        )

    def of_type(self, wanted: SpaceType) -> list[int]:
        return [space.number for space in self.spaces if space.type is wanted]

    def first(self, wanted: SpaceType) -> int | None:
        return next(iter(self.of_type(wanted)), None)

    def cards_in(self, deck: str, held: Iterable[tuple[str, str]]) -> Counter[str]:
        """Without those that players hold, each of which is a deck and a card's id."""
        cards = Counter({card_id: card.copies for card_id, card in self.decks[deck].items()})
        cards.subtract(card_id for its_deck, card_id in held if its_deck == deck)
        return cards

    def distance(self, start: int, end: int) -> int:
        """In steps forward."""
        return (end - start) % self.size

    def next_of(self, spaces: Iterable[int], after: int) -> int:
        """The first of the spaces that lies ahead."""
        return min(spaces, key=lambda space: (space - after - 1) % self.size)

    def effect_at(self, number: int) -> CardEffect | None:
        """What a space does to every visitor, where a card could do the same."""
        space = self.spaces[number]
        return space.effect or _SENDING_AWAY.get(space.type)

    def steps_of(self, effect: CardEffect, start: int) -> int | None:
        """How far an effect walks a mover, below zero for backwards. None if it does not."""
        match effect.type:
            case EffectType.ADVANCE:
                return self.distance(start, effect.space or 0)
            case EffectType.BACK_TO:
                return -self.distance(effect.space or 0, start)
            case EffectType.FORWARD:
                return effect.steps
            case EffectType.BACK:
                return -(effect.steps or 0)
            case EffectType.NEAREST_TRANSPORT | EffectType.NEAREST_POWER:
                return self.distance(start, self.next_of(self.of_type(NEAREST[effect.type]), start))
        return None

    def derived(self, make: Callable[[Self], T]) -> T:
        """What `make` gives for this board. It is made once, and goes when the board does.

        The value must not refer to the board, or only the cycle collector could free them.
        """
        if make not in self._derived:
            self._derived[make] = make(self)
        made: T = self._derived[make]
        return made

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"Board({self.id})"

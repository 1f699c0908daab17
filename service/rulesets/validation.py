"""What a definition needs, so that play on it can neither stick nor break."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

import msgspec

from service import lanes
from service.rulesets import merge
from service.rulesets import types as kinds
from service.rulesets.board import Board
from service.rulesets.definition import (
    MAX_CARDS,
    MAX_SPACES,
    CardEffect,
    DeckDefinition,
    RulesetDefinition,
    SpaceDefinition,
)
from service.rulesets.faults import Fault
from service.rulesets.options import OPTIONS, GameOptions, options_of, unmet_needs
from service.rulesets.types import CASTLE, NEAREST, EffectType, Rules, SpaceType
from service.rulesets.wording_table import KEYS, Json, Path, items_in, places_in
from service.shapes import message
from service.shapes.errors import FieldError, repeats

MISSING = message("{field} is missing.")
NOT_FOR_THIS_TYPE = message("{field} does not go with the type {type}.")
NOT_ONE_OF = message("{field} must be one of these: {words}.")

_MIN_SPACES = 16
_LEADS_TO = {"go_to_jail": SpaceType.JAIL, "go_to_rest_rooms": SpaceType.REST_ROOMS}
_LEADS_NOWHERE = message("it sends players to a space of the type {type}, and the board has none.")
_NOT_IN_THESE_RULES = message("{field} has no place on this board, under the {rules} rules.")
_NO_SUCH_GROUP = message("the board has no group called {name}.")


def repeated_keys(tree: Json, prefix: str = "") -> Iterator[FieldError]:
    """In a posted definition. Merging would hide them."""
    lanes.give_way()
    for name, key in KEYS.items():
        yield from repeats(prefix + name, key, (item[key] for item in tree.get(name, ())))
        for index, item in enumerate(tree.get(name, ())):
            yield from repeated_keys(item, f"{prefix}{name}[{index}].")


def faults_in(whole: RulesetDefinition) -> Iterator[Fault]:
    """As many as one check can tell, so that a designer need not find them one at a time."""
    missing = list(_missing_parts(whole))
    yield from missing
    told = {fault.path for fault in missing}
    # The other checks rely on each space's number and type.
    if not any(path[-1] in ("spaces", "type") for path in told):
        yield from (fault for fault in _unplayable_parts(whole) if fault.path not in told)


def _missing_parts(whole: RulesetDefinition) -> Iterator[Fault]:
    assert whole.rules
    if not whole.name:
        yield Fault(("name",), MISSING)
    numbers = [space.space for space in whole.spaces]
    if gaps := sorted(set(range(len(numbers))) - set(numbers)):
        why = message("space {number} is missing: the spaces are numbered from 0, with no gap.")
        yield Fault(("spaces",), why, {"number": gaps[0]})
    elif not _MIN_SPACES <= len(numbers) <= MAX_SPACES or len(numbers) % 4:
        why = message("a board has 16 to 60 spaces, a multiple of four, and not {count}.")
        yield Fault(("spaces",), why, {"count": len(numbers)})
    for space in whole.spaces:
        yield from _space_fields(space, whole.rules)
    for name, items in ("groups", whole.groups), ("decks", whole.decks), ("movers", whole.movers):
        yield from (Fault((name, item.id, "name"), MISSING) for item in items if not item.name)
    for word in whole.words:
        for form in "a", "one", "other":
            if not getattr(word, form):
                yield Fault(("words", word.id, form), MISSING)


def _space_fields(space: SpaceDefinition, rules: Rules) -> Iterator[Fault]:
    at = "spaces", space.space
    if not space.name:
        yield Fault((*at, "name"), MISSING)
    if space.type is None or space.type not in kinds.SPACE_TYPES[rules]:
        yield Fault((*at, "type"), NOT_ONE_OF, {"words": ", ".join(kinds.SPACE_TYPES[rules])})
        return
    for name in kinds.SPACE_FIELDS:
        if getattr(space, name) in (None, ()):
            if space.type.takes.get(name):
                yield Fault((*at, name), MISSING)
        elif name not in space.type.takes:
            yield Fault((*at, name), NOT_FOR_THIS_TYPE, {"type": space.type})
    if space.type is SpaceType.TAX and space.amount is None and not space.percent:
        yield Fault((*at, "amount"), MISSING)
    if space.percent and rules is Rules.JUNIOR:
        yield Fault((*at, "percent"), _NOT_IN_THESE_RULES, {"rules": rules})


def _unplayable_parts(whole: RulesetDefinition) -> Iterator[Fault]:
    yield from _table(whole)
    yield from _options(whole)
    yield from _spaces(whole)
    yield from _groups(whole)
    for deck in whole.decks:
        yield from _deck(whole, deck)
    yield from _translations(whole)


def _table(whole: RulesetDefinition) -> Iterator[Fault]:
    fewest, most = whole.min_players or 0, whole.max_players or 0
    if fewest > most:
        why = message("the fewest players cannot be more than the most, which is {count}.")
        yield Fault(("min_players",), why, {"count": most})
    if len(whole.movers) < most:
        why = message("{most} players need {most} movers, and not {count}.")
        yield Fault(("movers",), why, {"most": most, "count": len(whole.movers)})
    for name in ("bank", "fine") if whole.rules is Rules.JUNIOR else ():
        if getattr(whole, name) is not None:
            yield Fault((name,), _NOT_IN_THESE_RULES, {"rules": whole.rules})


def _options(whole: RulesetDefinition) -> Iterator[Fault]:
    assert whole.rules
    offered = set(options_of(whole.rules))
    if not any(space.group for space in whole.spaces):
        offered.discard("tinker_bell")
    for name in whole.options:
        if name == "language":
            why = message("a game's usual language is the board's own, and so is no option here.")
            yield Fault(("options", name), why)
        elif name not in offered:
            yield Fault(("options", name), _NOT_IN_THESE_RULES, {"rules": whole.rules})
    for name in unmet_needs(msgspec.convert(whole.options, GameOptions)):
        why = message("the option {name} needs the option {other}.")
        yield Fault(("options", name), why, {"name": name, "other": OPTIONS[name].needs})


def _has(whole: RulesetDefinition, wanted: SpaceType) -> bool:
    return any(space.type is wanted for space in whole.spaces)


def _spaces(whole: RulesetDefinition) -> Iterator[Fault]:
    groups, decks = [group.id for group in whole.groups], [deck.id for deck in whole.decks]
    for space in whole.spaces:
        assert space.type
        at, earlier = ("spaces", space.space), whole.spaces[: space.space]
        if (space.type is SpaceType.GO) != (space.space == 0):
            yield Fault((*at, "type"), message("space 0, and no other, must be of the type go."))
        if space.type in _LEADS_TO.values() and any(each.type is space.type for each in earlier):
            why = message("it is the second of the type {type}, and a board can have only one.")
            yield Fault((*at, "type"), why, {"type": space.type})
        if (needed := _LEADS_TO.get(space.type)) and not _has(whole, needed):
            yield Fault((*at, "type"), _LEADS_NOWHERE, {"type": needed})
        if space.group and space.group not in groups:
            yield Fault((*at, "group"), _NO_SUCH_GROUP, {"name": space.group})
        if space.deck and space.deck not in decks:
            why = message("the board has no deck called {name}.")
            yield Fault((*at, "deck"), why, {"name": space.deck})
        if space.type is SpaceType.SITE and len(space.rents) != CASTLE + 1:
            why = message("it needs six rents: one while bare, and one for each of five buildings.")
            yield Fault((*at, "rents"), why)
        if space.effect and space.effect.type is EffectType.JAIL_FREE:
            why = message("only a card can be kept to get out of jail, and a space cannot.")
            yield Fault((*at, "effect", "type"), why)
        elif space.effect:
            yield from _effect(whole, space.effect, (*at, "effect"))


def _groups(whole: RulesetDefinition) -> Iterator[Fault]:
    for group in whole.groups:
        at, members = ("groups", group.id), [s for s in whole.spaces if s.group == group.id]
        types, count = sorted({str(space.type) for space in members}), {"count": len(members)}
        if not members:
            yield Fault(at, message("it is empty: no space is in it."))
        elif len(types) > 1:
            why = message("its spaces must be of one type, and it mixes these: {words}.")
            yield Fault(at, why, {"words": ", ".join(types)})
        elif members[0].type in (SpaceType.SITE, SpaceType.AMUSEMENT):
            if not 2 <= len(members) <= 4:
                yield Fault(at, message("it needs 2 to 4 spaces, and not {count}."), count)
        else:
            for space in members:
                name = "rents" if space.rents else "rent_multipliers"
                if len(getattr(space, name)) < len(members):
                    why = message("{field} needs an entry for each space of the group: {count}.")
                    yield Fault(("spaces", space.space, name), why, count)


def _deck(whole: RulesetDefinition, deck: DeckDefinition) -> Iterator[Fault]:
    at, count = ("decks", deck.id, "cards"), sum(card.copies or 1 for card in deck.cards)
    if count > MAX_CARDS:
        yield Fault(at, message("it has {count} cards, and the limit is 100."), {"count": count})
    if all(card.effect.type is EffectType.JAIL_FREE for card in deck.cards):
        yield Fault(at, message("it can run dry: it needs a card that no player keeps."))
    for card in deck.cards:
        lanes.give_way()
        yield from _effect(whole, card.effect, (*at, card.id, "effect"))


def _effect(whole: RulesetDefinition, effect: CardEffect, at: Path) -> Iterator[Fault]:
    assert whole.rules
    last, types = len(whole.spaces) - 1, kinds.EFFECT_TYPES[whole.rules]
    needed = kinds.NEAREST.get(effect.type) or _LEADS_TO.get(effect.type)
    if effect.type not in types:
        yield Fault((*at, "type"), NOT_ONE_OF, {"words": ", ".join(types)})
    elif needed and not _has(whole, needed):
        yield Fault((*at, "type"), _LEADS_NOWHERE, {"type": needed})
    if (effect.space or 0) > last:
        why = message("it leads to space {number}, and the last space is {last}.")
        yield Fault((*at, "space"), why, {"number": effect.space, "last": last})
    if (effect.steps or 0) > last:
        why = message("it goes a whole lap or more: {count} steps are the most.")
        yield Fault((*at, "steps"), why, {"count": last})
    if effect.group and all(group.id != effect.group for group in whole.groups):
        yield Fault((*at, "group"), _NO_SUCH_GROUP, {"name": effect.group})


def _translations(whole: RulesetDefinition) -> Iterator[Fault]:
    tree = merge.as_json(whole)
    places = places_in(tree)
    for translation in tree.get("translations", ()):
        at = ("translations", translation["language"])
        if translation["language"] == whole.language:
            yield Fault((*at, "language"), message("that is the board's own language."))
        for path, _ in items_in(translation):
            if path not in places:
                yield Fault((*at, *path), message("the board has no such thing to translate."))


_LONGEST_CHAIN = 100


def endless_chains(board: Board) -> Iterator[Fault]:
    """A move must end, though a card or an `effect` space may lead to another.

    A deck is never reshuffled, so its cards all come round. If one of them always ends the move,
    the others can prolong it only once each. So a move can go on for ever only among `effect`
    spaces, and decks that have no such card.
    """
    onward = {
        space.number: {target}
        for space in board.spaces
        if space.effect and (target := _leads_to(board, space.number, space.effect)) is not None
    }
    prolonging = 0
    for deck, cards in board.decks.items():
        lanes.give_way()
        spaces = [space.number for space in board.spaces if space.deck == deck]
        drawn = [card for card in cards.values() if card.effect.type is not EffectType.JAIL_FREE]
        leading = [
            card
            for card in drawn
            if any(_leads_to(board, space, card.effect) is not None for space in spaces)
        ]
        if len(leading) < len(drawn):
            prolonging += sum(card.copies for card in leading)
        else:
            for space in spaces:
                targets = (_leads_to(board, space, card.effect) for card in drawn)
                onward[space] = {target for target in targets if target is not None}

    run: dict[int, int] = {}
    try:
        for space in TopologicalSorter(onward).static_order():
            run[space] = 1 + max(map(run.__getitem__, onward.get(space, ())), default=0)
    except CycleError as error:
        loop = [board.spaces[space] for space in sorted(set(error.args[1]))]
        for deck in sorted({space.deck for space in loop if space.deck}):
            why = message("its cards can lead to cards for ever: give it one that ends the move.")
            yield Fault(("decks", deck, "cards"), why)
        for space in loop:
            if space.effect:
                why = message("a player who lands here can be sent round in a loop for ever.")
                yield Fault(("spaces", space.number, "effect"), why)
        return
    if (prolonging + 1) * max(run.values(), default=1) > _LONGEST_CHAIN:
        yield Fault(("decks",), message("cards can lead to over 100 cards in one move."))


def _leads_to(board: Board, start: int, effect: CardEffect) -> int | None:
    """The card or `effect` space on which this effect, met on `start`, may prolong the move."""
    if effect.type is EffectType.FREE_BOOTH:
        return start  # J11
    if effect.type in NEAREST or (steps := board.steps_of(effect, start)) is None:
        return None
    target = board.spaces[(start + steps) % board.size]
    return target.number if target.deck or target.effect else None

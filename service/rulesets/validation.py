"""What a definition needs, so that play on it can neither stick nor break."""

from collections.abc import Iterator

from service import lanes
from service.rulesets import merge
from service.rulesets import types as kinds
from service.rulesets.definition import (
    MAX_CARDS,
    MAX_SPACES,
    CardDefinition,
    DeckDefinition,
    RulesetDefinition,
    SpaceDefinition,
)
from service.rulesets.options import options_of
from service.rulesets.phrases import KEYS, Json, Path, items_in, places_in
from service.rulesets.types import CASTLE, EffectType, Rules, SpaceType
from service.shapes.errors import FieldError, repeats

Fault = tuple[Path, str]
"""Where a whole definition is wrong, and why."""

_MIN_SPACES = 16
_LEADS_TO = {"go_to_jail": SpaceType.JAIL, "go_to_rest_rooms": SpaceType.REST_ROOMS}


def repeated_keys(tree: Json, prefix: str = "") -> Iterator[FieldError]:
    """In a posted definition. Merging would hide them."""
    lanes.give_way()
    for name, key in KEYS.items():
        yield from repeats(prefix + name, key, (item[key] for item in tree.get(name, ())))
        for index, item in enumerate(tree.get(name, ())):
            yield from repeated_keys(item, f"{prefix}{name}[{index}].")


def locate(fault: Fault, posted: Json) -> FieldError:
    """Name the field as it was posted. A part that came from the base has no place there."""
    (path, message), steps, item = fault, list[str](), posted
    while len(path) > 1 and path[0] in KEYS:
        name, key, *rest = path
        keys = [each[KEYS[str(name)]] for each in item.get(str(name), ())]
        if key not in keys:
            return FieldError(".".join([*steps, str(name)]), message)
        steps.append(f"{name}[{keys.index(key)}]")
        item, path = item[str(name)][keys.index(key)], tuple(rest)
    return FieldError(".".join([*steps, *map(str, path)]), message)


def missing_parts(whole: RulesetDefinition) -> Iterator[Fault]:
    """These come first, as the other checks rely on them."""
    assert whole.rules
    if not whole.name:
        yield ("name",), "A rule set needs a name."
    numbers = [space.space for space in whole.spaces]
    if gaps := sorted(set(range(len(numbers))) - set(numbers)):
        yield ("spaces",), f"Space {gaps[0]} is missing: they are numbered from 0, with no gap."
    elif not _MIN_SPACES <= len(numbers) <= MAX_SPACES or len(numbers) % 4:
        wanted = f"{_MIN_SPACES} to {MAX_SPACES} spaces, a multiple of four"
        yield ("spaces",), f"A board has {wanted}, not {len(numbers)}."
    for space in whole.spaces:
        yield from _space_fields(space, whole.rules)
    for name, items in ("groups", whole.groups), ("decks", whole.decks), ("movers", whole.movers):
        for item in items:
            if not item.name:
                yield (name, item.id, "name"), f"{item.id} needs a name."
    for word in whole.words:
        for form in "a", "one", "other":
            if not getattr(word, form):
                yield ("words", word.id, form), f"The word {word.id} needs a, one and other."


def _space_fields(space: SpaceDefinition, rules: Rules) -> Iterator[Fault]:
    at, number = ("spaces", space.space), f"Space {space.space}"
    if not space.name:
        yield (*at, "name"), f"{number} needs a name."
    if space.type is None or space.type not in kinds.SPACE_TYPES[rules]:
        types = ", ".join(kinds.SPACE_TYPES[rules])
        yield (*at, "type"), f"{number} needs one of the {rules} rules' types: {types}."
        return
    for name in kinds.SPACE_FIELDS:
        is_given = getattr(space, name) not in (None, ())
        if is_given != (name in space.type.takes):
            needs = "takes no" if is_given else "needs"
            yield (*at, name), f"{number} is of the type {space.type}, which {needs} {name}."


def unplayable_parts(whole: RulesetDefinition) -> Iterator[Fault]:
    yield from _table(whole)
    yield from _spaces(whole)
    yield from _groups(whole)
    for deck in whole.decks:
        yield from _deck(whole, deck)
    yield from _translations(whole)


def _table(whole: RulesetDefinition) -> Iterator[Fault]:
    assert whole.rules
    fewest, most = whole.min_players or 0, whole.max_players or 0
    if fewest > most:
        yield ("min_players",), f"Must not be above max_players, which is {most}."
    if len(whole.movers) < most:
        yield ("movers",), f"{most} players need {most} movers, not {len(whole.movers)}."
    offered = set(options_of(whole.rules))
    if whole.rules is Rules.JUNIOR:
        for name in "bank", "fine":
            if getattr(whole, name) is not None:
                yield (name,), f"The junior rules have no {name}."
    if not any(space.group for space in whole.spaces):
        offered.discard("tinker_bell")
    for name in whole.options:
        if name == "language":
            yield ("options", name), "A game's default language is the definition's own language."
        elif name not in offered:
            yield ("options", name), f"The {whole.rules} rules have no {name} on this board."


def _has(whole: RulesetDefinition, wanted: SpaceType) -> bool:
    return any(space.type is wanted for space in whole.spaces)


def _spaces(whole: RulesetDefinition) -> Iterator[Fault]:
    groups, decks = [group.id for group in whole.groups], [deck.id for deck in whole.decks]
    for space in whole.spaces:
        assert space.type
        at, number = ("spaces", space.space), f"Space {space.space}"
        if (space.type is SpaceType.GO) != (space.space == 0):
            yield (*at, "type"), "Space 0, and no other, must be of the type go."
        if space.type in _LEADS_TO.values() and any(
            other.type is space.type for other in whole.spaces[: space.space]
        ):
            yield (*at, "type"), f"{number} is a second {space.type}, and a board can have one."
        if (needed := _LEADS_TO.get(space.type)) and not _has(whole, needed):
            yield (*at, "type"), f"{number} is a way to {needed}, and the board has no {needed}."
        if space.group and space.group not in groups:
            yield (*at, "group"), f"{number} is in the group {space.group}, which is not in groups."
        if space.deck and space.deck not in decks:
            yield (*at, "deck"), f"{number} draws from {space.deck}, which is not in decks."
        if space.type is SpaceType.SITE and len(space.rents) != CASTLE + 1:
            yield (*at, "rents"), f"{number} needs six rents: bare, 1 to 4 cottages, and a castle."


def _groups(whole: RulesetDefinition) -> Iterator[Fault]:
    for group in whole.groups:
        at, members = ("groups", group.id), [s for s in whole.spaces if s.group == group.id]
        types = sorted({str(space.type) for space in members})
        if not members:
            yield at, f"The group {group.id} is empty: no space is in it."
        elif len(types) > 1:
            yield at, f"The group {group.id} mixes the types {' and '.join(types)}."
        elif members[0].type in (SpaceType.SITE, SpaceType.AMUSEMENT):
            if not 2 <= len(members) <= 4:
                yield at, f"The group {group.id} needs 2 to 4 spaces, not {len(members)}."
        else:
            for space in members:
                name = "rents" if space.rents else "rent_multipliers"
                if len(getattr(space, name)) < len(members):
                    why = f"one for each space of the group {group.id}"
                    message = f"Space {space.space} needs {len(members)} {name}: {why}."
                    yield ("spaces", space.space, name), message


def _deck(whole: RulesetDefinition, deck: DeckDefinition) -> Iterator[Fault]:
    at, copies = ("decks", deck.id, "cards"), [card.copies or 1 for card in deck.cards]
    kept = sum(card.copies or 1 for card in deck.cards if card.effect.type is EffectType.JAIL_FREE)
    if sum(copies) > MAX_CARDS:
        yield at, f"The deck {deck.id} has {sum(copies)} cards, and the limit is {MAX_CARDS}."
    if kept > 1:
        yield at, f"The deck {deck.id} has {kept} jail_free cards, and a deck can have one."
    if sum(copies) == kept:
        yield at, f"The deck {deck.id} can run dry: it needs a card that no player keeps."
    for card in deck.cards:
        lanes.give_way()
        for field, why in _effect(whole, card):
            yield (*at, card.id, "effect", field), f"The card {card.id} of {deck.id} {why}."


def _effect(whole: RulesetDefinition, card: CardDefinition) -> Iterator[tuple[str, str]]:
    assert whole.rules
    effect, size = card.effect, len(whole.spaces)
    if effect.type not in kinds.EFFECT_TYPES[whole.rules]:
        types = ", ".join(kinds.EFFECT_TYPES[whole.rules])
        yield "type", f"needs one of the {whole.rules} rules' effects: {types}"
    elif (needed := kinds.NEAREST.get(effect.type) or _LEADS_TO.get(effect.type)) and not _has(
        whole, needed
    ):
        yield "type", f"is a way to {needed}, and the board has no {needed}"
    if (effect.space or 0) >= size:
        yield "space", f"leads to space {effect.space}, and the last is {size - 1}"
    if (effect.steps or 0) >= size:
        yield "steps", f"goes back a whole lap or more: {size - 1} steps are the most"
    if effect.group and all(group.id != effect.group for group in whole.groups):
        yield "group", f"is for the group {effect.group}, which is not in groups"


def _translations(whole: RulesetDefinition) -> Iterator[Fault]:
    tree = merge.as_json(whole)
    places = places_in(tree)
    for translation in tree.get("translations", ()):
        at = ("translations", translation["language"])
        if translation["language"] == whole.language:
            yield (*at, "language"), f"{whole.language} is the definition's own language."
        for path, _ in items_in(translation):
            if path not in places:
                yield (*at, *path), f"There is no {path[-1]} in {path[-2]} to translate."

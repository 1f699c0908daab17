"""A definition's wording as one flat table, which is easy to merge and to look up.

A phrase is one piece of text that a player may read. Its path is the list and the key of each
step that leads to it, and then its field: `("spaces", 39, "name")`, or just `("name",)`.
"""

from collections.abc import Iterator
from typing import Any

from service import lanes
from service.rulesets.types import Building

Json = dict[str, Any]
Path = tuple[str | int, ...]
Phrases = dict[Path, str]

KEYS = {"spaces": "space"} | dict.fromkeys(("groups", "decks", "cards", "movers", "words"), "id")
KEYS["translations"] = "language"
"""The field that tells the items of each list apart."""

PLURAL_FORMS = "zero", "one", "two", "few", "many", "other"
_FIELDS = ("name", "description", "currency", "text", "a", *PLURAL_FORMS)


def items_in(tree: Json, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    """A definition or a translation, and every item within it that can hold wording."""
    lanes.give_way()
    yield path, tree
    for name, key in KEYS.items():
        if name != "translations":
            for item in tree.get(name, ()):
                yield from items_in(item, (*path, name, item[key]))


def phrases_of(tree: Json) -> Phrases:
    return {
        (*path, field): item[field]
        for path, item in items_in(tree)
        for field in _FIELDS
        if field in item
    }


def places_in(definition: Json) -> set[Path]:
    """The paths of all the items that a translation may word."""
    return {path for path, _ in items_in(definition)} | {("words", str(b)) for b in Building}


def write_into(tree: Json, phrases: Phrases) -> Json:
    """Set the phrases, and add any item that is missing."""
    items = dict(items_in(tree))
    for path, text in phrases.items():
        lanes.give_way()
        for end in range(2, len(path), 2):
            if path[:end] not in items:
                name = str(path[end - 2])
                items[path[:end]] = {KEYS[name]: path[end - 1]}
                items[path[: end - 2]].setdefault(name, []).append(items[path[:end]])
        items[path[:-1]][str(path[-1])] = text
    return tree

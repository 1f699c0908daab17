"""What is wrong with a definition, and where: as a field's path, and in a designer's words."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from service.rulesets.wording_table import KEYS, Json, Path, Phrases
from service.shapes import message
from service.shapes.errors import MOST_REPORTED, FieldError, InvalidError

_PLACES = {
    "spaces": message("Space {name}"),
    "groups": message("Group {name}"),
    "decks": message("Deck {name}"),
    "cards": message("Card {name}"),
    "movers": message("Mover {name}"),
    "words": message("Word {name}"),
    "translations": message("Translation {name}"),
}
_FIELDS = {
    "amount": message("the amount"),
    "building_price": message("the price of a building"),
    "color": message("the colour"),
    "copies": message("the number of copies"),
    "currency": message("the currency"),
    "deck": message("the deck"),
    "description": message("the description"),
    "effect": message("the effect"),
    "fine": message("the fine"),
    "group": message("the group"),
    "icon": message("the picture"),
    "language": message("the language"),
    "name": message("the name"),
    "percent": message("the percentage"),
    "price": message("the price"),
    "rent_multipliers": message("the list of multipliers"),
    "rents": message("the list of rents"),
    "space": message("the number of the space"),
    "steps": message("the number of steps"),
    "text": message("the text"),
    "type": message("the type"),
}


class Fault(NamedTuple):
    path: Path
    """As in `phrases`: an item of a list is given by its key, and not by its index."""
    english: str
    """What follows the name of the place. `{field}` stands for the path's last step."""
    values: Mapping[str, object] = {}

    def field_in(self, posted: Json) -> str:
        """The field as it was posted. A part that came from the base has no place there."""
        path, steps, item = self.path, list[str](), posted
        while len(path) > 1 and path[0] in KEYS:
            name, key = str(path[0]), path[1]
            keys = [each[KEYS[name]] for each in item.get(name, ())]
            if key not in keys:
                return ".".join([*steps, name])
            steps.append(f"{name}[{keys.index(key)}]")
            item, path = item[name][keys.index(key)], path[2:]
        return ".".join([*steps, *map(str, path)])

    def sentence(self, names: Phrases, translate: Callable[[str], str] = str) -> str:
        """Such as "Space 39, The Grand Pier: the price must be a number.\""""
        places, end = [], 0
        while len(self.path) > end + 1 and self.path[end] in KEYS:
            kind, key, end = str(self.path[end]), self.path[end + 1], end + 2
            name = names.get((*self.path[:end], "name"))
            called = f"{key}, {name}" if name and kind == "spaces" else name or key
            places.append(translate(_PLACES[kind]).format(name=called))
        told = translate(self.english).format(
            field=_field(self.path[end:], translate), **self.values
        )
        if not places:
            return told[0].upper() + told[1:]
        return translate(message("{place}: {fault}")).format(place=", ".join(places), fault=told)


def _field(steps: Path, translate: Callable[[str], str]) -> str:
    match steps:
        case []:
            return translate(message("this part"))
        case [*_, "rents", int(index)]:
            return translate(message("rent number {number}")).format(number=index + 1)
        case [*_, int(index)]:
            return translate(message("entry number {number}")).format(number=index + 1)
        case [*_, str(name)] if name in _FIELDS and steps[0] != "options":
            return translate(_FIELDS[name])
    return translate(message("the field “{name}”")).format(name=steps[-1])


class DefinitionError(InvalidError):
    def __init__(self, faults: list[Fault], posted: Json) -> None:
        first, *more = (FieldError(each.field_in(posted), each.sentence({})) for each in faults)
        super().__init__(first.field, first.message, *more)
        self.faults = faults


def refuse_any(faults: Iterable[Fault], posted: Json) -> None:
    if found := list(islice(faults, MOST_REPORTED)):
        raise DefinitionError(found, posted)

"""A definition's errors, for somebody who is no programmer, in their language."""

import re
from typing import Any

from service.rulesets.compiler import FindBoard
from service.rulesets.faults import DefinitionError, Fault
from service.rulesets.types import EFFECT_TYPES, SPACE_TYPES, Rules
from service.rulesets.validation import MISSING, NOT_FOR_THIS_TYPE, NOT_ONE_OF
from service.rulesets.wording_table import KEYS, Path, Phrases
from service.shapes import message
from service.shapes.errors import FieldError, InvalidError
from service.text.languages import Languages

_SENTENCES = {
    r"This field is required|The type \w+ needs|Must not be null": MISSING,
    r"The type (?P<type>\w+) does not take": NOT_FOR_THIS_TYPE,
    r"Must be one of (?P<words>[^.]*?)(, or the id|\.)": NOT_ONE_OF,
    r"Must be a number, without": message("{field} must be a number, with no quotes around it."),
    r"Must be a number": message("{field} must be a number."),
    r"Must be a whole": message("{field} must be a whole number."),
    r"Must be true": message("{field} must be true or false."),
    r"Must be a string": message("{field} must be text, in quotes."),
    r"Must be a list": message("{field} must be a list, in square brackets."),
    r"Must be a JSON object": message("{field} must be an object, in curly brackets."),
    r"Must be [\w ]+ (?P<most>\d+) char": message("{field} may have {most} characters at most."),
    r"Must be from (?P<least>[01]) to (?P<most>1000000)\b": message(
        "{field} must be from {least} to {most}. For larger sums, set “money_unit” to 1000, "
        "and write them in thousands."
    ),
    r"Must be from (?P<least>\S+) to (?P<most>\d+)": message(
        "{field} must be from {least} to {most}."
    ),
    r"Must not have more than (?P<most>\d+)": message("{field} may have {most} entries at most."),
    r"Must not (be blank|have control)": message("{field} must be visible text, on one line."),
    r"Must be a colour": message("{field} must be written like #8fd3f4."),
    r"Must be made of": message("{field} may have only the letters a to z, digits, _ and -."),
    r"Must be a pattern": message("{field} must have {{amount}} in it, as in {{amount}} €."),
    r"Must be a language": message("{field} must be a code, such as en or es."),
    r"Unknown field. Did you mean (?P<word>\w+)": message(
        "there is no such thing as “{key}” here. Did you mean “{word}”?"
    ),
    r"Unknown field": message("there is no such thing as “{key}” here."),
    r"The key .* is given twice": message("“{key}” is given twice. Keep only one."),
    r".* is given twice": message("it is in the list twice. Keep only one."),
    r"There is no such rule set": message("the base is not known here. Post its definition first."),
    r"": message("{field} cannot be used as it is."),
}
"""By how the message for a programmer begins."""


def explain(
    error: InvalidError, posted: Any, find: FindBoard, languages: Languages, asked: str | None
) -> str:
    """Give each of the errors its `text`, and return their language. `posted` is any JSON."""
    catalogue = languages.catalogue(asked, _text(posted, "language"))
    base = find(_text(posted, "base").strip().lower())
    names = languages.wording(base, asked, _text(posted, "language")).phrases if base else {}
    if isinstance(error, DefinitionError):
        faults = error.faults
    else:
        rules = base.rules if base else _text(posted, "rules")
        faults = [_for_rules(_as_fault(each, posted), rules) for each in error.errors]
    for each, fault in zip(error.errors, faults, strict=True):
        each.text = fault.sentence(names | _names_along(fault.path, posted), catalogue.pattern)
    return catalogue.language


def _text(item: Any, field: str) -> str:
    value = item.get(field) if isinstance(item, dict) else None
    return value[:60] if isinstance(value, str) else ""


def _items(parent: Any, name: str | int) -> list[Any]:
    items = parent.get(name) if isinstance(parent, dict) and name in KEYS else None
    return items if isinstance(items, list) else []


def _key_of(item: Any, name: str | int) -> str | int | None:
    key = item.get(KEYS[str(name)]) if isinstance(item, dict) else None
    return key if type(key) is int else _text(item, KEYS[str(name)]).strip().lower() or None


def _steps(field: str, item: Any) -> list[Any]:
    """A key that somebody wrote with a dot in it, such as "bank.castles", is still one step."""
    if field and isinstance(item, dict) and field in item:
        return [field]
    if not (first := re.match(r"\[(\d{1,9})\]\.?|([^.[]+)\.?", field)):
        return []
    step = first[2] or int(first[1])
    inner = dict(enumerate(item)) if isinstance(item, list) else item
    rest = field[first.end() :]
    return [step, *_steps(rest, inner.get(step) if isinstance(inner, dict) else None)]


def _as_fault(error: FieldError, posted: Any) -> Fault:
    """The path `spaces[10].price` becomes that of the space with the number that it gives."""
    path, item = _steps("" if error.field == "body" else error.field, posted), posted
    for at in range(1, len(path), 2):
        items = _items(item, path[at - 1])
        if not isinstance(path[at], int) or path[at] >= len(items):
            break
        item, key = items[path[at]], _key_of(items[path[at]], path[at - 1])
        path[at] = f"#{path[at] + 1}" if key is None else key
    matches = ((re.match(start, error.message), _SENTENCES[start]) for start in _SENTENCES)
    found, english = next((found, english) for found, english in matches if found)
    return Fault(tuple(path), english, found.groupdict() | {"key": path[-1] if path else ""})


def _for_rules(fault: Fault, rules: str) -> Fault:
    """The schema knows the types of both kinds of rules, and a board can have only its own."""
    if fault.english != NOT_ONE_OF or fault.path[-1] != "type" or rules not in list(Rules):
        return fault
    types = EFFECT_TYPES if "effect" in fault.path else SPACE_TYPES
    return fault._replace(values={"words": ", ".join(types[Rules(rules)])})


def _names_along(path: Path, posted: Any) -> Phrases:
    names, item = {}, posted
    for end in range(2, len(path) + 1, 2):
        name, key = path[end - 2 : end]
        item = next((each for each in _items(item, name) if _key_of(each, name) == key), None)
        if (called := _text(item, "name").strip()) and called.isprintable():
            names[*path[:end], "name"] = called
    return names

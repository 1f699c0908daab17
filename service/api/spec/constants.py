"""Lists of words that no field refers to, from which generators make constants.

A reply's fields stay plain strings, so that an old client can read a word that came later.
"""

from collections.abc import Sequence
from typing import Any

from service.api.http import problems
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import EventType
from service.engine.facts.vocabulary import Phase
from service.shapes import DescribedEnum
from service.shapes.schemas import glossary, meaning_of

_LISTS: dict[str, tuple[str, Sequence[DescribedEnum]]] = {
    "ActionType": ("A GameAction's `type`.", list(ActionType)),
    "EventType": ("A GameEvent's `type`.", list(EventType)),
    "Phase": ("A Turn's `phase`.", list(Phase)),
    "ProblemCode": (
        "A Problem's `code`.",
        [code for codes in problems.CODES.values() for code in codes],
    ),
}
_PREFIXES = {"Phase": "PHASE_", "ProblemCode": "PROBLEM_"}
"""Go has all constants in one namespace, and `roll`, for one, is both an action and a phase."""


def schemas() -> dict[str, Any]:
    return {
        name: {
            "type": "string",
            "description": f"{about} A later release may add more.\n\n{glossary(terms)}",
            "enum": [term.value for term in terms],
            "x-enum-varnames": [_PREFIXES.get(name, "") + term.upper() for term in terms],
            "x-enum-descriptions": list(map(meaning_of, terms)),
        }
        for name, (about, terms) in _LISTS.items()
    }

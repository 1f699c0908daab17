"""The short words that people may type. Each message is a list of words that mean the same."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import TypeVar

from service.engine.facts.action_types import ActionType
from service.engine.referee import ACTIONS
from service.shapes import message
from service.text.catalogue import Catalogue
from service.text.notation.words import words_of

T = TypeVar("T", bound=Hashable)

VERBS = {kind: action.verbs for kind, action in ACTIONS.items()}
EXACT_WORDS = "give", "receive", "settles_debt", "replaces"
"""Those of an offer's exact notation, which are the same in every language."""
JOINING_WORDS = {
    "for": message("for, against"),
    "and": message("and, plus"),
    "card": message("card, jail card"),
}


def first_word(catalogue: Catalogue, english: str) -> str:
    return catalogue.pattern(english).partition(",")[0]


@lru_cache(100)
def verbs_in(*catalogues: Catalogue) -> dict[tuple[str, ...], ActionType]:
    exact = {tuple(words_of(kind)): kind for kind in ActionType}
    return _phrases(VERBS, catalogues) | exact


@lru_cache(100)
def joining_words_in(*catalogues: Catalogue) -> dict[tuple[str, ...], str]:
    signs = {("+",): "and"} | {(word,): word for word in EXACT_WORDS}
    return _phrases(JOINING_WORDS, catalogues) | signs


def _phrases(lists: Mapping[T, str], catalogues: tuple[Catalogue, ...]) -> dict[tuple[str, ...], T]:
    """English comes last, and so wins where two languages share a word."""
    return {
        tuple(words_of(phrase)): meaning
        for catalogue in (*catalogues, None)
        for meaning, english in lists.items()
        for phrase in (catalogue.pattern(english) if catalogue else english).split(",")
    }


def begins_with(words: list[str], phrases: Mapping[tuple[str, ...], T]) -> tuple[T | None, int]:
    """The meaning of the longest phrase at the start of the words, and its length."""
    for count in range(min(len(words), 4), 0, -1):
        if (meaning := phrases.get(tuple(words[:count]))) is not None:
            return meaning, count
    return None, 0

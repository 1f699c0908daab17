"""The words that people may type, and an action's own notation, which cannot go stale."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from service.engine.core.position import AnyPosition
from service.engine.facts.vocabulary import ActionType, TradeGoods
from service.engine.referee import ACTIONS
from service.rulesets.board import Board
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


VERBS_WITH_DEED = ActionType.BUY, ActionType.DECLINE
"""Their notation names the deed, though their JSON has no `space`."""


def write(position: AnyPosition, action: Any) -> str:
    """For a legal action, or an offer."""
    return write_on(position.board, position.steps[-1].subject(), action)


def write_on(board: Board, subject: int | None, action: Any) -> str:
    """`subject` is the space that is being decided."""
    verb = str(action.type)
    if not action.type.takes:
        return f"{verb} {subject}" if verb in VERBS_WITH_DEED else verb
    if verb == ActionType.BID:
        return f"{verb} {action.space} {_sum(board, action.amount)}"
    if verb != ActionType.PROPOSE_TRADE:
        [field] = action.type.takes
        return f"{verb} {getattr(action, field)}"
    words = [verb, action.to]
    for side in "give", "receive":
        if goods := _goods(board, getattr(action, side)):
            words += side, *goods
    words += ["settles_debt"] if action.settles_debt else []
    return " ".join(words + (["replaces", action.replaces] if action.replaces else []))


def _goods(board: Board, goods: TradeGoods) -> list[str]:
    cash = [f"${_sum(board, goods.cash)}"] if goods.cash else []
    return [*map(str, goods.spaces), *(f"card:{deck}" for deck in goods.jail_cards), *cash]


def _sum(board: Board, amount: int) -> str:
    """Never with three decimal places, which some languages would read as thousands."""
    shown = f"{amount * board.money_unit:f}"
    return shown + "0" if board.money_unit.as_tuple().exponent == -3 else shown

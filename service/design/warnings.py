"""What is legal in a definition, and probably a slip."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, pairwise
from typing import Annotated

from service.rulesets import compiler
from service.rulesets.board import Board
from service.rulesets.definition import RulesetDefinition
from service.rulesets.faults import Fault
from service.rulesets.merge import as_json
from service.rulesets.wording_table import Phrases, phrases_of
from service.shapes import DescribedEnum, Shape, message
from service.text.languages import Languages
from service.text.wording import Wording

MOST_WARNINGS = 100
_FAR = 3
"""Times the price of both its neighbours, or that many times less."""


class WarningCode(DescribedEnum):
    FALLING_RENTS = "falling_rents", "A rent is lower than the one before it in its list."
    ODD_PRICE = "odd_price", "A price is far from those of the nearest spaces of its type."
    REPEATED_NAME = "repeated_name", "Two spaces that can be owned have the same name."
    STALE_TRANSLATION = (
        "stale_translation",
        "A built-in board's translation stands beside wording that has been changed.",
    )
    GARBLED_TEXT = "garbled_text", "Wording has the sign that stands for an unreadable letter."
    MIXED_LANGUAGES = (
        "mixed_languages",
        "Some cards are in English, and the board is not.",
    )


class DefinitionWarning(Shape):
    """Something that is legal, and probably a slip."""

    field: Annotated[str, "Its path in what was posted, or the list that it would be in."]
    code: Annotated[WarningCode, "What kind of slip."]
    text: Annotated[str, "A sentence for the designer. Show it as text."]


def find(
    wording: Wording, posted: RulesetDefinition, languages: Languages
) -> list[DefinitionWarning]:
    tree, translate = as_json(posted), wording.catalogue.pattern
    checks: dict[WarningCode, Callable[[Wording], Iterator[Fault]]] = {
        WarningCode.FALLING_RENTS: _falling_rents,
        WarningCode.ODD_PRICE: _odd_prices,
        WarningCode.REPEATED_NAME: _repeated_names,
        WarningCode.STALE_TRANSLATION: _stale_translations,
        WarningCode.GARBLED_TEXT: _garbled_text,
        WarningCode.MIXED_LANGUAGES: partial(_cards_in_english, languages),
    }
    found = (
        DefinitionWarning(slip.field_in(tree), code, slip.sentence(wording.phrases, translate))
        for code, check in checks.items()
        for slip in check(wording)
    )
    return list(islice(found, MOST_WARNINGS))


def _falling_rents(wording: Wording) -> Iterator[Fault]:
    why = message("{field} falls from {before} to {after}, where it should rise.")
    for space in wording.board.spaces:
        for name, shown in ("rents", wording.money), ("rent_multipliers", str):
            falls = (pair for pair in pairwise(getattr(space, name)) if pair[1] < pair[0])
            for before, after in islice(falls, 1):
                values = {"before": shown(before), "after": shown(after)}
                yield Fault(("spaces", space.number, name), why, values)


def _odd_prices(wording: Wording) -> Iterator[Fault]:
    why = message("it costs {price}, and its neighbours cost {one} and {other}.")
    deeds = [space for space in wording.board.spaces if space.price]
    for space in deeds:
        alike = [each for each in deeds if each.type is space.type and each is not space]
        alike.sort(key=lambda each: abs(each.number - space.number))
        low, high = sorted([each.price for each in alike[:2]]) if len(alike) > 1 else (0, 0)
        if low and not low / _FAR < space.price < high * _FAR:
            prices = map(wording.money, (space.price, low, high))
            values = dict(zip(("price", "one", "other"), prices, strict=True))
            yield Fault(("spaces", space.number, "price"), why, values)


def _repeated_names(wording: Wording) -> Iterator[Fault]:
    why = message("space {number} has the same name, so players cannot tell the two apart.")
    board, first = wording.board, dict[str, int]()
    for space in sorted(board.group_of):
        name = (board.definition.spaces[space].name or "").casefold()
        if first.setdefault(name, space) != space:
            yield Fault(("spaces", space, "name"), why, {"number": first[name]})


def _wording_by_language(board: Board) -> dict[str, Phrases]:
    tree = as_json(board.definition)
    return {each["language"]: phrases_of(each) for each in (tree, *tree.get("translations", ()))}


def _stale_translations(wording: Wording) -> Iterator[Fault]:
    why = message("{field} has been changed, but its translation has not, in: {languages}.")
    board = wording.board
    translations = _wording_by_language(board)
    own = translations.pop(board.languages[0])
    for source in filter(None, map(compiler.built_in, compiler.BUILT_IN)):
        theirs = source.derived(_wording_by_language)
        # A few equal words are chance. Most of a translation is a copy.
        copied = {
            language: same
            for language, phrases in translations.items()
            if 2 * len(same := dict(phrases.items() & theirs.get(language, {}).items()))
            > len(phrases)
        }
        for path, text in own.items():
            stale = [language for language, same in copied.items() if path in same]
            if stale and all(text != phrases.get(path) for phrases in theirs.values()):
                yield Fault(path, why, {"languages": ", ".join(stale)})


def _cards_in_english(languages: Languages, wording: Wording) -> Iterator[Fault]:
    """The server words a card that has no text, and a base's cards keep theirs."""
    why = message("{count} of its cards would be read in English. Give each of them a text.")
    if languages.match(wording.board.languages[0]):
        return
    built_in = filter(None, map(compiler.built_in, compiler.BUILT_IN))
    decks = (deck for board in built_in for deck in board.definition.decks)
    english = {None, *(card.text for deck in decks for card in deck.cards)}
    for deck in wording.board.definition.decks:
        if count := sum(card.text in english for card in deck.cards):
            yield Fault(("decks", deck.id), why, {"count": count})


def _garbled_text(wording: Wording) -> Iterator[Fault]:
    why = message("{field} has a letter that was lost when the file was saved. Type it again.")
    board = wording.board
    for language, phrases in _wording_by_language(board).items():
        within = () if language == board.languages[0] else ("translations", language)
        yield from (Fault((*within, *path), why) for path in phrases if "\ufffd" in phrases[path])

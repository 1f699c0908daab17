"""Cutting what somebody typed into words, and finding the sums and the names among them."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from difflib import get_close_matches
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
Words = list[str]

_NUMBER = r"\d+(?:[.,'\u2019]\d+)*"
_KEPT_WHOLE = re.compile(rf"((?<![\w$])(?:-?\$?{_NUMBER}|card:[\w-]+|settles_debt)(?!\w))")
_IS_SUM = re.compile(rf"\$?({_NUMBER})")
_THOUSANDS = re.compile(r"\d{1,3}(\D)\d{3}(\1\d{3})*(?:(?!\1)[.,](\d+))?")


def words_of(text: str) -> Words:
    """In lower case, with no accents, and with no punctuation but that within a number."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    if not letters.isascii():
        letters = "".join(
            each for each in letters if unicodedata.category(each) not in ("Mn", "Cf")
        )
    words: Words = []
    for index, part in enumerate(_KEPT_WHOLE.split(letters)):
        if index % 2 == 0 and not part.replace(" ", "").isalnum():
            part = "".join(" " if unicodedata.category(each)[0] == "P" else each for each in part)
        words += part.split()
    return words


def with_plain_sums(text: str, currencies: Iterable[str]) -> str:
    """Write each sum that has a currency's sign, on either side, as `$100`."""
    if not re.search(r"\d", text):
        return text
    text = re.sub(r"(?<=\d)[\xa0\u202f](?=\d{3})", "'", text)
    for currency in currencies:
        before, _, after = (re.escape(part.strip()) for part in currency.partition("{amount}"))
        # The sign's usual side first, as in `8 € 9` it could belong to either number.
        usual = rf"{before}\s*({_NUMBER})\s*{after}" if before or after else ""
        either = f"(?:{'|'.join(filter(None, (before, after)))})"
        for pattern in (usual, rf"{either}({_NUMBER})", rf"({_NUMBER}){either}") if usual else ():
            # A sign that is a letter must not swallow an id, such as `p2`.
            whole = rf"(?<![\w$.,'\u2019-])(?![ptc]\d+\b){pattern}(?!\w)"
            text = re.sub(whole, r"$\1", text, flags=re.IGNORECASE)
    return re.sub(rf"(?<![\w$.,'\u2019-])({_NUMBER})\$(?!\w)", r"$\1", text)


def sums_in(word: str, unit: Decimal, decimal_point: str) -> list[Decimal]:
    """What the word may mean as a sum. `2.000` is 2000 in German, and unclear in English."""
    if not (number := _IS_SUM.fullmatch(word)):
        return []
    parts, grouped = re.split(r"(\D)", number[1]), _THOUSANDS.fullmatch(number[1])
    found = []
    if grouped and grouped[3]:
        return [Decimal(f"{''.join(parts[:-2:2])}.{parts[-1]}")]
    is_decimal = len(parts) == 1 or (len(parts) == 3 and parts[1] in ".,")
    if is_decimal and not (grouped and parts[1] != decimal_point):
        found.append(Decimal(".".join(parts[::2])))
    if grouped and not (found and int(unit.as_tuple().exponent) <= -3):
        found.append(Decimal("".join(parts[::2])))
    return found


class Names(Generic[T]):
    """Things that can be named by the whole of a name, or by how some of its words begin."""

    def __init__(self, named: Iterable[tuple[T, str]]) -> None:
        self._names = [
            (thing, words_of(spelling))
            for thing, name in dict.fromkeys(named)
            for spelling in dict.fromkeys((name, re.sub("['\u2019]", "", name)))
        ]

    def matching(self, typed: Sequence[str]) -> list[T]:
        """A whole name beats a part of one, or "Bo" could never be told from "Bob"."""
        if all(word.isdecimal() for word in typed):
            return []
        whole = [thing for thing, name in self._names if name == typed]
        parts = (thing for thing, name in self._names if _has_run(name, typed))
        return list(dict.fromkeys(whole or parts))

    def longest_run(self, typed: Sequence[str]) -> int:
        """How many of the first words can belong to one name."""
        count = 0
        while count < len(typed) and any(_has_run(n, typed[: count + 1]) for _, n in self._names):
            count += 1
        return count if self.matching(typed[:count]) else 0

    def like(self, typed: Sequence[str]) -> list[T]:
        """For a slip of the finger."""
        spelt = {part: thing for thing, name in self._names for part in (*name, " ".join(name))}
        near = get_close_matches(" ".join(typed)[:60], spelt, cutoff=0.7)
        return list(dict.fromkeys(spelt[each] for each in near))


def _has_run(name: Words, typed: Sequence[str]) -> bool:
    """A number must be whole: `1` is not how `101` begins."""
    return any(
        all(
            word == part if part.isdecimal() else word.startswith(part)
            for word, part in zip(name[start:], typed, strict=False)
        )
        for start in range(len(name) - len(typed) + 1)
    )

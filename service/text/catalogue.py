"""One language's messages, plurals, numbers and lists; and reading them from gettext files."""

import gettext
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from service.shapes import base_language, language_tag


class Catalogue:
    def __init__(self, language: str, locale: Locale) -> None:
        self.language = language
        self.locale = locale
        self.number = lru_cache(2_000)(self._number)
        self._messages: dict[str, str] = {}
        self._plurals: dict[str, tuple[Sequence[str], Callable[[int], int]]] = {}

    def add(self, messages: Mapping[str, Sequence[str]], plural_rule: str) -> None:
        """Each message's forms: one, or one for each plural form. They replace earlier ones."""
        form_for = gettext.c2py(plural_rule)
        for english, forms in messages.items():
            self._messages[english] = forms[0]
            self._plurals[english] = forms, form_for

    def pattern(self, english: str) -> str:
        return self._messages.get(english, english)

    def plural_pattern(self, one: str, other: str, count: int) -> str:
        if one not in self._plurals:
            return one if count == 1 else other
        forms, form_for = self._plurals[one]
        return forms[min(form_for(count), len(forms) - 1)]

    def _number(self, count: int, unit: Decimal = Decimal(1)) -> str:
        """So many units, with as many decimal places as the unit has."""
        places = max(-int(unit.as_tuple().exponent), 0)
        whole = self.locale.decimal_formats[None].pattern.partition(".")[0]
        return format_decimal(count * unit, f"{whole}.{'0' * places}".rstrip("."), self.locale)

    def both(self, items: Sequence[str]) -> str:
        """Such as "Ada, Bo and Cy"."""
        return format_list(items, locale=self.locale)

    def either(self, items: Sequence[str]) -> str:
        return format_list(items, "or", locale=self.locale)


_TAG = re.compile("[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*")
# Babel stops at a byte-order mark, and at what `msgmerge --previous` keeps of obsolete messages.
_UNREAD = re.compile(rb"\A\xef\xbb\xbf|^#~\|.*", re.MULTILINE)


class CatalogueError(Exception):
    """Names the file, and what is wrong with it."""


class CatalogueFile(NamedTuple):
    language: str
    messages: dict[str, list[str]]
    """Each one's forms: one, or one for each plural form."""
    plural_rule: str
    warnings: list[str]


def read_folder(folder: Path) -> list[CatalogueFile]:
    """A compiled catalogue counts only where its source is not beside it."""
    sources = sorted(folder.rglob("*.po"))
    compiled = [path for path in folder.rglob("*.mo") if path.with_suffix(".po") not in sources]
    if not sources and not compiled:
        raise CatalogueError(f"{folder} is not a folder with .po or .mo files in it")
    return list(map(_read, sources + sorted(compiled)))


def _read(path: Path) -> CatalogueFile:
    try:
        if path.suffix == ".po":
            found = read_po(io.BytesIO(_UNREAD.sub(b"", path.read_bytes())), abort_invalid=True)
        else:
            found = read_mo(io.BytesIO(path.read_bytes()))
        gettext.c2py(found.plural_expr)
        messages, language = dict(_translated(found)), _language_of(path, found)
    except Exception as error:  # Babel's readers raise all sorts for a damaged file.
        raise CatalogueError(f"{path}: {error}") from error
    whole = {english: forms for english, forms in messages.items() if all(forms)}
    warnings = [
        f"{path}: the message {english!r} lacks a plural form, and so is left untranslated."
        for english in messages
        if english not in whole
    ]
    return CatalogueFile(language, whole, found.plural_expr, warnings)


def _language_of(path: Path, found: Catalog) -> str:
    """From `pt.po`, `pt/LC_MESSAGES/any.po` or `pt/any.po`, or from the file's header."""
    first = path.parents[1].name if path.parent.name == "LC_MESSAGES" else path.stem
    names = list(filter(_TAG.fullmatch, (first, found.locale_identifier or "", path.parent.name)))
    if not names:
        raise ValueError("its language is not known: name it like pt.po")
    return language_tag(next(filter(locale_of, names), names[0]))


def locale_of(tag: str) -> Locale | None:
    for candidate in tag.replace("-", "_"), base_language(tag):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(candidate)
    return None


def placeholders(pattern: str) -> set[str]:
    """A conversion or a format is kept with its name, so that it matches nothing."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in Formatter().parse(pattern)
        if name is not None
    }


def _translated(found: Catalog) -> Iterator[tuple[str, list[str]]]:
    for entry in found:
        english = [entry.id] if isinstance(entry.id, str) else list(entry.id)
        forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
        if english[0] and any(forms) and not entry.fuzzy:
            allowed = set().union(*map(placeholders, english))
            if unknown := set().union(*map(placeholders, forms)) - allowed:
                raise ValueError(f"the message {english[0]!r} has no {{{min(unknown)}}}")
            yield english[0], forms

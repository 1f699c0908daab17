"""One language: its messages, its plurals, and how it writes numbers and lists."""

import gettext
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal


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

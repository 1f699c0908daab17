"""Marshmallow fields that read JSON strictly, and forgive only what is harmless."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError, fields

from service import lanes
from service.shapes import base_language, language_tag
from service.shapes.errors import MOST_REPORTED, flatten, suggest

_TOO_LONG = 1_000
"""For any name or sentence, so no more is read: normalizing takes the square of the length."""
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")
# These reorder the text around a name, so they count as control characters.
_BIDI_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Letters and symbols that are drawn as nothing: fillers, blanks, and what Unicode keeps for more.
_INVISIBLE = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc"
    "\U00013441\U00013442\U0001d159\U000e0000-\U000e0fff]"
)


def _number(value: Any, *, in_query: bool) -> float:
    if in_query and _NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    hint = ", without quotes" if isinstance(value, str) and _NUMBER.fullmatch(value) else ""
    raise ValidationError(f"Must be a number{hint}.")


class Whole(fields.Integer):
    def __init__(self, *, in_query: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._in_query = in_query

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        number = _number(value, in_query=self._in_query)
        if number != int(number):
            raise ValidationError("Must be a whole number.")
        return int(number)


class Number(fields.Float):
    def __init__(self, *, in_query: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._in_query = in_query

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        return _number(value, in_query=self._in_query)


class Flag(fields.Boolean):
    def __init__(self, *, in_query: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._in_query = in_query

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if self._in_query:
            value = {"true": True, "1": True, "false": False, "0": False}.get(value.lower())
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Text(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("Must be a string.")
        return self.read(value)

    def read(self, text: str) -> str:
        return text


class Word(Text):
    """In any letter case; and one of `words`, if there are any."""

    def __init__(self, words: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._words = {str(word): word for word in words}

    def read(self, text: str) -> str:
        word = text.strip().lower()
        if not self._words:
            return word
        if word not in self._words:
            words = self._words
            raise ValidationError(f"Must be one of {', '.join(words)}.{suggest(word, words)}")
        return self._words[word]


class Name(Text):
    def read(self, text: str) -> str:
        name = text.strip()[:_TOO_LONG]
        kinds = {unicodedata.category(letter) for letter in _INVISIBLE.sub("", name)}
        if kinds & {"Cc", "Zl", "Zp"} or _BIDI_CONTROLS.search(name):
            raise ValidationError("Must not have control characters.")
        if kinds <= {"Cf", "Zs", "Mn"}:
            raise ValidationError("Must not be blank.")
        return name


class Lines(Name):
    def read(self, text: str) -> str:
        text = re.sub("[\u2028\u2029]", "\n", text)
        super().read(re.sub("[\t\r\n]", " ", text))
        return text


class Wording(Name):
    def read(self, text: str) -> str:
        return unicodedata.normalize("NFC", super().read(text))


class Language(Text):
    def read(self, text: str) -> str:
        return base_language(text)


class LanguageTag(Text):
    def read(self, text: str) -> str:
        return language_tag(text)


class Items(fields.List[Any]):
    """A list, read as a tuple. Its length is checked first, and it stops at enough errors."""

    def __init__(
        self, item: fields.Field[Any], most: int | None, unique: bool, **kwargs: Any
    ) -> None:
        super().__init__(item, **kwargs)
        self._most, self._unique = most, unique

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, list):
            raise ValidationError("Must be a list.")
        if self._most is not None and len(value) > self._most:
            raise ValidationError(f"Must not have more than {self._most:,} items.")
        items, errors, found = [], {}, 0
        for index, each in enumerate(value):
            lanes.give_way()
            try:
                items.append(self.inner.deserialize(each, **kwargs))
            except ValidationError as error:
                errors[index] = error.messages
                if (found := found + len(list(flatten(error.messages)))) >= MOST_REPORTED:
                    break
        if errors:
            raise ValidationError(errors)
        if self._unique and len(set(items)) < len(items):
            raise ValidationError("Must not have the same item twice.")
        return tuple(items)

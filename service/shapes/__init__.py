"""A shape is a JSON object of the API. It is declared once, as a Struct, and its validation and
its place in the spec are derived from that.

A field's annotation carries its description (a string), its bounds (`Meta`) and any `ReadAs`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from itertools import chain
from types import NoneType, UnionType
from typing import Annotated, Any, Self, Union, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct


class Shape(Struct, omit_defaults=True):
    """A shape that clients see. A field that holds its default is left out."""


class FrozenShape(Struct, omit_defaults=True, frozen=True):
    """A `Shape` that never changes, and so can be shared."""


class DescribedEnum(StrEnum):
    """A word of the public vocabulary, with the meaning that the spec prints beside it."""

    meaning: str
    takes: dict[str, bool]
    """For a `type`: the fields that go with it, and whether each is required."""

    def __new__(cls, word: str, *_: object) -> Self:
        term = str.__new__(cls, word)
        term._value_, term.takes = word, {}
        return term

    def __init__(self, _: str, meaning: str = "", takes: str = "") -> None:
        """A subclass may give other things after the meaning."""
        self.meaning = meaning
        self.takes = {name.rstrip("?"): not name.endswith("?") for name in takes.split()}


class Vocabulary:
    """As a `DescribedEnum`, for words that are declared one at a time, each by its own class."""

    def __init__(self, *included: "Vocabulary") -> None:
        self._included = included
        self._meanings: dict[str, str] = {}

    def add(self, word: str, docstring: str | None) -> None:
        """Of the classes that share a word, one has its meaning as a docstring."""
        self._meanings[word] = " ".join((docstring or self._meanings.get(word, "")).split())

    def __iter__(self) -> Iterator[DescribedEnum]:
        meanings = self._meanings | {word: word.meaning for word in chain(*self._included)}
        if unexplained := [word for word, meaning in meanings.items() if not meaning]:
            raise TypeError(f"No class has a docstring for {unexplained}")
        members = {word.upper(): (word, meanings[word]) for word in sorted(meanings)}
        terms: Iterable[DescribedEnum] = DescribedEnum("Word", members)  # type: ignore[arg-type, assignment]
        return iter(terms)


class ReadAs(Enum):
    """How a request's value is read."""

    ANY_CASE = auto()
    NAME = auto()
    """Visible text on one line. It is trimmed."""
    WORDING = auto()
    """As `NAME`, and with its accents in one form, so that equal text has equal bytes."""
    LINES = auto()
    """Visible text that may have line breaks."""
    LANGUAGE = auto()
    """Cut to the bare language: `es-MX` is `es`."""
    LANGUAGE_TAG = auto()
    """A language with any script or region: `es_mx` is `es-MX`."""
    NO_REPEATS = auto()
    ABSENT_IF_BLANK = auto()
    """An object that counts as absent when all its fields are empty, its `seed` or `type` too."""
    PICKS_FIELDS = auto()
    """A `type` whose `takes` says which of the other fields may be given. Where the `type` may
    come from elsewhere, so does the check."""


Word = Annotated[str, Meta(min_length=1, max_length=40), ReadAs.ANY_CASE]
Name = Annotated[str, Meta(min_length=1, max_length=40), ReadAs.NAME]
AppsText = Annotated[str, Meta(min_length=1, max_length=200)]
"""An app's own tag. It is matched exactly, and never shown to players."""
ExternalId = Annotated[str, Meta(min_length=1, max_length=255)]
"""Likewise, its own id of a user. OpenID allows a `sub` this long."""
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Language = Annotated[
    str,
    Meta(
        max_length=35,
        pattern="^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$",
        description="a language's code, such as en or es",
    ),
    ReadAs.LANGUAGE,
]


def message(english: str) -> str:
    """Marks English that `text` will translate, for `scripts/messages` to find."""
    return english


def language_tag(text: str) -> str:
    """In BCP 47's letter case. It keeps a script and a region, and drops whatever else follows."""
    found = re.match(
        r"\w+?\b(-[a-z]{4}\b)?(-[a-z]{2}\b|-[0-9]{3}\b)?", text.strip().lower().replace("_", "-")
    )
    script, region = found.groups("") if found else ("", "")
    return base_language(text) + script.title() + region.upper()


def base_language(tag: str) -> str:
    """`es-MX` is `es`."""
    return tag.strip().lower().replace("_", "-").partition("-")[0]


@dataclass(frozen=True)
class OneOf:
    """The words that a request's field may hold."""

    words: Iterable[str]


@dataclass(frozen=True)
class SomeOf:
    """Marks a dict that holds any of a shape's fields. `name` is its schema's."""

    shape: type[Struct]
    name: str


_BOUNDS = ("gt", "ge", "lt", "le", "multiple_of", "pattern", "min_length", "max_length", "tz")


@dataclass
class Annotation:
    type: Any = None
    description: str = ""
    marks: list[Any] = field(default_factory=list)

    @classmethod
    def read(cls, hint: Any) -> "Annotation":
        found = cls()
        while get_origin(hint) in (Annotated, Union, UnionType):
            hint, *marks = (arg for arg in get_args(hint) if arg is not NoneType)
            found.marks += marks
        found.type = hint
        found.description = next((mark for mark in found.marks if isinstance(mark, str)), "")
        return found

    def meta(self, name: str) -> Any:
        values = (getattr(mark, name) for mark in self.marks if isinstance(mark, Meta))
        return next((value for value in values if value is not None), None)

    def bounds(self, *enforced: str) -> list[Any]:
        """The values of these bounds. Any other is a mistake, as nothing would enforce it."""
        for name in _BOUNDS:
            if name not in enforced and self.meta(name) is not None:
                raise TypeError(f"The bound {name} is not enforced on {self.type}")
        return [self.meta(name) for name in enforced]

    def mark(self, kind: Any) -> Any:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    @property
    def words(self) -> list[str]:
        if choice := self.mark(OneOf):
            return list(choice.words)
        return (
            list(self.type)
            if isinstance(self.type, type) and issubclass(self.type, DescribedEnum)
            else []
        )


def annotations_of(shape: type[Struct]) -> dict[str, Annotation]:
    hints = get_type_hints(shape, include_extras=True)
    return {name: Annotation.read(hints[name]) for name in shape.__struct_fields__}

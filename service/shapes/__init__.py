"""How a public shape is declared, once: the API derives its validation and its spec from it.

A field's annotation carries its description (a string), its bounds (`Meta`) and any `Hint`.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Annotated, Self

from msgspec import Meta, Struct


class Shape(Struct, omit_defaults=True):
    """A shape that clients see. A field that holds its default is left out."""


class FrozenShape(Struct, omit_defaults=True, frozen=True):
    """A `Shape` that never changes, and so can be shared."""


class Term(StrEnum):
    """A word of the public vocabulary, with the meaning that the spec prints beside it."""

    meaning: str

    def __new__(cls, word: str, meaning: str = "") -> Self:
        term = str.__new__(cls, word)
        term._value_ = word
        term.meaning = meaning
        return term


class Hint(Enum):
    """How a request's value is read."""

    ANY_CASE = auto()
    NAME = auto()
    NO_REPEATS = auto()


Word = Annotated[str, Meta(min_length=1, max_length=40), Hint.ANY_CASE]
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]


@dataclass(frozen=True)
class OneOf:
    """The words that a request's field may hold."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class SomeOf:
    """Marks a dict that holds any of a shape's fields."""

    shape: type[Struct]

"""Refusing a request: with a code, or by saying in English which of its fields are at fault."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import Annotated, Any, ClassVar

from service.shapes import Shape, Vocabulary, message

MOST_REPORTED = 20


ERROR_CODES = Vocabulary()
STATUSES: dict[str, int] = {}


class CodedError(Exception):
    """A refusal with a stable code. A subclass's docstring is what the spec says of that code."""

    status: ClassVar[int]
    code: ClassVar[str]
    sentence: ClassVar[str]
    """The usual one, or else the docstring. If a player may read it, it is a `message`."""

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls):
            ERROR_CODES.add(cls.code, cls.__doc__)
            STATUSES[cls.code] = cls.status
            cls.sentence = getattr(cls, "sentence", cls.__doc__ or "")

    def __init__(self, english: str = "", **values: object) -> None:
        """`values` fill the sentence's placeholders."""
        self.english, self.values = english or self.sentence, values
        super().__init__(self.english.format_map(values))


class BusyError(CodedError):
    """The server is at a limit, or shutting down. Try again."""

    status, code = 503, "busy"
    sentence = message("The server has too much to do just now. Try again.")


class FieldError(Shape):
    """What is wrong with one field."""

    field: Annotated[str, "Its path, such as `players[0].name`; or a parameter or header."]
    message: Annotated[str, "What is wrong with it."]
    text: Annotated[
        str | None,
        "For a definition: the same for a designer, in the reader's language. Show it as text.",
    ] = None


class InvalidError(Exception):
    """Fields of a request ask for something that cannot be."""

    index: int | None = None
    """In a batch: which of its actions is at fault."""

    def __init__(self, field: str, message: str, *more: FieldError) -> None:
        self.errors = [FieldError(field, message), *more]
        super().__init__(" ".join(f"{each.field}: {each.message}" for each in self.errors[:3]))


def raise_any(errors: Iterable[FieldError]) -> None:
    if found := list(islice(errors, MOST_REPORTED)):
        raise InvalidError(found[0].field, found[0].message, *found[1:])


def repeats(field: str, key: str, values: Iterable[object]) -> Iterator[FieldError]:
    """The items of a list whose key an earlier item has."""
    seen = set()
    for index, value in enumerate(values):
        if value in seen:
            yield FieldError(f"{field}[{index}].{key}", f"{value} is given twice.")
        seen.add(value)


def flatten(messages: Any, path: str = "") -> Iterator[FieldError]:
    """The tree of messages in a marshmallow error, as a list."""
    if not isinstance(messages, dict):
        yield FieldError(path or "body", " ".join(messages))
        return
    for key, inner in messages.items():
        if key == "_schema":
            yield from flatten(inner, path)
        else:
            step = f"[{key}]" if isinstance(key, int) else f".{key}" if path else key
            yield from flatten(inner, path + step)


def suggest(word: str, known: Iterable[str]) -> str:
    """The nearest known word as a question, or nothing if none is like it."""
    word, words = word[:60].lower(), list(known)
    nearest = get_close_matches(word, words, n=1, cutoff=0.7)
    # A part of a longer word, such as `cash` for `starting_cash`.
    nearest += [each for each in words if word in each.split("_")]
    return f" Did you mean {nearest[0]}?" if nearest else ""

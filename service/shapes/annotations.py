"""Reading what a shape's annotations say."""

from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct

from service.shapes import DescribedEnum, OneOf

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

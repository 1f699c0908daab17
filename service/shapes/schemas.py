"""Marshmallow schemas, derived from the shapes: they validate requests and describe everything."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Union, get_args, get_origin, get_type_hints

from marshmallow import Schema, ValidationError, fields, post_load, pre_load, validate
from msgspec import Meta, Struct, structs

from service.engine.core.actions import ActionType, GameAction
from service.engine.rulebooks import RULESETS
from service.shapes import Hint, OneOf, SomeOf, Term
from service.shapes import fields as strict

WORDS = "x-extensible-enum"
"""Lists a string's known values without closing the set, which would break old SDKs."""

_ERRORS = {"required": "This field is required.", "null": "Must not be null."}

_ACTION_FIELDS = {
    action_type: {each.name: each.required for each in structs.fields(action)}
    for rules in RULESETS.values()
    for action_type, action in rules.actions.items()
}


@dataclass
class Annotation:
    """What a field's annotation says."""

    kind: Any = None
    description: str = ""
    marks: list[Any] = field(default_factory=list)

    @classmethod
    def read(cls, hint: Any) -> "Annotation":
        found = cls()
        while get_origin(hint) in (Annotated, Union, UnionType):
            hint, *marks = (arg for arg in get_args(hint) if arg is not NoneType)
            found.marks += marks
        found.kind = hint
        found.description = next((mark for mark in found.marks if isinstance(mark, str)), "")
        return found

    def meta(self, name: str) -> Any:
        values = (getattr(mark, name) for mark in self.marks if isinstance(mark, Meta))
        return next((value for value in values if value is not None), None)

    def mark(self, kind: type) -> Any:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    @property
    def words(self) -> list[str]:
        if isinstance(self.kind, type) and issubclass(self.kind, Term):
            return list(self.kind)
        return list(choice.words) if (choice := self.mark(OneOf)) else []


def annotations_of(shape: type[Struct]) -> dict[str, Annotation]:
    hints = get_type_hints(shape, include_extras=True)
    return {name: Annotation.read(hints[name]) for name in shape.__struct_fields__}


def glossary(terms: Iterable[Term]) -> str:
    return "\n".join(f"- `{term}`: {term.meaning}{_fields_of(term)}" for term in terms)


def _fields_of(term: Term) -> str:
    if not isinstance(term, ActionType) or not _ACTION_FIELDS[term]:
        return ""
    taken = _ACTION_FIELDS[term].items()
    names = (f"`{name}`" if required else f"`{name}` (optional)" for name, required in taken)
    return f" Takes {', '.join(names)}."


class ShapeSchema(Schema):
    build: ClassVar[Any]

    @pre_load
    def _drop_absent(self, data: Any, **_: Any) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise ValidationError("Must be a JSON object.")
        if unknown := [name for name in data if name not in self.fields][:20]:
            known = f" The fields are {', '.join(self.fields)}." if self.fields else ""
            raise ValidationError(
                {
                    name[:60]: [f"Unknown field.{strict.suggest(name, self.fields) or known}"]
                    for name in unknown
                }
            )
        return {name: value for name, value in data.items() if value is not None and value != []}

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Any:
        if self.build is GameAction:
            _check_action_fields(data)
        return self.build(**data)


def _check_action_fields(data: dict[str, Any]) -> None:
    action_type = data["type"]
    taken = _ACTION_FIELDS[action_type]
    errors = {
        name: [f"The action {action_type} does not take this field."]
        for name in data
        if name not in taken and name not in ("type", "decision")
    }
    for name, required in taken.items():
        if required and name not in data:
            errors[name] = [f"The action {action_type} needs this field."]
    if errors:
        raise ValidationError(errors)


@cache
def schema_of(shape: type[Struct], *, in_query: bool = False, some: bool = False) -> type[Schema]:
    """With `some`, every field is optional and the result is a dict."""
    required = {each.name for each in structs.fields(shape) if each.required and not some}
    declared: dict[str, Any] = {
        name: _field(annotation, in_query, required=name in required)
        for name, annotation in annotations_of(shape).items()
    }
    declared["build"] = dict if some else shape
    declared["__doc__"] = cleandoc(shape.__doc__ or "")
    name = shape.__name__.removesuffix("View") + ("Request" if some else "")
    return type(name, (ShapeSchema,), declared)


def _field(annotation: Annotation, in_query: bool, *, required: bool) -> fields.Field[Any]:
    kind, words = annotation.kind, annotation.words
    metadata: dict[str, Any] = {}
    if annotation.description:
        metadata["description"] = annotation.description
    if words:
        metadata[WORDS] = list(map(str, words))
        if terms := [word for word in words if isinstance(word, Term)]:
            metadata["description"] = f"{annotation.description}\n\n{glossary(terms)}"
    common: dict[str, Any] = {"required": required, "metadata": metadata, "error_messages": _ERRORS}

    if some := annotation.mark(SomeOf):
        return fields.Nested(schema_of(some.shape, some=True), **common)
    if get_origin(kind) in (list, tuple):
        item = _field(Annotation.read(get_args(kind)[0]), in_query, required=False)
        most, unique = annotation.meta("max_length"), Hint.NO_REPEATS in annotation.marks
        if most:
            metadata["maxItems"] = most
        return strict.Items(item, most, unique, **common)
    if issubclass(kind, Struct):
        return fields.Nested(schema_of(kind), **common)
    if kind is datetime:
        return fields.DateTime(**common)
    if kind is bool:
        return strict.Flag(**common)
    if kind in (int, float):
        if (most := annotation.meta("le")) is not None:
            least = annotation.meta("ge")
            common["validate"] = validate.Range(
                least, most, error=f"Must be from {least} to {most}."
            )
        return (
            strict.Whole(in_query=in_query, **common) if kind is int else strict.Seconds(**common)
        )
    return _text_field(annotation, common)


def _text_field(annotation: Annotation, common: dict[str, Any]) -> fields.Field[Any]:
    if annotation.words:
        return strict.Word(annotation.words, **common)
    checks: list[Any] = []
    if most := annotation.meta("max_length"):
        least = annotation.meta("min_length")
        span = f"from {least} to {most}" if least else f"at most {most}"
        checks.append(validate.Length(least, most, error=f"Must be {span} characters long."))
    if pattern := annotation.meta("pattern"):
        checks.append(validate.Regexp(pattern, error="Must be a `next` that this list gave."))
    if Hint.NAME in annotation.marks:
        return strict.Name(validate=checks, **common)
    if Hint.ANY_CASE in annotation.marks:
        return strict.Word(validate=checks, **common)
    return strict.Text(validate=checks, **common)

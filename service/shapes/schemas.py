"""Marshmallow schemas, derived from the shapes: they validate requests and describe everything."""

from collections.abc import Container, Iterable
from datetime import datetime
from functools import cache
from inspect import cleandoc
from typing import Any, ClassVar, Self, TypeVar, get_args, get_origin

from marshmallow import Schema, ValidationError, fields, post_load, pre_load, validate
from msgspec import Struct, structs

from service.shapes import Annotation, DescribedEnum, ReadAs, SomeOf, annotations_of
from service.shapes import fields as strict
from service.shapes.errors import flatten, raise_any, suggest

S = TypeVar("S", bound=Struct)

WORDS = "x-extensible-enum"
"""Lists a string's known values without closing the set, which would break old SDKs."""

_ERRORS = {"required": "This field is required.", "null": "Must not be null."}
_TEXT_FIELDS = {
    ReadAs.NAME: strict.Name,
    ReadAs.WORDING: strict.Wording,
    ReadAs.LINES: strict.Lines,
    ReadAs.LANGUAGE_TAG: strict.LanguageTag,
    ReadAs.LANGUAGE: strict.Language,
    ReadAs.ANY_CASE: strict.Word,
}


def glossary(terms: Iterable[DescribedEnum]) -> str:
    return "\n".join(f"- `{term}`: {meaning_of(term)}" for term in terms)


def meaning_of(term: DescribedEnum) -> str:
    names = [f"`{name}`" + ("" if needed else " (optional)") for name, needed in term.takes.items()]
    return term.meaning + (f" Takes {', '.join(names)}." if names else "")


def _is_empty(value: Any) -> bool:
    return all(map(_is_empty, value.values())) if isinstance(value, dict) else not value


class ShapeSchema(Schema):
    build: ClassVar[Any]
    picked: ClassVar[frozenset[str]]
    """The fields that go with some values of `type`, and not with others."""

    never_zero: ClassVar[frozenset[str]]
    absent_if_blank: ClassVar[frozenset[str]]
    takes: ClassVar[dict[str, dict[str, bool]]]
    """For each value of `type`."""

    def dump(self, obj: Any, *, many: bool | None = None) -> Any:
        """A shape is left as it is, for msgspec to encode: that is many times faster."""
        return obj

    def __deepcopy__(self, _: object) -> Self:
        """flask-smorest copies a route's schemas for each of its decorators."""
        return self

    @pre_load
    def _drop_absent(self, data: Any, **_: Any) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise ValidationError("Must be a JSON object.")
        if unknown := [name for name in data if name not in self.fields][:20]:
            known = f" The fields are {', '.join(self.fields)}." if self.fields else ""
            hints = {name[:60]: suggest(name, self.fields) or known for name in unknown}
            raise ValidationError({name: [f"Unknown field.{hints[name]}"] for name in hints})
        takes = self.takes.get(str(data.get("type")).strip().lower(), self.picked)
        return {
            name: value
            for name, value in data.items()
            if not (_is_empty(value) and self._counts_as_absent(name, value, takes))
        }

    def _counts_as_absent(self, name: str, empty: Any, takes: Container[str]) -> bool:
        """Some serializers, such as Unity's and Go's, send every field and never a null."""
        if empty in (None, "", []) or (name in self.picked and name not in takes):
            return True
        if name in self.absent_if_blank:
            return isinstance(empty, dict) and "" in (empty.get("seed"), empty.get("type"))
        return name in self.never_zero and type(empty) in (int, float)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Any:
        if self.picked and self.fields["type"].required:
            self._check_picked(data, data["type"])
        return self.build(**data)

    def _check_picked(self, data: dict[str, Any], chosen: DescribedEnum) -> None:
        errors = {
            name: [f"The type {chosen} does not take this field."]
            for name in data
            if name in self.picked and name not in chosen.takes
        }
        for name, required in chosen.takes.items():
            if required and name not in data:
                errors[name] = [f"The type {chosen} needs this field."]
        if errors:
            raise ValidationError(errors)


def load(shape: type[S], data: object) -> S:
    """Read JSON as a request's body is read, or raise `InvalidError`."""
    try:
        loaded: S = schema_of(shape)().load(data)  # type: ignore[arg-type]
    except ValidationError as error:
        raise_any(flatten(error.messages))
    return loaded


@cache
def schema_of(shape: type[Struct], *, in_query: bool = False, some: str = "") -> type[Schema]:
    """With `some`, which names the schema, every field is optional and the result is a dict."""
    required = {each.name for each in structs.fields(shape) if each.required and not some}
    annotations = annotations_of(shape)
    declared: dict[str, Any] = {
        name: _field(annotation, in_query, required=name in required)
        for name, annotation in annotations.items()
    }

    def marked(hint: ReadAs) -> frozenset[str]:
        return frozenset(name for name, each in annotations.items() if hint in each.marks)

    types = [annotations[name].type for name in marked(ReadAs.PICKS_FIELDS)]
    takes = {term: term.takes for terms in types for term in terms}
    above_zero = {name for name, each in annotations.items() if (each.meta("ge") or 0) > 0}
    declared["takes"], declared["picked"] = takes, frozenset().union(*takes.values())
    declared["never_zero"] = above_zero
    declared["absent_if_blank"] = marked(ReadAs.ABSENT_IF_BLANK)
    declared["build"] = dict if some else shape
    declared["Meta"] = type(
        "Meta", (), {"description": cleandoc(shape.__doc__ or ""), "register": False}
    )
    return type(some or shape.__name__.removesuffix("View"), (ShapeSchema,), declared)


def _field(annotation: Annotation, in_query: bool, *, required: bool) -> fields.Field[Any]:
    held, words = annotation.type, annotation.words
    metadata: dict[str, Any] = {}
    if annotation.description:
        metadata["description"] = annotation.description
    if words:
        metadata[WORDS] = list(map(str, words))
        if terms := [word for word in words if isinstance(word, DescribedEnum)]:
            metadata["description"] = f"{annotation.description}\n\n{glossary(terms)}"
    common: dict[str, Any] = {"required": required, "metadata": metadata, "error_messages": _ERRORS}

    if get_origin(held) in (list, tuple):
        item = _field(Annotation.read(get_args(held)[0]), in_query, required=False)
        [most] = annotation.bounds("max_length")
        if most:
            metadata["maxItems"] = most
        return strict.Items(item, most, ReadAs.NO_REPEATS in annotation.marks, **common)
    if held in (int, float):
        least, most = annotation.bounds("ge", "le")
        if (least, most) != (None, None):
            common["validate"] = validate.Range(least, most, error=f"Must be {_span(least, most)}.")
        return (strict.Whole if held is int else strict.Number)(in_query=in_query, **common)
    if held is str or words:
        return _text_field(annotation, common)

    annotation.bounds()
    if some := annotation.mark(SomeOf):
        return fields.Nested(schema_of(some.shape, some=some.name), **common)
    if held is bool:
        return strict.Flag(in_query=in_query, **common)
    if held is datetime:
        return fields.DateTime(**common)
    return fields.Nested(schema_of(held), **common)


def _span(least: int | None, most: int | None) -> str:
    if least is None or most is None:
        return f"at most {most}" if least is None else f"at least {least}"
    return f"from {least} to {most}"


def _text_field(annotation: Annotation, common: dict[str, Any]) -> fields.Field[Any]:
    if annotation.words:
        return strict.Word(annotation.words, **common)
    least, most, pattern = annotation.bounds("min_length", "max_length", "pattern")
    checks: list[Any] = []
    if least or most:
        error = f"Must be {_span(least, most)} characters long."
        checks.append(validate.Length(least, most, error=error))
    if pattern:
        # Marshmallow uses the message as a format.
        wanted = annotation.meta("description").replace("{", "{{").replace("}", "}}")
        checks.append(validate.Regexp(pattern, error=f"Must be {wanted}."))
    field = next((_TEXT_FIELDS[hint] for hint in _TEXT_FIELDS if hint in annotation.marks), None)
    return (field or strict.Text)(validate=checks, **common)

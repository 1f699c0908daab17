"""flask-smorest's Blueprint, whose decorators take a shape wherever they take a schema."""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Annotated, Any, TypeVar

import flask_smorest
from flask import request
from msgspec import Meta, Struct, to_builtins

from service.api.http.parsing import Parser
from service.api.http.responses import LANGUAGE_PARAMETER
from service.shapes.errors import InvalidError
from service.shapes.schemas import schema_of

Limit = Annotated[int, "How many items at most; 100 if left out.", Meta(ge=1, le=1_000)]
Wait = Annotated[float, Meta(ge=0, le=60)]


After = Annotated[
    Annotated[str, Meta(pattern="^[0-9]{13}-[0-9a-f]{32}$", description="the next of a page")]
    | None,
    "The `next` of the page before.",
]


View = TypeVar("View", bound=Callable[..., Any])

# Who may call a route, for its `security`.
APP_KEY: list[dict[str, list[str]]] = [{"apiKey": []}]
USER: list[dict[str, list[str]]] = [{"token": []}]
TOKEN = [*USER, *APP_KEY]
API_KEY = [{}, *APP_KEY]
MAYBE_TOKEN = [{}, *TOKEN]

TEXT = {"type": "string"}
"""The schema of a reply that is not JSON."""


class _Nothing(Struct):
    pass


_NOTHING = schema_of(_Nothing)()


def _is_shape(schema: object) -> bool:
    return isinstance(schema, type) and issubclass(schema, Struct)


class Blueprint(flask_smorest.Blueprint):
    ARGUMENTS_PARSER = Parser()

    def arguments(
        self, schema: Any, *, location: str = "json", **kwargs: Any
    ) -> Callable[[View], View]:
        if _is_shape(schema):
            made = schema_of(schema, in_query=True) if location == "query" else schema_of(schema)
            schema = made()
            kwargs.setdefault("required", any(each.required for each in schema.fields.values()))
        if "example" in kwargs:
            kwargs["example"] = to_builtins(kwargs["example"])
        parse: Callable[[Any], Any] = super().arguments(schema, location=location, **kwargs)

        def decorate(view: Any) -> Any:
            view = parse(view)
            if location in ("query", "querystring"):
                view.takes_query = True
            return view

        return decorate

    def response(
        self, status_code: int, schema: Any = None, **kwargs: Any
    ) -> Callable[[View], View]:
        decorate: Callable[[View], View] = super().response(
            status_code, **_documented(schema, kwargs)
        )
        return decorate

    def alt_response(self, status_code: int, *args: Any, schema: Any = None, **kwargs: Any) -> Any:
        return super().alt_response(status_code, *args, **_documented(schema, kwargs))

    def add_url_rule(
        self, rule: str, endpoint: Any = None, view_func: Any = None, *args: Any, **options: Any
    ) -> None:
        """A function that declares no query refuses any, so that a misplaced field is noticed."""
        if isfunction(view_func) and not getattr(view_func, "takes_query", False):
            view_func = _without_query(view_func)
        super().add_url_rule(rule, endpoint, view_func, *args, **options)


def _documented(schema: Any, more: dict[str, Any]) -> dict[str, Any]:
    """`headers` may be a list of names, which `spec.document` describes; `example` a shape."""
    if isinstance(names := more.get("headers"), list):
        more["headers"] = {name: name for name in names}
    if "example" in more:
        more["example"] = to_builtins(more["example"])
    return more | {"schema": schema_of(schema) if _is_shape(schema) else schema}


def _without_query(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def checked(**parts: Any) -> Any:
        for name in request.args.keys() - {LANGUAGE_PARAMETER}:
            message = "Unknown parameter: this route takes no query but language."
            raise InvalidError(name[:60], f"{message} Its fields, if any, go in the body.")
        return view(**parts)

    return checked


def refuse_body() -> None:
    """For a POST that takes none. An empty object will do."""
    Blueprint.ARGUMENTS_PARSER.parse(_NOTHING, request)

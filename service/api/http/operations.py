"""Declaring an operation: its route, what it reads, what it answers, and its place in the spec."""

from collections.abc import Callable, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar

from flask import Response, request
from flask_smorest import Blueprint
from msgspec import Struct

from service.api.http import language
from service.api.http.parsing import MAX_BODY, body_reader, query_reader
from service.api.identity import rate_limits
from service.shapes.schemas import schema_of

View = TypeVar("View", bound=Callable[..., Response])

Security = Sequence[dict[str, list[str]]]
ANYONE: Security = []
APP_KEY: Security = [{"apiKey": []}]
TOKEN: Security = [{"token": []}, *APP_KEY]
MAYBE_TOKEN: Security = [{}, *TOKEN]
API_KEY: Security = [{}, {"apiKey": []}]

NOT_MODIFIED = {
    "description": "The game has the ETag in `If-None-Match`.",
    "headers": {"ETag": "ETag", "Content-Language": "Content-Language"},
}


class _Nothing(Struct):
    pass


_NOTHING = schema_of(_Nothing)()


class Resource(Blueprint):  # type: ignore[misc]
    def operation(
        self,
        method: str,
        path: str,
        operation_id: str,
        *,
        who: Security = ANYONE,
        query: type[Struct] | None = None,
        body: type[Struct] | None = None,
        max_body: int = MAX_BODY,
        status: int = 200,
        reply: type[Struct] | None = None,
        headers: Sequence[str] = (),
        errors: Sequence[int] = (),
        **spec: Any,
    ) -> Callable[[View], View]:
        """The view is given the query, then the body, then the path's parts by name.

        `headers` are the reply's. `errors` are any statuses beyond those that the rest implies.
        """

        def declare(view: View) -> View:
            # Instances: a schema takes long to make.
            query_schema = schema_of(query, in_query=True)() if query else None
            body_schema = schema_of(body)() if body else None
            read_query = query_reader(query_schema)
            read_body = body_reader(body_schema or _NOTHING, max_body)

            def handler(**parts: Any) -> Response:
                given = read_query(request)
                if body:
                    return view(*given, read_body(request), **parts)
                if method == "POST":
                    read_body(request)
                return view(*given, **parts)

            # flask-smorest's decorators give the docs. Their wrappers would cost a tenth of a move.
            documented: Any = view
            if body_schema:
                required = any(field.required for field in body_schema.fields.values())
                documented = self.arguments(body_schema, required=required)(documented)
            if query_schema:
                documented = self.arguments(query_schema, location="query")(documented)

            success: dict[str, Any] = {"description": HTTPStatus(status).phrase}
            if reply:
                success["content"] = {"application/json": {"schema": schema_of(reply)}}
            sent = [*headers, *(["Idempotent-Replayed"] if method == "POST" else [])]
            if sent := sent + (["Content-Language"] if self.url_prefix else []):
                success["headers"] = {name: name for name in sent}
            failures = sorted({*errors, *_usual_errors(method, path, who, body)})
            responses: dict[int | str, Any] = {code: f"Problem{code}" for code in failures}
            responses[status] = success
            responses["default"] = "Problem"
            for code, more in spec.pop("responses", {}).items():
                responses[code] = success | more if code == status else more
            route: Any = wraps(view)(handler)
            route._apidoc = getattr(documented, "_apidoc", {}) | {
                "manual_doc": {
                    "operationId": operation_id,
                    "security": list(who),
                    "responses": responses,
                    "x-shared": [
                        *_usual_headers(method, path),
                        *spec.pop("reads", []),
                        *([language.PARAMETER] if self.url_prefix else []),
                    ],
                    **spec,
                }
            }
            self.route(path, methods=[method])(route)
            return view

        return declare


def versioned(name: str, description: str) -> Resource:
    """A resource under /v1, whose requests count against the general rate limit."""
    resource = Resource(name, __name__, url_prefix="/v1", description=description)
    resource.before_request(lambda: rate_limits.spend("requests"))
    return resource


def _usual_errors(method: str, path: str, who: Security, body: object) -> set[int]:
    errors = {422, 429, 500, 503}
    if "<" in path:
        errors.add(404)
    if who:
        errors |= {401} if who in (API_KEY, APP_KEY) else {401, 403}
    if body or method == "POST":
        errors |= {400, 408, 413, 415}
    if method != "GET" and "<game_id>" in path:
        errors.add(412)
    return errors


def _usual_headers(method: str, path: str) -> list[str]:
    headers = ["Idempotency-Key"] if method == "POST" else []
    return [*headers, "If-Match"] if method != "GET" and "<game_id>" in path else headers

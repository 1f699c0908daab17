"""Declaring an operation: its route, what it reads, what it answers, and its place in the spec."""

from collections.abc import Callable, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar

from flask import Response, request
from flask_smorest import Blueprint
from msgspec import Struct

from service.api.http import language, rate_limits
from service.api.http.parsing import MAX_BODY, StrictParser, read_json
from service.shapes.errors import InvalidError
from service.shapes.schemas import schema_of

View = TypeVar("View", bound=Callable[..., Response])

Security = Sequence[dict[str, list[str]]]
ANYONE: Security = []
APP_KEY: Security = [{"apiKey": []}]
TOKEN: Security = [{"token": []}, *APP_KEY]
MAYBE_TOKEN: Security = [{}, *TOKEN]
API_KEY: Security = [{}, {"apiKey": []}]


class _Nothing(Struct):
    pass


_NO_QUERY = (
    "Unknown parameter: this route takes no query but language. Its fields, if any, go in the body."
)
_NOTHING = schema_of(_Nothing)()


class Resource(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()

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
            @wraps(view)
            def guarded(*args: Any, **kwargs: Any) -> Response:
                if query is None and request.query_string:
                    for name in request.args.keys() - {language.PARAMETER}:
                        raise InvalidError(name[:60], _NO_QUERY)
                if body is None and method == "POST":
                    _NOTHING.load(read_json(request))
                return view(*args, **kwargs)

            handler: Any = guarded
            if body:
                # An instance: given a class, webargs would build one for each request.
                schema: Any = schema_of(body)()
                schema.max_bytes = max_body
                required = any(field.required for field in schema.fields.values())
                handler = self.arguments(schema, required=required)(handler)
            if query:
                schema = schema_of(query, in_query=True)()
                handler = self.arguments(schema, location="query")(handler)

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
            # Docs alone, set as `doc` would set them, but with no wrapper for each request to pass.
            handler._apidoc = getattr(handler, "_apidoc", {}) | {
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
            self.route(path, methods=[method])(handler)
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

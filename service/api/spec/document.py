"""The OpenAPI document: what flask-smorest collects, shaped for SDK generators."""

import json
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Any

from flask import Flask
from flask_smorest import Api

from service import __version__
from service.api.http import problems
from service.api.http.problems import Problem
from service.api.spec import constants, examples
from service.jobs.webhooks import WebhookMessage
from service.shapes.schemas import WORDS, glossary, schema_of

Json = dict[str, Any]


def _text(description: str, **more: Any) -> Json:
    return {"description": description, "schema": {"type": "string", **more}}


_REQUEST_HEADERS = {
    "Idempotency-Key": _text(
        "Makes a retry safe: for 24 hours the same path, credential, key and body get the first "
        "success again. Use a new UUID for each request. Where the reply holds a token, the key "
        "needs 16 characters or more.",
        minLength=1,
        maxLength=255,
    ),
    "If-Match": _text("Refuse with 412 unless the game still has this ETag."),
    "If-None-Match": _text("Answer 304 if the game still has this ETag."),
    "Last-Event-ID": _text("The `seq` of the last event received. An `EventSource` sends it."),
}
_PARAMETERS = {
    name: {"name": name, "in": "header", **rest} for name, rest in _REQUEST_HEADERS.items()
}
_PARAMETERS["language"] = {"name": "language", "in": "query"} | _text(
    "The language to word the reply in, such as `es`. If it is left out or unknown, the game's."
)
_REPLY_HEADERS = {
    "ETag": _text("Names this version of the game, for `If-Match` and `If-None-Match`."),
    "Content-Language": _text("The language of the reply's wording."),
    "Location": _text("The path of what was created."),
    "Idempotent-Replayed": _text("`true` when this is an earlier request's reply again."),
    "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}},
}
_PATH_PARTS = {
    "game_id": {"description": "The game's id.", "example": examples.GAME_ID},
    "player_id": {"description": "The player's id.", "example": "p1"},
    "ruleset_id": {"description": "The rule set's id.", "example": "junior"},
    "number": {"description": "The action's number.", "example": 1},
}
_SECURITY = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's token, or the host's, from the reply that issued it.",
    },
    "apiKey": {
        "type": "apiKey",
        "in": "header",
        "name": "X-API-Key",
        "description": "An app's key, which is the host and every seat of its own games; "
        "or a key that the operator requires for creating games.",
    },
}


class PassGoApi(Api):
    ERROR_SCHEMA = schema_of(Problem)
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask) -> None:
        introduction = (files(__package__) / "introduction.md").read_text(encoding="utf-8")
        super().__init__(
            app,
            spec_kwargs={
                "title": "Pass Go",
                "version": __version__,
                "openapi_version": "3.0.3",
                "info": {
                    "description": introduction,
                    "contact": {"name": "This server's operator"},
                },
                "servers": [{"url": "/", "description": "The server that gave you this file."}],
            },
        )

        self.spec.components.schema("WebhookMessage", schema=schema_of(WebhookMessage))


@lru_cache(1)
def spec_text(api: PassGoApi) -> str:
    """What flask-smorest has collected, with all that the routes have in common added."""
    spec: Json = json.loads(json.dumps(api.spec.to_dict()))
    components, (requests, replies) = spec["components"], examples.play()
    for path, methods in spec["paths"].items():
        parts = [part | _PATH_PARTS.get(part["name"], {}) for part in methods.pop("parameters", [])]
        for method, operation in methods.items():
            _add_parameters(operation, method, path, parts)
            _add_responses(operation, method, path)
            name = operation.get("operationId", "")
            _add_example(operation.get("requestBody", {}), requests.get(name))
            for response in operation["responses"].values():
                _add_example(response, replies.get(name))
    spec["paths"]["/v1/games"]["post"]["responses"]["201"]["links"] = _links(spec)
    used = sorted({ref.rpartition("/")[2] for ref in _refs(spec["paths"]) if "/responses/" in ref})
    components["responses"] = {name: _problem(name.removeprefix("Problem")) for name in used}
    components["parameters"] = components.get("parameters", {}) | _PARAMETERS
    components["headers"] = components.get("headers", {}) | _REPLY_HEADERS
    components["securitySchemes"] = _SECURITY
    spec["x-webhooks"] = {"game": {"post": _webhook(requests["webhook"])}}
    _close_requests(spec)
    components["schemas"] |= constants.schemas()
    order = "openapi", "info", "servers", "tags", "paths", "x-webhooks", "components"
    return json.dumps({key: spec[key] for key in order}, indent=2, ensure_ascii=False) + "\n"


def _close_requests(spec: Json) -> None:
    """Requests are closed and replies are open. What goes both ways says neither."""
    operations = [each for methods in spec["paths"].values() for each in methods.values()]
    schemas = spec["components"]["schemas"]
    sent = _reachable([each.get("requestBody") for each in operations], schemas)
    received = _reachable([each["responses"] for each in operations], schemas)
    received |= _reachable([spec["components"]["responses"], spec["x-webhooks"]], schemas)
    schemas = spec["components"]["schemas"] = {
        name: schemas[name] for name in sorted(sent | received)
    }
    for name, schema in schemas.items():
        schema.pop("additionalProperties", None)
        if (name in sent) != (name in received):
            schema["additionalProperties"] = name in received
        if name not in received:
            for field in schema["properties"].values():
                _close_words(field)


def _close_words(schema: Json) -> None:
    if WORDS in schema:
        schema["enum"] = schema.pop(WORDS)


def _ref(kind: str, name: str) -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


def _writes_to_a_game(method: str, path: str) -> bool:
    return method != "get" and "{game_id}" in path


def _add_parameters(operation: Json, method: str, path: str, parts: list[Json]) -> None:
    own = operation.pop("parameters", [])
    for schema, parameter in ((each["schema"], each) for each in own if "schema" in each):
        _close_words(schema)
        if schema.get("type") == "array":
            parameter["explode"] = False
    shared = {
        "Idempotency-Key": method == "post",
        "If-Match": _writes_to_a_game(method, path),
        "If-None-Match": "304" in operation.get("responses", ()),
        "Last-Event-ID": path.endswith("/stream"),
        "language": path.startswith("/v1/"),
    }
    if parameters := parts + own + [_ref("parameters", name) for name in shared if shared[name]]:
        operation["parameters"] = parameters


def _add_responses(operation: Json, method: str, path: str) -> None:
    """Each error is a Problem. A route declares only those that its kind does not imply."""
    responses, who = operation.pop("responses", {}), operation.setdefault("security", [])
    errors = {422, 429, 500, 503} | {int(status) for status in responses if "400" <= status < "600"}
    if "{" in path:
        errors.add(404)
    if who:
        errors |= {401, 403} if {"token": []} in who else {401}
    if "requestBody" in operation or method == "post":
        errors |= {400, 408, 413, 415}
    if _writes_to_a_game(method, path):
        errors.add(412)
    if "304" in responses:
        responses["304"] = {
            "description": "The game has the ETag in `If-None-Match`.",
            "headers": {"ETag": _ref("headers", "ETag")},
        }
    usual = ["Idempotent-Replayed"] * (method == "post") + ["Content-Language"] * path.startswith(
        "/v1/"
    )
    for response in responses.values():
        for name in usual:
            response.setdefault("headers", {})[name] = _ref("headers", name)
    for status in errors:
        responses[str(status)] = _ref(
            "responses", f"Problem{status if status in problems.CODES else ''}"
        )
    operation["responses"] = dict(sorted(responses.items())) | {
        "default": _ref("responses", "Problem")
    }


def _add_example(body: Json, example: Any) -> None:
    for content in body.get("content", {}).values() if example is not None else ():
        content["example"] = example


def _problem(status: str) -> Json:
    """With no status, it is any other: such as 414 for a long URL, or 431 for a long header."""
    codes = problems.CODES[int(status or 400)]
    title = problems.title_of(int(status)) if status else "Another error, such as 414, 417 or 431"
    content = {
        "schema": _ref("schemas", "Problem"),
        "example": examples.problem(codes[0]),
    }
    response: Json = {
        "description": f"{title}. The `code` is one of:\n\n{glossary(codes)}",
        "content": {problems.MEDIA_TYPE: content},
    }
    headers = ["Content-Language", *(["Retry-After"] if status in ("429", "503") else [])]
    response["headers"] = {name: _ref("headers", name) for name in headers}
    return response


def _webhook(example: Json) -> Json:
    """OpenAPI 3.0 has no place for webhooks. This is where its tools look, in the form of 3.1."""
    headers = {
        "webhook-id": "The same for a repeat of a message.",
        "webhook-timestamp": "When it was sent, in seconds since 1970.",
        "webhook-signature": "A signature for each of the app's secrets, separated by spaces.",
    }
    content = {"schema": _ref("schemas", "WebhookMessage"), "example": example}
    return {
        "summary": "Hear of an app's game",
        "description": "Every event is delivered at least once, in order within its game.",
        "parameters": [
            {"name": name, "in": "header", "required": True, **_text(description)}
            for name, description in headers.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": content}},
        "responses": {
            "2XX": {"description": "Anything else, or no answer in 10 seconds, is tried again."}
        },
    }


def _links(spec: Json) -> Json:
    """From a new game to all that can be done with it."""
    values = {
        "game_id": "$response.body#/game/id",
        "player_id": "$response.body#/seats/0/player",
        "number": "$response.body#/game/last_action",
    }
    return {
        operation["operationId"]: {
            "operationId": operation["operationId"],
            "parameters": {name: value for name, value in values.items() if f"{{{name}}}" in path},
        }
        for path, methods in spec["paths"].items()
        if "{game_id}" in path
        for operation in methods.values()
        if "operationId" in operation
    }


def _refs(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        if "$ref" in node:
            yield node["$ref"]
        node = list(node.values())
    if isinstance(node, list):
        for inner in node:
            yield from _refs(inner)


def _reachable(roots: Any, schemas: Json) -> set[str]:
    found: set[str] = set()
    pending = [roots]
    while pending:
        for ref in _refs(pending.pop()):
            if "/schemas/" in ref and (name := ref.rpartition("/")[2]) not in found:
                found.add(name)
                pending.append(schemas[name])
    return found

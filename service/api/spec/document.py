"""The OpenAPI document: what flask-smorest collects, shaped for SDK generators."""

import copy
import json
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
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
_LANGUAGE = _text(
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
    "game_id": ("The game's id.", examples.GAME_ID),
    "player_id": ("The player's id.", "p1"),
    "ruleset_id": ("The rule set's id.", "junior"),
    "number": ("The action's number.", 1),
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


class PassGoApi(Api):  # type: ignore[misc]
    ERROR_SCHEMA = schema_of(Problem)
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask) -> None:
        plugin = MarshmallowPlugin(lambda schema: resolve_schema_cls(schema).__name__)  # type: ignore[union-attr]
        introduction = (files(__package__) / "introduction.md").read_text(encoding="utf-8")
        super().__init__(
            app,
            spec_kwargs={
                "title": "Pass Go",
                "version": __version__,
                "openapi_version": "3.0.3",
                "marshmallow_plugin": plugin,
                "info": {
                    "description": introduction,
                    "contact": {"name": "This server's operator"},
                },
                "servers": [{"url": "/", "description": "The server that gave you this file."}],
            },
        )

        self.spec.components.schema("WebhookMessage", schema=schema_of(WebhookMessage))

    def document(self) -> Json:
        spec: Json = json.loads(json.dumps(self.spec.to_dict()))
        requests, replies = examples.play()
        for methods in spec["paths"].values():
            parts = [_path_part(part) for part in methods.pop("parameters", [])]
            for operation in methods.values():
                name = operation["operationId"]
                _complete(operation, copy.deepcopy(parts), requests.get(name), replies.get(name))
        spec["paths"]["/v1/games"]["post"]["responses"]["201"]["links"] = _links(spec)
        used = {
            ref.rpartition("Problem")[2] for ref in _refs(spec["paths"]) if "/responses/" in ref
        }
        spec["components"] |= {
            "responses": {f"Problem{status}": _problem(status) for status in sorted(used)},
            "parameters": {
                name: {"name": name, "in": "header", **rest}
                for name, rest in _REQUEST_HEADERS.items()
            }
            | {"language": {"name": "language", "in": "query", **_LANGUAGE}},
            "headers": _REPLY_HEADERS,
            "securitySchemes": _SECURITY,
        }
        spec["x-webhooks"] = {"game": {"post": _webhook(requests["webhook"])}}
        self._shape_schemas(spec)
        spec["components"]["schemas"] |= constants.schemas()
        order = "openapi", "info", "servers", "tags", "paths", "x-webhooks", "components"
        return {key: spec[key] for key in order}

    def _shape_schemas(self, spec: Json) -> None:
        """Requests are closed and replies are open. What goes both ways says neither."""
        operations = [each for methods in spec["paths"].values() for each in methods.values()]
        schemas = spec["components"]["schemas"]
        sent = _reachable([each.get("requestBody") for each in operations], schemas)
        received = _reachable([each["responses"] for each in operations], schemas)
        received |= _reachable([spec["components"]["responses"], spec["x-webhooks"]], schemas)
        classes = {name: key[0] for key, name in self.ma_plugin.converter.refs.items()}
        schemas = {name: schemas[name] for name in sorted(sent | received)}
        for name, schema in schemas.items():
            schema["description"] = classes[name].__doc__
            schema.pop("additionalProperties", None)
            if (name in sent) != (name in received):
                schema["additionalProperties"] = name in received
            if name not in received:
                for field in schema["properties"].values():
                    _close_words(field)
        spec["components"]["schemas"] = schemas


def _close_words(schema: Json) -> None:
    if WORDS in schema:
        schema["enum"] = schema.pop(WORDS)


def _path_part(part: Json) -> Json:
    description, example = _PATH_PARTS[part["name"]]
    return part | {"description": description, "example": example}


def _complete(operation: Json, parts: list[Json], request: Any, reply: Any) -> None:
    for parameter in operation.get("parameters", []):
        _close_words(parameter["schema"])
        if parameter["schema"]["type"] == "array":
            parameter["explode"] = False
    shared = [{"$ref": f"#/components/parameters/{name}"} for name in operation.pop("x-shared")]
    if parameters := parts + operation.pop("parameters", []) + shared:
        operation["parameters"] = parameters
    if request is not None:
        operation["requestBody"]["content"]["application/json"]["example"] = request
    operation["responses"] = dict(sorted(operation.pop("responses").items()))
    for response in operation["responses"].values():
        for content in response.get("content", {}).values():
            content["example"] = reply


def _problem(status: str) -> Json:
    """With no status, it is any other: such as 414 for a long URL, or 431 for a long header."""
    codes = problems.CODES[int(status or 400)]
    title = problems.title_of(int(status)) if status else "Another error, such as 414, 417 or 431"
    content = {
        "schema": {"$ref": "#/components/schemas/Problem"},
        "example": examples.problem(codes[0]),
    }
    response: Json = {
        "description": f"{title}. The `code` is one of:\n\n{glossary(codes)}",
        "content": {problems.MEDIA_TYPE: content},
    }
    headers = ["Content-Language", *(["Retry-After"] if status in ("429", "503") else [])]
    response["headers"] = {name: {"$ref": f"#/components/headers/{name}"} for name in headers}
    return response


def _webhook(example: Json) -> Json:
    """OpenAPI 3.0 has no place for webhooks. This is where its tools look, in the form of 3.1."""
    headers = {
        "webhook-id": "The same for a repeat of a message.",
        "webhook-timestamp": "When it was sent, in seconds since 1970.",
        "webhook-signature": "A signature for each of the app's secrets, separated by spaces.",
    }
    content = {"schema": {"$ref": "#/components/schemas/WebhookMessage"}, "example": example}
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

"""The OpenAPI document: what flask-smorest collects, shaped for SDK generators."""

import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from types import NoneType
from typing import Any, get_args

from flask import Flask
from flask_smorest import Api
from msgspec.structs import fields

from service import __version__
from service.api.http import problems
from service.api.http.blueprint import MAYBE_TOKEN
from service.api.http.problems import PROBLEM_CODES, Problem
from service.api.spec import examples
from service.engine.facts.events import EVENT_TYPES, all_events
from service.engine.facts.vocabulary import ActionType, Phase
from service.jobs.webhooks import UserWebhookMessage, WebhookMessage
from service.shapes import DescribedEnum
from service.shapes.schemas import WORDS, glossary, meaning_of, schema_of

Json = dict[str, Any]


_PATH_PARTS = {
    "game_id": {"description": "The game's id.", "example": examples.GAME_ID},
    "player_id": {"description": "The player's id.", "example": "p1"},
    "ruleset_id": {"description": "The rule set's id.", "example": "junior"},
    "user_id": {"description": "The user's id, or `me`.", "example": "me"},
    "report_id": {"description": "The report's id.", "example": examples.GAME_ID[::-1]},
    "seq": {"description": "The message's `seq`.", "example": 9},
    "number": {"description": "The action's number.", "example": 1},
}


_USUAL_CODES = """token_required host_only not_found not_started invalid_request internal_error
store_unavailable""".split()


class PassGoApi(Api):
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask) -> None:
        self.ERROR_SCHEMA = schema_of(Problem)
        introduction = (files(__package__) / "introduction.md").read_text(encoding="utf-8")
        info = {"description": introduction, "contact": {"name": "This server's operator"}}
        servers = [{"url": "/", "description": "The server that gave you this file."}]
        heading = {"title": "Pass Go", "version": __version__, "openapi_version": "3.0.3"}
        super().__init__(app, spec_kwargs=heading | {"info": info, "servers": servers})
        self.spec.components.schema("WebhookMessage", schema=schema_of(WebhookMessage))
        self.spec.components.schema("UserWebhookMessage", schema=schema_of(UserWebhookMessage))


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
    fixed = json.loads((files(__package__) / "fixed.json").read_bytes())
    for kind, parts in fixed["components"].items():
        components[kind] = components.get(kind, {}) | parts
    # OpenAPI 3.0 has no place for webhooks. This is where its tools look, in the form of 3.1.
    spec["x-webhooks"] = fixed["x-webhooks"]
    _add_example(spec["x-webhooks"]["game"]["post"]["requestBody"], requests["webhook"])
    _add_example(spec["x-webhooks"]["user"]["post"]["requestBody"], requests["userWebhook"])
    _close_requests(spec)
    components["schemas"] |= _constants()
    components["schemas"]["ActionType"]["x-fields"] = {kind: kind.takes for kind in ActionType}
    components["schemas"]["EventType"]["x-fields"] = _fields_of_events()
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
    # Whoever reads a game may get more with a token, and a private app's needs one.
    usual_callers = MAYBE_TOKEN if path.startswith("/v1/games") else []
    responses, who = operation.pop("responses", {}), operation.setdefault("security", usual_callers)
    errors = {422, 429, 500, 503} | {int(status) for status in responses if "400" <= status < "600"}
    if "{" in path:
        errors.add(404)
    if who or path.startswith("/v1/"):  # A session that has ended is refused everywhere.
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
    usual = ["Idempotent-Replayed"] * (method == "post")
    usual += ["Content-Language"] * path.startswith("/v1/")
    for response in responses.values():
        for name in usual:
            response.setdefault("headers", {})[name] = _ref("headers", name)
    for status in errors:
        name = f"Problem{status if _codes_of(status) else ''}"
        responses[str(status)] = _ref("responses", name)
    responses["default"] = _ref("responses", "Problem")
    operation["responses"] = dict(sorted(responses.items()))


def _add_example(body: Json, example: Any) -> None:
    for content in body.get("content", {}).values() if example is not None else ():
        content["example"] = example


@cache
def _codes_of(status: int) -> list[DescribedEnum]:
    """The first is the example."""
    codes = [code for code in PROBLEM_CODES if problems.status_of(code) == status]
    return sorted(codes, key=lambda code: code not in _USUAL_CODES)


def _problem(status: str) -> Json:
    """With no status, it is any other: such as 414 for a long URL, or 431 for a long header."""
    codes = _codes_of(int(status or 400))
    title = problems.title_of(int(status)) if status else "Another error, such as 414, 417 or 431"
    content = {"schema": _ref("schemas", "Problem"), "example": examples.problem(codes[0])}
    response: Json = {
        "description": f"{title}. The `code` is one of:\n\n{glossary(codes)}",
        "content": {problems.MEDIA_TYPE: content},
    }
    headers = ["Content-Language", *(["Retry-After"] if status in ("429", "503") else [])]
    response["headers"] = {name: _ref("headers", name) for name in headers}
    return response


def _links(spec: Json) -> Json:
    """From a new game to all that can be done with it."""
    values = {
        "game_id": "$response.body#/game/id",
        "player_id": "$response.body#/seats/0/player",
        "seq": "$response.body#/game/last_event",
        "number": "$response.body#/game/last_action",
    }
    return {
        operation["operationId"]: {
            "operationId": operation["operationId"],
            "parameters": {name: value for name, value in values.items() if f"{{{name}}}" in path},
        }
        for path, methods in spec["paths"].items()
        if "{game_id}" in path and "{user_id}" not in path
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


_LISTS: dict[str, tuple[str, Iterable[DescribedEnum]]] = {
    "ActionType": ("A GameAction's `type`.", ActionType),
    "EventType": ("A GameEvent's `type`.", EVENT_TYPES),
    "Phase": ("A Turn's `phase`.", Phase),
    "ProblemCode": ("A Problem's `code`.", PROBLEM_CODES),
}
_PREFIXES = {"Phase": "PHASE_", "ProblemCode": "PROBLEM_"}
"""Go has all constants in one namespace, and `roll`, for one, is both an action and a phase."""


def _constants() -> Json:
    """Lists of words, from which generators make constants. No field refers to them: a reply's
    stay plain strings, so that an old client can read a word that came later."""
    return {
        name: {
            "type": "string",
            "description": f"{about} A later release may add more.\n\n{glossary(terms)}",
            "enum": [term.value for term in terms],
            "x-enum-varnames": [_PREFIXES.get(name, "") + term.upper() for term in terms],
            "x-enum-descriptions": list(map(meaning_of, terms)),
        }
        for name, (about, terms) in _LISTS.items()
    }


def _fields_of_events() -> Json:
    """For each type: the fields that it may have, and whether it always has them."""
    return {
        event.type: {
            field.name: field.required and NoneType not in get_args(field.type)
            for field in fields(event)
        }
        for event in sorted(all_events(), key=lambda event: event.type)
    }

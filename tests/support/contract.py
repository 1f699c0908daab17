"""Holds a reply against the committed spec."""

import json
import re
from fnmatch import fnmatch
from functools import cache

import jsonschema_rs

from tests.support.processes import ROOT

SPEC = json.loads((ROOT / "openapi/openapi.json").read_text(encoding="utf-8"))
_ROUTES = {re.compile(re.sub(r"{\w+}", "[^/]+", path)): path for path in SPEC["paths"]}
_DOCUMENTED_HEADERS = set(SPEC["components"]["headers"])


def _closed(node):
    """Clients must take what is new, but our own replies must have nothing undocumented."""
    if isinstance(node, list):
        return [_closed(inner) for inner in node]
    if not isinstance(node, dict):
        return node
    closed = {"enum" if key == "x-extensible-enum" else key: _closed(v) for key, v in node.items()}
    return closed | {"additionalProperties": False} if node.get("type") == "object" else closed


@cache
def validator(name):
    schemas = _closed(SPEC["components"]["schemas"])
    schema = {"$ref": f"#/components/schemas/{name}", "components": {"schemas": schemas}}
    return jsonschema_rs.Draft4Validator(schema, validate_formats=True)


def resolve(node):
    if "$ref" not in node:
        return node
    *_, kind, name = node["$ref"].split("/")
    return SPEC["components"][kind][name]


def check(reply):
    method, path = reply.request.method.lower(), reply.request.url.path
    route = next((name for pattern, name in _ROUTES.items() if pattern.fullmatch(path)), None)
    operation = SPEC["paths"].get(route, {}).get(method)
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    if reply.status_code >= 400 and method != "head":
        assert reply.headers["Content-Type"] == "application/problem+json"
        validator("Problem").validate(problem := reply.json())
        assert problem["status"] == reply.status_code
        assert ("errors" in problem) == (reply.status_code == 422)
    if operation is None:
        return
    assert str(reply.status_code) in operation["responses"], reply.text
    documented = resolve(operation["responses"][str(reply.status_code)])
    sent = {name for name in _DOCUMENTED_HEADERS if name in reply.headers}
    assert sent <= set(documented.get("headers", ()))
    if "content" not in documented:
        assert not reply.content
        return
    media_type = reply.headers["Content-Type"].partition(";")[0]
    [schema] = (
        each["schema"] for kind, each in documented["content"].items() if fnmatch(media_type, kind)
    )
    if "$ref" in schema:
        validator(schema["$ref"].rpartition("/")[2]).validate(reply.json())

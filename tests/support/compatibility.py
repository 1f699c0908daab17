"""What in a new spec would break a program that was written against an old one."""

_LOWER_BOUNDS = ("minimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def _resolve(spec, node):
    while "$ref" in node or "allOf" in node:
        if "allOf" in node:
            [node] = node["allOf"]
        else:
            *_, kind, name = node["$ref"].split("/")
            node = spec["components"][kind][name] | {"x-name": name}
    return node


def breaking_changes(old, new):
    found, compared = set(), set()

    def both(was, now):
        return _resolve(old, was), _resolve(new, now)

    def each(where, was, now):
        found.update(f"{where} {name} is gone" for name in was.keys() - now.keys())
        return [
            (f"{where} {name}", *both(was[name], now[name])) for name in was.keys() & now.keys()
        ]

    def schema(where, was, now, is_sent):
        was, now = both(was, now)
        if name := was.get("x-name"):
            if (name, now.get("x-name"), is_sent) in compared:
                return
            compared.add((name, now.get("x-name"), is_sent))
            where = name
        # SDKs name their classes after the schemas.
        for key in "x-name", "type", "format":
            if was.get(key) != now.get(key):
                found.add(f"{where} has another {key}")
        words = [side.get("enum") or side.get("x-extensible-enum") for side in (was, now)]
        if words[1]:
            found.update(
                f"{where} has lost {word}" for word in set(words[0] or ["*"]) - set(words[1])
            )
        required = set(was.get("required", ())), set(now.get("required", ()))
        if is_sent:
            found.update(f"{where} {name} is newly required" for name in required[1] - required[0])
            if lengths := [len(word) for word in was.get("enum", ())]:
                was = was | {"minLength": min(lengths), "maxLength": max(lengths)}
            low = any(now.get(key, -1e99) > was.get(key, -1e99) for key in _LOWER_BOUNDS)
            high = any(now.get(key, 1e99) < was.get(key, 1e99) for key in _UPPER_BOUNDS)
            if low or high or now.get("pattern") not in (None, was.get("pattern")):
                found.add(f"{where} accepts less")
        else:
            found.update(f"{where} {name} may be missing" for name in required[0] - required[1])
            if "enum" in now or now.get("additionalProperties") is False:
                found.add(f"{where} is closed")
        for inner in each(where, was.get("properties", {}), now.get("properties", {})):
            schema(*inner, is_sent)
        if "items" in was and "items" in now:
            schema(where, was["items"], now["items"], is_sent)

    def content(where, was, now, is_sent):
        for inner, before, after in each(where, was.get("content", {}), now.get("content", {})):
            schema(inner, before["schema"], after["schema"], is_sent)

    def inputs(spec, operation):
        parameters = (_resolve(spec, parameter) for parameter in operation.get("parameters", ()))
        named = {f"{parameter['in']} {parameter['name']}": parameter for parameter in parameters}
        return named | ({"body": operation["requestBody"]} if "requestBody" in operation else {})

    def operation(where, was, now):
        if (was["operationId"], was["tags"]) != (now["operationId"], now["tags"]):
            found.add(f"{where} is renamed")
        if any(way not in (now["security"] or [{}]) for way in was["security"] or [{}]):
            found.add(f"{where} needs other credentials")
        old_inputs, new_inputs = inputs(old, was), inputs(new, now)
        for name, given in new_inputs.items():
            if given.get("required") and not old_inputs.get(name, {}).get("required"):
                found.add(f"{where} {name} is newly required")
        for inner, before, after in each(where, old_inputs, new_inputs):
            if "schema" in before:
                schema(inner, before["schema"], after["schema"], True)
            content(inner, before, after, True)
        for inner, before, after in each(where, was["responses"], now["responses"]):
            each(inner, before.get("headers", {}), after.get("headers", {}))
            content(inner, before, after, False)

    for path in each("path", old["paths"], new["paths"]):
        for method in each(*path):
            operation(*method)
    return sorted(found)

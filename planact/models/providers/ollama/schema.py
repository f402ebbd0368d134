"""Tool schemas in the part of JSON Schema that Ollama passes on to the model."""

import json
from typing import Any

from planact.tools.schema import Schema

# Ollama drops these, and keeps a description.
_DROPPED = (
    *("default", "format", "pattern", "multipleOf"),
    *("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"),
    *("minLength", "maxLength", "minItems", "maxItems"),
)


def for_ollama(schema: Any) -> Schema:
    # A bare `true` is a valid schema, for which Ollama refuses the whole request.
    if not isinstance(schema, dict):
        return {}
    plain = {name: value for name, value in schema.items() if name not in ("oneOf", "const")}
    if "const" in schema:
        plain["enum"] = [schema["const"]]
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        plain["anyOf"] = list(map(for_ollama, choices))
    if "items" in schema:
        plain["items"] = for_ollama(schema["items"])
    if "properties" in schema:
        plain["properties"] = {name: for_ollama(field) for name, field in schema["properties"].items()}
    told = [name for name in _DROPPED if schema.get(name) not in (None, "", [])]
    if limits := [f"{name} {json.dumps(schema[name], ensure_ascii=False)}" for name in told]:
        plain["description"] = f"{schema.get('description', '')} ({', '.join(limits)})".lstrip()
    return plain

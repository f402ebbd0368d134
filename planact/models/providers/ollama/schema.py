"""Schemas in the part of JSON Schema that Ollama passes on unharmed."""

import json
from typing import Any

from planact.install.advice import is_older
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


def sorts_fields(details: dict[str, Any] | None, version: str | None) -> bool:
    """Whether it may put the fields of a reply's schema in alphabetical order, so that the model answers first.

    From 0.30 on, it does where llama.cpp's server applies the chat template, which may be for any GGUF model.
    """
    return (details or {}).get("format") == "gguf" and not is_older(version, "0.30")


def in_order(schema: Any) -> Any:
    """With each object's fields as a list under `allOf`. llama.cpp makes the same grammar of that."""
    if isinstance(schema, list):
        return list(map(in_order, schema))
    # A field cannot be moved if a `$ref` points at it.
    if not isinstance(schema, dict) or "/properties/" in json.dumps(schema):
        return schema
    schema = schema | {key: in_order(schema[key]) for key in schema.keys() & {"items", "prefixItems", "anyOf", "oneOf"}}
    if "properties" in schema:
        schema["properties"] = {name: in_order(field) for name, field in schema["properties"].items()}
    # Under `allOf`, llama.cpp allows no further fields.
    if list(fields := schema.get("properties", {})) == sorted(fields) or schema.get("additionalProperties"):
        return schema
    parts = [
        {"properties": {name: field}, "required": [name]}
        if name in schema.get("required", ())
        else {"anyOf": [{"properties": {name: field}}]}
        for name, field in fields.items()
    ]
    rest = {key: each for key, each in schema.items() if key not in ("properties", "required", "additionalProperties")}
    return rest | {"allOf": parts}

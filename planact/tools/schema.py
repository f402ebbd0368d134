"""Tool schemas in the few tokens that a small window can spare."""

import json
from typing import Any

from langchain_core.utils.json_schema import dereference_refs

Schema = dict[str, Any]


def tidy(schema: Schema) -> Schema:
    """Inline references, and drop what tells the model nothing."""
    flat: Schema = trim(dereference_refs(schema))
    flat.pop("description", None)
    return {"type": "object", "properties": {}} | flat


def trim(schema: Any, optional: bool = False) -> Any:
    if not isinstance(schema, dict):
        return schema
    trimmed = {key: value for key, value in schema.items() if key not in ("title", "$defs", "definitions")}
    if optional and trimmed.get("default", ...) is None:
        del trimmed["default"]
        others = [choice for choice in trimmed.get("anyOf", ()) if choice != {"type": "null"}]
        if len(others) == 1:
            del trimmed["anyOf"]
            return trim(others[0] | trimmed)
    if "properties" in trimmed:
        required = trimmed.get("required", ())
        trimmed["properties"] = {name: trim(sub, name not in required) for name, sub in trimmed["properties"].items()}
    for key in {"items", "additionalProperties"} & trimmed.keys():
        trimmed[key] = trim(trimmed[key])
    for key in {"anyOf", "oneOf", "allOf"} & trimmed.keys():
        trimmed[key] = [trim(choice) for choice in trimmed[key]]
    return trimmed


def signature(schema: Schema) -> str:
    """An object's fields on one line: `city: string, days?: integer = 3`."""
    required = schema.get("required", ())
    return ", ".join(
        f"{name}{'' if name in required else '?'}: {kind_of(sub)}"
        + (f" = {json.dumps(sub['default'], ensure_ascii=False)}" if "default" in sub else "")
        for name, sub in _fields(schema).items()
    )


def notes(schema: Schema, prefix: str = "") -> list[str]:
    """What the schema says of each field, nested ones too."""
    lines = []
    for name, sub in _fields(schema).items():
        if sub.get("description"):
            lines.append(f"{prefix}{name}: {' '.join(sub['description'].split())}")
        inner = sub.get("items", sub)
        if isinstance(inner, dict):
            lines += notes(inner, f"{prefix}{name}.")
    return lines


def outline(schema: Schema) -> str:
    """A whole schema: its shape on one line, and then what it says of each field."""
    schema = trim(dereference_refs(schema))
    fields = schema["items"] if isinstance(schema.get("items"), dict) else schema
    return "\n".join([kind_of(schema), *notes(fields)])


def _fields(schema: Schema) -> dict[str, Schema]:
    return {name: sub if isinstance(sub, dict) else {} for name, sub in schema.get("properties", {}).items()}


def kind_of(schema: Any) -> str:
    if not isinstance(schema, dict):
        return "any"
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(kind_of, choices))
    if schema.get("properties"):
        return f"{{{signature(schema)}}}"
    kind = schema.get("type", "any")
    if kind == "array":
        return f"[{kind_of(schema.get('items'))}]"
    return kind if isinstance(kind, str) else " | ".join(kind)

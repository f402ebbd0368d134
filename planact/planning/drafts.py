"""Getting the steps of a plan out of a model: under a schema where the server can, else from JSON or a list."""

import re
from collections.abc import Mapping
from typing import Any

from planact.models.parsing.dialects import load_value, strip_thinking
from planact.planning.checking import Draft
from planact.tools.base import Tool
from planact.tools.schema import Schema

_ITEM = re.compile(
    r"^[#*\s]*(?:step ?|步骤 ?|第)?(\d{1,2})(?:\.(?!\d)|[)、:：．]|步[:：、]?)[*\s]*(\S.*)$", re.I | re.M
)
_LONGEST_TASK = 600


def plan_schema(tools: Mapping[str, Tool], limit: int) -> Schema:
    text = {"type": "string"}
    fields: Schema = {"id": text, "task": text, "after": {"type": "array", "items": text, "maxItems": limit}}
    call = {"tool": {"enum": list(tools)}, "args": {"type": "object", "additionalProperties": True}} if tools else {}
    step = {"type": "object", "properties": fields | call, "required": list(fields)}
    steps = {"type": "array", "items": step, "maxItems": limit}
    return {"type": "object", "properties": {"steps": steps}, "required": ["steps"]}


def read_drafts(reply: str) -> list[Draft]:
    text = strip_thinking(reply)
    value = load_value(text)
    if isinstance(value, dict):
        value = _first(value, "steps", "plan", "步骤", "计划")
    items = value if isinstance(value, list) else []
    drafts = [draft for number, item in enumerate(items, 1) if (draft := _from_json(item, number))]
    return drafts or [_from_line(task, number) for number, (_, task) in enumerate(_ITEM.findall(text), 1)]


def _from_json(item: object, number: int) -> Draft | None:
    if isinstance(item, str):
        return _from_line(item, number) if item.strip() else None
    if not isinstance(item, dict):
        return None
    task = _first(item, "task", "description", "step", "action", "任务", kind=str)
    if not task or not task.strip():
        return None
    after = _first(item, "after", "depends_on", "dependencies", "deps", "依赖")
    return Draft(
        id=str(_first(item, "id", "step") or number).strip()[:40] or str(number),
        task=task.strip()[:_LONGEST_TASK],
        after=[str(name) for name in after] if isinstance(after, list) else re.findall(r"[\w-]+", str(after or "")),
        tool=_first(item, "tool", kind=str),
        args={str(name): value for name, value in (_first(item, "args", "arguments", kind=dict) or {}).items()},
    )


def _from_line(line: str, number: int) -> Draft:
    """It waits for all that came before."""
    after = [str(earlier) for earlier in range(1, number)]
    return Draft(id=str(number), task=line.strip()[:_LONGEST_TASK], after=after)


def _first(fields: dict[Any, Any], *names: str, kind: type = object) -> Any:
    return next((fields[name] for name in names if name in fields and isinstance(fields[name], kind)), None)

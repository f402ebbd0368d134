"""Reading a task, a plan or a schema that the user hands over as a file."""

import json
import sys
from pathlib import Path

from planact.errors import PlanactError, ToolError


def read_task(words: tuple[str, ...]) -> str:
    return _read_text("-") if words == ("-",) else " ".join(words)


def read_plan(name: str) -> object:
    return _read_json(name, "plan", "--plan-only prints the form.") or []


def read_schema(name: str) -> object:
    remedy = 'Give a JSON Schema, such as {"type": "object", "properties": {...}}.'
    if not isinstance(schema := _read_json(name, "schema", remedy), dict):
        raise PlanactError(f"The schema in {name} is not an object. {remedy}")
    return schema


def _read_json(name: str, what: str, remedy: str) -> object:
    try:
        return json.loads(_read_text(name))
    except json.JSONDecodeError as error:
        raise PlanactError(f"The {what} in {name} is not JSON: {error.msg} at line {error.lineno}. {remedy}") from None


def _read_text(name: str) -> str:
    from planact.formats import decode

    try:
        return decode(sys.stdin.buffer.read() if name == "-" else Path(name).expanduser().read_bytes())
    except OSError as error:
        raise PlanactError(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    except ToolError:
        raise PlanactError(f"{'Standard input' if name == '-' else name} is not text. Give a text file.") from None

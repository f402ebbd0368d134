"""From what the model chose to the calls of a change set, each with the record that it is about."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from planact.changes.display import fields_set
from planact.changes.records import Row
from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.models.parsing.arguments import check_call
from planact.models.parsing.replies import ParseError
from planact.state import Call, Subject
from planact.steps.calculate import DATE, PERIOD, evaluate
from planact.steps.select.books import Books
from planact.steps.select.matching import holds, words
from planact.tools.base import Tool

_FIELD = re.compile(r"\{([^{}]+)\}")
_MOVED_DATE = re.compile(f"({DATE})([ T][0-9:]+)?({PERIOD})")
_MOVED_TIME = re.compile(r"(.*?)(\d\d:\d\d)((?::\d\d)?) ([-+] \d+) minutes")
_SUM = re.compile(r"[\d.]+( [-+*/] [\d.]+)+")

Staged = tuple[Call, Subject]


class Unusable(Exception):
    """A value that the model gave cannot be passed to the function."""


@dataclass(frozen=True)
class Target:
    """A changing function, and where its records come from. A function that needs no record has no table."""

    action: Tool
    table: str = ""
    argument: str = ""


def stage(run: Run, books: Books, target: Target, values: Mapping[str, Any], row: Row) -> Staged:
    """The call for one selected record."""
    action, table, argument, own = target.action, target.table, target.argument, books.plain.get(target.table)
    key = row.get(own.key or "") if own else None
    given = {name: _value(run, books, target, name, value, row) for name, value in values.items()}
    given |= {argument: key} if own else {}
    call = check_call(action.name, {n: given[n] for n in action.parameters["properties"] if n in given}, run.tools)
    if isinstance(call, ParseError):
        raise Unusable(f"{call.argument}: {call.detail or call.kind}")
    record = own.by_key.get(str(key), {}) if own else {}
    names = books.names(table, record) | books.names(table, call.args)
    names |= {f"{argument}={key}": str(record.get(own.label) or "")} if own and own.label else {}
    return call, Subject(
        table=table, record=record, key=argument, names=names, fields=_field_given_by_name(call, target, record)
    )


def is_so_already(call: Call, subject: Subject) -> bool:
    """Whether each field that the call sets has that text now. A number may be meant to be added."""
    same = [subject.record[field] == call.args[name] for name, field in fields_set(call, subject).items()]
    values = [value for name, value in call.args.items() if name != subject.key]
    return bool(same) and all(same) and all(isinstance(value, str) for value in values)


def _field_given_by_name(call: Call, target: Target, record: Row) -> dict[str, str]:
    """A function like `update(id, field, value)` sets the field that its first other argument names."""
    others = [name for name in call.args if name != target.argument]
    is_generic = len(others) == 2 and str(call.args[others[0]]) in record
    return {others[1]: call.args[others[0]]} if is_generic else {}


def _value(run: Run, books: Books, target: Target, name: str, value: Any, row: Row) -> Any:
    """With the record's fields filled in, and any sum worked out."""
    if not isinstance(value, str):
        return value
    used = {field: row[field] for field in _FIELD.findall(value) if field in row}
    if any(cell in (None, "") for cell in used.values()):
        raise Unusable(f"{name}: {value}")
    filled = _FIELD.sub(lambda field: str(used.get(field[1], field[0])), value)
    # To the cent, unless the record's own figures are finer.
    places = max([2, *(len(str(cell).partition(".")[2]) for cell in used.values())])
    try:
        if target.action.parameters["properties"][name].get("type") in ("number", "integer"):
            return round(float(evaluate(filled, run)), places)
        if moved := _MOVED_DATE.fullmatch(filled):
            return evaluate(moved[1] + moved[3], run)[:10] + (moved[2] or "")
        if moved := _MOVED_TIME.fullmatch(filled):
            later = datetime.strptime(moved[2], "%H:%M") + timedelta(minutes=int(moved[4].replace(" ", "")))
            return f"{moved[1]}{later:%H:%M}{moved[3]}"
        if filled != value and _SUM.fullmatch(filled):
            return evaluate(f"round({filled}, {places})", run)
    except (ToolError, ValueError):
        raise Unusable(f"{name}: {value}") from None
    if unknown := _FIELD.search(filled) if value.startswith("{") and '"' not in value else None:
        raise Unusable(f"{name}: {unknown[0]}")
    return _id_for(filled, name, books, target.table)


def _id_for(value: str, argument: str, books: Books, table: str) -> str:
    """Where the model gave a name, and the function takes that record's id."""
    known = books.table_of(argument)
    if not (known and known.label) and books.is_column(argument):
        return value
    linked = [other for (name, _), other in books.links.items() if name == table]
    for other in [known] if known and known.label else linked:
        if value in other.by_key:
            return value
        named = {key: row.get(other.label or "") for key, row in other.by_key.items()}
        keys = [key for key, label in named.items() if words(label) == words(value)]
        keys = keys or [key for key, label in named.items() if known and holds(label, value)]
        if len(keys) == 1:
            return keys[0]
        if known:
            raise Unusable(f"{argument}: {value}")
    return value

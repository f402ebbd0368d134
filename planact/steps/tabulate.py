"""Tabulate: a message gives the columns to extract or the lists to match, and then the rows that it wants."""

from collections.abc import Sequence
from typing import Any

from planact.loop.hooks import Run
from planact.models.form import fields, one_of, text
from planact.steps.extract import TYPES, fill, or_null
from planact.tools.schema import Schema

Reply = dict[str, Any] | None

_MOST_COLUMNS, _MOST_CONDITIONS = 20, 3
_FILE = or_null({"type": "string", "pattern": r'^[^"\\\n]{1,100}\.(xlsx|csv)$'})


def ask_extraction(run: Run, folders: Sequence[str]) -> Reply:
    columns = _list(fields(name=text(40), type=one_of(TYPES)), _MOST_COLUMNS, least=1)
    schema = fields(documents=text(80), columns=columns, folder=one_of(folders), file=_FILE)
    return fill(run, __file__, "extraction", [f"Folders: {'; '.join(folders)}", _message(run)], schema)


def ask_rows(run: Run, columns: Sequence[str], numbers: Sequence[str]) -> Reply:
    condition = fields(column=one_of(columns), op=one_of([">", ">=", "<", "<=", "=", "!="]), value=text(60))
    figures = [f"{function} {column}" for column in numbers for function in ("sum", "avg")]
    schema = fields(where=_list(condition, _MOST_CONDITIONS), give=one_of(["rows", "count", *figures]))
    return fill(run, __file__, "rows", [f"Columns: {'; '.join(columns)}", _message(run)], schema)


def ask_lists(run: Run, tables: Sequence[str], columns: Sequence[str]) -> Reply:
    """`tables` describes each in a line, and `columns` are all of theirs, as TABLE.COLUMN."""
    wanted = one_of(["missing", "differs", "missing or differs", "found", "all"])
    schema = fields(key=one_of(columns), found_in=one_of(columns), want=wanted, file=_FILE)
    return fill(run, __file__, "lists", [*tables, _message(run)], schema)


def ask_amounts(run: Run, left: Sequence[str], right: Sequence[str]) -> Reply:
    lines = [f"First: {'; '.join(left)}", f"Second: {'; '.join(right)}", _message(run)]
    return fill(run, __file__, "amounts", lines, fields(first=one_of(left), second=one_of(right)))


def _list(item: Schema, most: int, least: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def _message(run: Run) -> str:
    builder = run.model.builder
    earlier = [f"Earlier message: {builder.cut(exchange.task, 100)}" for exchange in run.brief.history[-1:]]
    task = builder.cut(run.brief.turn.task, builder.profile.observation_room)
    return "\n".join(filter(None, [run.settings.instructions, *earlier, f"Message: {task}"]))

"""What the model is shown of the user's functions and records."""

import re
from collections.abc import Iterable, Sequence

from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.steps.select.books import Books
from planact.steps.select.clauses import dated, few_values, with_blanks
from planact.steps.select.fetching import look_ups
from planact.steps.select.mentions import Mention
from planact.steps.select.notation import with_iso_placeholders
from planact.steps.select.references import named_in
from planact.tools.base import Tool
from planact.tools.schema import Schema, notes

_LONGEST_DESCRIPTION, _LONGEST_NOTE = 300, 160


def actions(run: Run) -> list[Tool]:
    return [tool for tool in run.tools.values() if tool.changes and not (tool.is_familiar or tool.is_specialist)]


def function_names(run: Run) -> str:
    kinds = {"Look-ups": look_ups(run), "Actions": actions(run)}
    return "\n".join(f"{kind}: {', '.join(tool.name for tool in tools)}" for kind, tools in kinds.items() if tools)


def described(run: Run, table: Table) -> str:
    """With the look-up's description if that has one of its codes or columns, since it may say what they stand for."""
    look_up = run.tools[table.look_up]
    about = " ".join(look_up.description.split())
    values, dates = {name: few_values(table, name) for name in table.columns}, dated(table)
    explains = any(value.isupper() and value in about for own in values.values() for value in own)
    named = {*re.findall(r"\w+_\w+", about)} - look_up.parameters["properties"].keys()
    explains |= not named.isdisjoint(table.columns)
    blanks = with_blanks(table)
    columns = (_column(name, own, is_date=name in dates, has_blanks=name in blanks) for name, own in values.items())
    line = f"- {table.name}: {', '.join(columns)}"
    return f"{line}\n  {about[:_LONGEST_NOTE]}" if explains else line


def _column(name: str, values: Sequence[str], *, is_date: bool, has_blanks: bool) -> str:
    shown = ", ".join(f"'{value}'" for value in values) or "date" * is_date
    if has_blanks:
        shown = f"{shown} or NULL" if shown else "may be NULL"
    return f"{name} ({shown})" if shown else name


def hints(found: Iterable[Mention]) -> str:
    conditions = "; ".join(dict.fromkeys(each.condition for each in found))
    return conditions and f"Found in the records: {conditions}\n"


def named_twice(books: Books, text: str) -> str:
    """A hint for each column that refers to two records which the text names, such as two colleagues."""
    found = []
    for (_, column), other in books.links.items():
        names = named_in(other, text)
        found += [Mention(column, (name,), (), is_name=True) for name in names if other.name and len(names) == 2]
    return hints(found)


def days_hint(days: Sequence[str], span: Sequence[str] = ()) -> str:
    named = [*(f"from {first} to {last}" for first, last in zip(span[::2], span[1::2], strict=True)), *days]
    return f"Days in the message: {', '.join(named)}\n" * bool(named)


def listed_columns(action: Tool, argument: str, table: Table) -> list[str]:
    """For a function like `update(id, field, value)`, the table's columns that its schema or description lists."""
    others = {name: schema for name, schema in action.parameters["properties"].items() if name != argument}
    field: Schema = next(iter(others.values()), {})
    if len(others) != 2 or field.get("type") != "string" or others.keys() & table.columns.keys():
        return []
    listed = field.get("enum") or re.findall(r"\w+", signature(action).partition(")")[2])
    columns = [column for column in table.columns if column in listed and column != table.key]
    return columns if columns[1:] else []


def signature(tool: Tool) -> str:
    arguments = ", ".join(
        f"{name}: {'/'.join(map(str, schema['enum']))}" if "enum" in schema else name
        for name, schema in tool.parameters["properties"].items()
    )
    about = tool.description[:_LONGEST_DESCRIPTION]
    return with_iso_placeholders(" ".join([f"- {tool.name}({arguments})", about, *notes(tool.parameters)]).strip())

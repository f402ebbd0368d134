"""What the model is shown of the user's functions and records."""

from collections.abc import Iterable

from planact.changes.records import Table, is_words
from planact.loop.hooks import Run
from planact.steps.select.books import Books
from planact.steps.select.clauses import few_values
from planact.steps.select.fetching import look_ups
from planact.steps.select.matching import resembling
from planact.tools.base import Tool
from planact.tools.schema import notes

_LONGEST_HINT = 70
_DIRECTORY_COLUMNS = 4


def actions(run: Run) -> list[Tool]:
    return [tool for tool in run.tools.values() if tool.changes and not (tool.is_familiar or tool.is_specialist)]


def function_names(run: Run) -> str:
    kinds = {"Look-ups": look_ups(run), "Actions": actions(run)}
    return "\n".join(f"{kind}: {', '.join(tool.name for tool in tools)}" for kind, tools in kinds.items() if tools)


def described(tables: Iterable[Table]) -> str:
    return "\n".join(f"- {table.name}: {', '.join(_column(table, name) for name in table.columns)}" for table in tables)


def hints(books: Books, tables: Iterable[Table], text: str) -> dict[str, str]:
    """The values that resemble the message, each as the model is shown it: in which column, and with which id."""
    places: dict[str, str] = {}
    for table in tables:
        for column in (column for column in table.columns if not few_values(table, column)):
            places = dict.fromkeys(filter(is_words, table.columns[column]), column) | places
    # A record that others refer to may be a new value, though none of these tables has it yet.
    ids: dict[str, str] = {}
    for table in books.plain.values():
        if len(table.columns) <= _DIRECTORY_COLUMNS and (label := table.label or table.key):
            ids |= {str(row.get(label)): key for key, row in table.by_key.items()}
    near = resembling(text, [cell for cell in places | ids if len(cell) <= _LONGEST_HINT])
    return {
        cell: f"{places.get(cell, '')} '{cell}'".strip() + f" (id {ids.get(cell)})" * (ids.get(cell, cell) != cell)
        for cell in near
    }


def _column(table: Table, column: str) -> str:
    values = few_values(table, column)
    return f"{column} ({'/'.join(values)})" if values else column


def signature(tool: Tool) -> str:
    arguments = ", ".join(
        f"{name}: {'/'.join(map(str, schema['enum']))}" if "enum" in schema else name
        for name, schema in tool.parameters["properties"].items()
    )
    return " ".join([f"- {tool.name}({arguments})", tool.description[:300], *notes(tool.parameters)]).strip()

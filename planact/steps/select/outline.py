"""What the model is shown of the user's functions and records."""

from planact.changes.records import Table, is_words
from planact.loop.hooks import Run
from planact.steps.select.books import Books
from planact.steps.select.fetching import look_ups
from planact.steps.select.matching import resembling
from planact.tools.base import Tool
from planact.tools.schema import notes

_FEW_VALUES = 6
_LONGEST_HINT = 70


def actions(run: Run) -> list[Tool]:
    return [tool for tool in run.tools.values() if tool.changes and not (tool.is_familiar or tool.is_specialist)]


def function_names(run: Run) -> str:
    kinds = {"Look-ups": look_ups(run), "Actions": actions(run)}
    return "\n".join(f"{kind}: {', '.join(tool.name for tool in tools)}" for kind, tools in kinds.items() if tools)


def outline(run: Run, books: Books) -> str:
    tables = [f"- {name}: {', '.join(_column(t, each) for each in t.columns)}" for name, t in books.tables.items()]
    return "\n".join(["Actions:", *map(_action, actions(run)), "Tables:", *tables])


def hints(run: Run, books: Books, text: str) -> str:
    """The values that resemble the message, so that the model sees how they are spelled and where they stand."""
    places: dict[str, str] = {}
    for table in books.plain.values():
        for row in table.rows:
            for column, cell in row.items():
                if isinstance(cell, str) and len(cell) <= _LONGEST_HINT and not few_values(table, column):
                    is_named = column == table.label and any(table is other for other in books.links.values())
                    if is_named or cell not in places:
                        places[cell] = f"{column} '{cell}'" + (
                            f" (id {row[table.key]})" if is_named and table.key else ""
                        )
    near = resembling(text, [cell for cell in places if any(map(str.isalpha, cell))])
    return f"In the tables: {'; '.join(places[cell] for cell in near)}" if near else ""


def few_values(table: Table, column: str) -> list[str]:
    """All the values of a column that has only a few, such as a status."""
    values = table.columns[column]
    is_few = len(values) <= min(_FEW_VALUES, len(table.rows) / 2)
    return sorted(values) if is_few and all(is_words(value) and len(value) < 14 for value in values) else []


def _column(table: Table, column: str) -> str:
    values = few_values(table, column)
    return f"{column} ({'/'.join(values)})" if values else column


def _action(tool: Tool) -> str:
    arguments = ", ".join(
        f"{name}: {'/'.join(map(str, schema['enum']))}" if "enum" in schema else name
        for name, schema in tool.parameters["properties"].items()
    )
    return " ".join([f"- {tool.name}({arguments})", tool.description[:300], *notes(tool.parameters)]).strip()

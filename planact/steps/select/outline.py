"""What the model is shown of the user's functions and records."""

from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.steps.select.books import Books
from planact.steps.select.clauses import few_values
from planact.steps.select.fetching import look_ups
from planact.steps.select.matching import resembling
from planact.tools.base import Tool
from planact.tools.schema import notes

_LONGEST_HINT = 70


def actions(run: Run) -> list[Tool]:
    return [tool for tool in run.tools.values() if tool.changes and not (tool.is_familiar or tool.is_specialist)]


def function_names(run: Run) -> str:
    kinds = {"Look-ups": look_ups(run), "Actions": actions(run)}
    return "\n".join(f"{kind}: {', '.join(tool.name for tool in tools)}" for kind, tools in kinds.items() if tools)


def outline(run: Run, books: Books) -> str:
    tables = [f"- {name}: {', '.join(_column(t, each) for each in t.columns)}" for name, t in books.tables.items()]
    return "\n".join(["Actions:", *map(_action, actions(run)), "Tables:", *tables])


def hints(books: Books, text: str) -> dict[str, str]:
    """The values that resemble the message, each as the model is shown it: where it stands, and what its id is."""
    places: dict[str, str] = {}
    for table in books.plain.values():
        is_linked = any(table is other for other in books.links.values())
        for column in (column for column in table.columns if not few_values(table, column)):
            is_name = is_linked and column == table.label
            for row in table.rows:
                cell = row.get(column)
                if isinstance(cell, str) and len(cell) <= _LONGEST_HINT and (is_name or cell not in places):
                    places[cell] = f"{table.name}.{column} '{cell}'" + f" (id {row.get(table.key or '')})" * is_name
    categories = {cell for table in books.plain.values() for name in table.columns for cell in few_values(table, name)}
    near = resembling(text, [cell for cell in places if cell not in categories and any(map(str.isalpha, cell))])
    return {cell: places[cell] for cell in near}


def _column(table: Table, column: str) -> str:
    values = few_values(table, column)
    return f"{column} ({'/'.join(values)})" if values else column


def _action(tool: Tool) -> str:
    arguments = ", ".join(
        f"{name}: {'/'.join(map(str, schema['enum']))}" if "enum" in schema else name
        for name, schema in tool.parameters["properties"].items()
    )
    return " ".join([f"- {tool.name}({arguments})", tool.description[:300], *notes(tool.parameters)]).strip()

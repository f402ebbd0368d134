"""`save_table`, with a preview that refuses what the tool refuses."""

from pathlib import Path
from typing import NamedTuple

from planact.errors import ToolError, one_line
from planact.tools.adapt import tool
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.write import writing
from planact.tools.builtin.results.sheets import Rows, as_csv, as_text, as_workbook
from planact.tools.builtin.sql.catalog import Catalog
from planact.tools.builtin.sql.database import Database, with_database
from planact.tools.builtin.sql.kept import Origin
from planact.tools.workspace import label, writable

SUFFIXES = (".xlsx", ".csv")

_MOST_CELLS = 2_000_000
_MOST_ROWS = 1_000_000
_SHOWN_ROWS = 10


class _Saved(NamedTuple):
    file: Path
    names: list[str]
    rows: Rows
    origins: list[Origin]


@tool(changes=True)
def save_table(query: str, path: str, context: ToolContext) -> str:
    """Save the rows of an SQL SELECT as an .xlsx or .csv file."""
    file, names, rows, origins = _prepare(query, path, context)
    data = as_csv(names, rows) if file.suffix.lower() == ".csv" else as_workbook(names, rows, origins)
    with writing(file, (query,), context) as write:
        write.commit(data)
    return f'Saved {_count(rows)} to "{write.name}".'


def preview_save(query: str, path: str, context: ToolContext) -> str:
    file, names, rows, _ = _prepare(query, path, context)
    name = label(file, context.settings)
    heading = f'Replace all that "{name}" holds with' if file.exists() else f'Create "{name}" with'
    lines = [" | ".join(one_line(as_text(value), 40) for value in row) for row in (names, *rows[:_SHOWN_ROWS])]
    return "\n".join([f"{heading} {_count(rows)}:", *lines, *["…"] * (len(rows) > _SHOWN_ROWS), ""])


def _count(rows: Rows) -> str:
    return f"{len(rows)} row{'s' * (len(rows) != 1)}"


def _prepare(query: str, path: str, context: ToolContext) -> _Saved:
    if not path.isprintable() or not path.lower().endswith(SUFFIXES):
        raise ToolError(f"{path!r} is no name for a table. End it in .xlsx or .csv.")
    file = writable(path, context.settings)
    return with_database(lambda database: _fetch(query, file, database, context), context.settings.tool_timeout)


def _fetch(query: str, file: Path, database: Database, context: ToolContext) -> _Saved:
    from planact.tools.builtin.sql.dialects import unfenced
    from planact.tools.builtin.sql.running import run
    from planact.tools.builtin.sql.scope import Scope

    scope = Scope(text := unfenced(query), database, Catalog.of(context))
    ran = run(text, scope)
    most = min(_MOST_CELLS // len(ran.names), _MOST_ROWS)
    if len(rows := database.rows(database.connection.sql(ran.sql).limit(most + 1))) > most:
        raise ToolError(f"That is over {most} rows, the most that can be saved. Filter or group them.")
    origins = [origin for named in scope.tables.values() for origin in scope.catalog.origins(named)]
    if (name := label(file, context.settings)) in {origin.file for origin in origins}:
        raise ToolError(f'The rows come from "{name}", whose other contents would be lost. Save to a new file.')
    return _Saved(file, ran.names, rows, list(dict.fromkeys(origins)))

"""Keeping the records that one of the user's functions gave as a table, under the function's name."""

from contextlib import suppress

from planact.errors import ToolError
from planact.formats.tables.hints import Hints
from planact.formats.tables.reading import read_tables
from planact.state import Observation
from planact.tools.base import Tool, ToolContext
from planact.tools.builtin.sql.catalog import Catalog
from planact.tools.builtin.sql.columns import typed
from planact.tools.builtin.sql.kept import KeptTable, Origin


def keep_records(tool: Tool, observation: Observation, context: ToolContext) -> None:
    """Its latest result takes the place of any before it, even if that is no list of records."""
    catalog = Catalog.of(context)
    catalog.shelf.drop(tool.name)
    if observation.outcome != "ok" or not observation.text.removeprefix("[").lstrip().startswith("{"):
        return
    with suppress(ToolError, OSError):
        for table in read_tables(observation.text.encode(errors="replace"), "records.json", Hints())[:1]:
            columns = list(map(typed, table.columns))
            kinds, rows = (
                {each.name: each.kind for each in columns},
                zip(*(each.cells for each in columns), strict=True),
            )
            origins = [Origin(f"{tool.name}()")]
            catalog.shelf.put(
                KeptTable(name=tool.name, columns=kinds, rows=list(map(list, rows)), origins=origins, is_listed=False)
            )

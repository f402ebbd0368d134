"""Whether a question is for the passages or for the tables, going by what the search found and by the model."""

from typing import TYPE_CHECKING

from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.state import Source
from planact.steps.asking import ask, message, steps_taken
from planact.steps.found import found
from planact.steps.orient import possible
from planact.tools.base import ToolContext

if TYPE_CHECKING:
    from planact.tools.builtin.sql import TableInfo

_BEST, _LONG = 2, 30
_SURE, _POSSIBLE = 0.75, 0.1


def is_for_tables(run: Run, *, is_last_resort: bool = False) -> bool:
    """A long table among the best hits outweighs a mild doubt, since a passage holds only a few of its rows."""
    from planact.tools.builtin.sql import tables_in

    if "query" not in possible(run) or steps_taken(run, "query"):
        return False
    tables = tables_in(ToolContext(run.settings))
    near = [table for table in tables for _, source in found(run, _BEST) if is_about(source, table)]
    if not (near or is_last_resort or not found(run)):
        return False
    # Shown a table, the model queries it for facts that are in the documents.
    reply = ask(run, __file__, [message(run, "Question")], fields(needs=one_of(["lookup", "statistics"])))
    chance = reply.probability("needs") if reply["needs"] == "statistics" else 1 - reply.probability("needs")
    return chance >= (_POSSIBLE if any(table.rows > _LONG for table in near) else _SURE)


def is_about(source: Source, table: "TableInfo") -> bool:
    """The passage is some of the table's rows, or names its file."""
    return source.url == str(table.file) or table.file.name in source.quote

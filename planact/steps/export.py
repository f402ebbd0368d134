"""Export: a query's rows go into a new spreadsheet that the message names. The model never retypes them."""

from difflib import get_close_matches
from pathlib import Path

from planact.loop.hooks import Run
from planact.state import Call
from planact.steps.asking import steps_taken
from planact.steps.orient import built_in, possible
from planact.steps.tabulate import table_exists
from planact.text.filenames import TABLES, whole_names
from planact.tools.base import ToolContext
from planact.tools.builtin.sql import tables_in

EXPORT = "export"
_ALIKE = 0.75


def new_table(run: Run) -> str:
    """The one spreadsheet in the task that is yet to be made, if the steps could make it."""
    typed = whole_names(run.brief.task, TABLES)
    if not (typed and built_in(run, "save_table") and "query" in possible(run)):
        return ""
    names = [name for name in typed if not table_exists(name, run)]
    return names[0] if len(names) == 1 else ""


def is_misspelt(name: str, run: Run) -> bool:
    """A table has nearly this name, so the user may have meant that one."""
    stems = [table.file.stem.casefold() for table in tables_in(ToolContext(run.settings))]
    return bool(get_close_matches(Path(name).stem.casefold(), stems, cutoff=_ALIKE))


def is_export(run: Run) -> bool:
    return any(move.note == EXPORT for move in steps_taken(run, "choose"))


def saving(run: Run, query: Call) -> tuple[Call, ...]:
    path = is_export(run) and new_table(run)
    return (Call(name="save_table", args={**query.args, "path": path}),) if path else ()

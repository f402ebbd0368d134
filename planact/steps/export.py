"""Export: a query's rows go into a new spreadsheet that the message names. The model never retypes them."""

from planact.loop.hooks import Run
from planact.state import Call
from planact.steps.asking import steps_taken
from planact.steps.orient import built_in, possible
from planact.steps.tabulate import table_exists
from planact.text.filenames import TABLES, file_names

EXPORT = "export"


def new_table(run: Run) -> str:
    """The one spreadsheet in the task that is yet to be made, if the steps could make it."""
    if "query" not in possible(run) or not built_in(run, "save_table"):
        return ""
    names = [name for name in file_names(run.brief.task, TABLES) if not table_exists(name, run)]
    # A name after Chinese words comes in two forms, the bare one first.
    return names[0] if names and all(name.endswith(names[0]) for name in names) else ""


def is_export(run: Run) -> bool:
    return any(move.note == EXPORT for move in steps_taken(run, "choose"))


def saving(run: Run, query: Call) -> tuple[Call, ...]:
    path = is_export(run) and new_table(run)
    return (Call(name="save_table", args={**query.args, "path": path}),) if path else ()

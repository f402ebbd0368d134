"""Whether a question is for the passages or for the tables, going by what the search found and by the model."""

from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import ask, question, steps_taken
from planact.steps.found import found
from planact.steps.orient import possible
from planact.tools.base import ToolContext

_BEST = 3
_SURE, _LIKELY, _EVEN, _POSSIBLE = 0.95, 0.75, 0.4, 0.2


def is_for_tables(run: Run, *, is_last_resort: bool = False) -> bool:
    """The model's doubt counts for less if the best hit is a table's rows, or a note that names a table's file."""
    from planact.tools.builtin.sql import tables_in

    if "query" not in possible(run) or steps_taken(run, "query"):
        return False
    tables = tables_in(ToolContext(run.settings))
    best = [source for _, source in found(run, _BEST)]
    is_hit = any(source.url == str(table.file) for table in tables for source in best[:1])
    is_all = bool(best) and {source.url for _, source in found(run)} <= {str(table.file) for table in tables}
    is_explained = any(table.file.name in source.quote for table in tables for source in best)
    # Shown a table, the model queries it for facts that are in the documents.
    reply = ask(run, __file__, [question(run)], fields(needs=one_of(["lookup", "statistics"])))
    chance = reply.probability("needs") if reply["needs"] == "statistics" else 1 - reply.probability("needs")
    signs = {_POSSIBLE: is_explained or is_all, _EVEN: is_hit or not best, _LIKELY: is_last_resort, _SURE: True}
    return any(chance >= least for least, holds in signs.items() if holds)

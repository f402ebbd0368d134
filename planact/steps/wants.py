"""What kind of answer a question wants, and so whether it is for the passages or for the tables."""

from collections.abc import Collection
from dataclasses import dataclass

from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import ask, standing_alone, steps_taken
from planact.steps.found import found
from planact.steps.legend import LONG_TABLE
from planact.steps.orient import possible
from planact.tools.base import ToolContext

PRICE, DIFFERENCE, DATE, NAME, DIGITS = "price", "difference", "date", "name", "phone or code"
TOTAL, COUNT = "total", "count"
_OVER_ROWS = (TOTAL, COUNT, "ranking")
_KINDS = [PRICE, DIFFERENCE, "limit", DATE, NAME, DIGITS, *_OVER_ROWS, "other"]
_LIKELY, _POSSIBLE = 0.25, 0.1


@dataclass(frozen=True)
class Wanted:
    kind: str = "other"
    over_rows: float = 0
    """How likely the model found it that the answer takes a table's rows."""


def wanted(run: Run) -> Wanted:
    """Given only "look-up" and "statistics" to choose from, a small model takes any price for statistics."""
    asked = _wanted_by(run, standing_alone(run))
    # In full, "and delivered?" becomes "the total cost", which passes for a total over rows.
    if run.brief.history and asked.over_rows >= _POSSIBLE:
        as_said = _wanted_by(run, f"{run.brief.history[-1].task} {run.brief.task}")
        return Wanted(PRICE) if as_said.kind == PRICE else asked
    return asked


def _wanted_by(run: Run, question: str) -> Wanted:
    reply = ask(run, __file__, [f"Question: {question}"], fields(wants=one_of(_KINDS)))
    return Wanted(reply["wants"], reply.chance("wants", _OVER_ROWS))


def is_for_tables(run: Run, asked: Wanted, *, is_last_resort: bool = False) -> bool:
    """The model need not be sure if the search has found a table's rows."""
    from planact.tools.builtin.sql import tables_in

    if "query" not in possible(run) or steps_taken(run, "query"):
        return False
    files = [table.file for table in tables_in(ToolContext(run.settings))]
    is_table = [source.url in map(str, files) for _, source in found(run)]
    if is_last_resort and all(is_table):
        return True
    return asked.over_rows >= (_POSSIBLE if is_last_resort or all(is_table[:1]) else _LIKELY)


def has_table(run: Run, files: Collection[str]) -> bool:
    from planact.tools.builtin.sql import tables_in

    return any(str(table.file) in files for table in tables_in(ToolContext(run.settings)))


def is_long_table(run: Run, file: str) -> bool:
    """A passage has only a few of its rows, and the model would answer for the whole from those."""
    from planact.tools.builtin.sql import tables_in

    if not file or "query" not in possible(run) or steps_taken(run, "query"):
        return False
    return any(str(table.file) == file and table.rows > LONG_TABLE for table in tables_in(ToolContext(run.settings)))

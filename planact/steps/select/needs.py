"""Whether a change takes its amount or its day from the files. Reading for one that needs nothing only misleads."""

import re

from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.models.form import fields, one_of, text
from planact.steps.asking import ask, message, steps_taken
from planact.steps.expressions import DATE
from planact.steps.orient import possible
from planact.steps.select.clauses import TIME, amounts
from planact.steps.select.values import Values

_SURE = 0.65


def needed(run: Run, values: Values, table: Table | None) -> str:
    """The question to look up, if any. `values` are those that the model gives without having read anything."""
    columns = amounts(table) if table else []
    figured = [str(each) for each in values.given.values() if each in columns or _is_figure(str(each))]
    if not figured or "read" not in possible(run) or steps_taken(run, "read"):
        return ""
    given = fields(value=one_of(["given"]))
    # Unless it first names the language, the model takes that of an example.
    elsewhere = fields(value=one_of(["in the documents"]), language=text(20), question=text(200))
    is_day = all(re.match(f"{DATE}|date[(]", each) for each in figured if not re.fullmatch(TIME, each))
    asked = [f"{message(run)}\nNew value: {'a day' if is_day else 'an amount'}"]
    reply = ask(run, __file__, asked, elsewhere if values.guessed else {"anyOf": [given, elsewhere]})
    if "question" not in reply and any(each in columns for each in figured) and reply.probability("value") < _SURE:
        reply = ask(run, __file__, asked, elsewhere)
    return str(reply.get("question", ""))


def _is_figure(value: str) -> bool:
    """A number, a date, or a formula. A note that has a figure somewhere in it is none."""
    first, *others = value.split() or [""]
    return first[:1].isdigit() or value.startswith("date(") or (bool(others) and others[0] in "+-*/")

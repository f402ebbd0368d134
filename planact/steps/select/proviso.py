"""A change may depend on a figure: "if they owe over 500". Asked which records, the model often leaves that out."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from planact.loop.hooks import Run
from planact.models.form import FORCED, fields, or_null
from planact.steps.asking import ask, today
from planact.steps.select.books import Books
from planact.steps.select.clauses import ORDER, Selection, amounts, either
from planact.steps.select.doubts import unchecked, unmet
from planact.steps.select.parts import Parts
from planact.text.evidence import Evidence
from planact.text.figures import figures
from planact.text.periods import weeks_as_days

_OTHER = "other"


def provided(run: Run, books: Books, selection: Selection, request: Parts, values: Mapping[str, Any]) -> Selection:
    """Less the records that fail such a condition. It is asked for only if the message has a number that is unused."""
    compared = {each.column for each in selection.conditions if each.test in ORDER}
    if not selection.rows or (compared and not compared.isdisjoint(amounts(selection.table))):
        return selection
    used = Evidence(" ; ".join(map(str, [selection.written, request.exception, *request.days, *values.values()])))
    unused = [each for each in figures(request.said) if not (each.is_date or each.unit == "%" or used.holds(each))]
    if not (limits := [f"{value:f}" for each in unused for value in each.values if isinstance(value, Decimal)]):
        return selection
    limits += map(str, weeks_as_days(request.said))
    wide = books.with_figures(selection.table.with_rows(selection.rows))
    columns = [name for name in amounts(wide) if name != selection.table.key and not books.table_of(name)]
    test = {"type": "string", "pattern": f"^{either([*columns, _OTHER])} (<|<=|>|>=) {either(limits)}$"}
    asked = f"Columns: {', '.join([*columns, _OTHER])}\n{request.said}"
    reply = ask(run, __file__, [asked], fields(only_if=or_null(test)))
    if not (written := reply["only_if"]) or reply.weakest(written) < FORCED:
        return selection
    if (column := written.split()[0]) not in columns:
        raise unchecked(run, written.removeprefix(_OTHER).strip())
    if not (met := Selection.parse(written, wide, today(run)).rows):
        raise unmet(run, written, wide.rows, [selection.table.label or selection.table.key or "", column])
    failing = [own for own, row in zip(selection.rows, wide.rows, strict=True) if row not in met]
    return replace(selection, spared=[*selection.spared, *failing])

"""A figure from the files may be a rate, as in "0.35 a kilo". The model would store it for the whole amount."""

import re
from collections.abc import Mapping
from typing import Any

from planact.changes.records import Table
from planact.changes.subjects import field_named
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import MARKER, ask, from_files, message, notes
from planact.steps.select.clauses import NUMBER, quantities
from planact.steps.select.outline import signature
from planact.text.evidence import Evidence
from planact.tools.base import Tool

_NOTHING = "nothing"
_SURE = 0.6


def for_each_unit(run: Run, action: Tool, table: Table, values: Mapping[str, Any]) -> dict[str, str]:
    """A formula for each such figure. An argument that is named like a field sets it, and the field may be the rate."""
    columns, facts = quantities(table), from_files(run)
    asked = f"Action: {signature(action)[2:]}\nColumns: {', '.join(columns)}\n{facts}{message(run)}"
    formulas = {}
    for name, value in values.items():
        is_read = re.fullmatch(NUMBER, str(value)) and Evidence(message(run)).lacks(str(value))
        if not (facts and columns and is_read) or field_named(name, table.columns) or not _is_rate(run):
            continue
        reply = ask(run, __file__, [f"{asked}\n{name}: {value}"], fields(times=one_of([_NOTHING, *columns])), "unit")
        if reply["times"] != _NOTHING and reply.probability("times") >= _SURE:
            formulas[name] = f"{reply['times']} * {value}"
    return formulas


def _is_rate(run: Run) -> bool:
    """Shown the columns at once, the model multiplies any fee by one of them."""
    kinds = fields(figure=one_of(["fee", "rate", "percentage"]))
    return bool(ask(run, __file__, [MARKER.sub("", notes(run)).strip()], kinds, "kind")["figure"] == "rate")

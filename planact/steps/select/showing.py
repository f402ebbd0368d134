"""Selected records as text for the user: counted, added up, or listed."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from planact.changes.records import Row, Table

_AGGREGATE = re.compile(r"(?:(.+), )?(count|sum|avg|min|max)\((.+)\)", re.IGNORECASE)
_FUNCTIONS: dict[str, Any] = {"sum": sum, "avg": fmean, "min": min, "max": max}
_MOST_LISTED = 30


def shown(show: str, rows: Sequence[Row], table: Table) -> str:
    if not (aggregate := _AGGREGATE.fullmatch(show)):
        rows = [row | {show: total("sum", show, [row])} for row in rows] if " - " in show else rows
        return listed(rows, list(dict.fromkeys(filter(None, [table.label, *show.split(", ")]))))
    by, function, column = aggregate[1], aggregate[2].lower(), aggregate[3]
    if not by:
        return _cell(total(function, column, rows)) if rows or function == "count" else ""
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.get(by), []).append(row)
    totals = [{by: name, function: total(function, column, group)} for name, group in groups.items()]
    return listed(sorted(totals, key=lambda each: -each[function]), [by, function])


def listed(rows: Sequence[Row], columns: Sequence[str], most: int = _MOST_LISTED) -> str:
    lines = [f"- {line(row, columns)}" for row in rows[:most]]
    return "\n".join([*lines, *[f"- … ({len(rows)})"] * (len(rows) > most)])


def line(row: Row, columns: Sequence[str]) -> str:
    return ", ".join(f"{name}: {_cell(row[name])}" for name in columns if row.get(name) not in (None, ""))


def total(function: str, column: str, rows: Sequence[Row]) -> float:
    if function == "count":
        return len(rows)
    first, _, second = column.partition(" - ")
    values = [float(row[first]) - float(row.get(second) or 0) for row in rows if row.get(first) not in (None, "")]
    return float(_FUNCTIONS[function](values)) if values else 0


def _cell(value: Any) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".") if isinstance(value, float) else " ".join(str(value).split())[:200]

"""Dates as an office's system writes them, such as 31.12.2026. The model sees and writes only ISO dates."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from planact.changes.records import Table
from planact.changes.subjects import field_named
from planact.steps.expressions import DATE
from planact.steps.select.documented import about, documentation
from planact.tools.base import Tool

ISO = "%Y-%m-%d"
_CELL = re.compile(
    r"(\d{4}(?=([./])\d\d?\2\d\d?\b)|\d\d?(?=([./-])\d\d?\3(?:\d{4}|\d\d)\b))([./-])(\d+)\4(\d+)( [\d:]+)?"
)
_PLACEHOLDER = re.compile(r"\b(([^\W\d])\2{0,3})([./-])(([^\W\d])\5?)\3(([^\W\d])\7{1,3})\b")
_ISO_SHOWN = re.compile(rf"\bISO\b|{DATE}")
_MONTH = ("m", "mm", "м", "мм")
_YEARS_AHEAD, _CENTURY = 20, 100


def declared(text: str) -> str:
    """The notation that a placeholder such as `DD/MM/YYYY` or `tt.mm.jj` shows, as for `strftime`."""
    return next(filter(None, map(_shown_by, _PLACEHOLDER.finditer(text))), ISO if _ISO_SHOWN.search(text) else "")


def takes_date(action: Tool, argument: str) -> bool:
    """The notation comes right after its name, as in `due: DD/MM/YYYY`. A later one may be for some other value.

    For a function's only value, it may be anywhere in the sentence that names the value, or else in the first one.
    """
    _, *values = action.parameters["properties"]
    if values == [argument] and action.parameters["properties"][argument].get("type") == "string":
        return bool(declared((about(action, argument) or action.description).partition(". ")[0]))
    return bool(declared(" ".join(about(action, argument).lstrip(": ").split()[:2])))


def takes_span(look_up: Tool) -> bool:
    """It needs two dates, going by their types or by a notation in its docstring."""
    needed = [look_up.parameters["properties"][name] for name in look_up.parameters.get("required", ())]
    is_typed = all(each.get("format") == "date" for each in needed)
    is_text = all(each.get("type") == "string" and "enum" not in each for each in needed)
    return len(needed) == 2 and (is_typed or (is_text and bool(declared(documentation(look_up)))))


def as_taken(value: str, look_up: Tool, argument: str) -> str:
    """An ISO date in the notation that the docstring shows. Any other text stays as it is."""
    try:
        return str(Notations({}).written(value, look_up, argument, "", ""))
    except ValueError:
        return value


def with_iso_placeholders(text: str) -> str:
    return _PLACEHOLDER.sub(lambda each: "YYYY-MM-DD" if _shown_by(each) else each[0], text)


def _shown_by(placeholder: re.Match[str]) -> str:
    first, sign, second, third = (placeholder[n].lower() for n in (1, 3, 4, 6))
    if not (first + third).isalpha() or (first in _MONTH) == (second in _MONTH):
        return ""
    year = "%Y" if third[2:] else "%y"
    parts = ["%Y", "%m", "%d"] if first[2:] else ["%m", "%d", year] if first in _MONTH else ["%d", "%m", year]
    return sign.join(parts)


@dataclass(frozen=True)
class Notations:
    columns: dict[tuple[str, str], str]
    """For a table's name and a column of dates, its notation."""

    @classmethod
    def of(cls, tables: Iterable[Table], tools: Iterable[Tool]) -> "Notations":
        """03/04/2026 is read as the other dates or the docstrings show. If nothing does, it stays a text."""
        columns = {
            (t.name, name): [each for each in cells if _has_digit(each)]
            for t in tables
            for name, cells in t.columns.items()
        }
        possible = {place: _fitting(cells) for place, cells in columns.items() if cells}
        known = {own[0] for own in possible.values() if len(own) == 1} | {declared(documentation(t)) for t in tools}
        left = {place: own if len(own) == 1 else [*known & {*own}] for place, own in possible.items()}
        return cls({place: own[0] for place, own in left.items() if len(own) == 1})

    def in_iso(self, table: Table) -> Table:
        local = {name: own for (of, name), own in self.columns.items() if of == table.name and own != ISO}
        if not local:
            return table
        rows = [
            row | {name: _iso(row[name], own) for name, own in local.items() if row.get(name)} for row in table.rows
        ]
        return table.with_rows(rows)

    def written(self, value: Any, action: Tool, argument: str, table: str, field: str) -> Any:
        """An ISO date as the function takes it: by its schema or docstring, or else as the records have theirs."""
        if not (found := re.fullmatch(f"({DATE})([ T][0-9:]+)?", str(value))):
            return value
        if action.parameters["properties"][argument].get("format") in ("date", "date-time"):
            return value
        own = {name: notation for (of, name), notation in self.columns.items() if of == table}
        used = set(self.columns.values())
        notation = declared(about(action, argument)) or declared(documentation(action))
        notation = notation or own.get(field_named(field, own) or "") or (used.pop() if len(used) == 1 else ISO)
        return date.fromisoformat(found[1]).strftime(notation) + (found[2] or "")


def _has_digit(cell: Any) -> bool:
    """A dash or "tbd" stands for no date."""
    return any(map(str.isdigit, str(cell)))


def _fitting(cells: Sequence[Any]) -> list[str]:
    """The notations in which each cell is a date."""
    if all(re.match(DATE, str(cell)) for cell in cells):
        return [ISO]
    if not (first := _CELL.fullmatch(str(cells[0]))):
        return []
    year, sign = "%Y" if first[6][2:] else "%y", first[4]
    orders = [["%Y", "%m", "%d"]] if first[1][2:] else [["%d", "%m", year], *[["%m", "%d", year]] * (sign != ".")]
    return [sign.join(order) for order in orders if all(_iso(cell, sign.join(order)) for cell in cells)]


def _iso(cell: Any, notation: str) -> str:
    """Empty if it is no date. With a short year it needs its leading zeros, since 1.2.10 may be a version."""
    found = _CELL.fullmatch(str(cell))
    if not found or ("%y" in notation and len(found[1] + found[5] + found[6]) != len("ddmmyy")):
        return ""
    try:
        day = datetime.strptime(found[0].split()[0], notation).date()
    except ValueError:
        return ""
    if "%y" in notation and day.year > date.today().year + _YEARS_AHEAD:
        day = day.replace(year=day.year - _CENTURY)
    return f"{day} {found[7].strip().zfill(len('00:00'))}" if found[7] else str(day)

"""One column, read as text, numbers or dates on demand."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from planact.errors import ToolError, one_line
from planact.formats.tables import dates, numbers
from planact.formats.tables.grid import Row, Stored
from planact.formats.tables.numbers import Number

if TYPE_CHECKING:
    from planact.formats.tables.table import Table

_MISSING = {"", "-", "--", "—", "–", "/", "?", "n/a", "na", "#n/a", "nan", "null", "none", "无"}
_DATE_NAME = re.compile(r"(?i)(?<![a-z])date(?![a-z])|日期")
_SAMPLE = 2000


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def fold_value(text: str) -> str:
    """One spelling for `North`, `north` and `North.`."""
    return fold(text).rstrip(".。")


def listing(items: Iterable[str], most: int = 20) -> str:
    names = list(items)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(one_line(name, 40) if name.strip() else "(blank)" for name in names[:most]) + more


@dataclass(eq=False)
class Column:
    name: str
    index: int
    table: "Table"

    def text(self, row: Row) -> str:
        return row.cells[self.index] if self.index < len(row.cells) else ""

    def is_missing(self, row: Row) -> bool:
        return self.text(row).casefold() in _MISSING

    @cached_property
    def kind(self) -> str:
        """What most cells are: "number", "date" or "text"."""
        rows = self.table.rows
        present = (self.text(row) for row in rows[:: len(rows) // _SAMPLE + 1] if not self.is_missing(row))
        cells = list(present) or list(islice((self.text(row) for row in rows if not self.is_missing(row)), _SAMPLE))
        if _DATE_NAME.search(self.name) and cells and all(map(dates.from_serial, cells)):
            self.table.guesses[self] = f"Read {cells[0]} in {self.name} as {dates.from_serial(cells[0])}."
            return "date"
        if sum(bool(numbers.readings(cell)) or cell.startswith("=") for cell in cells) * 2 >= len(cells) > 0:
            return "number"
        return "date" if sum(bool(dates.readings(cell)) for cell in cells) * 2 >= len(cells) > 0 else "text"

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves."""
        cells = {cell for row in self.table.rows if not isinstance(cell := self.text(row), Stored)}
        found = (numbers.readings(cell) for cell in cells if "," in cell or "." in cell)
        return {mark for options in found if len(options) == 1 for mark in options if mark}

    @cached_property
    def orders(self) -> set[bool | None]:
        found = map(dates.readings, {self.text(row) for row in self.table.rows})
        return {order for options in found if len(options) == 1 for order in options} - {None}

    def number(self, row: Row) -> Number | None:
        cell = self.text(row)
        options = numbers.readings(cell)
        if len(options) > 1:
            return options[self.table.hints.decimal or self._decimal_mark(row)]
        if not options:
            self._skip(row, "number")
        return next(iter(options.values()), None)

    def date(self, row: Row) -> str | None:
        options = dates.readings(self.text(row))
        if not options and self.kind == "date" and (serial := dates.from_serial(self.text(row))):
            return serial
        if len(options) > 1:
            if self.table.hints.day_first is not None:
                return options[self.table.hints.day_first]
            if len(self.orders) == 1:
                return options[next(iter(self.orders))]
            raise ToolError(
                f"{self._cite(row)} could be {options[True]} or {options[False]}. "
                'Call again with hint="day first" or hint="month first".'
            )
        if not options:
            self._skip(row, "date")
        return next(iter(options.values()), None)

    def values(self) -> str:
        return listing(value for value, _ in Counter(map(self.text, self.table.rows)).most_common())

    def _decimal_mark(self, row: Row) -> str:
        if len(self.marks) == 1:
            return next(iter(self.marks))
        marks = self.marks or self.table.marks
        if len(marks) == 1 or (not marks and self.table.separator != ";"):
            mark = next(iter(marks), ".")
            if self not in self.table.guesses:
                cell, other = self.text(row), "comma" if mark == "." else "point"
                read = numbers.readings(cell)[mark].value
                self.table.guesses[self] = (
                    f'Read "{cell}" in {self.name} as {read:f}; if wrong, hint="decimal {other}".'
                )
            return mark
        either = " or ".join(f"{number.value:f}" for number in numbers.readings(self.text(row)).values())
        raise ToolError(
            f'{self._cite(row)} could be {either}. Call again with hint="decimal point" or hint="decimal comma".'
        )

    def _skip(self, row: Row, kind: str) -> None:
        cell = self.text(row)
        if not self.is_missing(row) and re.search(r"\d|^[=#]", cell) and not self.table.hints.skip_bad:
            what = "a formula with no saved result" if cell.startswith("=") else f"not a {kind}"
            raise ToolError(f'{self._cite(row)} is {what}. To leave such cells out, call again with hint="skip bad".')
        self.table.skipped[f"with no {kind} in {self.name}"][row.number] = cell

    def _cite(self, row: Row) -> str:
        return f'Row {row.number}: "{one_line(self.text(row), 40)}" in {self.name}'

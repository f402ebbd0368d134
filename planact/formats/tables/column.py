"""One column, read as text, numbers or dates on demand."""

import re
from typing import TYPE_CHECKING

from planact.errors import ToolError, one_line
from planact.formats.tables import dates, numbers
from planact.formats.tables.cells import MISSING, Cells
from planact.formats.tables.grid import Repeated, Row, cancellable
from planact.formats.tables.names import listing
from planact.formats.tables.numbers import Number

if TYPE_CHECKING:
    from planact.formats.tables.table import Table


class Column:
    def __init__(self, cells: Cells, table: "Table") -> None:
        self.name = cells.name
        self.index = cells.index
        self.cells = cells
        self.table = table

    def text(self, row: Row) -> str:
        return row.cells[self.index]

    def texts(self, rows: list[Row]) -> list[str]:
        index = self.index
        return self.cells.texts if rows is self.table.rows else [row.cells[index] for row in rows]

    def is_missing(self, row: Row) -> bool:
        return self.text(row).casefold() in MISSING

    @property
    def kind(self) -> str:
        """What most cells are: "number", "date" or "text"."""
        if self.cells.are_day_numbers and self not in self.table.guesses:
            first = self.cells.sample[0]
            self.table.guesses[self] = f"Read {first} in {self.name} as {dates.from_serial(first)}."
        return self.cells.kind

    @property
    def holds_codes(self) -> bool:
        """Whether it is text that is mostly digits, which a query may still treat as numbers."""
        return self.kind == "text" and self.cells.are_numeric

    def numbers(self, rows: list[Row]) -> list[Number]:
        """The numbers of those rows that have one."""
        if self.cells.has_repeats:
            return list(filter(None, map(self.number, cancellable(rows))))
        known = list(map(self.cells.numbers.get, self.texts(rows)))
        if len(found := list(filter(None, known))) == len(rows):
            return found
        return list(
            filter(None, (each or self.number(row) for each, row in cancellable(zip(known, rows, strict=True))))
        )

    def number(self, row: Row) -> Number | None:
        cell = self.text(row)
        if isinstance(cell, Repeated):
            self.table.skipped[f"whose {self.name} is merged with the row above"][row.number] = cell
            return None
        if number := self.cells.numbers.get(cell):
            return number
        options = numbers.readings(cell)
        if len(options) > 1:
            return options[self.table.hints.decimal or self._decimal_mark(row)]
        if not options:
            self._skip(row, "number")
        return next(iter(options.values()), None)

    def date(self, row: Row) -> str | None:
        options = self.cells.dates[self.text(row)]
        if not options and self.kind == "date" and (serial := dates.from_serial(self.text(row))):
            return serial
        if len(options) > 1:
            if self.table.hints.day_first is not None:
                return options[self.table.hints.day_first]
            if len(self.cells.orders) == 1:
                return options[next(iter(self.cells.orders))]
            raise ToolError(
                f"{self._cite(row)} could be {options[True]} or {options[False]}. "
                'Call again with hint="day first" or hint="month first".'
            )
        if not options:
            self._skip(row, "date")
        return next(iter(options.values()), None)

    def values(self) -> str:
        return listing(value for value, _ in self.cells.counts.most_common())

    def _decimal_mark(self, row: Row) -> str:
        if len(self.cells.marks) == 1:
            return next(iter(self.cells.marks))
        marks = self.cells.marks or self.table.marks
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

"""A sheet as named columns over rows of data, with a record of all that was left out."""

import re
from collections import defaultdict
from functools import cached_property

from planact.errors import ToolError, one_line
from planact.formats.tables.column import Column, fold, listing
from planact.formats.tables.extras import find_extras
from planact.formats.tables.grid import Row, Sheet
from planact.formats.tables.header import Header, find_header, header_at
from planact.formats.tables.hints import Hints

MAX_NOTES = 10
QUOTES = " \"'`“”‘’「」[]"


class UnknownColumn(ToolError):
    pass


class Table:
    def __init__(self, sheet: Sheet, hints: Hints) -> None:
        self.hints = hints
        self.separator = sheet.separator
        self.skipped: defaultdict[str, dict[int, str]] = defaultdict(dict)
        """By reason, the rows' numbers and what stood there."""
        self.doubts: dict[int, str] = {}
        self.guesses: dict[Column, str] = {}
        self.above, names, body = _header(sheet.read(), hints.header)
        self.headed = bool(names)
        for row, label, what in () if hints.keep_all else find_extras(names, body):
            (self.skipped[what] if what else self.doubts)[row.number] = label
        if names and sheet.separator:
            self._check_widths(names, body)
        left_out = {number for rows in self.skipped.values() for number in rows}
        self.rows = [row for row in body if row.number not in left_out]
        self.columns: list[Column] = []
        used = {
            index for cells in (names, *(row.cells for row in self.rows)) for index, cell in enumerate(cells) if cell
        }
        taken = set()
        for index in sorted(used):
            name = " ".join(names[index].split()) if index < len(names) else ""
            if not name or fold(name) in taken:
                name = f"{name or 'column'} {index + 1}"
            taken.add(fold(name))
            self.columns.append(Column(name, index, self))

    @cached_property
    def marks(self) -> set[str]:
        return {mark for column in self.columns if column.kind == "number" for mark in column.marks}

    def find(self, name: str) -> Column | None:
        """The one column that a name means, whatever its case, its spacing or a unit in brackets."""
        for key in (fold, _bare, _stem):
            found = [column for column in self.columns if key(column.name) == key(name) != ""]
            if len(found) == 1 and (key is not _stem or "(" not in fold(name)):
                return found[0]
        return None

    def column(self, name: str) -> Column:
        if column := self.find(name):
            return column
        names = listing((column.name for column in self.columns), 60)
        raise UnknownColumn(
            f'There is no column "{one_line(name.strip(QUOTES) or "?", 60)}". The columns are: {names}.'
        )

    def notes(self) -> list[str]:
        notes = list(self.guesses.values())[:3]
        if not self.headed:
            notes.append('Found no header; if there is one, give hint="header row N".')
        if filled := [row for row in self.above if sum(map(bool, row.cells)) > 1]:
            notes.append(f"Skipped above the header: row {listing((str(row.number) for row in filled), 3)}.")
        if self.doubts:
            number, text = next(iter(self.doubts.items()))
            notes.append(
                f'Took {len(self.doubts)} like row {number} "{one_line(text, 20)}" as data. '
                "If they are totals, leave them out with where."
            )
        for reason, rows in self.skipped.items():
            some = (
                f'row {number} "{one_line(text, 20)}"' if text else f"row {number}" for number, text in rows.items()
            )
            undo = ' If that is data, hint="keep all".' if reason.startswith("of ") else ""
            notes.append(f"Skipped {len(rows)} row{'s' * (len(rows) > 1)} {reason}: {listing(some, 3)}.{undo}")
        return (
            notes if len(notes) <= MAX_NOTES else [*notes[:MAX_NOTES], f"And {len(notes) - MAX_NOTES} more such notes."]
        )

    def _check_widths(self, names: list[str], body: list[Row]) -> None:
        for row in body:
            if any(row.cells[len(names) :]):
                if not self.hints.skip_bad:
                    raise ToolError(
                        f"Row {row.number} has {len(row.cells)} cells but the header has {len(names)}: "
                        f'"{one_line(self.separator.join(row.cells), 80)}". To leave such rows out, call again with '
                        'hint="skip bad". If the header is wrong, give hint="header row N" or hint="no header".'
                    )
                self.skipped["with too many cells"][row.number] = row.cells[0]


def _header(rows: list[Row], number: int | None) -> Header:
    if number is None:
        return find_header(rows)
    if number == 0:
        return Header([], [], rows)
    at = next((at for at, row in enumerate(rows) if row.number == number), None)
    if at is None:
        raise ToolError(f"Row {number} is empty, so it cannot be the header.")
    return header_at(rows, at)


def _bare(name: str) -> str:
    return re.sub(r"[\s_\-.\"'`“”‘’「」\[\]()]", "", fold(name))


def _stem(name: str) -> str:
    return _bare(re.sub(r"(?<=.)[(\[].*", "", fold(name).strip(QUOTES))).removesuffix("s")

"""A table as one query sees it: named columns, rows of data, and notes on what was left out or guessed."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import islice

from planact.errors import ToolError, one_line
from planact.formats.tables.block import Block
from planact.formats.tables.column import Column
from planact.formats.tables.grid import span
from planact.formats.tables.hints import Hints
from planact.formats.tables.names import fold, listing

MAX_NOTES = 10
KEEP_ALL = ' If that is data, hint="keep all".'
QUOTES = " \"'`“”‘’「」[]"


class UnknownColumn(ToolError):
    pass


class Table:
    def __init__(self, block: Block, hints: Hints) -> None:
        self.name = block.name
        """Empty where the file has no other."""
        self.sheet = block.sheet
        self.hints = hints
        self.separator = block.sheet.separator
        self.rows = block.rows
        self.skipped = defaultdict(dict, {reason: rows.copy() for reason, rows in block.skipped.items()})
        """By reason, the rows' numbers and what stood there."""
        self.doubts = block.doubts
        """By number, the rows that were kept, though they look like totals."""
        self.guesses: dict[Column, str] = {}
        self.columns = [Column(cells, self) for cells in block.columns]
        self._block = block
        if block.overlong:
            self._check_widths()

    @property
    def location(self) -> str:
        return span(self.rows[0].number, self.rows[-1].number, self.sheet.place)

    @cached_property
    def marks(self) -> set[str]:
        return {mark for column in self.columns if column.kind == "number" for mark in column.cells.marks}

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

    def notes(self, *, doubts: bool = True) -> list[str]:
        notes = list(self.guesses.values())[:3]
        block = self._block
        if not block.header:
            notes.append('Found no header; if there is one, give hint="header row N".')
        if filled := [row for row in block.above if row.filled > 1]:
            notes.append(f"Skipped above the header: row {listing((str(row.number) for row in filled), 3)}.")
        if doubts and block.doubts:
            notes.append(
                f"Took {_some(block.doubts, 'as data')}. If they are totals or notes, leave them out with where."
            )
        for name, number in block.filled_down.items():
            notes.append(f'A blank {name}, as in row {number}, was read as the one above; if wrong, hint="keep all".')
        for reason, rows in self.skipped.items():
            undo = KEEP_ALL if reason.startswith("of ") else ""
            notes.append(f"Skipped {_some(rows, reason)}.{undo}")
        return (
            notes if len(notes) <= MAX_NOTES else [*notes[:MAX_NOTES], f"And {len(notes) - MAX_NOTES} more such notes."]
        )

    def _check_widths(self) -> None:
        if not self.hints.skip_bad:
            number, cells = self._block.overlong[0]
            cells = cells[: max(at for at, cell in enumerate(cells, 1) if cell)]
            raise ToolError(
                f"Row {number} has {len(cells)} cells but the header has {len(self._block.header)}: "
                f'"{one_line(self.separator.join(cells), 80)}". To leave such rows out, call again with '
                'hint="skip bad". If the header is wrong, give hint="header row N" or hint="no header".'
            )
        self.skipped["with too many cells"] = {row.number: row.cells[0] for row in self._block.overlong}


def _some(rows: dict[int, str], what: str) -> str:
    named = [
        f'row {number} "{one_line(text, 20)}"' if text else f"row {number}" for number, text in islice(rows.items(), 3)
    ]
    more = f" and {len(rows) - 3} more" if len(rows) > 3 else ""
    return f"{len(rows)} row{'s' * (len(rows) > 1)} {what}: {', '.join(named)}{more}"


def _bare(name: str) -> str:
    return re.sub(r"[\s_\-.\"'`“”‘’「」\[\]()]", "", fold(name))


def _stem(name: str) -> str:
    return _bare(re.sub(r"(?<=.)[(\[].*", "", fold(name).strip(QUOTES))).removesuffix("s")

"""A cleaned table: typed columns, and notes on what was left out or guessed. It is plain data, so it can be stored."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from planact.errors import ToolError, one_line
from planact.formats.tables.column import Column
from planact.formats.tables.names import fold, listing

MAX_NOTES = 10
KEEP_ALL = 'hint="keep all"'
QUOTES = " \"'`“”‘’「」[]"


class UnknownColumn(ToolError):
    pass


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    """Empty where the file has no other."""
    location: str
    rows: list[int]
    """Each row's number in the file."""
    columns: list[Column]
    sheet: str = ""
    sheet_number: int = 0
    hidden: bool = False
    remarks: list[str] = field(default_factory=list)
    """How it was cleaned."""
    remedies: list[str] = field(default_factory=list)
    """The hints that would have it cleaned in another way. They are only for the model."""
    doubts: dict[int, str] = field(default_factory=dict)
    """By number, the rows that were kept, though they look like totals."""
    closing: list[str] = field(default_factory=list)
    """The last few totals and notes that were left out."""
    fault: str = ""
    """Why rows that may be data were left out."""
    references: list[tuple[str, str, str]] = field(default_factory=list)
    """Each declared foreign key: its column, and the table and column that it names."""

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

    def notes(self, used: Iterable[Column], *, doubts: bool = True) -> list[str]:
        """What was assumed about the table, and about the columns that a query used."""
        notes = [*islice(dict.fromkeys(column.guess for column in used if column.guess), 3), *self.remarks]
        if doubts and self.doubts:
            notes.append(f"Took {some(self.doubts, 'as data')}. Such a row may be a total or a note.")
        return notes

    def gaps(self, column: Column, places: Sequence[int]) -> list[str]:
        """Notes on the rows, of those at `places`, that have no value in a column."""
        empty = [at for at in places if not column.values[at]] if "" in column.values else []
        what = "number" if column.kind == "text" else column.kind
        reasons = {
            f"with no {what} in {column.name}": [at for at in empty if at not in column.merged],
            f"whose {column.name} is merged with the row above": [at for at in empty if at in column.merged],
        }
        return [
            f"Skipped {some({self.rows[at]: column.texts[at] for at in rows}, reason)}."
            for reason, rows in reasons.items()
            if rows
        ]


def limited(notes: Iterable[str]) -> list[str]:
    kept = list(dict.fromkeys(notes))
    return kept if len(kept) <= MAX_NOTES else [*kept[:MAX_NOTES], f"And {len(kept) - MAX_NOTES} more such notes."]


def some(rows: dict[int, str], what: str) -> str:
    named = [
        f'row {number} "{one_line(text, 20)}"' if text else f"row {number}" for number, text in islice(rows.items(), 3)
    ]
    more = f" and {len(rows) - 3} more" if len(rows) > 3 else ""
    return f"{len(rows)} row{'s' * (len(rows) > 1)} {what}: {', '.join(named)}{more}"


def _bare(name: str) -> str:
    return re.sub(r"[\s_\-.\"'`“”‘’「」\[\]()]", "", fold(name))


def _stem(name: str) -> str:
    return _bare(re.sub(r"(?<=.)[(\[].*", "", fold(name).strip(QUOTES))).removesuffix("s")

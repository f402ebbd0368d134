"""A page's phrases as its text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from planact.formats.grid import Cell, table_text
from planact.formats.pages.phrases import Phrase, reading_order
from planact.formats.pages.tables import Row, find_tables

_APART = 3


class Layout:
    """One for each file, since a table may run on from one page to the next."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._previous: list[Row] = []

    def text(self, phrases: list[Phrase], drawings: Sequence[Phrase] = ()) -> str:
        tables, loose = find_tables(phrases, drawings, self._previous)
        self._previous = tables[-1].rows if tables else []
        loose += [table.place._replace(text=table_text(_cells(table.rows), self._name)) for table in tables]
        text = "\n".join(map(_joined, reading_order(loose)))
        return re.sub(r"\n{3,}", "\n\n", text).strip("\n")


def _joined(line: list[Phrase]) -> str:
    """What stands far apart, as two addresses do, must not read as one."""
    gaps = (" | " if after.left - before.right > _APART * before.height else " " for before, after in pairwise(line))
    return "".join(gap + phrase.text for gap, phrase in zip(["", *gaps], line, strict=False))


def _cells(rows: list[Row]) -> list[list[Cell]]:
    """Bold type tells a form's labels from its values. It tells no header, since totals and headings have it too."""
    is_form = all(row[0] and row[0].bold and not (row[1] and row[1].bold) for row in rows[:2])
    return [[Cell(cell.text, is_form and not at) if cell else Cell("") for at, cell in enumerate(row)] for row in rows]

"""The `sort` argument."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from planact.formats.tables.column import Column
from planact.formats.tables.grid import Row, cancellable
from planact.formats.tables.names import fold
from planact.formats.tables.table import Table
from planact.tools.builtin.tables.phrases import cut

T = TypeVar("T")

_DOWN = (
    r"\b(?:desc|descending|top|highest|largest|most|max|latest)\b(?!\()|^-"
    r"|降序|从[大高]到[小低]|最[大高多]的?|前(?= ?\d)"
)
_UP = (
    r"\b(?:asc|ascending|bottom|lowest|smallest|least|min|earliest)\b(?!\()"
    r"|升序|从[小低]到[大高]|最[小低少]的?|后(?= ?\d)"
)
_COUNT = r"(?<![a-z\d_])\d{1,6}(?![a-z\d_])[名个条行]?"
_FILLER = r"\b(?:order|sort|by|limit|first|rows?)\b|^按|排序|[,:=]"


class Ranking(NamedTuple):
    subject: str
    descending: bool
    limit: int | None

    def apply(self, entries: list[T], key: Callable[[T], Any]) -> list[T]:
        """In order, with those that have no value last."""
        keyed = [(key(entry), entry) for entry in cancellable(entries)]
        ranked = sorted((pair for pair in keyed if pair[0] is not None), key=lambda p: p[0], reverse=self.descending)
        return [entry for _, entry in ranked] + [entry for value, entry in keyed if value is None]


def read_ranking(text: str, table: Table) -> Ranking:
    found = []
    for pattern in (_DOWN, _UP, _COUNT, _FILLER):
        parts = cut(text, pattern, table)
        found.append(parts[1::2])
        text = " ".join(parts[::2])
    down, up, counts, _ = found
    return Ranking(text.strip(), bool(down) and not up, int(counts[0].rstrip("名个条行")) or None if counts else None)


def sort_key(column: Column, row: Row) -> Any:
    if column.kind == "number":
        number = column.number(row)
        return number and number.value
    return column.date(row) if column.kind == "date" else fold(column.text(row)) or None

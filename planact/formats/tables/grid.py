"""A file as rows of text, before anything is known of what they mean."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from planact.errors import ToolError

MAX_ROWS = 1_048_576
MAX_CELLS = 10_000_000


class Stored(str):
    """A number that a workbook holds as a number, so that its point is sure to be a decimal point."""

    __slots__ = ()


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    name: str
    read: Callable[[], list[Row]]
    separator: str = ""
    """Empty in a workbook."""


def check_extent(rows: int, cells: int) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise ToolError(f"The table is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. Split the file.")


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something."""
    kept = []
    cells = 0
    for row in rows:
        cells += len(row.cells)
        check_extent(row.number, cells)
        if any(row.cells):
            kept.append(row)
    return kept


def span(first: int, last: int, sheet: str = "") -> str:
    rows = f"row {first}" if first == last else f"rows {first}-{last}"
    return f"sheet {sheet}, {rows}" if sheet else rows

"""A file as rows of text, before anything is known of what they mean."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, compress, count, islice
from typing import NamedTuple, TypeVar

from planact.deadline import check_cancelled
from planact.errors import ToolError

T = TypeVar("T")

MAX_ROWS = 1_048_576
MAX_CELLS = 10_000_000


class Stored(str):
    """A number that the file holds as a number, so that its point is sure to be a decimal point."""

    __slots__ = ()


class Repeated(str):
    """An amount that is merged down from the row above. It counts there, and not again."""

    __slots__ = ()


@dataclass(slots=True)
class Row:
    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def label(self) -> str:
        return next(filter(None, self.cells), "")


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    separator: str = ""
    """Empty unless the file is delimited text."""
    place: str = ""
    """Where it is in its file, such as "sheet Sales" or "page 3"."""
    number: int = 0
    """Its place among a workbook's several sheets."""
    keys: tuple[str, ...] = ()
    """The columns' names, where the format states them."""
    hidden: bool = False


def check_extent(rows: int, cells: int) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise ToolError(f"The table is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. Split the file.")


def cancellable(items: Iterable[T]) -> Iterator[T]:
    """The same items, until the call's deadline passes."""
    return chain.from_iterable(_batches(iter(items)))


def _batches(rest: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(rest, 500)):
        check_cancelled()
        yield batch


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something."""
    kept: list[Row] = []
    cells = 0
    for batch in _batches(iter(rows)):
        cells += sum([len(row.cells) for row in batch])
        check_extent(batch[-1].number, cells)
        kept += [row for row in batch if any(row.cells)]
    return kept


def width_of(rows: list[Row]) -> int:
    return max({len(row.cells) for row in rows}, default=0)


def used_columns(rows: list[Row], width: int) -> list[int]:
    """Of rows that have at most `width` cells."""
    used: set[int] = set()
    for row in cancellable(rows):
        used.update(compress(count(), row.cells))
        if len(used) == width:
            break
    return sorted(used)


def lone_and_repeating(rows: list[Row], header: list[str]) -> tuple[set[int], set[int]]:
    """The positions of the rows that have just one cell filled, and of those that are the header again."""
    # The first two cells rule out most rows, which is quicker than counting.
    odd = [
        at
        for at, row in enumerate(rows)
        if (cells := row.cells) == header or not (len(cells) > 1 and cells[0] and cells[1])
    ]
    return {at for at in odd if rows[at].filled == 1}, {at for at in odd if rows[at].cells == header}


def _is_apart(above: Row, row: Row) -> bool:
    """Whether an empty row lies between them. In delimited text, a cell may take several lines."""
    gap = row.number - above.number - 1
    return gap > 0 and gap > sum(cell.count("\n") for cell in above.cells)


def after_gaps(rows: list[Row]) -> set[int]:
    """The positions that follow an empty row. There are none in a double-spaced file, where gaps mean nothing."""
    if not rows or rows[-1].number - rows[0].number < len(rows):
        return set()
    found = {at for at in cancellable(range(1, len(rows))) if _is_apart(rows[at - 1], rows[at])}
    if len(found) * 4 <= (len(rows) - 1) * 3:
        return found
    return {at for at in found if rows[at].number - rows[at - 1].number > 2}


def span(first: int, last: int, place: str = "") -> str:
    rows = f"row {first}" if first == last else f"rows {first}-{last}"
    return f"{place}, {rows}" if place else rows

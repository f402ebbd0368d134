"""How the rows of a table differ from its usual row, which is what first gives away a total or a note."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from planact.formats.tables import durations, numbers
from planact.formats.tables.cells import MISSING, Cells
from planact.formats.tables.grid import Row, cancellable


class Shapes:
    def __init__(self, rows: list[Row], columns: list[Cells], separator: str) -> None:
        self.columns = columns
        self.rows = rows
        unfit_in: defaultdict[int, list[int]] = defaultdict(list)
        for column in columns:
            for at in column.places(_UNFIT.get(column.kind, _is_missing)):
                unfit_in[at].append(column.index)
        # Rows of one shape share one set, which saves much memory in a sparse table.
        shape_of = cache(frozenset[int])
        lacks = {at: shape_of(tuple(indexes)) for at, indexes in cancellable(unfit_in.items())}
        counts = Counter(lacks.values()) + Counter({frozenset[int](): len(self.rows) - len(lacks)})
        most = max(counts.values())
        usual = min((shape for shape, count in counts.most_common() if count * 4 >= most), key=len)
        amounts = [column for column in columns if column.kind == "number" and not _holds_years(column)]
        amounts = [column for column in amounts if not _counts_rows(column)] or [c for c in amounts if c.index]
        self.amounts = {column.index: _values(column, separator) for column in amounts}
        self.amounts |= {column.index: hours for column in columns if (hours := _hours(column))}
        """By column, each row's number, or 0."""
        self.usual = [column.index for column in columns if column.index not in usual]
        self.labels = [each for each in columns if each.index not in usual and each.index not in self.amounts]
        named = {column.index for column in self.labels}
        # A credit has no debit, and is no less a row of data. A total has nothing in place of what it lacks.
        unusual = {shape: shape - usual for shape in counts if shape > usual or shape & named}
        self.odd = {at: unusual[shape] for at, shape in lacks.items() if shape in unusual}
        """The rows that lack some of the usual columns, and those columns."""

    def is_bare(self, at: int) -> bool:
        """Whether it lacks half of the usual labels, or half of the usual cells."""
        lacking = self.odd.get(at, frozenset())
        labels = sum(column.index in lacking for column in self.labels)
        return 0 < labels >= len(self.labels) / 2 or 0 < len(lacking) >= len(self.usual) // 2

    def is_terse(self, at: int) -> bool:
        """Whether it has no more than one label of its own. A total may also repeat the name of its group."""
        own = {
            column.texts[at]
            for column in self.labels
            if column.index not in self.odd.get(at, ())
            and column.texts[at] not in (*column.texts[max(0, at - 1) : at], *column.texts[at + 1 : at + 2])
        }
        return len(own) < 2

    def has_amount(self, at: int) -> bool:
        return any(values[at] for values in self.amounts.values())

    def words(self, at: int) -> list[str]:
        return [cell for cell in self.rows[at].cells if _is_word(cell)]


def _is_word(cell: str) -> bool:
    return not (_is_missing(cell) or _is_amount(cell) or durations.read(cell))


def _is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def _is_amount(cell: str) -> bool:
    return cell.startswith("=") or bool(numbers.readings(cell))


_UNFIT: dict[str, Callable[[str], bool]] = {
    "number": lambda cell: not _is_amount(cell),
    "date": lambda cell: not any(map(str.isdigit, cell)),
}
"""Besides blanks, words do not fit among numbers or dates."""


def _holds_years(column: Cells) -> bool:
    """Amounts in that range would have a total outside it."""
    return all(text.isdecimal() and len(text) == 4 and 1500 < int(text) < 2100 for text in column.sample)


def _counts_rows(column: Cells) -> bool:
    whole = [int(text) for text in column.texts[:50] if text.isdecimal() and len(text) < 20]
    return len(whole) > 2 and sum(b - a == 1 for a, b in pairwise(whole)) * 4 >= (len(whole) - 1) * 3


def _values(column: Cells, separator: str) -> Sequence[float]:
    mark = next(iter(column.marks)) if len(column.marks) == 1 else "," if separator == ";" else "."
    values = array("d", [float(value or 0) for value in column.values(mark)])
    for at in column.merged:
        values[at] = 0.0
    return values


def _hours(column: Cells) -> list[float]:
    """Nothing unless one passes a day, since times of day have no total."""
    clocks = {text: durations.read(text) for text in column.counts} if column.kind == "duration" else {}
    hours = {text: durations.in_seconds(clock) / 3600 for text, clock in clocks.items() if clock}
    return [hours.get(text, 0.0) for text in column.texts] if max(hours.values(), default=0) > 24 else []

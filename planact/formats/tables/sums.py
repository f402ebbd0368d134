"""Which rows are the sum of the rows next to them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from operator import add
from typing import NamedTuple

from planact.deadline import check_cancelled
from planact.formats.tables.grid import cancellable
from planact.formats.tables.shapes import Shapes

_LEVELS = 100
_TILED = 4


class Sum(NamedTuple):
    start: int
    """The position of the first row that it covers."""
    rows: int
    """How many numbers it adds up. With one, it only repeats its neighbour."""
    values: tuple[float, ...]
    """Those of its cells that add up."""
    others: int
    """How many of its numbers do not."""

    @property
    def digits(self) -> int:
        """The more there are, the less likely is a coincidence."""
        return sum(len(re.sub(r"\D", "", f"{value:.6f}").strip("0")) for value in self.values)

    @property
    def is_mostly_right(self) -> bool:
        return len(self.values) >= self.others


class _Edge(NamedTuple):
    """A place where a sum may start, with what the rows of data before it come to."""

    at: int
    sums: list[float]
    counts: list[int]


class Sums:
    """Running sums of a table's amounts, read downwards or, for totals that stand above their rows, upwards."""

    def __init__(self, shapes: Shapes, starts: Iterable[int], *, upwards: bool = False) -> None:
        import numpy as np

        self._shapes = shapes
        self._order = range(len(shapes.rows))[:: -1 if upwards else 1]
        self._values = [values[::-1] if upwards else values for values in shapes.amounts.values()]
        self._running = [np.append(0, values).cumsum().data for values in self._values]
        self._counts = [np.append(0, values).astype(bool).cumsum().data for values in self._values]
        self._starts = sorted(len(self._order) - at if upwards else at for at in starts)

    def tilings(self) -> Iterator[set[int]]:
        """For the most varied columns, the rows that cut most of the table into runs that each end in their sum.

        A row that adds up by chance leads nowhere, so unlike `find`, this is not misled by one.
        """
        import numpy as np

        columns = zip(self._values, self._running, strict=True)
        for values, running in nlargest(_TILED, columns, key=lambda column: len(set(column[0][:1000]))):
            check_cancelled()
            # For each row, the running sum at which a run would start that this row adds up. The first starts at 0.
            keys = np.rint((np.array(running)[:-1] - np.array(values)) * 1000)
            # Where a run may start, by the running sum there, and where the run before it started.
            starts: dict[float, int] = {0: 0}
            before = {0: 0}
            end = 0
            for at, key in enumerate(keys.data if 0 in keys else ()):
                start = at if at == end and _adds_runs(values, at, before) else starts.get(key)
                if start is not None and values[at]:
                    end = at + 1
                    before[end] = start
                    starts.setdefault(round(running[end] * 1000), end)
            rows = set()
            while end:
                rows.add(self._order[end - 1])
                end = before[end]
            yield rows

    def find(self, candidates: Iterable[int], certain: set[int]) -> dict[int, Sum]:
        """The candidates that add up. A row that does is left out of later sums, and so is a row that is `certain`."""
        found: dict[int, Sum] = {}
        left_out = _Edge(0, [0.0] * len(self._values), [0] * len(self._values))
        edges = [left_out]
        previous = -1

        def edge(at: int) -> _Edge:
            sums = [running[at] - out for running, out in zip(self._running, left_out.sums, strict=True)]
            return _Edge(
                at, sums, [counts[at] - out for counts, out in zip(self._counts, left_out.counts, strict=True)]
            )

        for at in cancellable(sorted(self._order[at] for at in {*candidates, *certain})):
            row = self._order[at]
            nearby = []
            if row in self._shapes.odd or row in certain:
                group = bisect_left(self._starts, at)
                starts = {1, previous + 1, *self._starts[group - 1 : group]}
                nearby = [edge(start) for start in sorted(starts) if edges[-1].at < start < at]
                previous = at
            # A total of subtotals stands right below the last of them.
            levels = _LEVELS if edges[-1].at == at else 2
            best = self._best([*edges[: -levels - 1 : -1], edges[0], *nearby], edge(at))
            if best.values:
                found[row] = best
                while edges[-1].at > best.start:
                    edges.pop()
            if best.values or row in certain:
                own = [values[at] for values in self._values]
                left_out = _Edge(0, list(map(add, left_out.sums, own)), list(map(add, left_out.counts, map(bool, own))))
                edges.append(edge(at + 1))
        return found

    def _best(self, starts: list[_Edge], here: _Edge) -> Sum:
        options = []
        for start in starts:
            options.append(option := self._sum(start, here))
            if option.rows > 1 and not option.others:
                break
        return max(options, key=lambda option: (len(option.values), option.rows > 1))

    def _sum(self, start: _Edge, here: _Edge) -> Sum:
        rounded = self._order[here.at] in self._shapes.odd
        right, others, most = [], 0, 0
        for index, values in enumerate(self._values):
            if value := values[here.at]:
                before, after, count = start.sums[index], here.sums[index], here.counts[index] - start.counts[index]
                # The parts of a sum may have been rounded for show, each by up to half of its last digit.
                unit = 1 if value.is_integer() and abs(value) > 100 else 0.1
                slack = min(unit * count / 2, abs(value) / 1000) if rounded and count > 1 else 0
                if count and abs(after - before - value) <= slack + 1e-11 * max(abs(after), abs(before)):
                    right.append(value)
                    most = max(most, count)
                else:
                    others += 1
        first = start.at if any(start.counts) else 0
        return Sum(first, most, tuple(right) if most > 1 or others <= len(right) else (), others)


def _adds_runs(values: Sequence[float], at: int, before: dict[int, int]) -> bool:
    """Whether a row that follows a subtotal is the sum of the last few subtotals."""
    left, end = values[at], at
    for count in range(_LEVELS):
        if not end:
            break
        left, end = left - values[end - 1], before[end]
        if count and abs(left) < 1e-4:
            return True
    return False

"""The lines that close a table and are worked out from it: an invoice's tax and amount due, or an average."""

import re
from collections.abc import Iterator

from planact.formats.tables.numbers import readings
from planact.formats.tables.shapes import Shapes
from planact.formats.tables.totals import Totals

_MEAN = re.compile(r"(?:average|avg|mean|平均值?)\W*", re.IGNORECASE)
_LONGEST = 12


def find_footer(shapes: Shapes, totals: Totals, gaps: set[int]) -> Iterator[tuple[int, bool]]:
    """Each such row's position, and whether it is sure to be one."""
    end = len(shapes.rows)
    last = range(max(1, end - _LONGEST), end)
    top = next((at + 1 for at in reversed(last) if at not in shapes.odd and at not in totals.rows), last.start)
    whole = [at for at in last if at in totals.rows and (at not in totals.sums or totals.sums[at].start == 0)]
    # The first subtotal of several also covers all above it, but the rows below have a subtotal of their own.
    grouped = {row for at, each in totals.sums.items() if at in last and each.start for row in range(each.start, at)}
    closing = next((at for at in whole if at >= top - 1), end)
    short = next((at for at in whole if at + 1 not in grouped), end)
    rest = [at for at in range(short + 1, end) if at not in totals.rows]
    is_invoice = len(shapes.labels) < 2 and any(_is_rate(shapes, at, short, totals) for at in rest[:3])
    for at in last:
        if at in totals.rows:
            continue
        if at > closing:
            yield at, at not in grouped or _is_displaced(shapes, at, top)
        elif at > short and at not in grouped:
            yield at, is_invoice
        elif at == end - 1 and _MEAN.fullmatch(label := shapes.rows[at].label):
            yield at, sum(row.label == label for row in shapes.rows) == 1
        elif at >= top and shapes.is_bare(at) and shapes.has_amount(at):
            is_rate = _is_rate(shapes, at, top, totals)
            if (
                _is_displaced(shapes, at, top)
                or (top in gaps and _is_breakdown(shapes, top, totals))
                or (is_rate and "%" in "".join(shapes.rows[at].cells))
            ):
                yield at, True
            elif is_rate or top in gaps or not shapes.words(at) or _may_sum_up(shapes, at, top, totals):
                yield at, False


def _is_displaced(shapes: Shapes, at: int, top: int) -> bool:
    """Whether its only label stands under a number of the row before `top`, next to its amount."""
    cells, above, words = shapes.rows[at].cells, shapes.rows[top - 1].cells, shapes.words(at)
    places = [cells.index(word) for word in words]
    return bool(places) and all(place and readings(above[place]) for place in places) and shapes.has_amount(at)


def _is_rate(shapes: Shapes, at: int, end: int, totals: Totals) -> bool:
    """Whether it is a round percentage of the rows before `end`, as a tax or a discount is."""
    stated = re.findall(r"(\d{1,2}(?:[.,]\d{1,3})?) ?[%％]", " ".join(shapes.rows[at].cells))
    for value, parts in _amounts(shapes, at, end, totals):
        if whole := abs(sum(parts)):
            rates = [float(rate.replace(",", ".")) for rate in stated] or [round(abs(value) / whole * 200) / 2]
            if any(0 < rate <= 30 and abs(whole * rate / 100 - abs(value)) < 0.011 for rate in rates):
                return True
    return bool(stated) and end in totals.rows


def _is_breakdown(shapes: Shapes, top: int, totals: Totals) -> bool:
    """Whether the rows from `top` on come to the same as those above."""
    for values in shapes.amounts.values():
        data = [0 if at in totals.rows else value for at, value in enumerate(values)]
        if abs(whole := sum(data[:top])) >= 10 and abs(whole - sum(data[top:])) < 0.005:
            return True
    return False


def _may_sum_up(shapes: Shapes, at: int, end: int, totals: Totals) -> bool:
    """Whether it is the mean of the rows before `end`, or is so large that it may be a total that is out of date."""
    for value, parts in _amounts(shapes, at, end, totals):
        is_large = value > max(max(parts, default=0), sum(parts) * 0.7)
        if len(parts) > 1 and (is_large or abs(sum(parts) / len(parts) - value) < 0.051):
            return True
    return False


def _amounts(shapes: Shapes, at: int, end: int, totals: Totals) -> Iterator[tuple[float, list[float]]]:
    """Each amount of a row, with those of the data above `end`."""
    for values in shapes.amounts.values():
        if values[at]:
            yield values[at], [value for row, value in enumerate(values[:end]) if row not in totals.rows]

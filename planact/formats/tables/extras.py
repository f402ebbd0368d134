"""Rows under the header that are not data: totals, units, repeated headers and footnotes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest

from planact.formats.tables.grid import Row
from planact.formats.tables.header import is_figure
from planact.formats.tables.numbers import readings

_TOTAL = (
    r"(?:grand |sub[- ]?)?totals?|sum|summe|gesamt(?:summe)?|totale|totaal|[合总總小共累]\s*[计計]|[汇彙][总總]|总和"
)
_LABEL = re.compile(rf"\W*(?:{_TOTAL})(?: ?[(（].*)?\W*", re.IGNORECASE)
_WITHIN = re.compile(rf"(?<![a-z])(?:{_TOTAL})(?![a-z])", re.IGNORECASE)
_MEAN = re.compile(r"(?:average|avg|mean|平均值?)\W*", re.IGNORECASE)
_NOTE = re.compile(
    r"[#*©(`]|(?:source|notes?|generated|exported|page)\b|注|备注|说明|数据来源|制表|.*[:：]", re.IGNORECASE
)


class _Sums:
    """Each column's sum under either decimal mark. Rows are added up only when a total has to be checked."""

    def __init__(self) -> None:
        self.waiting: list[Row] = []
        self._sums: defaultdict[tuple[int, str], Decimal] = defaultdict(Decimal)

    def match(self, row: Row) -> bool:
        while self.waiting:
            for index, cell in enumerate(self.waiting.pop().cells):
                for mark in ".," if (options := readings(cell)) else "":
                    self._sums[index, mark] += (options.get(mark) or next(iter(options.values()))).value
        return any(
            number.value and number.value in (self._sums[index, "."], self._sums[index, ","])
            for index, cell in enumerate(row.cells)
            for number in readings(cell).values()
        )


def find_extras(names: list[str], body: list[Row]) -> Iterator[tuple[Row, str, str]]:
    """Each such row, its label, and what it is. The last is empty for a row that only may be a total."""
    end = len(body)
    while end > 1 and len(names) > 1 and _is_footnote(body, end - 1):
        end -= 1
        yield body[end], body[end].cells[0], "of notes"
    if end > 1 and _MEAN.fullmatch(label := body[end - 1].cells[0]) and sum(r.cells[0] == label for r in body) == 1:
        end -= 1
        yield body[end], label, "of totals"
    whole, part = _Sums(), _Sums()
    for at, row in enumerate(body[:end]):
        if row.cells == names and len(names) > 1:
            yield row, names[0], "repeating the header"
            continue
        if at == 0 and end > 1 and _is_units(row, body[1]):
            yield row, next(filter(None, row.cells)), "of units"
            continue
        last = at == end - 1
        if end > 1 and (last or _WITHIN.search(" ".join(row.cells))):
            label = next(filter(_WITHIN.search, row.cells), "")
            if _is_total(row, label, body[at - 1 if at else 1], (part, whole), last=last and at > 1):
                part = _Sums()
                yield row, label, "of totals"
                continue
            if _LABEL.fullmatch(label) or (last and label and _WITHIN.match(label)):
                yield row, label, ""
        whole.waiting.append(row)
        part.waiting.append(row)


def _is_footnote(body: list[Row], at: int) -> bool:
    first, *others = body[at].cells
    if any(others) or readings(first):
        return False
    return bool(_NOTE.match(first) or _LABEL.fullmatch(first)) or body[at].number > body[at - 1].number + 1


def _is_units(row: Row, below: Row) -> bool:
    pairs = [(cell, under) for cell, under in zip_longest(row.cells, below.cells, fillvalue="") if cell]
    if any(is_figure(cell) for cell, _ in pairs) or not any(is_figure(under) for _, under in pairs):
        return False
    return row.cells[0].casefold() in ("unit", "units", "单位") or all(
        is_figure(under) or cell[0] in "([（" for cell, under in pairs
    )


def _is_total(row: Row, label: str, neighbour: Row, sums: tuple[_Sums, ...], *, last: bool) -> bool:
    words = {cell for cell in row.cells if any(map(str.isalnum, cell)) and not readings(cell) and cell[0] != "="}
    gaps = any(other and not cell for other, cell in zip_longest(neighbour.cells, row.cells))
    # A customer may be called Total, but has the other cells filled in like any other row.
    if _LABEL.fullmatch(label):
        likely = True
        if len(words) == 1:
            return True
    elif label:
        likely = gaps or last or len(words) == 1
    else:
        likely = last and gaps and not words and not row.cells[0]
    return likely and any(each.match(row) for each in sums)

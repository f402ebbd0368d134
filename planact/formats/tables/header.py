"""Finding the header among the first rows."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from typing import NamedTuple

from planact.formats.tables.grid import Row, Stored

_FIGURE = re.compile(r"(?:[A-Z]{3} )?[^\w]{0,4}\d[\d\W]*(?:[eE][-+]?\d+|元|[A-Z]{3})?")
_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d|\d{4}[-/]\d\d$|\d\d?[-/.]\d\d?[-/.]\d{4}")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_BAND = re.compile(r"[<>≤≥]=? ?\d+|\d+\+|\d+ ?[-–~] ?\d+")


class Header(NamedTuple):
    above: list[Row]
    names: list[str]
    """Empty where the table has no header."""
    body: list[Row]


def find_header(rows: list[Row]) -> Header:
    sample = rows[:60]
    counts = Counter(count for row in sample if (count := row.filled) > 1)
    width = max(counts, key=lambda count: (counts[count], count), default=1)
    # An invoice may have fewer items than it has lines of two cells above and below them.
    width = max([width, *(row.filled for row, under in pairwise(sample) if _names_all(row, under))])
    wide = [at for at, row in enumerate(sample) if row.filled * 2 > width and not _is_remark(row)] or [0]
    first = next((at for at in wide if rows and _has_figures(rows[at])), None)
    worded = [at for at in wide if first is None or at < first]
    if first is not None and heads_figures(
        rows[first], rows[first + 1 : first + 2], rows[worded[-1]] if worded else None
    ):
        return header_at(rows, first)
    if not worded:
        # Above `0,North`, pandas writes `,region`.
        if first and not rows[first - 1].cells[0]:
            return header_at(rows, first - 1)
        if first and len(rows[first - 1].cells) == len(rows[first].cells) > 2 and rows[first - 1].filled > 1:
            return header_at(rows, first - 1)
        return Header(rows[:first], [], rows[first:])
    at = worded[0]
    for later in worded[1:]:
        if first is not None and _is_tiered(rows[at], rows[later]) and later == at + 1 == first - 1:
            return Header(rows[:at], _join(rows[at].cells, rows[later].cells), rows[first:])
        apart = first is not None and rows[later].number > rows[later - 1].number + 1
        fuller = rows[later].filled - rows[at].filled
        if (fuller > 0 and rows[at].cells[0] and rows[at].filled < width) or (apart and fuller >= 0):
            at = later if _looks_named(rows[later]) else at
    return header_at(rows, at)


def header_at(rows: list[Row], at: int) -> Header:
    return Header(rows[:at], rows[at].cells if rows else [], rows[at + 1 :])


def is_figure(cell: str) -> bool:
    return isinstance(cell, Stored) or bool(_FIGURE.fullmatch(cell) or _DATE.match(cell))


def _names_all(row: Row, under: Row) -> bool:
    return row.filled == under.filled and not _has_figures(row) and _has_figures(under)


def _has_figures(row: Row) -> bool:
    return any(map(is_figure, row.cells))


def _is_remark(row: Row) -> bool:
    first = row.cells[0]
    return first.startswith("# ") or (row.filled == 2 and first.endswith((":", "：")) and _has_figures(row))


def _looks_named(row: Row) -> bool:
    return not any(cell.casefold() in ("n/a", "na", "-", "null") for cell in row.cells)


def heads_figures(row: Row, below: list[Row], above: Row | None) -> bool:
    """Whether a row's figures are names: years, months, age bands or 1, 2, 3."""
    if not below or (above and above.filled >= row.filled - 1):
        return False
    pairs = [(cell, under) for cell, under in zip_longest(row.cells, below[0].cells, fillvalue="") if is_figure(cell)]
    cells = [cell for cell, _ in pairs]
    if all(map(str.isdecimal, cells)) and len(cells) > 2 and all(int(a) + 1 == int(b) for a, b in pairwise(cells)):
        return True
    kinds = (_YEAR.fullmatch, _DATE.match, _BAND.fullmatch)
    return any(all(map(kind, cells)) and not all(kind(under) for _, under in pairs) for kind in kinds)


def _is_tiered(upper: Row, lower: Row) -> bool:
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    return any(low and not up for up, low in pairs[1:]) and any(up and low in ("", up) for up, low in pairs)


def _join(upper: list[str], lower: list[str]) -> list[str]:
    names, group = [], ""
    for up, low in zip_longest(upper, lower, fillvalue=""):
        group = up or group
        names.append(f"{group} {low}".strip() if low and low != group else up)
    return names

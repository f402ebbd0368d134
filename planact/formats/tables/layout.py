"""Telling apart the tables of one sheet, stacked or side by side."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, zip_longest

from planact.formats.tables.cells import MISSING, Cells
from planact.formats.tables.grid import Row, after_gaps, cancellable, lone_and_repeating, used_columns, width_of
from planact.formats.tables.header import Header, find_header, heads_figures, is_figure
from planact.formats.tables.numbers import readings
from planact.formats.tables.totals import is_total_label

_NEAR = 60
_LONGEST_FORM = 15


def split(rows: list[Row]) -> list[list[Row]]:
    """The rows of each table, its title included, from left to right and from top to bottom."""
    parts = [part for side in _sides(rows) for part in stacked(side)]
    return [table for part in parts for table in _sides(part)] if len(parts) > 1 else parts


def _sides(rows: list[Row]) -> list[list[Row]]:
    """Cuts at the empty columns that have a table on each side."""
    width = width_of(rows)
    used = used_columns(rows, width)
    sides, start = [], 0
    edges = [after for before, after in pairwise(used) if after > before + 1]
    for edge, end in pairwise([*edges, width]):
        left, right = _columns(rows, start, edge), _columns(rows, edge, end)
        if _are_unrelated(left, right):
            sides.append(left)
            start = edge
    return [*sides, _columns(rows, start, width)] if sides else [rows]


def _columns(rows: list[Row], start: int, end: int) -> list[Row]:
    return [Row(row.number, cells) for row in cancellable(rows) if any(cells := row.cells[start:end])]


def _are_unrelated(left: list[Row], right: list[Row]) -> bool:
    """An empty column may also be a margin within one table, whose rows then run across it."""
    if not all(any(row.filled > 1 for row in side[:_NEAR]) for side in (left, right)):
        return False
    ours, theirs = find_header(left), find_header(right)
    if not ours.body or not theirs.body:
        return bool(ours.body)
    repeats = ours.names and theirs.names and Row(0, ours.names).label == Row(0, theirs.names).label
    if not repeats and sum(is_figure(row.cells[0]) or not row.cells[0] for row in theirs.body) * 2 > len(theirs.body):
        return False
    if repeats or not theirs.names or left[len(ours.above)].number != right[len(theirs.above)].number:
        return True
    mine, other = [row.number for row in ours.body], [row.number for row in theirs.body]
    if mine == other:
        return is_total_label(theirs.body[-1].label) and not is_total_label(ours.body[-1].label)
    has_figures = any(is_figure(cell) for row in theirs.body[:_NEAR] for cell in row.cells)
    return not set(other) <= set(mine) or (other == mine[: len(other)] and has_figures)


def stacked(rows: list[Row]) -> Iterator[list[Row]]:
    """Cuts above each further header, or above its title."""
    gaps = after_gaps(rows)
    lone, repeats = lone_and_repeating(rows, find_header(rows[:_NEAR]).names)
    start = 0
    opening = cache(lambda start, end: find_header(rows[start:end]))
    totals = {at + 1 for at in Cells("", 0, [row.cells[0] or row.label for row in rows]).places(is_total_label)}
    for at in cancellable(sorted(gaps | repeats | totals | {at + 1 for at in lone})):
        if at >= len(rows) or at in lone or not _may_be_header(rows[at], rows[at + 1 : at + 4]):
            continue
        top = _title_start(at, start, lone, gaps)
        upper = opening(start, min(top, start + _NEAR))
        if _starts_table(upper, rows[top:at], rows[at : at + 4], after_total=top in totals):
            yield rows[start:top]
            start = top
    yield rows[start:]


def _title_start(header: int, start: int, lone: set[int], gaps: set[int]) -> int:
    """Of the single cells between two tables, those before the first gap are notes to the upper one."""
    top = header
    while top > start and top - 1 in lone:
        top -= 1
    return next((at for at in range(top, header + 1) if at in gaps), max(top, header - 1))


def _may_be_header(row: Row, below: list[Row]) -> bool:
    below = [each for each in below if each.filled > 1]
    if not below or is_figure(row.cells[0]):
        return False
    return not any(map(is_figure, row.cells)) or heads_figures(row, below[:1], None)


def _starts_table(upper: Header, titles: list[Row], lower: list[Row], *, after_total: bool) -> bool:
    """Whether the first of the `lower` rows is the header of another table than the upper one."""
    above, names, body = upper
    row, *below = (each for each in lower if each.filled > 1)
    body = [each for each in body if each.filled > 1]
    if not body or _is_form(names, body, row):
        return False
    if _words(row.cells) == _words(names):
        # The same header again, with no title of its own, is the top of the next page.
        return after_total or any(each.label not in {title.label for title in above} for each in titles)
    if any(cell and cell.casefold() in MISSING for cell in row.cells):
        return False
    columns = list(zip_longest(*(each.cells for each in body), fillvalue=""))
    if any(cell and cell in cells for cell, cells in zip(row.cells, columns, strict=False)):
        return False
    if any(map(is_figure, row.cells)):
        return bool(names) and any(map(is_figure, names))
    figures = {index for index, cells in enumerate(columns) if sum(map(is_figure, cells)) * 2 > len(cells)}
    named = {index for index, cell in enumerate(row.cells) if cell}
    if any(is_figure(cell) for each in below for index, cell in enumerate(each.cells) if index in named):
        return True
    return row.filled == below[0].filled != Row(0, names).filled or (bool(figures) and figures <= named)


def _is_form(names: list[str], body: list[Row], header: Row) -> bool:
    """Whether these are names with their values, such as an invoice's number and date, above the table itself."""
    if len(body) > _LONGEST_FORM:
        return False
    if any(row.label.endswith((":", "：")) for row in body):
        return True
    if not names or len(body) < 2:
        return max(row.filled for row in body) < header.filled
    columns = zip_longest(*(row.cells for row in body), fillvalue="")
    return Row(0, names).filled == 2 and not any(all(map(readings, cells)) for cells in columns)


def _words(cells: list[str]) -> list[str]:
    return [cell.casefold() for cell in cells if cell]

"""Finding a PDF page's tables from where its words stand, since the file does not say."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from planact.formats.pdf_words import Box, Phrase, lines_of, merged

Row = list[Phrase | None]
_Line = list[Phrase]

# Distances are in heights of a line of text.
_WIDEST_ROW_GAP = 2.5
_PROSE_WIDTH = 10
_PROSE_LINES = 6
_MAX_COLUMNS = 100


@dataclass
class _Column:
    left: float
    right: float


def find_tables(phrases: list[Phrase], drawings: Callable[[], list[Box]], previous: list[Row]) -> Iterator[list[Row]]:
    """`phrases` are in the order that they were drawn. `drawings` gives the page's lines and boxes, which is slow.

    `previous` is the last table of the page before, which the first one here may continue.
    """
    lines = lines_of(_without_prose(phrases))
    at = 0
    while at < len(lines):
        block, columns = _aligned(lines, at)
        at += max(len(block), 1)
        if continued := _continuation(block, previous):
            yield continued
            previous = []
        elif sum(len(line) > 1 for line in block) > 1:
            rows = _under_headers([_place(line, columns) for line in block])
            ruled = _between_rules(rows, drawings())
            if ruled or _is_table(rows):
                yield ruled or _unwrapped(_with_whole_header(rows))
                previous = []


def _continuation(block: list[_Line], previous: list[Row]) -> list[Row]:
    """The rows under the header of `previous`, if they have none of their own and keep to its columns."""
    if not (block and previous) or not _is_header(previous[0]) or _is_header(block[0]) or len(block[0]) < 3:
        return []
    extents = (_stack(list(cells)) for cells in zip(*previous, strict=True))
    columns = [_Column(extent.left, extent.right) for extent in extents if extent]
    if len(columns) < len(previous[0]) or any(len(_overlapped(cell, columns)) != 1 for line in block for cell in line):
        return []
    return [
        [cell and cell._replace(spans=()) for cell in previous[0]],
        *_unwrapped([_place(line, columns) for line in block]),
    ]


def _is_header(row: Sequence[Phrase | None]) -> bool:
    return not any(cell.is_figure and not re.fullmatch(r"(19|20)\d\d", cell.text) for cell in row if cell)


def _without_prose(phrases: list[Phrase]) -> Iterator[Phrase]:
    """A paragraph may stand beside a table, or beside another paragraph."""
    for wide, group in groupby(phrases, _is_wide):
        run = list(group)
        widths = [_width(phrase) for phrase in run]
        stacked = all(above.middle < below.middle for above, below in pairwise(run[:_PROSE_LINES]))
        if not (
            wide and stacked and len(run) >= _PROSE_LINES and median(widths) > 0.9 * max(widths) > 15 * run[0].height
        ):
            yield from run


def _is_wide(phrase: Phrase) -> bool:
    return _width(phrase) > _PROSE_WIDTH * phrase.height


def _aligned(lines: list[_Line], start: int) -> tuple[list[_Line], list[_Column]]:
    """The lines from `start` on that keep to the same columns, and those columns."""
    if not 1 < len(lines[start]) <= _MAX_COLUMNS:
        return [], []
    columns = [_Column(phrase.left, phrase.right) for phrase in lines[start]]
    end, most = start + 1, len(columns)
    for at in range(start + 1, len(lines)):
        line, above = lines[at], lines[at - 1][0]
        hits = [_overlapped(phrase, columns) for phrase in line]
        touched = [id(column) for hit in hits for column in hit]
        gap = (line[0].top - above.bottom) / above.height
        # More cells than any row above is another table, unless the header only lacks its corner.
        if gap > _WIDEST_ROW_GAP or len(set(touched)) < len(touched) or len(line) > most + (at == start + 1):
            break
        if at - end > _PROSE_LINES or len(columns) > 2 * _MAX_COLUMNS:
            break
        spanning = any(len(hit) > 1 for hit in hits)
        if len(line) == 1:
            # The rest of a cell, a heading within the table, or the text after it. Only the first can end a table.
            if spanning and _is_wide(line[0]):
                break
            end += at == end and not spanning and gap < 0.5 and _is_wide(max(lines[at - 1], key=_width))
            continue
        if spanning and not any(phrase.is_figure and len(hit) == 1 for phrase, hit in zip(line, hits, strict=True)):
            break
        if at > end and not all(hits) and end > start + 1:
            break
        for phrase, hit in zip(line, hits, strict=True):
            if not hit:
                columns.append(_Column(phrase.left, phrase.right))
            elif len(hit) == 1:
                hit[0].left, hit[0].right = min(hit[0].left, phrase.left), max(hit[0].right, phrase.right)
        columns.sort(key=lambda column: column.left)
        end, most = at + 1, max(most, len(line))
    return lines[start:end], columns


def _width(phrase: Phrase) -> float:
    return phrase.right - phrase.left


def _overlapped(phrase: Phrase, columns: list[_Column]) -> list[_Column]:
    return [column for column in columns if column.left < phrase.right and phrase.left < column.right]


def _place(line: _Line, columns: list[_Column]) -> Row:
    row: Row = [None] * len(columns)
    for phrase in line:
        at = next((at for at, column in enumerate(columns) if phrase.left < column.right), len(columns) - 1)
        row[at] = _stack([row[at], phrase])
    return row


def _stack(cells: Row) -> Phrase | None:
    parts = [cell for cell in cells if cell]
    return merged(parts) if parts else None


def _under_headers(rows: list[Row]) -> list[Row]:
    """A header set to the left need not overlap figures that are set to the right, and then they seem two columns."""
    if not _is_header(rows[0]):
        return rows
    columns = [list(column) for column in zip(*rows, strict=True)]
    joined = columns[:1]
    for column in columns[1:]:
        pair = (joined[-1], column)
        if any(head[0] and not any(head[1:]) and not body[0] for head, body in (pair, pair[::-1])):
            joined[-1] = [left or right for left, right in zip(*pair, strict=True)]
        else:
            joined.append(column)
    return [list(row) for row in zip(*joined, strict=True)]


def _between_rules(rows: list[Row], drawings: list[Box]) -> list[Row]:
    """The rows that the table's horizontal lines mark out, or nothing if it has no line for each row."""
    firsts = [next(cell for cell in row if cell) for row in rows]
    cell = firsts[0]
    rules = sorted(y for box in drawings if box.left < cell.left + 1 and box.right > cell.right - 1 for y in box[2:])
    bands = groupby(zip(rows, firsts, strict=True), lambda pair: bisect(rules, pair[1].middle))
    stacks = [[list(cells) for cells in zip(*(row for row, _ in band), strict=True)] for _, band in bands]
    if len(stacks) < 3 or any(sum(cell.is_figure for cell in cells if cell) > 1 for row in stacks for cells in row):
        return []
    joined = [[_stack(cells) for cells in row] for row in stacks]
    return joined if sum(sum(map(bool, row)) > 1 for row in joined) >= 3 else []


def _is_table(rows: list[Row]) -> bool:
    """Columns of prose and numbered lists line up too."""
    columns = [cells for column in zip(*rows, strict=True) if len(cells := [cell for cell in column if cell]) > 1]
    wide = sum(2 * sum(map(_is_wide, cells)) > len(cells) for cells in columns)
    figures = any(2 * sum(cell.is_figure for cell in cells) >= len(cells) for cells in columns[1:])
    full = [cells for row in rows if len(cells := [cell for cell in row if cell]) > 1]
    if len(columns) > 2:
        return figures or (wide < 2 and len(full) > 2)
    drawn_by_column = any(above[-1].spans > below[0].spans for above, below in pairwise(full))
    return len(columns) == 2 and len(full) > 2 and (figures or (drawn_by_column and not wide))


def _with_whole_header(rows: list[Row]) -> list[Row]:
    """Words at the top of a column of figures, just under the header, are the header's second line."""
    if len(rows) < 4 or not (_is_header(rows[0]) and _is_header(rows[1])):
        return rows
    for top, second, *cells in zip(*rows, strict=True):
        figures = [cell.is_figure for cell in cells if cell]
        if top and second and second.top - top.bottom < 0.35 * top.height and len(figures) > 1 and all(figures):
            return [[_stack(list(pair)) for pair in zip(*rows[:2], strict=True)], *rows[2:]]
    return rows


def _unwrapped(rows: list[Row]) -> list[Row]:
    """Join the lines of a cell whose text ran over."""
    edges = [max((cell.right for cell in column if cell), default=0) for column in zip(*rows, strict=True)]
    joined = rows[:1]
    for above, row in pairwise(rows):
        cells = [(over, cell, edge) for over, cell, edge in zip(above, row, edges, strict=True) if cell]
        if len(cells) < sum(map(bool, joined[-1])) and all(_continues(*cell) for cell in cells):
            joined[-1] = [_stack(list(pair)) for pair in zip(joined[-1], row, strict=True)]
        else:
            joined.append(row)
    return joined


def _continues(above: Phrase | None, cell: Phrase, edge: float) -> bool:
    if not above or cell.is_figure or cell.top - above.bottom > 0.35 * cell.height:
        return False
    first_word = _width(cell) * (len(cell.text.split()[0]) + 1) / len(cell.text)
    return _width(above) > 5 * above.height and above.right + first_word > edge

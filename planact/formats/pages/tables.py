"""Finding a page's tables from where its words stand, since the file does not say."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby, pairwise
from statistics import median
from typing import NamedTuple

from planact.formats.pages.phrases import Phrase, around, lines_of, merged

Row = list[Phrase | None]
_Line = list[Phrase]

# Distances are in heights of a line of text.
_WIDEST_ROW_GAP = 2.5
_TITLE = 1.35
_PROSE_WIDTH = 10
_PROSE_LINES = 6
_MAX_COLUMNS = 100


@dataclass
class _Column:
    left: float
    right: float


class Table(NamedTuple):
    rows: list[Row]
    place: Phrase


def find_tables(
    phrases: list[Phrase], drawings: Sequence[Phrase], previous: list[Row]
) -> tuple[list[Table], list[Phrase]]:
    """The tables, and the phrases that are in none. `drawings` are the page's rules and boxes.

    `previous` is the last table of the page before, which the first one here may continue.
    """
    tables: list[Table] = []
    loose = set(_prose(sorted(phrases, key=lambda phrase: phrase.order)))
    lines = lines_of(phrase for phrase in phrases if phrase not in loose)
    at = 0
    while at < len(lines):
        block, columns = _aligned(lines, at)
        at += len(block)
        if rows := _continuation(block, [] if tables else previous) or _rows(block, columns, drawings):
            tables.append(Table(rows, around(block)))
        else:
            loose.update(chain(*block))
    return tables, list(loose)


def _rows(block: list[_Line], columns: list[_Column], drawings: Sequence[Phrase]) -> list[Row]:
    if sum(len(line) > 1 for line in block) < 2:
        return []
    lines = _under_headers([_place(line, columns) for line in block])
    if ruled := _banded(lines, _between_rules(block, drawings)):
        return ruled
    return _unwrapped(_with_whole_header(_banded(lines, _as_drawn(block)) or lines)) if _is_table(lines) else []


def _continuation(block: list[_Line], previous: list[Row]) -> list[Row]:
    """The rows under the header of `previous`, if they have none of their own and keep to its columns."""
    if not previous or not _is_header(previous[0]) or _is_header(block[0]) or len(block[0]) < 3:
        return []
    extents = (_stack(list(cells)) for cells in zip(*previous, strict=True))
    columns = [_Column(extent.left, extent.right) for extent in extents if extent]
    if len(columns) < len(previous[0]) or any(len(_overlapped(cell, columns)) != 1 for line in block for cell in line):
        return []
    return [previous[0], *_unwrapped([_place(line, columns) for line in block])]


def _is_header(row: Sequence[Phrase | None]) -> bool:
    return not any(cell.is_figure and not re.fullmatch(r"(19|20)\d\d", cell.text) for cell in row if cell)


def _prose(phrases: list[Phrase]) -> Iterator[Phrase]:
    """A paragraph may stand beside a table, or beside another paragraph."""
    for wide, group in groupby(phrases, _is_wide):
        run = list(group)
        widths = [phrase.width for phrase in run]
        stacked = all(above.middle < below.middle for above, below in pairwise(run[:_PROSE_LINES]))
        if wide and stacked and len(run) >= _PROSE_LINES and median(widths) > 0.9 * max(widths) > 15 * run[0].height:
            yield from run


def _is_wide(phrase: Phrase) -> bool:
    return phrase.width > _PROSE_WIDTH * phrase.height


def _aligned(lines: list[_Line], start: int) -> tuple[list[_Line], list[_Column]]:
    """The lines from `start` on that keep to the same columns, and those columns."""
    if not 1 < len(lines[start]) <= _MAX_COLUMNS:
        return [lines[start]], []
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
        if _starts_another(lines[start:at] if at == end and at <= start + 2 else [], line):
            break
        # Words in a new column, after a blank line, are an address.
        if end > start + 1 and gap > 1 and not all(hits) and not any(map(_has_digit, line)):
            break
        if at - end > _PROSE_LINES or len(columns) > 2 * _MAX_COLUMNS:
            break
        spanning = any(len(hit) > 1 for hit in hits)
        if len(line) == 1:
            # The rest of a cell, a heading within the table, or the text after it. Only the first can end a table.
            if spanning and _is_wide(line[0]):
                break
            wrapped = hits[0] != columns[:1] or any(
                _is_wide(cell) or cell.order > line[0].order for cell in lines[at - 1]
            )
            end += at == end and len(hits[0]) == 1 and gap < 0.5 and wrapped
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


def _starts_another(first: list[_Line], line: _Line) -> bool:
    """After a title, or a little apart from one line of labels and one of values, comes something else."""
    if len(first) < 2:
        return bool(first) and min(cell.height for cell in first[0]) > _TITLE * max(cell.height for cell in line)
    labels, values = first
    is_apart = line[0].top - values[0].bottom > values[0].top - labels[0].bottom + 0.5 * values[0].height
    return is_apart and len(line) > 1 and _is_labelled(labels, values) and not any(map(_has_digit, line))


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


def _between_rules(block: list[_Line], drawings: Sequence[Phrase]) -> list[int]:
    """For each line, how many horizontal rules are above it."""
    cell = block[0][0]
    across = [box for box in drawings if box.left < cell.left + 1 and box.right > cell.right - 1]
    rules = sorted(y for box in across for y in (box.top, box.bottom))
    return [bisect(rules, line[0].middle) for line in block]


def _as_drawn(block: list[_Line]) -> list[int]:
    """For each line, its row. Most programs draw a cell whole, so a row ends where nothing below was drawn earlier."""
    firsts = [*accumulate((min(cell.order for cell in line) for line in reversed(block)), min)][::-1]
    lasts = accumulate((max(cell.order for cell in line) for line in block), max)
    rows = [0]
    for (above, line), last, first in zip(pairwise(block), lasts, firsts[1:], strict=False):
        is_last_cell = len(line) == 1 and line[0].left > block[0][0].right and _is_close(above[-1], line[0])
        rows.append(rows[-1] + (last < first and not is_last_cell))
    return rows


def _banded(lines: list[Row], bands: list[int]) -> list[Row]:
    """The lines of each band as one row, unless it stacks figures. Nothing, if the bands are too few to be rows."""
    rows, count = [], 0
    for _, group in groupby(zip(lines, bands, strict=True), lambda pair: pair[1]):
        band = [line for line, _ in group]
        stacks = [list(cells) for cells in zip(*band, strict=True)]
        if any(sum(cell.is_figure for cell in cells if cell) > 1 for cells in stacks):
            rows += band
        else:
            rows.append([_stack(cells) for cells in stacks])
            count += sum(map(bool, rows[-1])) > 1
    return rows if count >= 3 else []


def _is_table(rows: list[Row]) -> bool:
    """Columns of prose and numbered lists line up too."""
    columns = [cells for column in zip(*rows, strict=True) if len(cells := [cell for cell in column if cell]) > 1]
    wide = sum(2 * sum(map(_is_wide, cells)) > len(cells) for cells in columns)
    figures = any(2 * sum(cell.is_figure for cell in cells) >= len(cells) for cells in columns[1:])
    full = [cells for row in rows if len(cells := [cell for cell in row if cell]) > 1]
    by_column = all(left[-1].order < right[0].order for left, right in pairwise(columns))
    if by_column and any(map(_is_paragraph, columns)):
        return False
    if len(rows) == 2 and not wide and _is_labelled(*rows):
        return True
    if len(columns) > 2:
        return figures or (wide < 2 and len(full) > 2)
    return len(columns) == 2 and len(full) > 2 and (figures or (by_column and not wide))


def _is_labelled(labels: Sequence[Phrase | None], values: Sequence[Phrase | None]) -> bool:
    """A bill has its number and its dates each under a label. In a form, the second line starts with a label too."""
    above, below = ([_has_digit(cell) for cell in row if cell] for row in (labels, values))
    return all(labels) and all(values) and not any(above) and (below[0] or (any(below) and len(below) % 2 == 1))


def _has_digit(cell: Phrase) -> bool:
    return any(map(str.isdigit, cell.text))


def _is_paragraph(cells: list[Phrase]) -> bool:
    """Sentences that run on from line to line: some line ends in a stop, but most do not, and start with no capital."""
    stops = sum(cell.text.endswith((".", "!", "?", "。", "！", "？")) for cell in cells)
    running = sum(
        cell.width > 5 * cell.height and cell.text[0].isalpha() and not cell.text[0].isupper() for cell in cells
    )
    return 0 < 2 * stops < len(cells) < 2 * running


def _with_whole_header(rows: list[Row]) -> list[Row]:
    """Words at the top of a column of figures, just under the header, are the header's second line."""
    if len(rows) < 4 or not (_is_header(rows[0]) and _is_header(rows[1])):
        return rows
    for top, second, *cells in zip(*rows, strict=True):
        figures = [cell.is_figure for cell in cells if cell]
        if top and second and _is_close(top, second) and len(figures) > 1 and all(figures):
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
    if not above or cell.is_figure or not _is_close(above, cell):
        return False
    first_word = cell.width * (len(cell.text.split()[0]) + 1) / len(cell.text)
    return above.width > 5 * above.height and above.right + first_word > edge


def _is_close(above: Phrase, below: Phrase) -> bool:
    return below.top - above.bottom < 0.35 * below.height

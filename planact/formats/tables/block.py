"""One table of a sheet, cleaned: its rows of data, and a record of all that was left out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain

from planact.errors import ToolError
from planact.formats.tables.cells import Cells
from planact.formats.tables.extras import find_extras
from planact.formats.tables.footer import find_footer
from planact.formats.tables.grid import Row, Sheet, after_gaps, cancellable, check_extent, used_columns, width_of
from planact.formats.tables.header import Header, find_header, header_at
from planact.formats.tables.hints import Hints
from planact.formats.tables.layout import split
from planact.formats.tables.names import fold
from planact.formats.tables.shapes import Shapes
from planact.formats.tables.totals import find_totals

_LONGEST_TITLE = 40


@dataclass(eq=False)
class Block:
    sheet: Sheet
    above: list[Row]
    header: list[str]
    rows: list[Row]
    name: str = ""
    columns: list[Cells] = field(default_factory=list)
    skipped: defaultdict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """By reason, the rows' numbers and what stood there."""
    doubts: dict[int, str] = field(default_factory=dict)
    """The rows that were kept, and may not be data."""
    overlong: list[Row] = field(default_factory=list)
    """The rows of delimited text that have more cells than the header."""
    filled_down: dict[str, int] = field(default_factory=dict)
    """By column, the first row that got its label from the row above."""

    def leave_out(self, reasons: dict[int, str]) -> None:
        """Takes the rows by position. One with no reason is kept, as a doubt."""
        for at, reason in sorted(reasons.items()):
            (self.skipped[reason] if reason else self.doubts)[self.rows[at].number] = self.rows[at].label
        if any(reasons.values()):
            self.keep([row for at, row in enumerate(self.rows) if not reasons.get(at)])

    def keep(self, rows: list[Row]) -> None:
        self.rows, texts = rows, _transposed(rows)
        self.columns = [Cells(each.name, each.index, texts[each.index], each.is_delimited) for each in self.columns]


def read_blocks(sheets: list[Sheet], hints: Hints) -> list[Block]:
    """The tables that hold data, each with a name of its own if there are several."""
    if hints.header and not any(row.number == hints.header for sheet in sheets for row in sheet.rows):
        raise ToolError(f"Row {hints.header} is empty, so it cannot be the header.")
    blocks: list[Block] = []
    for sheet in sheets:
        found = [_clean(sheet, header, hints) for header in _headers(sheet, hints) if header.body]
        found = [block for block in found if block.rows or block.overlong]
        for number, block in enumerate(found, 1):
            block.name = _name(block, number if len(found) > 1 else 0, sheet.name if len(sheets) > 1 else "")
        blocks += found
    seen: Counter[str] = Counter()
    for number, block in enumerate(blocks if len(blocks) > 1 else (), 1):
        seen[fold(block.name)] += 1
        if not block.name or seen[fold(block.name)] > 1:
            block.name = f"{block.name or 'table'} {number}"
    return blocks


def _headers(sheet: Sheet, hints: Hints) -> list[Header]:
    if sheet.keys or hints.header == 0:
        return [Header([], list(sheet.keys), sheet.rows)]
    if hints.header:
        return [header_at(sheet.rows, at) for at, row in enumerate(sheet.rows) if row.number == hints.header]
    return [find_header(rows) for rows in ([sheet.rows] if hints.keep_all else split(sheet.rows))]


def _name(block: Block, number: int, sheet: str) -> str:
    if not number:
        return sheet
    titles = [row.label for row in block.above if row.filled == 1 and len(row.label) <= _LONGEST_TITLE]
    return f"{sheet} {' '.join(titles[-1].split()) if titles else f'table {number}'}".strip()


def _clean(sheet: Sheet, header: Header, hints: Hints) -> Block:
    above, names, body = header
    widths = {len(row.cells) for row in body}
    width = max(len(names), *widths)
    check_extent(0, width * len(body))
    block = Block(sheet, above, names, body if widths == {width} else [_padded(row, width) for row in body])
    gaps = set() if sheet.keys else after_gaps(body)
    starts = {body[at].number for at in gaps}
    if not hints.keep_all and not sheet.keys:
        extras = dict(find_extras(_padded(Row(0, names), width).cells, block.rows, gaps))
        starts |= {body[at + 1].number for at in extras if at + 1 < len(body)}
        block.leave_out(extras)
    if names and sheet.separator and width > len(names):
        block.overlong = [row for row in block.rows if any(row.cells[len(names) :])]
        block.rows = [row for row in block.rows if not any(row.cells[len(names) :])]
    block.columns = _columns(names, block.rows, sheet)
    if not hints.keep_all and len(block.rows) > 1:
        _leave_out_totals(block, {at for at, row in enumerate(block.rows) if row.number in starts} if starts else set())
        block.columns = [each for each in block.columns if any(names[each.index :][:1]) or any(each.texts)]
        if not sheet.keys:
            _fill_down(block)
    return block


def _padded(row: Row, width: int) -> Row:
    return Row(row.number, row.cells + [""] * (width - len(row.cells)))


def _columns(names: list[str], rows: list[Row], sheet: Sheet) -> list[Cells]:
    columns, taken, texts = [], set(), _transposed(rows)
    for index in used_columns([Row(0, names), *rows], max(len(names), len(texts))):
        name = " ".join(names[index].split()) if index < len(names) else ""
        if not name or fold(name) in taken:
            name = f"{name or 'column'} {index + 1}"
        taken.add(fold(name))
        columns.append(Cells(name, index, texts[index], is_delimited=bool(sheet.separator)))
    return columns


def _transposed(rows: list[Row]) -> defaultdict[int, list[str]]:
    """Of rows that have the same number of cells."""
    cells, width = list(chain.from_iterable(row.cells for row in rows)), width_of(rows[:1])
    return defaultdict(list, {index: cells[index::width] for index in range(width)})


def _leave_out_totals(block: Block, starts: set[int]) -> None:
    shapes = Shapes(block.rows, block.columns, block.sheet.separator)
    totals = find_totals(shapes, starts)
    footer = {at: "of figures under the table" if sure else "" for at, sure in find_footer(shapes, totals, starts)}
    block.leave_out(dict.fromkeys(totals.doubts, "") | footer | dict.fromkeys(totals.rows, "of totals"))


def _fill_down(block: Block) -> None:
    """A pivot table, or merged cells saved as CSV, has each label only in the first row of its group."""
    groups: list[Cells] = []
    for column in block.columns[:-2]:
        labels = list(filter(None, column.texts))
        is_label = column.kind != "number" or (not groups and all(map(str.isdecimal, labels)))
        if not (is_label and column.texts[0] and 1 < len(labels) <= len(column.texts) * 2 / 3):
            break
        if not groups and len(set(labels)) < len(labels):
            break
        groups.append(column)
    if not groups or not all(block.columns[len(groups)].texts):
        return
    rows = block.rows[:1]
    for row in cancellable(block.rows[1:]):
        cells = row.cells.copy()
        for column in groups:
            if cells[column.index]:
                break
            cells[column.index] = rows[-1].cells[column.index]
            block.filled_down.setdefault(column.name, row.number)
        rows.append(Row(row.number, cells))
    block.keep(rows)

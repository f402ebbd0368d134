"""From the bytes of any file that can hold tables to its cleaned tables."""

import re

from planact.errors import ToolError, one_line
from planact.formats.sections import read_sections
from planact.formats.tables.block import Block, read_blocks
from planact.formats.tables.column import read_column
from planact.formats.tables.delimited import read_delimited, table_text
from planact.formats.tables.embedded import has_markdown_table, read_document, read_markdown
from planact.formats.tables.grid import Sheet, span
from planact.formats.tables.hints import Hints
from planact.formats.tables.names import listing
from planact.formats.tables.records import is_json, read_records
from planact.formats.tables.table import KEEP_ALL, Table, some
from planact.formats.tables.workbook import OLD_OFFICE, ZIP, read_workbook, workbook_kind

_DOCUMENT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:%PDF|\{\\rtf|<(?:[!?]|html|head|meta|body|table|div))", re.IGNORECASE)
_DOCUMENT_NAMES = (".html", ".htm", ".xhtml", ".eml", ".pdf")
_MOST_QUOTED = 4


def read_tables(data: bytes, name: str, hints: Hints) -> list[Table]:
    return [_table(block, hints) for block in read_blocks(_sheets(data, name, hints), hints)]


def _sheets(data: bytes, name: str, hints: Hints) -> list[Sheet]:
    """The format is told by the content, since a name often lies."""
    if kind := workbook_kind(data, name):
        return read_workbook(data, name, kind)
    if data.startswith((ZIP, OLD_OFFICE)) or _DOCUMENT.match(data[:1024]) or name.lower().endswith(_DOCUMENT_NAMES):
        sheets = read_document(read_sections(data, name, charset=hints.encoding)[1])
    elif is_json(text := table_text(data, name, hints.encoding), name):
        return read_records(text, name)
    elif has_markdown_table(text) or name.lower().endswith((".md", ".markdown")):
        sheets = read_markdown(text)
    else:
        return [read_delimited(text, hints.separator)]
    if not sheets:
        raise ToolError(f'Found no table in "{name}". Use read_file.')
    return sheets


def _table(block: Block, hints: Hints) -> Table:
    sheet, rows = block.sheet, [row.number for row in block.rows]
    marks = {mark for cells in block.columns if cells.kind == "number" for mark in cells.marks}
    left_out = {number for reason, each in block.skipped.items() if reason.startswith("of ") for number in each}
    closing = [row for row in sheet.rows if row.number in left_out][-_MOST_QUOTED:] if left_out else []
    return Table(
        name=block.name,
        location=span(rows[0], rows[-1], sheet.place) if rows else sheet.place,
        rows=rows,
        columns=[read_column(cells, rows, hints, marks, sheet.separator) for cells in block.columns],
        sheet=sheet.name,
        sheet_number=sheet.number,
        hidden=sheet.hidden,
        remarks=_remarks(block),
        remedies=['hint="header row N"'] * (not block.header) + [KEEP_ALL] * bool(block.filled_down),
        doubts=block.doubts,
        closing=[f"row {row.number}: {one_line(' '.join(filter(None, row.cells)), 80)}" for row in closing],
        fault=_fault(block) if block.overlong else "",
    )


def _remarks(block: Block) -> list[str]:
    notes = [] if block.header else ["Found no header."]
    if filled := [row for row in block.above if row.filled > 1]:
        notes.append(f"Skipped above the header: row {listing((str(row.number) for row in filled), 3)}.")
    for name, number in block.filled_down.items():
        notes.append(f"A blank {name}, as in row {number}, was read as the one above.")
    for reason, rows in block.skipped.items():
        notes.append(f"Skipped {some(rows, reason)}.")
    if block.overlong:
        notes.append(f"Skipped {some({row.number: row.cells[0] for row in block.overlong}, 'with too many cells')}.")
    return notes


def _fault(block: Block) -> str:
    row = block.overlong[0]
    cells = row.cells[: max(at for at, cell in enumerate(row.cells, 1) if cell)]
    return (
        f"Row {row.number} has {len(cells)} cells but the header has {len(block.header)}: "
        f'"{one_line(block.sheet.separator.join(cells), 80)}". To leave such rows out, call again with '
        'hint="skip bad". If the header is wrong, give hint="header row N" or hint="no header".'
    )

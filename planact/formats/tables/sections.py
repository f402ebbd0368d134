"""A table as text for reading and for the index."""

from collections.abc import Iterator

from planact.formats.limits import check_size
from planact.formats.tables.delimited import read_delimited, table_text
from planact.formats.tables.grid import Row, cancellable, span
from planact.formats.tables.header import find_header
from planact.formats.tables.layout import stacked
from planact.formats.tables.workbook import read_workbook, workbook_kind
from planact.text.sections import Section

SIZE = 600


def table_sections(data: bytes, name: str) -> list[Section]:
    """Every sheet, in sections of about `SIZE` bytes or one row. Each starts with the header."""
    check_size(len(data), name)
    kind = workbook_kind(data, name)
    sheets = read_workbook(data, name, kind) if kind else [read_delimited(table_text(data, name))]
    return [section for sheet in sheets for rows in stacked(sheet.rows) for section in _sections(rows, sheet.place)]


def line(cells: list[str]) -> str:
    end = max((at for at, cell in enumerate(cells, 1) if cell), default=0)
    return " | ".join(" ".join(cell.splitlines()) for cell in cells[:end])


def _sections(rows: list[Row], place: str) -> Iterator[Section]:
    above, names, body = find_header(rows)
    if not body:
        above, names, body = [], [], rows
    yield from _batches(above, "", place)
    yield from _batches(body, line(names), place)


def _batches(rows: list[Row], header: str, place: str) -> Iterator[Section]:
    heading = [header] if header else []
    length = len(header.encode(errors="replace"))
    # Repeating a long header over every short row would multiply the file's size.
    room = SIZE - length if length < SIZE * 3 // 4 else length // 3
    lines: list[str] = []
    first = last = used = 0
    for row in cancellable(rows):
        text = line(row.cells)
        size = len(text.encode(errors="replace")) + 1
        if lines and used + size > room:
            yield Section("\n".join(heading + lines), span(first, last, place))
            lines, used = [], 0
        first, last = first if lines else row.number, row.number
        lines.append(text)
        used += size
    if lines:
        yield Section("\n".join(heading + lines), span(first, last, place))

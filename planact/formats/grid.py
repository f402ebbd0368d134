"""The tables inside documents, as lines that each carry their headers and so can be quoted alone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from planact.formats.limits import MAX_TABLE_CELLS, MAX_TABLE_CHARACTERS, too_large

MAX_SPAN = 64
_LONGEST_HEADER = 80


class Cell(NamedTuple):
    text: str
    marked: bool = False
    """It is declared a header, or is all in bold."""


def table_lines(rows: Iterable[list[Cell]], name: str) -> list[str]:
    """A merged cell is given as the same object in each place that it covers."""
    lines: list[str] = []
    headers: list[str] = []
    filled = [row for row in _bounded(rows, name) if any(cell.text for cell in row)]
    size = 0
    in_head = True
    for number, row in enumerate(filled):
        cells = [(at, cell.text) for at, cell in enumerate(row) if cell.text and (not at or cell is not row[at - 1])]
        if len(row) == 1 or (len(cells) == 1 and row[0] is row[-1]):
            lines.append(cells[0][1])
        elif in_head and _is_header(row, filled[number + 1 : number + 20], first=not headers):
            above = headers + [""] * (len(row) - len(headers))
            headers = [
                top if top == cell.text else f"{top} {cell.text}".strip() for top, cell in zip(above, row, strict=False)
            ]
            lines.append(" | ".join(text for _, text in cells))
        else:
            in_head = False
            named = ((headers[at] if at < len(headers) else "", text) for at, text in cells)
            lines.append(" | ".join(f"{header}: {text}" if header else text for header, text in named))
        if (size := size + len(lines[-1])) > MAX_TABLE_CHARACTERS:
            raise too_large(name, f"{MAX_TABLE_CHARACTERS:,} characters in a table")
    return lines


def _bounded(rows: Iterable[list[Cell]], name: str) -> Iterator[list[Cell]]:
    """Merged cells let a small file describe a huge table."""
    cells = 0
    for row in rows:
        if (cells := cells + len(row)) > MAX_TABLE_CELLS:
            raise too_large(name, f"{MAX_TABLE_CELLS:,} cells in a table")
        yield row


def _is_header(row: list[Cell], below: list[list[Cell]], *, first: bool) -> bool:
    if not below or any(len(cell.text) > _LONGEST_HEADER for cell in row):
        return False
    if all(cell.marked for cell in row if cell.text):
        return first or not all(cell.marked for other in below for cell in other if cell.text)
    if not first or row[0].marked or row[0].text.endswith((":", "：")):
        return False
    if len(row) > 2:
        return not any(_is_number(cell.text) and not (len(cell.text) == 4 and cell.text.isdigit()) for cell in row)
    # Two columns are as often a form, with a name and a value in each row. Words over figures are a header.
    return any(
        not _has_digit(row[at].text) and all(_has_digit(other[at].text) for other in below if len(other) == 2)
        for at in (0, 1)
    )


def _has_digit(text: str) -> bool:
    return any(character.isdigit() for character in text)


def _is_number(text: str) -> bool:
    return _has_digit(text) and not any(character.isalpha() for character in text)

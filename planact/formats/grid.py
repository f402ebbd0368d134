"""A document's table as lines that each carry their headers, and so can be quoted alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from planact.formats.limits import MAX_TABLE_CELLS, MAX_TABLE_CHARACTERS, too_large

MAX_SPAN = 64
_LONGEST_HEADER = 80
_CODE_END = re.compile(r"(?:[A-Z#/-]|[#.:] )(?!(?:19|20)\d\d$)\d{3,}$")


class Cell(NamedTuple):
    text: str
    marked: bool = False
    """It is declared a header, or is all in bold."""


def table_text(rows: Iterable[list[Cell]], name: str) -> str:
    """A line for each row, with " | " between its cells, and a blank line before and after.

    A merged cell is given as the same object in each place that it covers.
    """
    filled, lines, cells, size = [], [], 0, 0
    for row in rows:
        # Merged cells let a small file describe a huge table.
        if (cells := cells + len(row)) > MAX_TABLE_CELLS:
            raise too_large(name, f"{MAX_TABLE_CELLS:,} cells in a table")
        if any(cell.text for cell in row):
            filled.append(row)
    for texts in _labelled(filled):
        lines.append(" | ".join(f" {text} ".replace(" | ", r" \| ").strip() for text in texts))
        if (size := size + len(lines[-1])) > MAX_TABLE_CHARACTERS:
            raise too_large(name, f"{MAX_TABLE_CHARACTERS:,} characters in a table")
    return "\n".join(["\n", *lines, "\n"]) if lines else ""


def _labelled(rows: list[list[Cell]]) -> Iterator[list[str]]:
    headers: list[str] = []
    in_head = True
    for number, row in enumerate(rows):
        texts = [cell.text for cell in row]
        if all(cell is row[0] for cell in row):
            yield texts[:1]
        elif in_head := in_head and _is_header(row, rows[number + 1 : number + 20], first=not headers):
            tiers = zip_longest(headers, texts, fillvalue="")
            headers = [top if top == text else f"{top} {text}".strip() for top, text in tiers]
            yield texts
        else:
            # A merged header names each of its columns, but a merged figure must count only once.
            texts = ["" if at and cell is row[at - 1] else cell.text for at, cell in enumerate(row)]
            named = zip_longest(headers[: len(texts)], texts, fillvalue="")
            yield [f"{header}: {text}" if header and text else text for header, text in named]


def _is_header(row: list[Cell], below: list[list[Cell]], *, first: bool) -> bool:
    if not below or any(len(cell.text) > _LONGEST_HEADER for cell in row):
        return False
    if all(cell.marked for cell in row if cell.text):
        return first or not all(cell.marked for other in below for cell in other if cell.text)
    if not first or row[0].marked or row[0].text.endswith((":", "：")):
        return False
    columns = [[other[at].text for other in below if at < len(other)] for at in range(len(row))]
    pairs = list(zip((cell.text for cell in row), columns, strict=True))
    if len(row) > 2:
        if _has_own_value([cell.text for cell in row if cell.text]):
            return False
        # The one number that heads a column is a year, and then there are figures under it.
        years = [(text, column) for text, column in pairs if _has_digit(text) and not any(map(str.isalpha, text))]
        return all(len(text) == 4 and text.isdigit() and any(map(_has_digit, column)) for text, column in years)
    # Two columns are as often a form, with a name and a value in each row. Words over figures are a header.
    return any(not _has_digit(text) and all(map(_has_digit, column)) for text, column in pairs)


def _has_own_value(texts: list[str]) -> bool:
    """Beside a bill's address stand its number and its dates: `Acme Ltd | Invoice no | INV-1037`."""
    *before, last = texts
    is_code = bool(_CODE_END.search(last)) and not any(map(_has_digit, before))
    return is_code or (_has_digit(last) and any(text.endswith((":", "：")) for text in before[-1:]))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))

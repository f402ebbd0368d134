"""XLSX workbooks."""

import datetime
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cache, partial
from typing import Any

from planact.errors import ToolError
from planact.formats.archive import open_archive
from planact.formats.tables.grid import Row, Sheet, Stored, collect

_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_LITERAL = re.compile(r'"[^"]*"|\\.')


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    """Every worksheet, the hidden ones last. Cells are read only on demand."""
    with _damage_reported(name), open_archive(data, name):
        book = _open(data, results=False)
    results = cache(partial(_open, data, results=True))

    def read(sheet: Any) -> list[Row]:
        with _damage_reported(name):
            rows = collect(_rows(sheet))
            if any(isinstance(cell, _Formula) for row in rows for cell in row.cells):
                _fill_results(rows, results()[sheet.title])
            _fill_merged(rows, sheet)
        return rows

    sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    return [Sheet(sheet.title, partial(read, sheet)) for sheet in sheets]


class _Formula(str):
    __slots__ = ()


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except ToolError:
        raise
    except Exception as error:
        # openpyxl lets through whatever zipfile, zlib and the XML parser raise.
        raise ToolError(f'"{name}" is not a readable XLSX workbook. Save it again as XLSX or CSV.') from error


def _open(data: bytes, *, results: bool) -> Any:
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    for sheet in book.worksheets:
        # Some writers state a wrong size, and openpyxl would stop there.
        sheet.reset_dimensions()
    return book


def _rows(sheet: Any) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(), 1):
        yield Row(number, [_text(cell) for cell in cells])


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return _Formula(getattr(value, "text", None) or (value if isinstance(value, str) else "="))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "")
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value).strip()


def _number(value: float, style: str) -> str:
    # Excel shows 15 digits. Those beyond are the noise of binary fractions.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if "%" in style and "%" in _LITERAL.sub("", style):
        return Stored(f"{number.scaleb(2):f}%")
    if isinstance(value, int) and not style.strip("0"):
        return Stored(str(value).zfill(len(style)))
    return Stored(f"{number:f}")


def _fill_results(rows: list[Row], sheet: Any) -> None:
    """A formula that was never calculated stays as written, so that it is not taken for a blank."""
    by_number = dict(rows)
    for number, results in enumerate(sheet.iter_rows(), 1):
        cells = by_number.get(number, [])
        for index, (cell, result) in enumerate(zip(cells, results, strict=False)):
            if isinstance(cell, _Formula) and (result.value is not None or result.data_type != "n"):
                cells[index] = _text(result)


def _fill_merged(rows: list[Row], sheet: Any) -> None:
    """A label merged down over several rows belongs to each. A number does not, or it would be added twice."""
    from openpyxl.utils import column_index_from_string

    merges: set[tuple[bytes, bytes, bytes]] = set()
    # In read-only mode openpyxl does not report merged cells.
    with sheet._get_source() as source:
        tail = b""
        while chunk := source.read(2**20):
            merges.update(_MERGE.findall(tail + chunk))
            tail = chunk[-64:]
    ends = {(int(top), column_index_from_string(column.decode()) - 1): int(end) for column, top, end in merges}
    labels: dict[int, tuple[str, int]] = {}
    for number, cells in rows if ends else ():
        labels = {index: (label, end) for index, (label, end) in labels.items() if end >= number}
        for index, (label, _) in labels.items():
            cells.extend([""] * (index + 1 - len(cells)))
            cells[index] = cells[index] or label
        for index, cell in enumerate(cells):
            if (number, index) in ends and not isinstance(cell, Stored):
                labels[index] = cell, ends[number, index]

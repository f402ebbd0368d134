"""Rows as the bytes of a workbook or a CSV file, in which text stays text."""

import csv
import io
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from math import isfinite
from typing import TYPE_CHECKING

from planact.errors import ToolError
from planact.tools.builtin.sql.kept import Origin

if TYPE_CHECKING:
    from xlsxwriter import Workbook

Rows = Sequence[Sequence[object]]

_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")
_LONGEST_TEXT = 32_767
_MOST_DIGITS = 15
_WIDEST_PIXELS = 420


def as_csv(names: Sequence[str], rows: Rows) -> bytes:
    """With a byte-order mark, without which Excel takes UTF-8 for another encoding."""
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(value) for value in row] for row in (names, *rows))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_workbook(names: Sequence[str], rows: Rows, origins: Sequence[Origin]) -> bytes:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True, "remove_timezone": True}) as book:
        # With a fixed date, the same rows give the same bytes, and saving them again is no change.
        book.set_properties({"created": datetime(2000, 1, 1)})
        _add_sheet(book, "Table", names, rows)
        _add_sheet(book, "Sources", Origin._fields, origins)
    return data.getvalue()


def as_text(value: object) -> str:
    return "" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)


def _csv_cell(value: object) -> str:
    """A spreadsheet would run text that starts like a formula."""
    is_risky = isinstance(value, str) and (value.startswith(_FORMULA_STARTS) or value.lstrip().startswith("="))
    return f"'{value}" if is_risky else as_text(value)


def _add_sheet(book: "Workbook", title: str, names: Sequence[str], rows: Rows) -> None:
    sheet, header = book.add_worksheet(title), book.add_format({"bold": True, "bg_color": "#E8EEF4", "bottom": 1})
    days, times, cents = (book.add_format({"num_format": each}) for each in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm", "0.00"))
    for column, name in enumerate(names):
        sheet.write_string(0, column, name, header)
    for at, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, bool):
                sheet.write_boolean(at, column, value)
            elif isinstance(value, int | float | Decimal) and _fits(value):
                has_cents = isinstance(value, Decimal) and value.as_tuple().exponent in (-1, -2)
                sheet.write_number(at, column, float(value), cents if has_cents else None)
            elif isinstance(value, date) and value.year >= 1900:
                sheet.write_datetime(at, column, value, times if isinstance(value, datetime) else days)
            elif len(text := as_text(value)) > _LONGEST_TEXT:
                raise ToolError(f"Row {at} has a text of over {_LONGEST_TEXT} characters. Save it as .csv.")
            elif text:
                sheet.write_string(at, column, text)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(names) - 1)
    sheet.autofit(_WIDEST_PIXELS)


def _fits(number: int | float | Decimal) -> bool:
    """A spreadsheet would round the end off a long account number."""
    return isfinite(number) and abs(number) < 10**_MOST_DIGITS

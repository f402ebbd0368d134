"""XLSX, XLSB, XLS and ODS workbooks."""

import datetime
import pickle
import subprocess
import sys
import tempfile
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from planact.deadline import check_cancelled
from planact.errors import ToolError, one_line
from planact.formats.archive import open_archive
from planact.formats.limits import MB
from planact.formats.tables import durations, unpack
from planact.formats.tables.details import Details, Range, read_details, read_old_details
from planact.formats.tables.grid import MAX_CELLS, Repeated, Row, Sheet, Stored, cancellable, collect

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MAX_MEMORY = 1536 * MB

_PROBLEMS = {
    "encrypted": "is encrypted. Save a copy without the password.",
    "damaged": "is damaged, or is not an XLSX, XLS or ODS workbook. Save it again.",
    "large": f"is too large: the limit is {MAX_CELLS:,} cells. Split it, or delete stray cells far from its tables.",
}


def workbook_kind(data: bytes, name: str) -> str:
    """The suffix that suits its content, or nothing if it is no workbook."""
    if data.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise ToolError(f'"{name}" {_PROBLEMS["encrypted"]}')
        return "" if name.lower().endswith((".doc", ".ppt", ".msg")) else "xls"
    if not data.startswith(ZIP):
        return ""
    with open_archive(data, name) as archive:
        parts = archive.namelist()
        if "mimetype" in parts and b"spreadsheet" in archive.open("mimetype").read(100):
            return "ods"
    if "xl/workbook.bin" in parts:
        return "xlsb"
    return "xlsx" if any(part.lower().startswith("xl/") for part in parts) else ""


def read_workbook(data: bytes, name: str, kind: str) -> list[Sheet]:
    """Every worksheet, the hidden ones last."""
    with tempfile.TemporaryDirectory() as folder:
        # Only with a file's suffix to go by does calamine say why it cannot read it.
        (copy := Path(folder, f"book.{kind}")).write_bytes(data)
        found = _unpack(copy, name)
    details: dict[str, Details] = {}
    if kind in ("xlsx", "xlsb", "ods"):
        with open_archive(data, name) as archive:
            details = read_details(archive)
    elif kind == "xls":
        details = read_old_details(data)
    sheets = []
    for number, (title, hidden, values, merges) in enumerate(found, 1):
        more = details.get(title) or Details()
        rows = _rows(values, more)
        _fill_merged(rows, merges or more.merges)
        place = f"{'hidden ' * hidden}sheet {title}"
        sheets.append(Sheet(title, rows, "", place, number, hidden=hidden) if len(found) > 1 else Sheet(title, rows))
    return sheets


def _unpack(file: Path, name: str) -> list[Any]:
    import psutil

    spec = find_spec("python_calamine")
    packages = Path(spec.origin).parents[1] if spec and spec.origin else ""
    command = [sys.executable, "-I", "-S", unpack.__file__, *map(str, (file, packages, MAX_CELLS, MAX_MEMORY))]
    with (
        (output := file.with_name("sheets")).open("wb") as sheets,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sheets, stderr=subprocess.PIPE) as process,
    ):
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    _, error = process.communicate(timeout=0.05)
                    break
                check_cancelled()
                # Only on Linux can the process limit itself.
                with suppress(psutil.Error):
                    if psutil.Process(process.pid).memory_info().rss > MAX_MEMORY:
                        raise ToolError(f'"{name}" {_PROBLEMS["large"]}')
        finally:
            process.kill()
    if process.returncode and b"memory" not in error.lower():
        raise ToolError(f'"{name}" could not be read: {one_line(error[-200:].decode(errors="replace") or "stopped")}')
    found: list[Any] | str = "large" if process.returncode else pickle.loads(output.read_bytes())
    if isinstance(found, str):
        raise ToolError(f'"{name}" {_PROBLEMS[found]}')
    return found


def _rows(values: list[tuple[int, list[Any]]], details: Details) -> list[Row]:
    text = lru_cache(None, typed=True)(_text)
    rows = {number: list(map(text, cells)) for number, cells in cancellable(values)}
    for number, index, style in cancellable(details.styles):
        if index < len(cells := rows.get(number, [])) and isinstance(cells[index], Stored):
            cells[index] = _styled(cells[index], style)
    for number, index, written in cancellable(details.unread):
        cells = rows.setdefault(number, [])
        cells.extend([""] * (index + 1 - len(cells)))
        cells[index] = cells[index] or written
    return collect(Row(number, rows[number]) for number in sorted(rows))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # Excel shows 15 digits. Those beyond are the noise of binary fractions, unless the number is whole.
        text = f"{value:.0f}" if value.is_integer() and abs(value) <= 2**53 else f"{value:.15g}"
        return Stored(f"{Decimal(text):f}" if "e" in text else text)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        return durations.show(value.total_seconds(), brief=False)
    return Stored(value) if isinstance(value, int) else str(value)


def _styled(number: str, style: str) -> str:
    if style == "%":
        return Stored(f"{Decimal(number).scaleb(2):f}%")
    if "#" in style:
        return Stored("-" * number.startswith("-") + style.replace("#", number.lstrip("-")))
    return Stored(number.zfill(len(style))) if number.isdecimal() else number


def _fill_merged(rows: list[Row], merges: list[Range]) -> None:
    """What is merged down over several rows belongs to each."""
    ends = {(top + 1, index): bottom + 1 for (top, index), (bottom, _) in merges if bottom > top}
    merged: dict[int, tuple[str, int]] = {}
    for number, cells in cancellable((row.number, row.cells) for row in rows if ends):
        merged = {index: (text, end) for index, (text, end) in merged.items() if end >= number}
        for index, (text, _) in merged.items():
            cells.extend([""] * (index + 1 - len(cells)))
            cells[index] = cells[index] or text
        for index, cell in enumerate(cells):
            if (number, index) in ends:
                merged[index] = Repeated(cell) if _is_amount(cell, cells[:index]) else cell, ends[number, index]


def _is_amount(cell: str, before: list[str]) -> bool:
    """A year, or a whole number that starts its row, is a label."""
    return isinstance(cell, Stored) and not (cell.isdecimal() and (not any(before) or 1990 < int(cell) < 2100))

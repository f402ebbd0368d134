"""Telling a table's format by its content, since its name often lies."""

from planact.errors import ToolError
from planact.formats.charsets import decode
from planact.formats.limits import check_size
from planact.formats.tables.delimited import read_delimited
from planact.formats.tables.grid import Sheet
from planact.formats.tables.workbook import read_workbook


def open_sheets(data: bytes, name: str, separator: str = "") -> list[Sheet]:
    check_size(len(data), name)
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ToolError(f"{name} is an old or password-protected Office file. Save it as plain XLSX or CSV.")
    if data.startswith(b"%PDF") or (text := decode(data)).rstrip("\0").count("\0") > len(text) // 100 + 1:
        raise ToolError(f"{name} is not a CSV or XLSX table.")
    return [read_delimited(text.replace("\0", ""), separator)]

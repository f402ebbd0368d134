"""Telling a table's format by its content, since its name often lies."""

import re

from planact.errors import ToolError
from planact.formats import decode, read_sections
from planact.formats.limits import check_size
from planact.formats.tables.delimited import read_delimited
from planact.formats.tables.embedded import has_markdown_table, read_document, read_markdown
from planact.formats.tables.grid import Sheet
from planact.formats.tables.records import is_json, read_records
from planact.formats.tables.workbook import OLD_OFFICE, ZIP, read_workbook, workbook_kind

_DOCUMENT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:%PDF|\{\\rtf|<(?:[!?]|html|head|meta|body|table|div))", re.IGNORECASE)
_DOCUMENT_NAMES = (".html", ".htm", ".xhtml", ".eml", ".pdf")


def open_sheets(data: bytes, name: str) -> list[Sheet]:
    """Those of a workbook, or the one of delimited text."""
    check_size(len(data), name)
    kind = workbook_kind(data, name)
    return read_workbook(data, name, kind) if kind else [read_delimited(_text(data, name))]


def find_sheets(data: bytes, name: str, separator: str = "") -> list[Sheet]:
    """Those of any file that can hold tables."""
    if kind := workbook_kind(data, name):
        return read_workbook(data, name, kind)
    if data.startswith((ZIP, OLD_OFFICE)) or _DOCUMENT.match(data[:1024]) or name.lower().endswith(_DOCUMENT_NAMES):
        sheets = read_document(read_sections(data, name)[1])
    elif is_json(text := _text(data, name), name):
        return read_records(text, name)
    elif has_markdown_table(text) or name.lower().endswith((".md", ".markdown")):
        sheets = read_markdown(text)
    else:
        return [read_delimited(text, separator)]
    if not sheets:
        raise ToolError(f'Found no table in "{name}". Use read_file.')
    return sheets


def _text(data: bytes, name: str) -> str:
    if (text := decode(data, name=name)).rstrip("\0").count("\0") > len(text) // 100 + 1:
        raise ToolError(f'"{name}" is a binary file, not a table.')
    return text.replace("\0", "").lstrip("\ufeff")

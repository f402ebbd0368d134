"""Choosing a reader, by content first and then by name."""

import re

from planact.errors import ToolError
from planact.formats.archive import open_archive
from planact.formats.charsets import decode
from planact.formats.docx import main_part, read_docx
from planact.formats.html import looks_like_html, read_html
from planact.formats.limits import check_size
from planact.formats.pdf import read_pdf
from planact.text.sections import Section

_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-\d")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_TABLES = {"text/csv": "csv", "text/tab-separated-values": "tsv"}


def read_sections(data: bytes, name: str, *, media_type: str = "", charset: str = "") -> tuple[str, list[Section]]:
    """The title, which may be empty, and the text. Raises `ToolError` where there is no text to be had."""
    check_size(len(data), name)
    if not data:
        return "", []
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    media_type = media_type.partition(";")[0].strip().lower()
    named_pdf = suffix == "pdf" or media_type == "application/pdf"
    if _PDF.match(data[:1024]) or (named_pdf and b"%PDF-" in data[:1024]):
        return read_pdf(data, name)
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, name)
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise ToolError(f'"{name}" is encrypted. Save a copy without the password.')
        raise ToolError(f'"{name}" is in an old binary Office format. Save it as .docx, .xlsx or PDF.')

    html = media_type in ("text/html", "application/xhtml+xml") or suffix in ("html", "htm", "xhtml")
    try:
        text = decode(data, charset, name=name)
    except ToolError:
        if named_pdf or suffix in ("docx", "xlsx"):
            raise _misnamed(name) from None
        raise
    if html or looks_like_html(text):
        return read_html(text, name)
    if suffix in ("pdf", "docx", "xlsx") and not media_type.startswith("text/"):
        raise _misnamed(name)
    if suffix in ("csv", "tsv") or media_type in _TABLES:
        try:
            if rows := _table(text.encode(), name, _TABLES.get(media_type, suffix)):
                return "", rows
        except ToolError:
            pass
    return "", [Section(text.replace("\r\n", "\n"))] if text else []


def _read_archive(data: bytes, name: str) -> tuple[str, list[Section]]:
    with open_archive(data, name) as archive:
        if part := main_part(archive):
            return read_docx(archive, part, name)
        if "xl/workbook.xml" not in archive.namelist():
            raise ToolError(f'"{name}" is a binary archive, not text. Of these, only .docx and .xlsx can be read.')
    return "", _table(data, name, "xlsx")


def _table(data: bytes, name: str, suffix: str) -> list[Section]:
    from planact.formats.tables.sections import table_sections

    return table_sections(data, name if name.lower().endswith(f".{suffix}") else f"{name}.{suffix}")


def _misnamed(name: str) -> ToolError:
    return ToolError(f'"{name}" is damaged, or is not the kind of file that its name says.')

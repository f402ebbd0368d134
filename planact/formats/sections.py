"""Choosing a reader, by content first and then by name."""

import re
from functools import partial
from typing import TYPE_CHECKING
from zipfile import ZipFile

from planact.errors import ToolError
from planact.formats.archive import open_archive
from planact.formats.charsets import decode
from planact.formats.limits import MAX_MAIL_DEPTH, check_size, damaged, encrypted, too_large
from planact.text.sections import Section

if TYPE_CHECKING:
    from planact.formats.office import Kind

_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-\d")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=\{\\rtf)")
_CHARSET = re.compile(rb"""(?is)\s*(?=<).*?<(?:meta|\?xml)\b[^<>]*(?:charset|encoding)=["']?(?!utf-?[13])([\w-]+)""")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_TABLES = {"text/csv": "csv", "text/tab-separated-values": "tsv"}
_NEVER_TEXT = ("pdf", "docx", "xlsx", "pptx", "odt", "ods", "epub")
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
_MAIN_PARTS: dict[str, "Kind"] = {
    r"word/document\d*\.xml": "docx",
    r"ppt/presentation\.xml": "pptx",
    r"META-INF/container\.xml": "epub",
}


def read_sections(data: bytes, name: str, *, media_type: str = "", charset: str = "") -> tuple[str, list[Section]]:
    """The title, which may be empty, and the text. Raises `ToolError` where there is no text to be had."""
    from planact.formats.pages.pictures import explained

    title, sections = _read(data, name, media_type.partition(";")[0].strip().lower(), charset, depth=0)
    return title, explained(sections, name)


def _read(data: bytes, name: str, media_type: str, charset: str, *, depth: int) -> tuple[str, list[Section]]:
    from planact.formats.mail import is_mail, open_mail, read_mail
    from planact.formats.office import read_rtf
    from planact.formats.outlook import is_outlook, open_outlook
    from planact.formats.pages.pdf import read_pdf
    from planact.formats.pages.pictures import SIGNATURE, read_picture

    check_size(len(data), name)
    if depth > MAX_MAIL_DEPTH:
        raise too_large(name, f"{MAX_MAIL_DEPTH} levels of e-mails within e-mails")
    if not data:
        return "", []
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    if _PDF.match(data[:1024]) or ((suffix == "pdf" or media_type == "application/pdf") and b"%PDF-" in data[:1024]):
        return read_pdf(data, name)
    if SIGNATURE.match(data):
        return "", read_picture(data, name)
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, name)
    read_attachment = partial(_read, depth=depth + 1)
    if data.startswith(_OLD_OFFICE) and is_outlook(data):
        return read_mail(open_outlook(data, name), name, read_attachment)
    if data.startswith(_OLD_OFFICE):
        return _read_old_office(data, name)
    if opening := _RTF.match(data[:1024]):
        return read_rtf(data[opening.end() :], name)
    if is_mail(data, named_so=suffix == "eml" or media_type == "message/rfc822"):
        return read_mail(open_mail(data, name), name, read_attachment)
    return _read_text(data, name, suffix, media_type, charset)


def _read_text(data: bytes, name: str, suffix: str, media_type: str, charset: str) -> tuple[str, list[Section]]:
    from planact.formats.html import looks_like_html, read_html

    label = _CHARSET.match(data[:1024])
    try:
        text = decode(data, charset or (label[1].decode() if label else ""), name=name)
    except ToolError:
        if suffix in _NEVER_TEXT or media_type == "application/pdf":
            raise _misnamed(name) from None
        raise
    if (
        media_type in ("text/html", "application/xhtml+xml")
        or suffix in ("html", "htm", "xhtml")
        or looks_like_html(text)
    ):
        return read_html(text, name)
    if suffix in _NEVER_TEXT and not media_type.startswith("text/"):
        raise _misnamed(name)
    if suffix in ("csv", "tsv") or media_type in _TABLES:
        try:
            if rows := _table(text.encode(), name, _TABLES.get(media_type, suffix)):
                return "", rows
        except ToolError:
            pass
    return "", [Section(re.sub("\r\n?", "\n", text))] if text else []


def _read_archive(data: bytes, name: str) -> tuple[str, list[Section]]:
    from planact.formats.office import read_package

    with open_archive(data, name) as archive:
        parts, media_type = archive.namelist(), _media_type(archive)
        if media_type.startswith(_OPEN_DOCUMENT + b"text"):
            return read_package(archive, "odt", name)
        for main, kind in _MAIN_PARTS.items():
            if any(re.fullmatch(main, part) for part in parts):
                return read_package(archive, kind, name)
    if media_type.startswith(_OPEN_DOCUMENT + b"spreadsheet"):
        return "", _table(data, name, "ods")
    if {"xl/workbook.xml", "xl/workbook.bin"} & set(parts):
        return "", _table(data, name, "xlsx")
    raise ToolError(f'"{name}" is a binary archive that cannot be read. Unpack it, or save it as PDF.')


def _media_type(archive: ZipFile) -> bytes:
    if "mimetype" not in archive.namelist():
        return b""
    with archive.open("mimetype") as file:
        return file.read(100)


def _read_old_office(data: bytes, name: str) -> tuple[str, list[Section]]:
    from anydoc import format_from_bytes

    if "EncryptedPackage".encode("utf-16-le") in data:
        raise encrypted(name)
    kind = format_from_bytes(data)
    if kind == "xlsx":
        return "", _table(data, name, "xls")
    if kind is None and name.lower().endswith((".xls", ".msg", *_NEVER_TEXT)):
        raise damaged(name)
    raise ToolError(f'"{name}" is in an old binary Office format. Save it as .docx, .pptx, .xlsx or PDF.')


def _table(data: bytes, name: str, suffix: str) -> list[Section]:
    from planact.formats.tables.sections import table_sections

    return table_sections(data, name if name.lower().endswith(f".{suffix}") else f"{name}.{suffix}")


def _misnamed(name: str) -> ToolError:
    return ToolError(f'"{name}" is damaged, or is not the kind of file that its name says.')

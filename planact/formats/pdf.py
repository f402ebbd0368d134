"""PDF, a section to a page."""

import re
import threading
import unicodedata
import zlib
from contextlib import closing, suppress
from typing import Any

from planact.errors import ToolError
from planact.formats.limits import MAX_FILE_BYTES, MAX_PAGES, MAX_UNPACKED_BYTES, MB, too_large
from planact.text.sections import Section

_SCANNED_PAGE = "(scanned page or picture, not read)"
# Fonts often map to ligatures, or to the radicals that look like common Chinese characters. No search finds those.
_LOOKALIKES = re.compile("[\u2f00-\u2fd5\uf900-\ufb06]")
# PDFium is not thread-safe, even across documents.
_lock = threading.Lock()


def read_pdf(data: bytes, name: str) -> tuple[str, list[Section]]:
    import pypdfium2

    _check_streams(data, name)
    try:
        with _lock, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise too_large(name, f"{MAX_PAGES:,} pages")
            sections = []
            size = 0
            for index in range(len(document)):
                if text := _page_text(document, index):
                    sections.append(Section(text, f"page {index + 1}"))
                if (size := size + len(text)) > MAX_FILE_BYTES:
                    raise too_large(name, f"{MAX_FILE_BYTES // MB} MB of text")
            title = ""
            with suppress(UnicodeError):
                title = document.get_metadata_value("Title").strip()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise ToolError(f'"{name}" is encrypted. Save a copy without the password.') from None
        raise ToolError(f'"{name}" is damaged. Save or download it again.') from None
    if all(section.text == _SCANNED_PAGE for section in sections):
        raise ToolError(f'"{name}" has no text: its pages are scanned or blank. It needs OCR first.')
    return "" if title.lower() == "untitled" else title, sections


def _page_text(document: Any, index: int) -> str:
    import pypdfium2

    # Closed here, under the lock, since the garbage collector might do it on any thread.
    with closing(document[index]) as page, closing(page.get_textpage()) as layer:
        text: str = layer.get_text_range().strip()
        if not text:
            return _SCANNED_PAGE if pypdfium2.raw.FPDFPage_CountObjects(page) else ""
    # PDFium marks a hyphen at a line's end as U+FFFE. Only between small letters is it likely to break a word.
    text = re.sub("(?<=[a-zß-ÿ])\ufffe(?=[a-zß-ÿ])", "", text)
    text = text.replace("\r\n", "\n").replace("\ufffe", "-").replace("\x00", "")
    return _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _check_streams(data: bytes, name: str) -> None:
    """PDFium unpacks a stream whole, so measure them first, a little at a time. Pictures are never unpacked."""
    left = MAX_UNPACKED_BYTES
    for match in re.finditer(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])", data):
        heading = data[max(0, match.start() - 1000) : match.start()].rpartition(b"obj")[2]
        if re.search(rb"/Subtype\s*/Image", heading):
            continue
        stream = zlib.decompressobj()
        with suppress(zlib.error):
            for at in range(match.end(), len(data), 2048):
                if (left := left - max(256, len(stream.decompress(data[at : at + 2048])))) < 0:
                    raise too_large(name, f"{MAX_UNPACKED_BYTES // MB} MB unpacked")
                if stream.eof:
                    break

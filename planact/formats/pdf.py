"""PDF, a section to a page."""

import re
import threading
import unicodedata
import zlib
from contextlib import closing, suppress
from functools import cache
from itertools import islice
from typing import Any

from planact.deadline import check_cancelled
from planact.errors import ToolError
from planact.formats.grid import Cell
from planact.formats.limits import (
    MAX_FILE_BYTES,
    MAX_PAGES,
    MAX_UNPACKED_BYTES,
    MB,
    SCANNED_PAGE,
    damaged,
    encrypted,
    too_large,
)
from planact.formats.pdf_forms import form_lines
from planact.formats.pdf_tables import Row, find_tables
from planact.formats.pdf_words import Box, TextLayer, join
from planact.formats.tabular import table_text
from planact.text.sections import Section

# No page that is meant to be read has more. Such a page's text is given as it was drawn.
_MAX_LAID_OUT = 50_000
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
            document.init_forms()
            sections = []
            size = 0
            table: list[Row] = []
            for index in range(len(document)):
                check_cancelled()
                text, table = _read_page(document, index, name, table)
                if text:
                    sections.append(Section(text, f"page {index + 1}"))
                if (size := size + len(text)) > MAX_FILE_BYTES:
                    raise too_large(name, f"{MAX_FILE_BYTES // MB} MB of text")
            title = ""
            with suppress(UnicodeError):
                title = document.get_metadata_value("Title").strip()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise encrypted(name) from None
        raise damaged(name) from None
    if all(section.text == SCANNED_PAGE for section in sections):
        raise ToolError(f'"{name}" has no text: its pages are scanned or blank. It needs OCR first.')
    return "" if title.lower() == "untitled" else title, sections


def _read_page(document: Any, index: int, name: str, previous: list[Row]) -> tuple[str, list[Row]]:
    """The page's text, and its last table, which the next page may continue."""
    import pypdfium2

    # Closed here, under the lock, since the garbage collector might do it on any thread.
    with closing(document[index]) as page, closing(page.get_textpage()) as handle:
        layer = TextLayer(handle)
        phrases = join(layer.words()) if len(layer.text) <= _MAX_LAID_OUT else []
        tables = list(find_tables(phrases, cache(lambda: _drawings(page, layer)), previous))
        text = _with_tables(layer.text, tables, name) if tables else layer.text.strip()
        if not text and pypdfium2.raw.FPDFPage_CountObjects(page):
            text = SCANNED_PAGE
        if filled := form_lines(page, layer, phrases):
            text = "\n".join([text, "", "Filled in:", *filled]).lstrip("\n")
    return _cleaned(text), tables[-1] if tables else []


def _cleaned(text: str) -> str:
    # PDFium marks a hyphen at a line's end as U+FFFE. Only between small letters is it likely to break a word.
    text = re.sub("(?<=[a-zß-ÿ])\ufffe ?(?=[a-zß-ÿ])", "", text)
    text = text.replace("\r\n", "\n").replace("\ufffe", "-").replace("\x00", "")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _drawings(page: Any, layer: TextLayer) -> list[Box]:
    from pypdfium2.raw import FPDF_PAGEOBJ_PATH

    paths = islice(page.get_objects([FPDF_PAGEOBJ_PATH], max_depth=1), _MAX_LAID_OUT)
    return [layer.upright(*path.get_bounds()) for path in paths]


def _with_tables(text: str, tables: list[list[Row]], name: str) -> str:
    """Each table takes the place of its first word, and its other words are taken out."""
    edits: dict[tuple[int, int], str] = {}
    for rows in tables:
        spans = [span for row in rows for cell in row if cell for span in cell.spans]
        edits |= dict.fromkeys(spans, "")
        edits[min(spans)] = table_text(([Cell(cell.text if cell else "") for cell in row] for row in rows), name)
    pieces, at = [], 0
    for (start, end), table in sorted(edits.items()):
        between = text[at:start].strip()
        pieces += [f"{between}\n" if between else "", table]
        at = end
    return re.sub(r"\n{3,}", "\n\n", "".join([*pieces, text[at:].strip()])).strip("\n")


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

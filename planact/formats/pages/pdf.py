"""PDF, a section to a page."""

import math
import re
import threading
import unicodedata
import zlib
from contextlib import closing, suppress
from typing import Any

import pypdfium2
from pypdfium2 import raw

from planact.deadline import check_cancelled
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
from planact.formats.pages import ocr
from planact.formats.pages.forms import form_lines
from planact.formats.pages.layout import Layout
from planact.formats.pages.pictures import Pictures
from planact.formats.pages.words import TextLayer
from planact.text.sections import Section

# A scanner's stamp, a page number or a slide's title has no more characters.
_STAMP = 200
# Fonts often map to ligatures, or to the radicals that look like common Chinese characters. No search finds those.
_LOOKALIKES = re.compile("[\u2f00-\u2fd5\uf900-\ufdcf\ufe70-\ufefc]")
# PDFium is not thread-safe, even across documents.
_lock = threading.Lock()


def read_pdf(data: bytes, name: str) -> tuple[str, list[Section]]:
    _check_streams(data, name)
    layout, pictures = Layout(name), Pictures(name)
    sections, size, title = [], 0, ""
    try:
        with _lock, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise too_large(name, f"{MAX_PAGES:,} pages")
            document.init_forms()
            for index in range(len(document)):
                check_cancelled()
                with closing(document[index]) as page:
                    if text := _cleaned(_read_page(page, layout, pictures)):
                        sections.append(Section(text, f"page {index + 1}"))
                if (size := size + len(text)) > MAX_FILE_BYTES:
                    raise too_large(name, f"{MAX_FILE_BYTES // MB} MB of text")
            with suppress(UnicodeError):
                title = document.get_metadata_value("Title").strip()
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise encrypted(name) if locked else damaged(name) from None
    return "" if title.lower() == "untitled" else title, sections


def _read_page(page: Any, layout: Layout, pictures: Pictures) -> str:
    _reveal_unprintable(page)
    layer = TextLayer(page)
    parts = [layout.text(layer.phrases, layer.drawings)]
    if _has_unread_picture(page, layer):
        parts.append(
            _read_picture(page, pictures) if pictures.can_read(among_text=len(parts[0]) > _STAMP) else SCANNED_PAGE
        )
    if filled := form_lines(page, layer):
        parts.append("\n".join(["Filled in:", *filled]))
    return "\n\n".join(filter(None, parts))


def _reveal_unprintable(page: Any) -> None:
    """PDFium drops text that has no width, as Japanese may have where its font is missing. An outline gives it some."""
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=4):
        left, _, right, _ = text.get_bounds()
        if right - left < 0.01 and not raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(text)):
            raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)


def _has_unread_picture(page: Any, layer: TextLayer) -> bool:
    """A picture with much text over it is a background, or a scan that another program has read."""
    if not layer.phrases:
        return bool(raw.FPDFPage_CountObjects(page))
    pictures = [picture for picture in layer.pictures if picture.width > 100]
    over = sum(len(phrase.text) for phrase in layer.phrases if any(each.covers(phrase) for each in pictures[:500]))
    return over < _STAMP and 12 * sum(each.width * each.height for each in pictures) > math.prod(page.get_size())


def _read_picture(page: Any, pictures: Pictures) -> str:
    """The text that is known already is left out of the picture."""
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFPageObj_SetIsActive(text, False)
    with closing(page.render(ocr.SIDE / max(page.get_size()), draw_annots=False, may_draw_forms=False)) as bitmap:
        image = bitmap.to_pil().copy()
    # Other PDFs need not wait the seconds that this takes.
    _lock.release()
    try:
        return pictures.text(image)
    finally:
        _lock.acquire()


def _cleaned(text: str) -> str:
    # PDFium marks a hyphen at a line's end as U+FFFE. Only between small letters is it likely to break a word.
    text = re.sub("(?<=[a-zß-ÿ])\ufffe\\s?(?=[a-zß-ÿ])", "", text)
    text = re.sub("\ufffe(?:\n(?!\n))?", "-", text).replace("\r\n", "\n").replace("\x00", "")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _check_streams(data: bytes, name: str) -> None:
    """PDFium unpacks a stream whole, so measure them first, a little at a time. Pictures are left out."""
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

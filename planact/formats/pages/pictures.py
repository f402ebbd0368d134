"""Picture files, and the pictures in documents: their text, or a mark that they were not read."""

import io
import re
from contextlib import suppress

from PIL import Image, ImageOps, ImageSequence

from planact.errors import ToolError
from planact.formats.limits import MAX_PAGES, MAX_PIXELS, SCANNED_PAGE, too_large
from planact.formats.pages import ocr
from planact.formats.pages.layout import Layout
from planact.text.sections import Section

SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|GIF8[79]a|....ftyphei", re.S)
_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)
# Each takes seconds, and most are photographs.
_MOST_AMONG_TEXT = 10


class Pictures:
    """The pictures of one file."""

    def __init__(self, name: str) -> None:
        self._name, self._layout, self._left = name, Layout(name), _MOST_AMONG_TEXT

    def can_read(self, *, among_text: bool) -> bool:
        self._left -= among_text
        return (self._left >= 0 or not among_text) and not ocr.missing()

    def text(self, image: Image.Image) -> str:
        if image.width * image.height > MAX_PIXELS:
            raise too_large(self._name, f"{MAX_PIXELS:,} pixels")
        image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):
            image = image.point(lambda value: value / 256)
        side = min(max(*image.size, ocr.SIDE // 2), ocr.SIDE)
        image = ImageOps.contain(image.convert("RGBA"), (side, side))
        phrases = ocr.recognize(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB"))
        return f"{self._layout.text(phrases)}\n\n(read from a picture by OCR)" if phrases else SCANNED_PAGE

    def embedded(self, data: bytes) -> str:
        """Nothing for an icon or a rule."""
        with suppress(ToolError, *_DAMAGE), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width < 300 or image.height < 60:
                return ""
            # One as large as a page and upright is likely a scan.
            if self.can_read(among_text=not 1000 < 1.2 * image.width < image.height):
                return self.text(image)
        return SCANNED_PAGE


def read_picture(data: bytes, name: str) -> list[Section]:
    if ocr.missing():
        return [Section(SCANNED_PAGE)]
    pictures = Pictures(name)
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if (count := getattr(image, "n_frames", 1) if image.format == "TIFF" else 1) > MAX_PAGES:
                raise too_large(name, f"{MAX_PAGES:,} pages")
            pages = zip(range(1, count + 1), ImageSequence.Iterator(image), strict=False)
            return [Section(pictures.text(page), f"page {number}" if count > 1 else "") for number, page in pages]
    except _DAMAGE:
        raise ToolError(f'"{name}" is a picture that cannot be opened. Save it again as PNG or JPEG.') from None


def explained(sections: list[Section], name: str) -> list[Section]:
    """The first picture that was not read says how it could be. A file that holds nothing else is refused."""
    first = next((section for section in sections if SCANNED_PAGE in section.text), None)
    if first and not any(section.text.replace(SCANNED_PAGE, "").strip() for section in sections):
        why = ocr.missing() or "OCR found no text that it can read."
        raise ToolError(f'"{name}" holds only scanned pages or pictures. {why}')
    if first and (advice := ocr.missing()):
        sections[sections.index(first)] = first._replace(text=f"{first.text}\n\n({advice})")
    return sections

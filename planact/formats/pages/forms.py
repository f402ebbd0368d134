"""What was typed into a PDF's form, which is kept apart from the text of its pages."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

from pypdfium2 import raw

from planact.formats.pages.phrases import Phrase
from planact.formats.pages.words import TextLayer

_MAX_FIELDS = 2000


def form_lines(page: Any, layer: TextLayer) -> list[str]:
    """A line for each field that is filled in, and for each text that was typed onto the page."""
    return [entry.text for entry in sorted(_entries(page, layer), key=lambda entry: (entry.top, entry.left))]


def _entries(page: Any, layer: TextLayer) -> Iterator[Phrase]:
    for index in range(min(raw.FPDFPage_GetAnnotCount(page), _MAX_FIELDS)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            kind, rectangle = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
            if raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                continue
            raw.FPDFAnnot_GetRect(annotation, rectangle)
            box = layer.place(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
            if kind == raw.FPDF_ANNOT_FREETEXT:
                if text := _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"):
                    yield box._replace(text=f"{_label(box, layer.phrases) or 'Typed on the page'}: {text}")
            elif kind == raw.FPDF_ANNOT_WIDGET and page.formenv and (text := _field(page, annotation, box, layer)):
                yield box._replace(text=text)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _field(page: Any, annotation: Any, box: Phrase, layer: TextLayer) -> str:
    field = (page.formenv, annotation)
    kind = raw.FPDFAnnot_GetFormFieldType(*field)
    is_button = kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
    if is_button:
        value = "checked" if raw.FPDFAnnot_IsChecked(*field) else "not checked"
        if kind == raw.FPDF_FORMFIELD_RADIOBUTTON:
            value = _string(raw.FPDFAnnot_GetFormFieldExportValue, *field) if value == "checked" else ""
    else:
        value = _string(raw.FPDFAnnot_GetFormFieldValue, *field)
        options = range(raw.FPDFAnnot_GetOptionCount(*field))
        chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(*field, at)]
        value = ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, *field, at) for at in chosen) or value
    if not value:
        return ""
    name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, *field) or _string(raw.FPDFAnnot_GetFormFieldName, *field)
    # A field's name is often only a code, and the words beside it may be another field's, so both are given.
    label = _label(box, layer.phrases, either_side=is_button)
    caption = name if label.casefold() in name.casefold() else f"{label} ({name})"
    return f"{caption.rstrip(':：')}: {value}"


def _label(box: Phrase, phrases: list[Phrase], *, either_side: bool = False) -> str:
    """The nearest words on the same line, or else those just above."""
    beside = [p for p in phrases if box.top < p.middle < box.bottom and (either_side or p.left < box.left)]
    above = [
        p for p in phrases if 0 < box.top - p.middle < 1.5 * p.height and p.left < box.right and box.left < p.right
    ]
    nearest = min(beside or above, key=lambda p: max(box.left - p.right, p.left - box.right), default=None)
    return nearest.text.strip(":：_. ") if nearest else ""


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    getter(*arguments, buffer, size)
    return " ".join(bytes(buffer)[:-2].decode("utf-16-le", "replace").split())

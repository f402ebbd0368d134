"""Word documents: paragraphs, tables, notes and page headers, with tracked changes taken as accepted."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZipFile

from planact.errors import ToolError
from planact.formats.grid import MAX_SPAN, Cell, table_lines
from planact.formats.limits import MAX_DOCX_BYTES, MAX_DOCX_TAGS, MB, too_large
from planact.text.sections import Section

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A text box is stored twice, and its second copy is the Fallback.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_EXTRAS = re.compile(r"word/(footnotes|endnotes|header|footer)\d*\.xml")


class _Builder(TreeBuilder):
    """Drops namespaces, which differ between the strict and the transitional format."""

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        return super().start(tag.rpartition("}")[2], {key.rpartition("}")[2]: value for key, value in attrs.items()})

    def doctype(self, *declaration: str) -> None:
        raise ValueError("Word writes no DTD, and its entities could expand without bound")


def main_part(archive: ZipFile) -> str:
    return next((part for part in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", part)), "")


def read_docx(archive: ZipFile, main: str, name: str) -> tuple[str, list[Section]]:
    parts = archive.namelist()
    extras = {part: match[1] for part in parts if (match := _EXTRAS.fullmatch(part))}
    wanted = [main, *extras, *({"docProps/core.xml"} & set(parts))]
    if sum(archive.getinfo(part).file_size for part in wanted) > MAX_DOCX_BYTES:
        raise too_large(name, f"{MAX_DOCX_BYTES // MB} MB of unpacked text")
    if sum(chunk.count(b"<") for part in wanted for chunk in _chunks(archive, part)) > MAX_DOCX_TAGS:
        raise too_large(name, f"{MAX_DOCX_TAGS:,} tags")
    trees = {part: _parse(archive, part) for part in wanted}
    texts = (("\n".join(_lines(trees[part], name)), location) for part, location in {main: "", **extras}.items())
    sections = list(dict.fromkeys(Section(text, location) for text, location in texts if text))
    if not sections and any(part.startswith("word/media/") for part in parts):
        raise ToolError(f'"{name}" holds only scanned pages or pictures, and no text. It needs OCR first.')
    title = trees["docProps/core.xml"].findtext("title", "") if "docProps/core.xml" in trees else ""
    return title.strip(), sections


def _chunks(archive: ZipFile, part: str) -> Iterator[bytes]:
    with archive.open(part) as file:
        while chunk := file.read(MB):
            yield chunk


def _parse(archive: ZipFile, part: str) -> Element:
    parser = XMLParser(target=_Builder())
    for chunk in _chunks(archive, part):
        parser.feed(chunk)
    root: Element = parser.close()
    return root


def _lines(parent: Element, name: str) -> Iterator[str]:
    for child in parent:
        if child.tag == "tbl":
            yield from table_lines(_rows(child, name), name)
        elif child.tag == "p":
            if text := "".join(_runs(child, name)).strip():
                yield f"- {text}" if child.find("pPr/numPr") is not None else text
        elif child.tag in ("footnote", "endnote"):
            if text := " ".join(_lines(child, name)):
                yield f"(note {child.get('id')}) {text}"
        elif child.tag not in _UNSEEN:
            yield from _lines(child, name)


def _runs(parent: Element, name: str) -> Iterator[str]:
    for child in parent:
        if child.tag == "t":
            yield child.text or ""
        elif child.tag in _SIGNS:
            yield _SIGNS[child.tag]
        elif child.tag in ("footnoteReference", "endnoteReference"):
            yield f" (note {child.get('id')})"
        elif child.tag == "txbxContent":
            yield "\n".join(["", *_lines(child, name), ""])
        elif child.tag not in _UNSEEN:
            yield from _runs(child, name)


def _rows(table: Element, name: str) -> Iterator[list[Cell]]:
    above: list[Cell] = []
    for row in _within(table, "tr"):
        if row.find("trPr/del") is not None:
            continue
        cells = [Cell("")] * _span(row, "trPr/gridBefore", 0)
        for cell in _within(row, "tc"):
            merge = cell.find("tcPr/vMerge")
            if merge is not None and merge.get("val") != "restart" and len(cells) < len(above):
                made = above[len(cells)]
            else:
                marked = _is_on(row, "trPr/tblHeader") or all(_is_on(run, "rPr/b") for run in cell.iter("r"))
                made = Cell(" ".join(" ".join(_lines(cell, name)).split()), marked and cell.find(".//t") is not None)
            cells += [made] * _span(cell, "tcPr/gridSpan", 1)
        yield (above := cells)


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """Rows and cells may be wrapped, in content controls for one."""
    for child in parent:
        yield from [child] if child.tag == tag else _within(child, tag)


def _span(element: Element, path: str, default: int) -> int:
    found = element.find(path)
    return default if found is None else min(max(int(found.get("val", default)), default), MAX_SPAN)


def _is_on(element: Element, path: str) -> bool:
    found = element.find(path)
    return found is not None and found.get("val") not in ("0", "false", "off")

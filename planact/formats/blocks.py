"""From the parser's model of a document to plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_lowercase

from anydoc import Block, Document, Inline, List, Table

from planact.deadline import check_cancelled
from planact.formats.grid import Cell, table_text
from planact.formats.marks import LEVEL, SECTION, resolve
from planact.formats.pages.pictures import Pictures
from planact.text.sections import Section

_LONGEST_LOCATION = 60
# In the Symbol and Wingdings fonts, bullets have private code points.
_BULLET = re.compile(r"^[\uf000-\uf0ff•·]\s+")
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


@dataclass
class _Draft:
    location: str
    lines: list[str] = field(default_factory=list)


class Writer:
    def __init__(self, document: Document, kind: str, name: str) -> None:
        self._document, self._kind, self._name = document, kind, name
        self._notes = {note.id: number for number, note in enumerate(document.notes, 1)}
        self._assets, self._pictures = dict(enumerate(document.assets)), Pictures(name)

    def sections(self) -> list[Section]:
        drafts = [_Draft("")]
        for block in self._document.blocks:
            check_cancelled()
            for line in self._lines([block]):
                if SECTION in line:
                    drafts.append(_Draft(line.partition(SECTION)[2].strip("~ ")))
                    continue
                if self._kind == "epub" and block.kind == "heading" and not drafts[-1].location:
                    drafts[-1].location = " ".join(line.split())[:_LONGEST_LOCATION]
                drafts[-1].lines.append(line)
        if self._kind == "epub" and len(drafts) > 1:
            # Before the first chapter, the parser writes the book's title.
            drafts = [_Draft(draft.location or f"section {at}", draft.lines) for at, draft in enumerate(drafts)][1:]
        notes = (f"(note {self._notes[note.id]}) {self._flat(note.blocks)}" for note in self._document.notes)
        drafts.append(_Draft("footnotes", list(notes)))
        texts = ((re.sub(r"\n{3,}", "\n\n", "\n".join(draft.lines)).strip("\n"), draft.location) for draft in drafts)
        return list(dict.fromkeys(Section(text, location) for text, location in texts if text))

    def _lines(self, blocks: list[Block]) -> Iterator[str]:
        for block in blocks:
            if (items := block.list) is not None:
                yield from self._list(items)
            elif (table := block.table) is not None:
                yield from self._table(table)
            elif (quoted := block.blocks) is not None:
                lines = list(self._lines(quoted))
                yield from ["Speaker notes:", *lines] if lines and self._kind == "pptx" else lines
            elif block.kind == "math":
                yield f"${block.text}$"
            elif text := resolve(block.text or self._inlines(block.content or [])).strip():
                yield _BULLET.sub("- ", text)

    def _list(self, items: List) -> Iterator[str]:
        for number, item in enumerate(items.items, items.start):
            blocks = item.blocks
            lines = list(self._lines(blocks))
            # An item that opens with a list only stands for a level that was skipped.
            if lines and blocks[0].kind != "list":
                lines[0] = f"{resolve(item.marker_label or _label(items.marker, number))} {lines[0]}"
            yield from lines

    def _table(self, table: Table) -> Iterator[str]:
        grid = table.grid
        if table.kind == "layout":
            yield from (line for row in grid for slot in row if slot.cell for line in self._lines(slot.cell.blocks))
            return
        # A single header row may be only the parser's guess, which takes the first line of a form for one.
        headers = table.header_rows if table.header_rows > 1 else 0
        rows: list[list[Cell]] = []
        for slots in grid:
            rows.append(row := [])
            for slot in slots:
                if cell := slot.cell:
                    blocks = cell.blocks
                    row.append(Cell(self._flat(blocks), len(rows) <= headers or _is_bold(blocks)))
                else:
                    row.append(rows[slot.origin_row or 0][slot.origin_col or 0])
        width = max(map(len, rows), default=0)
        if text := table_text((row + [Cell("")] * (width - len(row)) for row in rows), self._name):
            yield text

    def _flat(self, blocks: list[Block]) -> str:
        return " ".join(" ".join(self._lines(blocks)).split())

    def _inlines(self, inlines: list[Inline]) -> str:
        pieces = []
        for struck, run in groupby(inlines, lambda inline: bool(inline.style and inline.style.strike)):
            text = "".join(map(self._inline, run))
            pieces.append(text.replace(text.strip(), f"~~{text.strip()}~~") if struck and text.strip() else text)
        return "".join(pieces)

    def _inline(self, inline: Inline) -> str:
        match inline.kind:
            case "link":
                return self._inlines(inline.content or [])
            case "math":
                return f"${inline.text}$"
            case "note_ref":
                return f"{LEVEL} (note {self._notes.get(inline.note_id or '', '?')})"
            case "checkbox":
                return "[x] " if inline.checked else "[ ] "
            case "image" if inline.source and (asset := inline.source.asset_id) is not None:
                # One that comes again is a logo.
                text = self._pictures.embedded(self._assets.pop(asset).data) if asset in self._assets else ""
                return f"\n{text}\n" if text else ""
            case "line_break":
                return "\n"
        return inline.text or ""


def _is_bold(blocks: list[Block]) -> bool:
    styles = [inline.style for block in blocks for inline in block.content or [] if (inline.text or "").strip()]
    return bool(styles) and all(style and style.bold for style in styles)


def _label(marker: str, number: int) -> str:
    if marker == "bullet":
        return "-"
    label = str(number)
    if marker.endswith("alpha") and 0 < number < 1000:
        label = ascii_lowercase[(number - 1) % 26] * ((number + 25) // 26)
    elif marker.endswith("roman") and 0 < number < 4000:
        label = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            label += letters * times
    return f"{label.upper() if marker.startswith('upper') else label}."

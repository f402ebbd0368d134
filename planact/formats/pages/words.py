"""The words of a PDF page, and where they are."""

import ctypes
import math
import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from statistics import median_low
from typing import Any

from pypdfium2 import raw

from planact.formats.pages import backward, vertical
from planact.formats.pages.phrases import Phrase, merged, runs_of

# No page that is meant to be read has more characters or shapes. Such a page's text is given as it was drawn.
_MAX_LAID_OUT = 50_000
_MAX_WALLS = 3000
_KINDS = (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE)
# PDFium writes a hyphen at a line's end as U+FFFE, with no line break after it.
_WORD = re.compile(r"[^\s\ufffe]+\ufffe?")
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
# The dots that lead to a row of cells. Those that lead to one page number keep it beside its entry.
_LEADER = re.compile(r"(?<![.·…])(?<![.·…] )(?:[.·…] {0,2}){4,}+(?= *[^\s.]\S* +\S)")
_EAST_ASIAN = re.compile("[\u3040-\u9fff\uac00-\ud7a3]")
_SIGN = re.compile(r"[!-~]+|\S")
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


class TextLayer:
    """A page as its reader sees it: upright, and mirrored if it is written from right to left."""

    def __init__(self, page: Any) -> None:
        self._turns, self._mirrored, self._rectangle = 0, False, raw.FS_RECTF()
        # Each is closed at once, since the garbage collector might do it on any thread.
        with ExitStack() as stack:
            self._layer = stack.enter_context(closing(page.get_textpage()))
            samples = [self._layer.count_chars() * part // 15 for part in range(15)]
            self._angle = self._turns = median_low(map(self._angle_at, samples))
            # PDFium orders the lines for the page as it is shown, which may be on its side.
            if (shown := page.get_rotation()) != (upright := -90 * self._angle % 360):
                page.set_rotation(upright)
                self._layer = stack.enter_context(closing(page.get_textpage()))
                page.set_rotation(shown)
            self._text, self._places = _characters(self._layer)
            columns = self._take_columns()
            self.drawings, self.pictures = (list(self._objects(page, kind)) for kind in _KINDS)
            self.phrases = [*self._phrases(), *columns]
        if backward.is_right_to_left(self._text):
            self._mirrored = True
            for found in (self.phrases, self.drawings, self.pictures):
                found[:] = map(_mirror, found)

    def place(self, left: float, bottom: float, right: float, top: float) -> Phrase:
        """Where a rectangle of the page is, as a phrase with no text."""
        for _ in range(self._turns):
            left, bottom, right, top = -top, left, -bottom, right
        box = Phrase("", left, right, -top, -bottom)
        return _mirror(box) if self._mirrored else box

    def _objects(self, page: Any, kind: int) -> Iterator[Phrase]:
        for item in islice(page.get_objects([kind], max_depth=4), _MAX_LAID_OUT):
            bounds = item.get_bounds()
            while item := item.container:
                bounds = item.get_matrix().on_rect(*bounds)
            yield self.place(*bounds)

    def _take_columns(self) -> list[Phrase]:
        """Takes what is written down the page out of the text. If that is most of it, the page is turned."""
        if self._angle or len(self._text) > _MAX_LAID_OUT or not self._may_run_down():
            return []
        signs = list(map(self._sign, _SIGN.finditer(self._text)))
        columns = vertical.columns_of(signs)
        self._turns = int(2 * sum(len(each) for each in columns if vertical.is_writing(each, 2)) > len(signs))
        columns = [each for each in columns if self._turns or vertical.is_writing(each, 3)]
        rest = list(self._text)
        for box, _ in (sign for column in columns for sign in column):
            rest[box.order : box.order + len(box.text)] = "\n" * len(box.text)
        self._text = "".join(rest)
        if not self._turns:
            return vertical.blocks_of(list(map(vertical.joined, columns)))
        return [
            self.place(box.left, -box.bottom, box.right, -box.top)._replace(text=box.text, order=box.order)
            for box in map(vertical.joined, columns)
        ]

    def _may_run_down(self) -> bool:
        """PDFium gives a column as one line, or as a line for each character."""
        lines = (line for line in _LINE.finditer(self._text) if _EAST_ASIAN.search(line[0]))
        ends = ((self._box(line.start()), self._box(line.start() + len(line[0].rstrip()) - 1)) for line in lines)
        return any(first == last or first.bottom < last.middle for first, last in ends)

    def _sign(self, found: re.Match[str]) -> vertical.Sign:
        first, last = self._box(start := found.start()), self._box(found.end() - 1)
        return vertical.Sign(Phrase(found[0], first.left, last.right, first.top, last.bottom, start), self._size(start))

    def _size(self, at: int) -> float:
        raw.FPDFText_GetMatrix(self._layer.raw, self._places[at], matrix := raw.FS_MATRIX())
        return float(raw.FPDFText_GetFontSize(self._layer.raw, self._places[at])) * math.hypot(matrix.c, matrix.d) or 1

    def _phrases(self) -> Iterator[Phrase]:
        if len(self._text) > _MAX_LAID_OUT:
            yield Phrase(self._text, 0, 1, 0, 1)
            return
        rules = [shape for shape in self.drawings if shape.width < 3 and shape.height > 6][:_MAX_WALLS]
        font = ctypes.create_string_buffer(200)
        for line in _LINE.finditer(_LEADER.sub(lambda dots: " " * len(dots[0]), self._text)):
            if self._turns != self._angle or self._angle_at(self._places[line.start()]) != self._angle:
                yield self._box(line.start())._replace(text=line[0].strip(), order=line.start())
                continue
            is_mixed = backward.RIGHT_TO_LEFT.search(line[0])
            words = self._placed_words(line) if is_mixed else self._drawn_words(line)
            if not words:
                continue
            if walls := sorted(rule.left for rule in rules if rule.top < words[0].middle < rule.bottom):
                words = [word._replace(walls=bisect(walls, word.left + word.width / 2)) for word in words]
            for run in runs_of(words):
                raw.FPDFText_GetFontInfo(self._layer.raw, self._places[run[0].order], font, len(font), None)
                yield (backward.as_read(run) if is_mixed else merged(run))._replace(bold=b"bold" in font.value.lower())

    def _drawn_words(self, line: re.Match[str]) -> list[Phrase]:
        return [word for found in _WORD.finditer(line.string, *line.span()) for word in self._words(*found.span())]

    def _placed_words(self, line: re.Match[str]) -> list[Phrase]:
        """A space that PDFium has added has no width, and no true place."""
        boxes = (self._box(at)._replace(text=line.string[at], order=at) for at in range(*line.span()))
        characters = [box for box in boxes if box.width or not box.text.isspace()]
        # Where it has added none, a small gap is only the room beside a narrow letter.
        space = (0.2 if len(characters) < len(line[0]) else 0.7) * self._size(line.start())
        return list(backward.words_of(characters, space))

    def _words(self, start: int, end: int) -> list[Phrase]:
        text, first, last = self._text[start:end], self._box(start), self._box(end - 1)
        if last.top > first.bottom - 0.2 * first.height and end - start > 1:
            # PDFium runs together single characters that stand under one another.
            return [word for at in range(start, end) for word in self._words(at, at + 1)]
        if text[-1].isdigit() and _is_raised(last, first):
            # Or 10⁶ would read as 106.
            level = next(at for at in reversed(range(len(text))) if not _is_raised(self._box(start + at), first)) + 1
            text = text[:level] + text[level:].translate(_RAISED)
        return [Phrase(text, min(first.left, last.left), max(first.right, last.right), first.top, first.bottom, start)]

    def _box(self, at: int) -> Phrase:
        raw.FPDFText_GetLooseCharBox(self._layer.raw, self._places[at], box := self._rectangle)
        return self.place(box.left, box.bottom, box.right, box.top)

    def _angle_at(self, index: int) -> int:
        return round(max(float(raw.FPDFText_GetCharAngle(self._layer.raw, index)), 0) / (math.pi / 2)) % 4


def _characters(layer: Any) -> tuple[str, list[int] | range]:
    """The text, and PDFium's number for each of its characters."""
    count, text = layer.count_chars(), layer.get_text_range()
    if len(text) == count:
        return text, range(count)
    # PDFium counts characters that it leaves out of the text, and a rare one as two.
    codes = ((at, raw.FPDFText_GetUnicode(layer.raw, at)) for at in range(count))
    found = {at: "\ufffe" if code == 2 else chr(code) for at, code in codes if 0 < code < 0x110000}
    found = {at: character for at, character in found.items() if character >= " " or character.isspace()}
    return "".join(found.values()), list(found)


def _is_raised(box: Phrase, base: Phrase) -> bool:
    return box.height < 0.9 * base.height and 0.25 * base.height < base.bottom - box.bottom < base.height


def _mirror(phrase: Phrase) -> Phrase:
    return phrase._replace(left=-phrase.right, right=-phrase.left)

"""The words of a PDF page, and where they are."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

_FIGURE = re.compile(r"\W*\d[\d\W]*")
_CURRENCIES = ("$", "€", "£", "¥", "￥")
# PDFium writes a hyphen at a line's end as U+FFFE, with no line break after it.
_WORD = re.compile(r"[^\s\ufffe]+\ufffe?")
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


class Box(NamedTuple):
    """As the reader sees it: the text runs to the right, and `top` grows down the page."""

    left: float
    right: float
    top: float
    bottom: float


class Phrase(NamedTuple):
    """One word, or several that stand close together on a line."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    spans: tuple[tuple[int, int], ...]
    """Where its words are in the page's text."""

    @property
    def height(self) -> float:
        return max(self.bottom - self.top, 1)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def is_figure(self) -> bool:
        return bool(_FIGURE.fullmatch(self.text))


class TextLayer:
    def __init__(self, layer: Any) -> None:
        from pypdfium2 import raw

        self._handle, self._locate, self._rectangle = layer.raw, raw.FPDFText_GetLooseCharBox, raw.FS_RECTF()
        self._layer = layer
        count = layer.count_chars()
        self.text: str = layer.get_text_range()
        self._places: list[int] | range = range(count)
        if len(self.text) != count:
            # PDFium counts characters that it leaves out of the text, and a rare one as two.
            codes = [(at, raw.FPDFText_GetUnicode(self._handle, at)) for at in range(count)]
            codes = [(at, 0xFFFE if code == 2 else code) for at, code in codes if 0 < code < 0x110000]
            codes = [(at, code) for at, code in codes if code >= 32 or chr(code).isspace()]
            self.text, self._places = "".join(chr(code) for _, code in codes), [at for at, _ in codes]
        angles = sorted(raw.FPDFText_GetCharAngle(self._handle, count * ninth // 9) for ninth in range(9))
        self._turns = round(angles[4] / (math.pi / 2)) % 4 if count else 0

    def upright(self, left: float, bottom: float, right: float, top: float) -> Box:
        """A landscape page is often drawn on its side."""
        for _ in range(self._turns):
            left, bottom, right, top = -top, left, -bottom, right
        return Box(left, right, -top, -bottom)

    def words(self) -> list[Phrase]:
        """Raised digits are rewritten as such, in `text` too, or 10⁶ would read as 106."""
        found = []
        for word in self._pieces():
            text, (start, end) = word[0], word.span()
            first, last = self._box(start), self._box(end - 1)
            if text[-1].isdigit() and _is_raised(last, first):
                level = next(at for at in range(end - 1, start - 1, -1) if not _is_raised(self._box(at), first)) + 1
                text = self.text[start:level] + self.text[level:end].translate(_RAISED)
                self.text = self.text[:start] + text + self.text[end:]
            found.append(
                Phrase(text, first.left, max(first.right, last.right), first.top, first.bottom, ((start, end),))
            )
        return found

    def _pieces(self) -> Iterator[re.Match[str]]:
        """Measuring each word is slow, so a line of prose counts as one."""
        for line in _LINE.finditer(self.text):
            yield from [line] if self._is_prose(line) else _WORD.finditer(self.text, *line.span())

    def _is_prose(self, line: re.Match[str]) -> bool:
        """Long, without figures, drawn in one go, and too short on the page to have wide gaps."""
        start, end = line.span()
        if end - start < 50 or re.search(r"\d|  ", line[0]):
            return False
        first, last = self._box(start), self._box(end - 1)
        dense = last.right - first.left < (0.56 if line[0].count(" ") > 9 else 0.48) * (first.bottom - first.top) * (
            end - start
        )
        return dense and self._layer.count_rects(self._places[start], end - start) == 1

    def _box(self, at: int) -> Box:
        box = self._rectangle
        self._locate(self._handle, self._places[at], box)
        return self.upright(box.left, box.bottom, box.right, box.top)


def _is_raised(box: Box, base: Box) -> bool:
    height = base.bottom - base.top
    return box.bottom - box.top < 0.9 * height and 0.25 * height < base.bottom - box.bottom < height


def join(words: Iterable[Phrase]) -> list[Phrase]:
    """Each run of words that follow one another on a line becomes a phrase."""
    runs: list[list[Phrase]] = []
    for word in words:
        if runs and _adjoins(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [merged(run) for run in runs]


def merged(parts: list[Phrase]) -> Phrase:
    if len(parts) == 1:
        return parts[0]
    texts, lefts, rights, _, _, spans = zip(*parts, strict=True)
    return Phrase(" ".join(texts), min(lefts), max(rights), parts[0].top, parts[0].bottom, tuple(chain(*spans)))


def lines_of(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """From the top down and from left to right, in whatever order they were drawn."""
    lines: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        if lines and phrase.middle - lines[-1][0].middle < 0.4 * max(phrase.height, lines[-1][0].height):
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    return [join(sorted(line, key=lambda phrase: phrase.left)) for line in lines]


def _adjoins(before: Phrase, after: Phrase) -> bool:
    height = max(before.bottom - before.top, after.bottom - after.top, 1)
    gap = (after.left - before.right) / height
    if gap < -0.5 or abs(after.top + after.bottom - before.top - before.bottom) > height:
        return False
    # Accounts set the currency sign at the far left of the cell.
    if gap < 0.35 or (before.text in _CURRENCIES and after.is_figure):
        return True
    # In a typewriter font, a space is as wide as a letter.
    letter = min((word.right - word.left) / len(word.text) for word in (before, after)) / height
    return gap < max(0.65, 1.1 * letter if letter < 0.8 else 0) and not (before.is_figure and after.is_figure)

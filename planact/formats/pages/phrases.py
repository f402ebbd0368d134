"""Words that stand together, and the order in which they are read."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_DEEPEST = 5
_UNIT = r"[^\W\d]{1,3}[$.]?"
_AMOUNT = r"\W*\d[\d\W]*[.,]\d\d"
# A unit or a currency's code counts only beside decimals, since "May 2025" may be a header.
_FIGURE = re.compile(rf"\W*\d[\d\W]*|(?:[A-Z]{{3}}|[A-Z]+[$]) {_AMOUNT}|{_AMOUNT} {_UNIT}")
_CURRENCIES = ("$", "€", "£", "¥", "￥")


class Phrase(NamedTuple):
    """One word, or several that stand close together on a line. The text runs to the right, and `top` grows down."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    order: int = 0
    """It grows as the page is drawn, which is most often as it was written."""
    bold: bool = False
    walls: int = 0
    """How many upright rules stand to its left. They part cells that almost touch."""

    @property
    def height(self) -> float:
        return max(self.bottom - self.top, 1)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def is_figure(self) -> bool:
        return bool(_FIGURE.fullmatch(self.text))

    def covers(self, other: "Phrase") -> bool:
        return self.left < other.right and other.left < self.right and self.top < other.middle < self.bottom


def merged(parts: list[Phrase]) -> Phrase:
    texts, lefts, rights, tops, bottoms, orders, bolds, walls = zip(*parts, strict=True)
    return Phrase(" ".join(texts), min(lefts), max(rights), tops[0], bottoms[0], min(orders), all(bolds), walls[0])


def around(lines: list[list[Phrase]]) -> Phrase:
    return merged([phrase for line in lines for phrase in line])._replace(bottom=lines[-1][0].bottom)


def runs_of(words: Iterable[Phrase]) -> list[list[Phrase]]:
    """The words that follow one another closely on a line."""
    return [list(chain(*runs)) for runs in _runs(_runs(words, _adjoins), _is_sign_of)]


def lines_of(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """From the top down and from left to right, in whatever order they were drawn."""
    lines: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        if lines and _is_level(lines[-1][0], phrase):
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    return [list(map(merged, runs_of(sorted(line, key=lambda phrase: phrase.left)))) for line in lines]


class _Block(NamedTuple):
    """Lines that were drawn in turn, each under the one before."""

    lines: list[list[Phrase]]
    place: Phrase


def reading_order(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """The page's lines from the top down. Blocks that stand side by side, such as columns, are kept whole."""
    return list(_ordered(_blocks(phrases)))


def _ordered(blocks: list[_Block], depth: int = 0) -> Iterator[list[Phrase]]:
    """Cut the page into bands, each band into columns, and so on. What no cut parts is read as it was drawn."""
    for band in _apart(blocks, lambda place: (place.top + min(place.height / 2, 5), place.bottom)):
        columns = _apart(band, lambda place: (place.left, place.right))
        if not any(len(lines) > 2 or [len(line) for line in lines] == [1, 1] for lines, _ in band):
            yield from lines_of(phrase for lines, _ in band for line in lines for phrase in line)
        elif len(columns) > 1 and depth < _DEEPEST:
            yield from (line for column in columns for line in _ordered(column, depth + 1))
        else:
            yield from (line for lines, _ in sorted(band, key=lambda block: block.place.order) for line in lines)


def _apart(blocks: list[_Block], extent: Callable[[Phrase], tuple[float, float]]) -> list[list[_Block]]:
    groups: list[list[_Block]] = []
    reach = float("-inf")
    for block in sorted(blocks, key=lambda block: extent(block.place)):
        start, end = extent(block.place)
        if not groups or start > reach:
            groups.append([])
        groups[-1].append(block)
        reach = max(reach, end)
    return groups


def _blocks(phrases: Iterable[Phrase]) -> list[_Block]:
    drawn = sorted(phrases, key=lambda phrase: phrase.order)
    lines = _runs(drawn, lambda before, after: _is_level(before, after) and after.left > before.left)
    return [_Block(block, around(block)) for block in _runs(lines, _is_over)]


def _is_over(upper: list[Phrase], lower: list[Phrase]) -> bool:
    gap = (lower[0].top - upper[0].bottom) / min(upper[0].height, lower[0].height)
    return -0.5 < gap < 4 and lower[0].left < upper[-1].right and upper[0].left < lower[-1].right


def _runs(items: Iterable[T], joins: Callable[[T, T], bool]) -> list[list[T]]:
    runs: list[list[T]] = []
    for item in items:
        if runs and joins(runs[-1][-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def _is_level(one: Phrase, other: Phrase) -> bool:
    low, high = sorted((one.height, other.height))
    return abs(one.middle - other.middle) < min(0.4 * high, low)


def _is_sign_of(before: list[Phrase], after: list[Phrase]) -> bool:
    """Accounts set the currency sign at the far left of the cell. One that follows a figure belongs to that."""
    is_free = before[-1].text in _CURRENCIES and not any(word.is_figure for word in before[-2:-1])
    return is_free and after[0].is_figure and _may_adjoin(before[-1], after[0])


def _may_adjoin(before: Phrase, after: Phrase) -> bool:
    height = max(before.height, after.height)
    is_level = 2 * abs(after.middle - before.middle) <= height
    return is_level and before.walls == after.walls and after.left - before.right >= -0.5 * height


def _adjoins(before: Phrase, after: Phrase) -> bool:
    height = max(before.height, after.height)
    gap = (after.left - before.right) / height
    if not _may_adjoin(before, after):
        return False
    if gap < 0.35:
        return True
    # In a typewriter font, a space is as wide as a letter.
    letter = min(word.width / len(word.text) for word in (before, after)) / height
    return gap < max(0.65, 1.1 * letter if letter < 0.8 else 0) and not (before.is_figure and after.is_figure)

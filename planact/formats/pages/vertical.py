"""Japanese and Chinese that is written down the page, in upright characters."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from planact.formats.pages.phrases import Phrase

# PDFium may swap the end of one column with the start of the next.
_OPEN_COLUMNS = 2


class Sign(NamedTuple):
    """One character, or a number or Latin word, which may lie on its side or stand across the column."""

    box: Phrase
    size: float
    """That of its font. The box of a stop or of 一 is much smaller."""


def columns_of(signs: Iterable[Sign]) -> list[list[Sign]]:
    """The signs that stand right under one another, from the top down."""
    columns: list[list[Sign]] = []
    for sign in signs:
        if column := next((each for each in reversed(columns[-_OPEN_COLUMNS:]) if _follows(each[-1], sign)), None):
            column.insert(len(column) - (sign.box.middle < column[-1].box.middle), sign)
        else:
            columns.append([sign])
    return [column for column in columns if len(column) > 1]


def is_writing(column: list[Sign], least: int) -> bool:
    """With at least so many characters. Short cells stand under one another too, but with more room between them."""
    letters = sum(not sign.box.text.isascii() for sign in column)
    return letters >= least and median(_gap(*pair) for pair in pairwise(column)) < 0.12


def joined(column: list[Sign]) -> Phrase:
    boxes = [sign.box for sign in column]
    middle, half = median(box.left + box.right for box in boxes) / 2, column[0].size / 2
    text = boxes[0].text + "".join(" " * _are_words(*pair) + pair[1].text for pair in pairwise(boxes))
    return Phrase(text, middle - half, middle + half, boxes[0].top, boxes[-1].bottom, boxes[0].order)


def blocks_of(columns: list[Phrase]) -> list[Phrase]:
    """On a page that is written across, columns side by side are one paragraph, in the place of their first signs."""
    blocks: list[Phrase] = []
    for before, column in zip([None, *columns], columns, strict=False):
        if before and 0 < before.left - column.left < 4 * column.width and column.top < before.bottom:
            blocks[-1] = blocks[-1]._replace(text=f"{blocks[-1].text}\n{column.text}", left=column.left)
        else:
            blocks.append(column._replace(bottom=column.top + column.width))
    return blocks


def _follows(upper: Sign, lower: Sign) -> bool:
    aside = abs(upper.box.left + upper.box.right - lower.box.left - lower.box.right) / 2
    is_narrow = all(sign.box.width < 1.5 * sign.size for sign in (upper, lower) if len(sign.box.text) > 1)
    is_lower = abs(lower.box.middle - upper.box.middle) > 0.2 * upper.size
    return is_narrow and is_lower and aside < 0.6 * upper.size and -2.2 < _gap(upper, lower) < 0.45


def _gap(upper: Sign, lower: Sign) -> float:
    """In characters."""
    lengths = (max(sign.box.height, sign.size) for sign in (upper, lower))
    return (lower.box.middle - upper.box.middle - sum(lengths) / 2) / upper.size


def _are_words(upper: Phrase, lower: Phrase) -> bool:
    return all(box.text.isascii() and len(box.text) > 1 for box in (upper, lower))

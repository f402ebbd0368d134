"""Rows under the header that hold no amounts and are not data: notes, headings, units and repeated headers."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from planact.formats.tables.grid import Row, lone_and_repeating
from planact.formats.tables.header import is_figure
from planact.formats.tables.totals import is_total_label

_NOTE = re.compile(
    r"[#*©(（†‡※¹²³`]|(?:source|notes?|generated|exported|page)\b|注|备注|说明|数据来源|制表|.*[:：]", re.IGNORECASE
)
_SENTENCE_END = (".", "。", "!", "！")
_SAMPLE = 200


def find_extras(names: list[str], body: list[Row], gaps: set[int]) -> Iterator[tuple[int, str]]:
    """Each such row's position, and what it is. That is empty for a row that may be data with blanks."""
    if len(body) < 2 or max(row.filled for row in (Row(0, names), *body[:_SAMPLE])) < 2:
        return
    if units := _is_units(body[0], body[1]):
        yield 0, "of units"
    full = [row for row in body[:_SAMPLE] if row.filled > 1]
    usual = max((row.label for row in full if any(map(is_figure, row.cells))), key=len, default="")
    usual = usual or max((row.label for row in full), key=len, default="")
    figures = {index for row in full for index, cell in enumerate(row.cells) if is_figure(cell)}
    end = len(body)
    while end > 1 and _may_be_note(body[end - 1], figures):
        end -= 1
    first = next((at for at in range(end, len(body)) if _starts_notes(body, at, gaps, usual)), len(body))
    yield from ((at, "of notes") for at in range(first, len(body)))
    single, repeats = lone_and_repeating(body, names)
    lone = [at for at in sorted(single) if units <= at < first and not is_figure(body[at].label)]
    # Where most rows have one cell, the other columns are just seldom filled.
    lone = lone if len(lone) * 2 <= first else []
    headed = len(lone) > 1 and lone[0] == units and lone[-1] < end and len(names) > 2
    for at in lone:
        if _is_prose(body[at], usual) or (at < end and (headed or at in gaps or is_total_label(body[at - 1].label))):
            yield at, "of notes"
        elif len(names) > 2 and not is_total_label(body[at].label):
            yield at, ""
    yield from ((at, "repeating the header") for at in repeats)


def _may_be_note(row: Row, figures: set[int]) -> bool:
    """`figures` are the columns that hold them."""
    if row.filled == 1:
        return not is_figure(row.label) and not row.label.startswith("=")
    # A comma cuts a note into cells, and a line such as `Printed:` has its value in the next one.
    cells = row.cells[2:] if row.label.endswith((":", "：")) and max(figures, default=0) > 1 else row.cells
    return bool(figures and row.cells[0]) and not any(map(is_figure, cells))


def _starts_notes(body: list[Row], at: int, gaps: set[int], usual: str) -> bool:
    row = body[at]
    if row.filled == 1 and (at in gaps or is_total_label(body[at - 1].label)):
        return True
    return _is_prose(row, usual) or (row.filled == 1 and is_total_label(row.label))


def _is_prose(row: Row, usual: str) -> bool:
    """Whether it is unlike the labels of the data, of which `usual` is the longest."""
    if _NOTE.match(row.label):
        return row.filled == 1 or not _NOTE.match(usual)
    if row.filled > 1:
        return len(row.label) > max(30, 2 * len(usual))
    return len(row.label) > max(15, len(usual) * (1 if row.label.endswith(_SENTENCE_END) else 2))


def _is_units(row: Row, below: Row) -> bool:
    pairs = [(cell, under) for cell, under in zip_longest(row.cells, below.cells, fillvalue="") if cell]
    if any(is_figure(cell) for cell, _ in pairs) or not any(is_figure(under) for _, under in pairs):
        return False
    return row.cells[0].casefold() in ("unit", "units", "单位") or all(
        is_figure(under) or cell[0] in "([（" for cell, under in pairs
    )

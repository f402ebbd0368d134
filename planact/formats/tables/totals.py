"""Telling totals and subtotals from data. Arithmetic finds them, and their shape or label rules out a coincidence."""

import re
from collections import defaultdict
from typing import NamedTuple

from planact.formats.tables.grid import cancellable
from planact.formats.tables.shapes import Shapes
from planact.formats.tables.sums import Sum, Sums

# A label is needed only for a total that does not add up, such as one that is out of date or was never calculated.
_TOTAL = (
    r"(?:grand |sub[- ]?)?totals?|sum|summe|gesamt(?:summe)?|totale|totaal|[合总總小共累]\s*[计計]|[汇彙][总總]|总和"
)
_LABEL = re.compile(rf"\W*(?:{_TOTAL})(?: ?[(（].*)?\W*", re.IGNORECASE)
_WITHIN = re.compile(rf"(?<![a-z])(?:{_TOTAL})(?![a-z])", re.IGNORECASE)
_LAST_ROWS = 8
_PASSES = 3
_FEW = 12


class Totals(NamedTuple):
    """Rows go by their position."""

    rows: set[int]
    doubts: set[int]
    """Those that may be totals, and were kept."""
    sums: dict[int, Sum]
    """What each total covers, where it stands below its rows."""


_Found = tuple[dict[int, Sum], set[int]]


def is_total_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(cell))


def find_totals(shapes: Shapes, starts: set[int]) -> Totals:
    """`starts` are the rows that follow a gap or a heading."""
    labelled = _labelled(shapes)
    certain = {at for at in labelled if _is_certain(shapes, at)}
    if len(certain) == len(shapes.rows):
        certain = set()
    if shapes.odd and shapes.labels:
        texts = shapes.labels[0].texts
        starts = starts | {at for at in range(1, len(texts)) if texts[at - 1] != texts[at] != ""}
    below, doubts = _search(shapes, Sums(shapes, starts), labelled, certain, len(shapes.rows) - 1)
    rows = certain | below.keys()
    above, more = _search(shapes, Sums(shapes, starts, upwards=True), set(), rows, 0)
    rows |= above.keys()
    named = {at for at in labelled if at in shapes.odd or any(map(is_total_label, shapes.rows[at].cells))}
    return Totals(rows, (doubts | more | named | (labelled & {len(shapes.rows) - 1})) - rows, below)


def _labelled(shapes: Shapes) -> set[int]:
    found: set[int] = set()
    for column in shapes.columns:
        texts = (text for text in column.distinct if column.kind != "number" or text not in column.numbers)
        if labels := set(filter(_WITHIN.search, cancellable(texts))):
            found.update(at for at, text in enumerate(column.texts) if text in labels)
    return found


def _is_certain(shapes: Shapes, at: int) -> bool:
    """A customer may be called Total, but has the other cells filled in like any other row."""
    words = set(shapes.words(at))
    if len(words) == 1 and is_total_label(*words):
        return True
    return at == len(shapes.rows) - 1 and len(words) == 1 and shapes.is_bare(at) and shapes.has_amount(at)


def _search(shapes: Shapes, sums: Sums, labelled: set[int], certain: set[int], last: int) -> _Found:
    """The totals in one direction, and the doubts. `last` is the row at which that direction ends."""
    candidates = set(filter(shapes.is_terse, cancellable(shapes.odd))) | labelled
    doubts: set[int] = set()
    # A row that was wrongly left out spoils the sums after it, so the search is repeated without it.
    for _ in range(_PASSES):
        found = sums.find(candidates, certain)
        wrong, unlikely = _rejected(shapes, found, labelled, certain, last)
        doubts |= {at for at in wrong - unlikely if _is_suspect(shapes, at, found[at], last)}
        found = {at: each for at, each in found.items() if at not in wrong}
        candidates -= wrong | unlikely
        if not wrong:
            break
    found, more = _search_full_rows(shapes, sums, found, certain, last)
    return found, doubts | more


def _search_full_rows(shapes: Shapes, sums: Sums, found: dict[int, Sum], certain: set[int], last: int) -> _Found:
    """Where a total has every cell filled, as it does in a table of two columns, only the arithmetic can tell."""
    ending = range(max(0, last - _LAST_ROWS), last + 1) if last else range(1)
    doubts: set[int] = set()
    best = found
    for tiling in (*sums.tilings(), {last}):
        end = max(tiling, default=last)
        after = {at for at in ending if at - 1 in tiling or at > end}
        rows = (
            {at for at in tiling | after if not shapes.is_bare(at) and _has_own_label(shapes, at)}
            - certain
            - found.keys()
        )
        if not rows:
            continue
        chain = sums.find(rows | found.keys() | (after & shapes.odd.keys()), certain)
        extra = {at: each for at, each in chain.items() if at not in found and at not in certain}
        long = [at for at, each in chain.items() if each.rows > 1]
        closes = any(_closes(shapes, at, last) or (at in ending[-3:] and len(long) > 2) for at in long)
        if closes and found.keys() <= chain.keys() and _is_convincing(shapes, len(long), extra, downwards=last > 0):
            best = max(best, chain, key=lambda option: sum(len(each.values) for each in option.values()))
        elif not found:
            is_chain = closes and len(long) > 1 and len(shapes.labels) < 2
            doubts |= {
                at for at, each in extra.items() if _is_suspect(shapes, at, each, last) or (is_chain and at in long)
            }
    return best, doubts if best is found else set()


def _rejected(
    shapes: Shapes, found: dict[int, Sum], labelled: set[int], certain: set[int], last: int
) -> tuple[set[int], set[int]]:
    """The rows that add up by chance, and all rows of the shapes that are usual for data."""
    kinds: defaultdict[frozenset[int], list[int]] = defaultdict(list)
    for at, shape in shapes.odd.items():
        if shapes.has_amount(at):
            kinds[shape].append(at)
    wrong, unlikely = set(), set()
    for members in kinds.values():
        right = [at for at in members if at in found]
        longer = [at for at in right if found[at].rows > 1]
        closing = {at for at in longer if _closes(shapes, at, last) and found[at].start == 0}
        every = set(members) - set(right) <= {0} or not any(map(shapes.words, right))
        if len(right) * 2 > max(len(members), 2) and _are_subtotals(shapes, right, found, every=every):
            continue
        for at in set(members) - labelled - certain:
            if at in longer and (
                _stands_out(shapes, at, found[at], at in closing, len(members))
                or (len(members) < 3 and _is_within(at, found))
            ):
                continue
            if at in right:
                wrong.add(at)
            if len(members) >= 4 * len(right):
                unlikely.add(at)
    for at in found.keys() & labelled - shapes.odd.keys() - certain:
        if not _shares_words(shapes, at) and at != last:
            wrong.add(at)
    return wrong, unlikely


def _are_subtotals(shapes: Shapes, rows: list[int], found: dict[int, Sum], *, every: bool) -> bool:
    """Neighbours that are equal, and sums of ones and twos in one column of many, are common in data."""
    longer = [found[at] for at in rows if found[at].rows > 1]
    if every and all(map(shapes.is_bare, rows)) and not any(found[at].others for at in rows):
        return bool(longer)
    return len(longer) * 2 >= len(rows) and sum(each.digits for each in longer) > 2 + len(longer) // 2


def _is_suspect(shapes: Shapes, at: int, found: Sum, last: int) -> bool:
    """Whether a row that is kept adds up well enough to be worth a note."""
    if not shapes.words(at) and shapes.is_bare(at):
        return True
    if found.rows < 2 or not (found.is_mostly_right or found.digits > 3 * len(found.values)):
        return False
    return found.digits > 3 or (at == last and not found.start) or (shapes.is_terse(at) and found.digits > 1)


def _closes(shapes: Shapes, at: int, last: int) -> bool:
    """Whether no usual row of data follows."""
    rest = range(at + 1, last + 1) if last else range(at)
    return len(rest) < _FEW and all(each in shapes.odd for each in rest)


def _stands_out(shapes: Shapes, at: int, found: Sum, closing: bool, alike: int) -> bool:
    """Whether a row is a total on its own evidence, among `alike` rows of its shape."""
    if closing and shapes.is_bare(at) and (not shapes.words(at) or max(map(abs, found.values)) >= 10):
        return True
    return alike < _FEW and found.is_mostly_right and (found.digits > 2 or not shapes.words(at))


def _is_within(at: int, found: dict[int, Sum]) -> bool:
    """Whether a later total adds up only because this row is left out of it."""
    return any(not each.start and each.digits > 1 and at < other for other, each in found.items())


def _shares_words(shapes: Shapes, at: int) -> bool:
    """Whether, but for its label, the row only repeats the name of its group."""
    others = {word for word in shapes.words(at) if not _WITHIN.search(word)}
    return others <= set(shapes.rows[at - 1].cells)


def _has_own_label(shapes: Shapes, at: int) -> bool:
    """A total is not called what most rows are called, and is not just a date."""
    columns = (column for column in shapes.labels if column.kind == "text")
    return not shapes.labels or any(column.counts[column.texts[at]] * 2 < len(shapes.rows) for column in columns)


def _is_convincing(shapes: Shapes, links: int, extra: dict[int, Sum], *, downwards: bool) -> bool:
    """Whether full rows add up too well for chance, in a chain that has this many sums of several rows."""
    sums = list(extra.values())
    if not sums or not all(each.is_mostly_right for each in sums):
        return False
    small = max(abs(value) for each in sums for value in each.values) < 10
    if not small and all(each.rows > 1 and len(each.values) > 1 and each.digits > 2 for each in sums):
        return True
    digits = sum(each.digits for each in sums if each.rows > 1)
    if small or len(shapes.labels) > 1:
        return links > 2 and digits > 6
    if links > 1:
        return True
    return digits > 2 or (downwards and all(each.rows > 2 and not each.others for each in sums))

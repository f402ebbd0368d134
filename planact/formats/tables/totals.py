"""Telling totals and subtotals from data. Arithmetic finds them, and their shape or label rules out a coincidence."""

import re
from collections import defaultdict
from typing import NamedTuple

from planact.formats.tables.chains import Found, ends_table, find_chain, is_suspect
from planact.formats.tables.grid import cancellable
from planact.formats.tables.shapes import Shapes
from planact.formats.tables.sums import Sum, Sums

# A label is needed only for a total that does not add up, such as one that is out of date or was never calculated.
_TOTAL = (
    r"(?:grand |sub[- ]?)?totals?|sum|summe|gesamt(?:summe)?|totale|totaal|[合总總小共累]\s*[计計]|[汇彙][总總]|总和"
)
_LABEL = re.compile(rf"\W*(?:{_TOTAL})(?: ?[(（].*)?\W*", re.IGNORECASE)
_WITHIN = re.compile(rf"(?<![a-z])(?:{_TOTAL})(?![a-z])", re.IGNORECASE)
_PASSES = 3
_FEW = 12


class Totals(NamedTuple):
    """Rows go by their position."""

    rows: set[int]
    doubts: set[int]
    """Those that may be totals, and were kept."""
    sums: dict[int, Sum]
    """What each total covers, where it stands below its rows."""


def is_total_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(cell))


def find_totals(shapes: Shapes, starts: set[int]) -> Totals:
    """`starts` are the rows that follow a gap or a heading."""
    labelled = _labelled(shapes)
    certain = {at for at in labelled if _is_certain(shapes, at)}
    if len(certain) == len(shapes.rows):
        certain = set()
    if shapes.odd and shapes.labels:
        # A group also starts where the first label changes.
        texts = shapes.labels[0].texts
        starts = starts | {at for at in range(1, len(texts)) if texts[at - 1] != texts[at] != ""}
    below, doubts = _search(shapes, Sums(shapes, starts), labelled, certain, len(shapes.rows) - 1)
    rows = certain | below.keys()
    above, more = _search(shapes, Sums(shapes, starts, upwards=True), set(), rows, 0)
    rows |= above.keys()
    named = {at for at in labelled if at in shapes.odd or any(map(is_total_label, shapes.rows[at].cells))}
    return Totals(rows, (doubts | more | named | (labelled & {len(shapes.rows) - 1})) - rows, below)


def _labelled(shapes: Shapes) -> set[int]:
    return {at for column in shapes.columns for at in column.places(_WITHIN.search)}


def _is_certain(shapes: Shapes, at: int) -> bool:
    """A customer may be called Total, but has the other cells filled in like any other row."""
    words = set(shapes.words(at))
    if len(words) == 1 and is_total_label(*words):
        return True
    return at == len(shapes.rows) - 1 and len(words) == 1 and shapes.is_bare(at) and shapes.has_amount(at)


def _search(shapes: Shapes, sums: Sums, labelled: set[int], certain: set[int], last: int) -> Found:
    """The totals in one direction, and the doubts. `last` is the row at which that direction ends."""
    candidates = set(filter(shapes.is_terse, cancellable(shapes.odd))) | labelled
    doubts: set[int] = set()
    # A row that was wrongly left out spoils the sums after it, so the search is repeated without it.
    for _ in range(_PASSES):
        found = sums.find(candidates, certain)
        wrong, unlikely = _rejected(shapes, found, labelled, certain, last)
        doubts |= {at for at in wrong - unlikely if is_suspect(shapes, at, found[at], last)}
        found = {at: each for at, each in found.items() if at not in wrong}
        candidates -= wrong | unlikely
        if not wrong:
            break
    found, more = find_chain(shapes, sums, found, certain, last)
    return found, doubts | more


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
        closing = {at for at in longer if ends_table(shapes, at, last) and found[at].start == 0}
        # The first row may be the grand total, which only the search upwards finds.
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

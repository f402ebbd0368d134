"""Totals that look like any other row, and show only by adding up from one end of the table to the other."""

from planact.formats.tables.shapes import Shapes
from planact.formats.tables.sums import Sum, Sums

Found = tuple[dict[int, Sum], set[int]]
"""The totals by position, and the rows in doubt."""

_LAST_ROWS = 8
_LONGEST_FOOTER = 12


def find_chain(shapes: Shapes, sums: Sums, found: dict[int, Sum], certain: set[int], last: int) -> Found:
    """Where a total has every cell filled, as it does in a table of two columns, only the arithmetic can tell."""
    ending = range(max(0, last - _LAST_ROWS), last + 1) if last else range(1)
    doubts: set[int] = set()
    best = found
    for tried in _attempts(sums, ending, last):
        unknown = tried - certain - found.keys()
        rows = {at for at in unknown if not shapes.is_bare(at) and _has_own_label(shapes, at)}
        if not rows:
            continue
        chain = sums.find(rows | found.keys() | {at for at in tried if at in shapes.odd and at in ending}, certain)
        extra = {at: each for at, each in chain.items() if at not in found and at not in certain}
        long = [at for at, each in chain.items() if each.rows > 1]
        closes = any(ends_table(shapes, at, last) or (at in ending[-3:] and len(long) > 2) for at in long)
        if closes and found.keys() <= chain.keys() and _is_convincing(shapes, len(long), extra, downwards=last > 0):
            best = max(best, chain, key=lambda option: sum(len(each.values) for each in option.values()))
        elif not found:
            is_chain = closes and len(long) > 1 and len(shapes.labels) < 2
            doubts |= {
                at for at, each in extra.items() if is_suspect(shapes, at, each, last) or (is_chain and at in long)
            }
    return best, doubts if best is found else set()


def _attempts(sums: Sums, ending: range, last: int) -> list[set[int]]:
    """Each tiling alone, and with the closing rows that may be totals of its totals."""
    attempts = [{last}]
    for tiling in filter(None, sums.tilings()):
        end = max(tiling)
        for rows in (tiling, tiling | {at for at in ending if at - 1 in tiling or at > end}):
            if rows not in attempts:
                attempts.append(rows)
    return attempts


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


def is_suspect(shapes: Shapes, at: int, found: Sum, last: int) -> bool:
    """Whether a row that is kept adds up well enough to be worth a note."""
    if not shapes.words(at) and shapes.is_bare(at):
        return True
    if found.rows < 2 or not (found.is_mostly_right or found.digits > 3 * len(found.values)):
        return False
    return found.digits > 3 or (at == last and not found.start) or (shapes.is_terse(at) and found.digits > 1)


def ends_table(shapes: Shapes, at: int, last: int) -> bool:
    """Whether no usual row of data follows."""
    rest = range(at + 1, last + 1) if last else range(at)
    return len(rest) < _LONGEST_FOOTER and all(each in shapes.odd for each in rest)

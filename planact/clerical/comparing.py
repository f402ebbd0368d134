"""Doubts that show only when a row is compared with the others."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations

from planact.clerical import texts
from planact.state import Row
from planact.text.language import Language

_LEAST_ROWS = 2
_MOST_COLUMNS = 12
_ROUNDING = Decimal("0.02")


def with_repeats(rows: Sequence[Row], language: Language) -> list[Row]:
    """A bill that was also sent by e-mail would count twice. Where most rows repeat, that is their nature."""
    first: dict[tuple[str, ...], str] = {}
    originals = {
        row.path: first.setdefault(tuple(cell.value.casefold() for cell in row.cells.values()), row.path)
        for row in rows
        if any(character.isdigit() for cell in row.cells.values() for character in cell.value)
    }
    repeats = {path: original for path, original in originals.items() if path != original}
    if len(repeats) > len(first):
        return list(rows)
    return [
        row.model_copy(update={"doubt": texts.SAME_VALUES(language, path=repeats[row.path])})
        if row.path in repeats
        else row
        for row in rows
    ]


def with_own_codes(rows: Sequence[Row], columns: Sequence[str]) -> list[Row]:
    """Where each file has a code of its own, one that repeats is that of a document which the file only names."""
    rows = list(rows)
    for name in columns:
        cells = {at: row.cells[name] for at, row in enumerate(rows) if row.cells and not row.cells[name].flag}
        firsts = {cell.value for cell in cells.values() if not cell.other}
        is_own = len(firsts) > max(_LEAST_ROWS, len(cells) / 2)
        for at, cell in cells.items():
            if cell.other and cell.value in firsts and cell.other not in firsts and is_own:
                own = cell.model_copy(update={"value": cell.other, "flag": "own", "other": cell.value})
                rows[at] = rows[at].model_copy(update={"cells": rows[at].cells | {name: own}})
    return rows


def with_odd_sums(rows: Sequence[Row], numbers: Sequence[str]) -> list[Row]:
    """Where two columns add up to a third in most rows, as net and tax do, the other rows have a wrong figure."""
    rows = list(rows)
    for names in _sums(numbers[:_MOST_COLUMNS]):
        values = {at: [row.cells[name].value for name in names] for at, row in enumerate(rows) if row.cells}
        whole = {at: cells for at, cells in values.items() if all(cells)}
        odd = [at for at, cells in whole.items() if not _adds_up(cells)]
        mended = {at: row for at in odd if (row := _mended(rows[at], names))}
        if len(whole) - len(odd) >= max(len(odd) - len(mended), _LEAST_ROWS):
            for at in odd:
                rows[at] = mended.get(at) or _flagged(rows[at], names)
    return rows


def _sums(names: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    return ((*pair, total) for pair in combinations(names, 2) for total in names if total not in pair)


def _adds_up(values: Sequence[str]) -> bool:
    first, second, total = map(Decimal, values)
    return abs(first + second - total) <= _ROUNDING


def _mended(row: Row, names: Sequence[str]) -> Row | None:
    """Of two columns with one figure, the sum shows which should have the other figure that the file has."""
    twins = {name: cell for name in names if (cell := row.cells[name]).flag == "twice" and cell.other}
    for name, cell in twins.items():
        if _adds_up([cell.other if each == name else row.cells[each].value for each in names]):
            cells = {each: twin.model_copy(update={"flag": "", "other": ""}) for each, twin in twins.items()}
            cells[name] = cell.model_copy(update={"value": cell.other, "flag": "mended", "other": cell.value})
            return row.model_copy(update={"cells": row.cells | cells})
    return None


def _flagged(row: Row, names: tuple[str, str, str]) -> Row:
    first, second, total = names
    cell = row.cells[total].model_copy(update={"flag": "sum", "other": f"{first} + {second} = {total}"})
    return row.model_copy(update={"cells": row.cells | {total: cell}})

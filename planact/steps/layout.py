"""The tables of a document, laid out so that a small model takes the right figure from them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from planact.text.figures import figures

Cells = list[str]

_BAR = " | "
_LEAST_ITEMS, _CURRENCY = 2, 3


def plain_tables(text: str) -> str:
    """Each figure stands beside its own label, and a total comes before its items."""
    lines = []
    for is_table, group in groupby(text.split("\n"), lambda line: _BAR in line):
        if is_table:
            rows = _without_false_headers([[cell.strip() for cell in line.split("|")] for line in group])
            shown = _total_first(list(_labelled(list(rows))))
            # Under a row of headers, an empty cell keeps the others in their columns.
            lines += [_BAR.join(row if len(shown) == len(rows) else filter(None, row)) for row in shown]
        else:
            lines += filter(str.strip, group)
    return "\n".join(lines)


def _without_false_headers(rows: Sequence[Cells]) -> list[Cells]:
    """A row of totals is half empty, and the headers before its cells mislead: "Rate: Net | Amount: 45"."""
    headers = {cell for row in rows for cell in row}

    def bare(cell: str) -> str:
        header, _, value = cell.partition(": ")
        return value if value and header in headers else cell

    def is_total(row: Cells) -> bool:
        """With a note beside it, it is fuller. Its label still stands in a column of figures."""
        worded = (at for at, cell in enumerate(row) if bare(cell) != cell and not figures(bare(cell)))
        columns = ([bare(each[at]) for each in rows[1:] if each[at:]] for at in worded if at)
        return 2 * row.count("") >= len(row) or ("" in row and any(map(_is_figured, columns)))

    return [list(map(bare, row)) if is_total(row) else row for row in rows]


def _is_figured(column: Cells) -> bool:
    return 2 * sum(cell[:1].isdigit() for cell in column) >= sum(map(bool, column))


def _labelled(rows: list[Cells]) -> Iterator[Cells]:
    """A row of labels is joined to the one row of figures below it, or dropped if that repeats the labels."""
    while rows:
        row, below = rows.pop(0), rows[0] if rows else []
        if len(row) != len(below) or any(map(figures, row)):
            yield row
        elif any(label and cell.startswith(f"{label}: ") for label, cell in zip(row, below, strict=True)):
            continue
        elif _is_below(row, below) and not any(_is_below(row, each) for each in rows[1:2]):
            yield [f"{label}: {cell}" for label, cell in zip(row, rows.pop(0), strict=True) if label]
        else:
            yield row


def _is_below(labels: Cells, row: Cells) -> bool:
    """It has a bare figure under each label, and none elsewhere."""
    is_figure = [bool(figures(cell)) and sum(map(str.isalpha, cell)) <= _CURRENCY for cell in row]
    return list(map(bool, labels)) == is_figure


def _total_first(rows: list[Cells]) -> list[Cells]:
    """The model takes the first figure under a fitting header, and a row stands for the whole document."""
    sums: dict[str, Decimal] = {}
    for at, row in enumerate(rows):
        amounts = _amounts(row)
        if at >= _LEAST_ITEMS and amounts and all(sums.get(header) == each for header, each in amounts.items()):
            return [row, *rows[:at], *rows[at + 1 :]]
        sums |= {header: sums.get(header, 0) + each for header, each in amounts.items()}
    return rows


def _amounts(row: Cells) -> dict[str, Decimal]:
    cells = ((header, figures(value)) for header, _, value in (cell.partition(": ") for cell in row))
    firsts = ((header, value) for header, found in cells for figure in found[:1] for value in figure.values[:1])
    return {header: value for header, value in firsts if isinstance(value, Decimal)}

"""The tables of a report, which code builds: one from the notes on what is compared, and one from a query's rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from planact.reports import texts
from planact.reports.folder import words_of
from planact.reports.markup import Markup, inert, table
from planact.state import Note, Source
from planact.text.figures import figures
from planact.text.keywords import keywords
from planact.text.language import Language

_LONG_NUMBER = re.compile(r"-?\d{5,}(?:\.\d+)?")

Cells = Mapping[tuple[str, str], Note]


def cells_of(notes: Sequence[Note]) -> Cells:
    """By item and column. Of several notes for one cell, the one with a figure and the column's own words."""

    def merit(note: Note) -> tuple[bool, int]:
        return bool(figures(note.value)), len(words_of(note.topic) & words_of(note.text))

    cells: dict[tuple[str, str], Note] = {}
    for note in notes:
        if note.value:
            cells[note.item, note.topic] = max(cells.get((note.item, note.topic), note), note, key=merit)
    return cells


def comparison(cells: Cells, items: Sequence[str], columns: Sequence[str], markup: Markup, language: Language) -> str:
    def cell(item: str, column: str) -> str:
        note = cells.get((item, column))
        return markup.cited(note.value, note.sources) if note else texts.NOT_FOUND(language)

    rows = [[inert(item), *(cell(item, column) for column in columns)] for item in items]
    return table([texts.NAME(language), *columns], rows)


def extremes(cells: Cells, items: Sequence[str], columns: Sequence[str], language: Language) -> Iterator[Note]:
    """The lowest and highest of each column whose values are all one figure in one unit."""
    for column in columns:
        notes = [note for (_, topic), note in cells.items() if topic == column]
        measured = [(size, note) for note in notes if (size := _measure(note.value))]
        if len(measured) < max(len(items), 2) or len({unit for (_, unit), _ in measured}) > 1:
            continue
        values = sorted(value for (value, _), _ in measured)
        if values[0] == values[1] or values[-1] == values[-2]:
            continue
        (_, low), *_, (_, high) = sorted(measured, key=lambda pair: pair[0])
        text = texts.RANGE(language, column=column, low=low.item, least=low.value, high=high.item, most=high.value)
        yield Note(text=text, sources=(*low.sources, *high.sources), topic=column)


def _measure(value: str) -> tuple[Decimal, tuple[str, ...]] | None:
    """With all the words around the number, so that a price for a month is not set against a year's."""
    stated = figures(value)
    if len(stated) != 1 or not isinstance(number := next(iter(stated[0].values), None), Decimal):
        return None
    return number, (stated[0].unit, *keywords(value.replace(stated[0].text, " ")))


def query_rows(source: Source, markup: Markup) -> str:
    """The rows of a query's result, and whatever the query said of them."""
    lines = source.quote.splitlines()
    header, *rows = [line.split(" | ") for line in lines if " | " in line] or [[]]
    if not rows or any(len(row) != len(header) for row in rows):
        return ""
    shown = [[markup.cited(row[0], [source]), *map(_figure, row[1:])] for row in rows]
    remarks = [markup.cited(line, [source]) for line in lines if " | " not in line and line.strip()]
    return "\n\n".join([table([name[:1].upper() + name[1:] for name in header], shown), *remarks])


def _figure(cell: str) -> str:
    return f"{Decimal(cell):,}" if _LONG_NUMBER.fullmatch(cell) else "" if cell == "NULL" else inert(cell)

"""The table of a comparison, which code builds from the notes."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from planact.reports import texts
from planact.reports.folder import words_of
from planact.reports.markup import Markup, inert, table
from planact.state import Note
from planact.text.figures import figures
from planact.text.keywords import keywords
from planact.text.language import Language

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

"""One column of a cleaned table, with its cells read as numbers, dates or durations."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from unicodedata import normalize

from planact.errors import one_line
from planact.formats.tables import dates, durations
from planact.formats.tables.cells import Cells, Kind
from planact.formats.tables.hints import Hints
from planact.formats.tables.numbers import readings

_MOST_DECIMALS = 12
_DATE_LENGTH = len("2026-01-31")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    texts: list[str]
    """The cells as they are written."""
    kind: Kind = "text"
    type: str = "VARCHAR"
    """The SQL type that `values` cast to."""
    plain: list[str] | None = field(default_factory=list)
    """The `values`, or None where they are the `texts` themselves, so that they are not stored twice."""
    units: list[str] = field(default_factory=list)
    """For each row, its currency or percent sign, if any row has one."""
    merged: dict[int, str] = field(default_factory=dict)
    """By position, the amounts that count in the row above, and so are not among `values`."""
    guess: str = ""
    """What was assumed to read it."""
    doubt: str = ""
    """Why its values cannot be used without a hint."""
    remedy: str = ""
    """The hint that changes the guess or settles the doubt. Unlike those, it is only for the model."""

    @property
    def values(self) -> list[str]:
        """For each row, its value or nothing. Text has none, unless it is codes that may pass as numbers."""
        return self.texts if self.plain is None else self.plain

    @property
    def cells(self) -> list[str]:
        return self.texts if self.kind == "text" else self.values

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.cells))

    @cached_property
    def unit(self) -> str:
        """Several are joined by commas."""
        return ", ".join(sorted(set(self.units) - {""}))


def read_column(cells: Cells, numbers: list[int], hints: Hints, marks: set[str], separator: str) -> Column:
    """`numbers` are those of the rows, and `marks` the decimal marks that the table's columns prove."""
    column = Column(cells.name, cells.texts, cells.kind)
    if cells.kind == "date":
        return _dates(column, cells, numbers, hints.day_first)
    if cells.kind == "duration":
        return _durations(column, cells)
    if not cells.are_numeric:
        return _respelled(column, cells)
    marks = cells.marks or marks
    mark = hints.decimal or (next(iter(marks)) if len(marks) == 1 else ".")
    unclear = {form for form, options in cells.readings.items() if len(options) > 1}
    if unclear and not hints.decimal and len(cells.marks) != 1:
        options = readings(
            cell := next(text for text, form in zip(cells.texts, cells.forms(), strict=True) if form in unclear)
        )
        if len(marks) == 1 or (not marks and separator != ";"):
            remedy = f'hint="decimal {"comma" if mark == "." else "point"}"'
            column = replace(column, guess=f'Read "{cell}" in {cells.name} as {options[mark].value:f}.', remedy=remedy)
        else:
            either = [f"{number.value:f}" for number in options.values()]
            column = _in_doubt(column, numbers, cell, either, "decimal point", "decimal comma")
    return _numbers(column, cells, mark)


def _respelled(column: Column, cells: Cells) -> Column:
    """Beside `North`, `North.` and `Ｎｏｒｔｈ` are that value. An accent is joined to its letter, as when typed."""
    odd = dict.fromkeys(cells.texts[at] for at in cells.places(lambda text: not text.isascii() or text[-1:] == "."))
    joined = {text: each for text in odd if (each := normalize("NFC", text)) != text}
    plain = {text: each for text in odd if (each := normalize("NFKC", text).rstrip(".。")) != joined.get(text, text)}
    held = set(column.texts) - {""} if plain else set()
    if alike := {text: each for text, each in plain.items() if each in held}:
        written, meant = (one_line(each, 40) for each in next(iter(alike.items())))
        column = replace(column, guess=f'Read "{written}" in {column.name} as "{meant}".')
    spellings = joined | alike
    return replace(column, texts=[spellings.get(text, text) for text in column.texts]) if spellings else column


def _numbers(column: Column, cells: Cells, mark: str) -> Column:
    values = cells.values(mark)
    merged = {at: values[at] for at in cells.merged}
    values = ["" if at in merged else value for at, value in enumerate(values)] if merged else values
    unit_of = {form: unit for form, options in cells.readings.items() if (unit := next(iter(options.values())).unit)}
    units = [unit_of.get(form, "") for form in cells.forms()] if unit_of else []
    plain = None if values == cells.texts else values
    forms = [each.partition(".") for each in (Cells("", 0, plain) if plain else cells).examples.values()]
    digits, scale = max(len(whole) for whole, _, _ in forms), max(len(part.rstrip("0")) for _, _, part in forms)
    if scale > _MOST_DECIMALS or digits + scale > 38:
        sql_type = "DOUBLE"
    else:
        sql_type = "BIGINT" if not scale and digits <= 18 else f"DECIMAL(38, {scale})"
    return replace(column, type=sql_type, plain=plain, units=units, merged=merged)


def _durations(column: Column, cells: Cells) -> Column:
    """Beside 1:02:03, a cell such as 59:10 is in minutes and seconds."""
    by_colons = {text.count(":"): text for text in cells.counts if durations.read(text)}
    is_mixed = len(by_colons) > 1
    clocks = {text: (is_mixed and durations.read(f"0:{text:0>5}")) or durations.read(text) for text in cells.counts}
    guess = f"Read {by_colons[1]} in {cells.name} as {clocks[by_colons[1]]}." if is_mixed else ""
    return replace(column, type="INTERVAL", plain=[clocks[text] for text in cells.texts], guess=guess)


def _dates(column: Column, cells: Cells, numbers: list[int], day_first: bool | None) -> Column:
    options = dates.read_all(dict(zip(cells.texts, cells.forms(), strict=True)))
    proven = {order for each in options.values() if len(each) == 1 for order in each} - {None}
    order = next(iter(proven)) if day_first is None and len(proven) == 1 else day_first
    if order is None and (cell := next((text for text, each in options.items() if len(each) > 1), "")):
        column = _in_doubt(column, numbers, cell, [*options[cell].values()], "day first", "month first")
    if cells.are_day_numbers:
        column = replace(
            column, guess=f"Read {cells.sample[0]} in {cells.name} as {dates.from_serial(cells.sample[0])}."
        )
    read = {
        text: each.get(order) or next(iter(each.values()), "") or dates.from_serial(text)
        for text, each in options.items()
    }
    lengths = set(map(len, read.values())) - {0}
    # A month alone is no date to SQL.
    sql_type = "VARCHAR" if min(lengths) < _DATE_LENGTH else "DATE" if lengths == {_DATE_LENGTH} else "TIMESTAMP"
    values = [read[text] for text in cells.texts]
    return replace(column, type=sql_type, plain=None if values == cells.texts else values)


def _in_doubt(column: Column, numbers: list[int], cell: str, readings: list[str], *hints: str) -> Column:
    where = f'Row {numbers[column.texts.index(cell)]}: "{one_line(cell, 40)}" in {column.name}'
    remedy = " or ".join(f'hint="{hint}"' for hint in hints)
    return replace(column, doubt=f"{where} could be {' or '.join(readings)}.", remedy=remedy)

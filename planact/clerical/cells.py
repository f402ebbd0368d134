"""Finding each value that the model gave in the file's own text."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property

from planact.result import Column
from planact.state import Cell
from planact.text.figures import Figure, figures
from planact.text.language import HAN
from planact.text.sections import Section

_EDGE = rf"[^\W_{HAN}\u0e00-\u0eff\u3040-\u30ff\uac00-\ud7a3]"
"""A letter or digit of a script that sets its words apart."""
_MINUS = re.compile(r"(?<![\w.-])[-−–][^\w\s]? ?$")
_NUMERIC_DATE = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?\d+")
_MOST_DIGITS = 24


class Page:
    """The part of a file that the model was shown."""

    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = sections

    def cells(self, columns: Sequence[Column], values: Mapping[str, object]) -> dict[str, Cell]:
        """A model that misses a figure tends to give its neighbour's again."""
        cells = {column.name: self._cell(column, values.get(column.name)) for column in columns}
        numbers = [each.name for each in columns if each.type == "number" and cells[each.name].value]
        uses = Counter(cells[name].value for name in numbers)
        for name in numbers:
            if uses[value := cells[name].value] > len(self._holders(Decimal(value))):
                cells[name] = cells[name].model_copy(update={"flag": "twice"})
        return cells

    def _cell(self, column: Column, value: object) -> Cell:
        if value is None or not (given := " ".join(str(value).split())):
            return Cell(flag="absent")
        if column.type == "boolean" or column.choices:
            # It is the model's judgement of the text, and need not stand in it.
            return Cell(value=given, location=self.sections[0].location)
        find = {"number": self._numbers, "date": self._dates}.get(column.type or "", self._texts)
        return min(find(given), key=lambda cell: bool(cell.flag), default=Cell(flag="not_found", other=given))

    def _texts(self, value: str) -> Iterator[Cell]:
        """As the file spells it. Case, spacing and punctuation between the words may differ."""
        body = r"[\W_]{0,6}".join(map(re.escape, re.findall(rf"[{HAN}]|[^\W_{HAN}]+", value)))
        for pattern in filter(None, (re.escape(value), body)):
            whole = re.compile(rf"(?:(?<!{_EDGE})|(?!{_EDGE})){pattern}(?:(?!{_EDGE})|(?<!{_EDGE}))", re.IGNORECASE)
            for section in self.sections:
                if found := whole.search(section.text):
                    yield Cell(value=" ".join(found[0].split()), location=section.location)

    def _numbers(self, value: str) -> Iterator[Cell]:
        """A minus sign that the model overlooked is kept, and one that it added is flagged."""
        if not (number := Decimal(value)).is_finite() or abs(number.adjusted()) > _MOST_DIGITS:
            return
        found = {_is_negative(each, section.text): section.location for section, each in self._holders(number)[::-1]}
        size = f"{abs(number).normalize():f}"
        if True in found and (number < 0 or False not in found):
            yield Cell(value=f"-{size}", location=found[True])
        elif found:
            yield Cell(value="-" * (number < 0) + size, location=found[False], flag="sign" if number < 0 else "")

    def _holders(self, number: Decimal) -> list[tuple[Section, Figure]]:
        return [
            (section, whole)
            for section, whole in self._figures
            if any(abs(number) in figure.values for figure in (whole, *whole.parts))
        ]

    def _dates(self, value: str) -> Iterator[Cell]:
        """Whether 03/04 is in March is for the file's other dates to say, and not for the model."""
        for section, figure in self._figures:
            if (days := figure.days) and value in (figure.text, *days):
                if len(days) == 1 or len(self._orders) == 1:
                    yield Cell(value=days[0 if True in self._orders else -1], location=section.location)
                else:
                    yield Cell(value=value if value in days else days[0], location=section.location, flag="order")

    @cached_property
    def _orders(self) -> set[bool]:
        """Whether the day comes first, in each date that shows it. With dots it always does."""
        matches = filter(None, (_NUMERIC_DATE.fullmatch(each.text) for _, each in self._figures if each.is_date))
        return {int(m[3]) <= 12 for m in matches if m[2] == "." or max(int(m[1]), int(m[3])) > 12}

    @cached_property
    def _figures(self) -> list[tuple[Section, Figure]]:
        return [(section, figure) for section in self.sections for figure in figures(section.text)]


def _is_negative(figure: Figure, text: str) -> bool:
    return bool(_MINUS.search(text, max(figure.at - 3, 0), figure.at))

"""What the cells of a column hold, worked out once for all queries."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from planact.formats.tables import dates, numbers
from planact.formats.tables.grid import Repeated, Row, cancellable
from planact.formats.tables.names import fold_value
from planact.formats.tables.numbers import Number

MISSING = {"", "-", "--", "—", "–", "/", "?", "n/a", "na", "#n/a", "nan", "null", "none", "无"}
_DATE_NAME = re.compile(r"(?i)(?<![a-z])date(?![a-z])|日期")
_DIGIT_CODE = re.compile(r"0\d+|\d{15,}")
_MIXED_CODE = re.compile(r"(?=.*\d)[A-Z]+[-/ ]?\d[A-Z\d /-]*|\d+[A-Z]+\d[A-Z\d]*|\d{3,}-\d{3,}")
_SAMPLE = 2000


@dataclass(eq=False)
class Cells:
    name: str
    index: int
    rows: list[Row]
    """Each is long enough to have this column."""

    def over(self, rows: list[Row]) -> "Cells":
        """The same column in fewer rows. The numbers that were read need not be read again."""
        cells = Cells(self.name, self.index, rows)
        if "_read" in vars(self):
            cells._read = self._read
        return cells

    @cached_property
    def texts(self) -> list[str]:
        return [row.cells[self.index] for row in self.rows]

    @cached_property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(self.texts))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.texts)

    @cached_property
    def folded(self) -> dict[str, str]:
        return {text: fold_value(text) for text in cancellable(self.distinct)}

    @cached_property
    def sample(self) -> list[str]:
        return _present(self.texts[:: len(self.texts) // _SAMPLE + 1]) or _present(self.distinct)[:_SAMPLE]

    @cached_property
    def are_day_numbers(self) -> bool:
        return bool(_DATE_NAME.search(self.name) and self.sample and all(map(dates.from_serial, self.sample)))

    @cached_property
    def are_numeric(self) -> bool:
        return _most([bool(numbers.readings(cell)) or cell.startswith("=") for cell in self.sample])

    @cached_property
    def kind(self) -> str:
        """What most cells are: "number", "date" or "text". Codes are text, even where most are all digits."""
        if self.are_day_numbers:
            return "date"
        if self.are_numeric:
            return "text" if self._are_codes() else "number"
        return "date" if _most([bool(dates.readings(cell)) for cell in self.sample]) else "text"

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """The cells that are the same number whatever the decimal mark, or that only one mark fits."""
        return self._read[0]

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves."""
        return self._read[1]

    @cached_property
    def dates(self) -> dict[str, dict[bool | None, str]]:
        return {text: dates.readings(text) for text in cancellable(self.distinct)}

    @cached_property
    def orders(self) -> set[bool | None]:
        return {order for options in self.dates.values() if len(options) == 1 for order in options} - {None}

    @cached_property
    def has_repeats(self) -> bool:
        return Repeated in map(type, self.texts)

    @cached_property
    def _read(self) -> tuple[dict[str, Number], set[str]]:
        found, marks = {}, set()
        for text in cancellable(self.distinct):
            if len(options := numbers.readings(text)) == 1:
                [(mark, found[text])] = options.items()
                marks.add(mark)
        return found, marks - {""}

    def _are_codes(self) -> bool:
        figures = [cell for cell in self.sample if numbers.readings(cell)]
        if not all(map(str.isdecimal, figures)):
            return False
        mixed = sum(bool(_MIXED_CODE.fullmatch(cell)) and not numbers.readings(cell) for cell in self.sample)
        return mixed * 20 > len(self.sample) or any(map(_DIGIT_CODE.fullmatch, figures))


def _present(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell.casefold() not in MISSING]


def _most(votes: list[bool]) -> bool:
    return sum(votes) * 2 >= len(votes) > 0

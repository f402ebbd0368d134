"""Whether a new value's figures and dates come from somewhere. A model makes up one that nothing gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from planact.steps.calculate import DATE
from planact.text.evidence import Evidence
from planact.text.figures import Date, figures

_TERM = re.compile(r"(?<![\w.:/-])\d+(?:\.\d+)?(?![\w.:/-])")
_FORMULA = re.compile(r"-?[\d.]+|\S+( [-+*/] \S+)+( \w+)?")
_WEEK, _PERCENT = 7, 100


@dataclass(frozen=True)
class Grounds:
    text: str
    days: Sequence[str]
    today: date

    @cached_property
    def numbers(self) -> set[Decimal]:
        """With the day of a date that has no year, since "marca 21 días" has one in Polish."""
        values = [value for each in figures(self.text) for value in each.values]
        return {
            *(value for value in values if isinstance(value, Decimal)),
            *(Decimal(value.day) for value in values if isinstance(value, Date) and value.day and not value.year),
        }

    def lacks(self, value: object) -> list[str]:
        """Its date, or the terms of its number or formula, if nothing gave them. A free text has none."""
        written = str(value)
        days = [day for day in re.findall(f"^{DATE}", written) if not self._gives_day(day)]
        terms = _TERM.findall(written) if _FORMULA.fullmatch(written) else []
        return [*days, *(term for term in terms if not self._gives_number(Decimal(term), written))]

    def _gives_number(self, term: Decimal, formula: str) -> bool:
        """As a factor, a percentage has other forms."""
        shares = {term * _PERCENT, abs(term - 1) * _PERCENT}
        is_unit = (term == 1 and " * " in formula) or (term == _PERCENT and f"/ {term}" in formula)
        return term in self.numbers or bool(shares & self.numbers) or is_unit

    def _gives_day(self, day: str) -> bool:
        """The model may have counted some days or weeks by itself."""
        if day in (*self.days, str(self.today)) or not Evidence(self.text).lacks(day):
            return True
        gaps = {Decimal(abs(gap)) for start in (*self.days, str(self.today)) if (gap := days_between(start, day))}
        return bool({*gaps, *(gap / _WEEK for gap in gaps)} & self.numbers)


def days_between(start: str, end: str) -> int | None:
    try:
        return (date.fromisoformat(end[:10]) - date.fromisoformat(start[:10])).days
    except ValueError:
        return None

"""Whether the figures of a sum or of a new value come from somewhere. A model makes up one that nothing gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from planact.loop.hooks import Run
from planact.steps.asking import MARKER, instructions, message, notes, today
from planact.steps.expressions import DATE, FORMULA, PERIOD
from planact.steps.found import all_found
from planact.text.evidence import Evidence
from planact.text.figures import Date, figures, possible_days
from planact.text.periods import weeks_as_days, weeks_in

_TERM = re.compile(r"(?<![\w.:/-])\d+(?:\.\d+)?(?![\w.:/-])")
_WEEK, _FORTNIGHT, _PERCENT, _QUARTERS = 7, 14, 100, 4
_MONTH, _HOUR = 31, 60
_SMALL, _UNITS = 31, ("52", "60", "100", "365", "1000")


def invented(expression: str, run: Run) -> list[str]:
    """The figures that nothing gave. Within a sum, a small one may have been a word or a percentage."""
    said, terms = f"{instructions(run)}\n{message(run)}", re.sub(DATE, "", expression)
    if re.search(PERIOD, expression):
        counts = Evidence(f"{said} {MARKER.sub('', notes(run))}").lacks(terms)
        return [each for each in counts if float(each) > _FORTNIGHT]
    known = Grounds(f"{said}\n{all_found(run)}", (), today(run))
    lacking = Evidence(known.text).lacks(terms)
    return [each for each in lacking if each == expression or not _may_be_implied(each, known)]


def _may_be_implied(term: str, known: "Grounds") -> bool:
    """It is a unit, the factor for a percentage, or small and round enough to have been a word."""
    is_word = float(term) <= _SMALL and (float(term) * _QUARTERS).is_integer()
    return term in _UNITS or is_word or not known.lacks(term)


@dataclass(frozen=True)
class Grounds:
    """What was said and read. Unlike `invented`, it lets no figure pass for being small."""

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
        """Its date, or the terms of its number, formula or list, if nothing gave them. A free text has none."""
        written = str(value).removeprefix("-")
        days = [day for day in re.findall(f"^{DATE}", written) if not self._gives_day(day)]
        is_figured = isinstance(value, list | dict) or _TERM.fullmatch(written) or FORMULA.fullmatch(written)
        terms = _TERM.findall(written) if is_figured else []
        return [*days, *(term for term in terms if not self._gives_number(Decimal(term), written))]

    def _gives_number(self, term: Decimal, formula: str) -> bool:
        """As a factor, a percentage has other forms."""
        shares = {term * _PERCENT, abs(term - 1) * _PERCENT}
        is_unit = (term == 1 and " * " in formula) or (term == _PERCENT and f"/ {term}" in formula)
        weeks = self._weeks if formula.endswith("weeks") else self._weeks_as_days
        is_minutes = term > 0 and term / _HOUR in self.numbers
        return term in self.numbers or term in weeks or bool(shares & self.numbers) or is_unit or is_minutes

    @cached_property
    def _weeks(self) -> set[int]:
        return weeks_in(self.text)

    @cached_property
    def _weeks_as_days(self) -> set[int]:
        return set(weeks_as_days(self.text))

    @property
    def _turns_of_month(self) -> list[str]:
        """The end of this month and of the next, and the day after each. People name these without a figure."""
        firsts = [(self.today.replace(day=15) + timedelta(_MONTH * months)).replace(day=1) for months in (1, 2)]
        return [str(first - timedelta(back)) for first in firsts for back in (0, 1)]

    def _gives_day(self, day: str) -> bool:
        """The model may have counted some days or weeks by itself."""
        if day in (*self.days, str(self.today), *self._turns_of_month) or not Evidence(self.text).lacks(day):
            return True
        shortened = (each for figure in possible_days(self.text) for each in figure.values if isinstance(each, Date))
        if any(not year and day.endswith(f"-{month:02}-{number or 0:02}") for year, month, number in shortened):
            return True
        gaps = {Decimal(abs(gap)) for start in (*self.days, str(self.today)) if (gap := days_between(start, day))}
        return bool({*gaps, *(gap / _WEEK for gap in gaps)} & self.numbers or gaps & self._weeks_as_days)


def days_between(start: str, end: str) -> int | None:
    try:
        return (date.fromisoformat(end[:10]) - date.fromisoformat(start[:10])).days
    except ValueError:
        return None

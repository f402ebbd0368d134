"""Which day a file means by a date that the model took from it. Its other dates show the order and the year."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property

from planact.state import Cell
from planact.text.figures import Date, Figure, possible_days
from planact.text.sections import Section

_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?\d+")
_NEAR_DAYS, _LEAP_YEARS = 120, 4


class Dates:
    def __init__(self, sections: Sequence[Section], today: date) -> None:
        self._sections, self._today = sections, today

    def cells(self, value: str) -> Iterator[Cell]:
        """Whether 03/04 is in March is for the file's other dates to say, and not for the model."""
        for section, figure in self._figures:
            if value not in (figure.text, *figure.days):
                continue
            readings = dict.fromkeys(figure.days, True) or dict(self._with_years(figure))
            if not (days := list(readings)):
                continue
            if len(days) == 1 or len(self._orders) == 1:
                day = days[0 if True in self._orders else -1]
                yield Cell(value=day, location=section.location, flag="" if readings[day] else "year")
            else:
                yield Cell(value=value if value in days else days[0], location=section.location, flag="order")

    def _with_years(self, figure: Figure) -> Iterator[tuple[str, bool]]:
        """Each reading in the year that is nearest to the file's first whole date, and whether that year is clear."""
        known = [date.fromisoformat(day) for _, each in self._figures for day in each.days[:1]]
        for value in (each for each in figure.values if isinstance(each, Date) and not each.year):
            if days := [day for anchor in known or [self._today] if (day := _nearest(value, anchor))]:
                is_near = any(abs(days[0] - anchor).days <= _NEAR_DAYS for anchor in known)
                yield days[0].isoformat(), is_near and len(set(days)) == 1

    @cached_property
    def _orders(self) -> set[bool]:
        """Whether the day comes first, in each date that shows it. With dots it always does."""
        matches = filter(None, (_NUMERIC.fullmatch(each.text) for _, each in self._figures))
        return {int(m[3]) <= 12 for m in matches if m[2] == "." or max(int(m[1]), int(m[3])) > 12}

    @cached_property
    def _figures(self) -> list[tuple[Section, Figure]]:
        return [(section, figure) for section in self._sections for figure in possible_days(section.text)]


def _nearest(day: Date, anchor: date) -> date | None:
    options = []
    for year in range(anchor.year - _LEAP_YEARS, anchor.year + _LEAP_YEARS):
        with suppress(ValueError):
            options.append(date(year, day.month, day.day or 0))
    return min(options, key=lambda each: abs(each - anchor), default=None)

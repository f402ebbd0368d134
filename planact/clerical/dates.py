"""Which day a file means by a date that the model took from it. Its other dates show the order and the year."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property

from planact.state import Cell
from planact.text.figures import Date, Figure, possible_days
from planact.text.sections import Section

_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?\d+")
_YEAR_AFTER = re.compile(r"[^\n.]{0,8}?(?:['’]|\b(?:19|20))(\d\d)\b")
_NEAR_DAYS, _HALF_A_YEAR, _LEAP_YEARS = 120, 183, 4


class Dates:
    def __init__(self, sections: Sequence[Section], today: date) -> None:
        self._sections, self._today = sections, today

    def cells(self, value: str) -> Iterator[Cell]:
        """Whether 03/04 is in March is for the file's other dates to say, and not for the model."""
        for section, figure in self._figures:
            if value not in (figure.text, *figure.days):
                continue
            readings = self._meant(figure.days or self._with_years(figure))
            day = value if value in readings else next(iter(readings), "")
            if len(readings) > 1:
                yield Cell(value=day, location=section.location, flag="order", other=figure.text)
            elif day:
                is_clear = self._is_year_clear(date.fromisoformat(day), figure, section.text)
                yield Cell(value=day, location=section.location, flag="" if is_clear else "year")

    def _meant(self, readings: list[str]) -> list[str]:
        """The one with the day first comes first."""
        if len(self._orders) != 1:
            return readings
        return readings[:1] if True in self._orders else readings[-1:]

    def _with_years(self, figure: Figure) -> list[str]:
        """Each reading, in the year that is nearest to the file's first whole date."""
        anchor = next(iter(self._anchors), self._today)
        values = (each for each in figure.values if isinstance(each, Date) and not each.year)
        return [day.isoformat() for each in values if (day := _nearest(each.month, each.day or 0, anchor))]

    def _is_year_clear(self, day: date, figure: Figure, text: str) -> bool:
        if figure.days:
            # The year of a date that runs over a line's end may be the next line's first number.
            return text.startswith(figure.text, figure.at) or all(
                abs(day.year - each.year) <= 1 for each in self._anchors
            )
        if stated := _YEAR_AFTER.match(text, figure.at + len(figure.text)):
            return int(stated[1]) == day.year % 100
        is_near = any(abs(day - each).days <= _NEAR_DAYS for each in self._anchors)
        return is_near and all(abs(day - each).days <= _HALF_A_YEAR for each in self._anchors)

    @cached_property
    def _anchors(self) -> list[date]:
        """The file's whole dates, in each reading that they may have."""
        plain = (each for section, each in self._figures if section.text.startswith(each.text, each.at))
        return list(dict.fromkeys(date.fromisoformat(day) for each in plain for day in self._meant(each.days)))

    @cached_property
    def _orders(self) -> set[bool]:
        return orders_in(figure for _, figure in self._figures)

    @cached_property
    def _figures(self) -> list[tuple[Section, Figure]]:
        return [(section, figure) for section in self._sections for figure in possible_days(section.text)]


def orders_in(days: Iterable[Figure]) -> set[bool]:
    """Whether the day comes first, in each date that shows it. With dots it always does."""
    matches = filter(None, (_NUMERIC.fullmatch(each.text) for each in days))
    return {int(m[3]) <= 12 for m in matches if m[2] == "." or max(int(m[1]), int(m[3])) > 12}


def _nearest(month: int, day: int, anchor: date) -> date | None:
    options = []
    for year in range(anchor.year - _LEAP_YEARS, anchor.year + _LEAP_YEARS):
        with suppress(ValueError):
            options.append(date(year, month, day))
    return min(options, key=lambda each: abs(each - anchor), default=None)

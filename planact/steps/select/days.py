"""Days that the model names and code counts: `date(Friday)` is the coming Friday."""

import re
from calendar import monthrange
from datetime import date, timedelta
from functools import cache

from planact.models.form import one_of
from planact.steps.select.matching import words
from planact.text.figures import Date, figures, months_in, possible_days
from planact.tools.schema import Schema

_WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1, "day after tomorrow": 2}
_WEEKS = {"last week": -1, "this week": 0, "next week": 1}
_DAY_AND_MONTH = re.compile(r"(?<![\d.,/])(\d\d?)[./](\d\d?)(?![\d%])")
_RANGE_START = re.compile(r"(?<![\d.,/:])(\d\d?)(?:\.|[a-z]{2})? ?(?:[-–]|\w{1,5} (?:\w{1,3} )?) ?(\d\d?)(?!\d)")
"""The first day of "17. bis 23.9." or "du 8 au 14 juin" has the month of the second."""
NAMED_DAY = f"date[(]({'|'.join(_NEAR)}|(last )?({'|'.join(_WEEK)}))( [-+] [0-9]{{1,4}} days)?[)]"


def days_schema(text: str, today: date, most: int) -> Schema:
    """For the days that a text can mean: the dates and weekdays that it has or, with no date, those near today."""
    read = [value for figure in figures(text) for value in figure.values if isinstance(value, Date) and value.day]
    pairs = [(int(one), int(other)) for one, other in _DAY_AND_MONTH.findall(text)]
    bare = [
        Date(None, *each) for pair in pairs for each in (pair[::-1], pair) if 0 < each[0] <= 12 and 0 < each[1] < 32
    ]
    bare += [value for figure in possible_days(text) for value in figure.values if isinstance(value, Date)]
    years = range(today.year - 1, today.year + 2)
    starts = {int(last): int(first) for first, last in _RANGE_START.findall(text) if 0 < int(first) < int(last)}
    days = [*(read or bare), *(each._replace(day=starts[each.day]) for each in read or bare if each.day in starts)]
    dates = [f"{each}-{month:02}-{day:02}" for year, month, day in days for each in ([year] if year else years)]
    weekdays = weekdays_in(text) or ([] if dates else _shortened_in(text))
    named = [*[*_NEAR, *_WEEKS] * (not dates), *(f"{last}{day}" for day in weekdays for last in ("", "last "))]
    months = [] if dates else [f"{year}-{month:02}" for month in months_in(text) for year in years]
    options = one_of(dict.fromkeys([*dates, *months, *(f"date({name})" for name in named)]))
    return {"type": "array", "items": options, "minItems": int(bool(read)), "maxItems": most}


def span_of(named: str, today: date) -> list[str]:
    """The first and last day of a month such as 2026-08, or of a week such as `date(next week)`. Else nothing."""
    if re.fullmatch(r"\d{4}-\d\d", named):
        first = date.fromisoformat(f"{named}-01")
        return [str(first), str(first.replace(day=monthrange(first.year, first.month)[1]))]
    if (weeks := _WEEKS.get(named.removeprefix("date(").removesuffix(")"))) is None:
        return []
    monday = today + timedelta(-today.weekday(), weeks=weeks)
    return [str(monday), str(monday + timedelta(len(_WEEK) - 1))]


def coming_weekdays(text: str, today: date) -> list[str]:
    return [with_days(f"date({weekday})", today) for weekday in weekdays_in(text)]


def weekdays_in(text: str) -> list[str]:
    """A name may have an ending added, or its last letter changed."""
    typed = words(text)

    def is_typed(name: str) -> bool:
        if not name.isascii() and name in "".join(typed):
            return True
        return name in typed or any(name[4:] and word[:-1] in (name, name[:-1]) for word in typed)

    return sorted({weekday for name, weekday in _weekdays().items() if is_typed(name)})


def _shortened_in(text: str) -> list[str]:
    """The weekdays that a word may be short for, as "thurs" is."""
    begun = tuple(word for word in words(text) if word[3:])
    return sorted({weekday for name, weekday in _weekdays().items() if name.startswith(begun)})


@cache
def _weekdays() -> dict[str, str]:
    """By their names in the main languages. The model is apt to take one weekday for another."""
    from babel import core, dates

    names = {}
    for language in (*core.LOCALE_ALIASES, "zh", "hi", "vi"):
        for width in ("wide", "abbreviated") if language == "zh" else ("wide",):
            for number, name in dates.get_day_names(width, locale=language).items():
                names["".join(words(name.partition("-")[0]))] = _WEEK[number]
    return names


def with_days(text: str, today: date, quote: str = "") -> str:
    """With each named day as its date."""

    def counted(named: re.Match[str]) -> str:
        near, last, weekday, shift = named.groups()
        if last:
            days = -((today.weekday() - _WEEK.index(weekday)) % 7 or 7)
        else:
            days = (_WEEK.index(weekday) - today.weekday()) % 7 or 7 if weekday else _NEAR[near]
        return f"{quote}{today + timedelta(days + int(''.join((shift or '').split()[:2]) or 0))}{quote}"

    return re.sub(NAMED_DAY, counted, text)

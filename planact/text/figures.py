"""The numbers and dates in a text, in any country's notation."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import NamedTuple

_DAY, _YEAR = r"(?P<day>[0-3]?\d)(?!\d)", r"(?P<year>[12]\d{3})(?!\d)"
_NAME = r"(?P<name>[^\W\d_]{3,12})\.?"
_ORDINAL, _PARTICLE = r"(?:\.|[^\W\d_]{1,2})?", "(?:(?:of|del?) )?"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"(?<!\d){_YEAR}([-/.]) ?(?P<month>[01]?\d)\2 ?{_DAY}",
        rf"(?<!\d){_YEAR}-(?P<month>0\d|1[0-2])(?!\d)",
        rf"(?<![\d.]){_DAY}([-/.]) ?(?P<either>[0-3]?\d)\2 ?(?P<year>[12]\d{{3}}|\d\d)(?!\.?\d)",
        rf"(?:{_YEAR} ?[年년] ?)?(?<!\d)(?P<month>[01]?\d) ?[月월](?: ?{_DAY} ?[日号일])?",
        rf"(?<![\d.,]){_DAY}{_ORDINAL}[ /-]{_PARTICLE}{_NAME},?[ /-]{_PARTICLE}"
        rf"(?P<year>[12]\d{{3}}|(?<=[/-])\d\d)(?!\d)",
        rf"\b{_NAME} {_DAY}{_ORDINAL}(?: ?,)? {_YEAR}",
        rf"\b{_NAME},? {_PARTICLE}{_YEAR}",
        rf"(?<![\d.,£$€]){_DAY}{_ORDINAL} {_PARTICLE}(?P<name>[^\W\d_]{{3,12}})\b",
        rf"\b(?P<name>[^\W\d_]{{3,12}}) {_DAY}(?![.,]\d|%)(?:[^\W\d_]{{2}}\b)?",
    )
]
_DAYS_AND_MONTHS = [
    re.compile(rf"(?<![\w/.-]){_DAY}/(?P<either>[0-3]?\d)(?![\w/])"),
    re.compile(rf"(?<![\w.]){_DAY}\.(?P<month>[01]?\d)\.(?!\d)"),
]
_SCALES = {"万": 4, "萬": 4, "亿": 8, "億": 8}
_NUMBER = re.compile(
    r"(?:(?P<currency>[£$¥₠-₿]) ?|(?<![A-Za-z\d]))"
    r"(?P<digits>\d{1,3}(?:[ \u00a0\u202f]\d{3}){1,8}(?:[.,]\d{1,20})?(?!\d)|\d{1,24}(?:[.,'’]\d{1,20}){0,9})"
    r"(?P<scale>[万萬亿億])?(?: ?(?P<sign>%|[£$¥₠-₿](?! ?\d)))?"
)
_NOTATIONS = [
    re.compile(rf"(\d+|[^0]\d{{0,2}}(?:[{grouping}'’\s]\d{{2,3}})*[{grouping}'’\s]\d{{3}})(?:[{point}](\d+))?")
    for point, grouping in (".,", ",.")
]


class Date(NamedTuple):
    year: int | None
    month: int
    day: int | None


class Figure(NamedTuple):
    """A number or a date, as it is written, with what it can mean: 03/04/2025 has two readings, and so has 1.250."""

    text: str
    at: int
    values: tuple[Decimal | Date, ...]
    unit: str = ""
    """A currency's sign, or that of a percentage."""

    @property
    def is_date(self) -> bool:
        return any(isinstance(value, Date) for value in self.values)

    @property
    def days(self) -> list[str]:
        """In ISO form, each whole date that it can be. The one with the day first comes first."""
        days = []
        for year, month, day in (value for value in self.values if isinstance(value, Date)):
            with suppress(ValueError):
                days.append(datetime.date(year or 0, month, day or 0).isoformat())
        return days

    @property
    def parts(self) -> list["Figure"]:
        """The numbers that it may be instead: "4 116" is also a 4 beside a 116, and "1,2,3" is only that."""
        pieces = self.text.split() if self.values else re.split("[.,'’]", self.text)
        return [part for piece in pieces for part in figures(piece)] if len(pieces) > 1 and not self.is_date else []


def figures(text: str) -> list[Figure]:
    """In their order, and without their minus signs."""
    found, rest = _take_dates(text, _DATES, is_strict=True)
    for match in _NUMBER.finditer(rest):
        values = tuple(value.scaleb(_SCALES.get(match["scale"], 0)) for value in _numbers(match["digits"]))
        found.append(Figure(match[0], match.start(), values, match["currency"] or match["sign"] or ""))
    return sorted(found, key=lambda figure: figure.at)


def possible_days(text: str) -> list[Figure]:
    """All that may name a day, in order: also "3 jun", "3/6", and a date that runs over the end of a line."""
    found, _ = _take_dates(text, [*_DATES, *_DAYS_AND_MONTHS], is_strict=False)
    joined, _ = _take_dates(re.sub(r"\s", " ", text), _DATES, is_strict=False)
    # Without a month's name, the end of one line and the start of the next look like a date too often.
    found += [each for each in joined if each not in found and any(map(str.isalpha, each.text))]
    days = (each for each in found if all(isinstance(value, Date) and value.day for value in each.values))
    return sorted(days, key=lambda figure: (figure.at, -len(figure.text)))


def months_in(text: str) -> list[int]:
    """Those that any of its words may name."""
    names = _months(False)
    return sorted({month for word in re.findall(r"[^\W\d_]{3,}", text.casefold()) for month in names.get(word, ())})


def _take_dates(text: str, patterns: Sequence[re.Pattern[str]], *, is_strict: bool) -> tuple[list[Figure], str]:
    """With the text in which they are blanked out."""
    found = []

    def take(match: re.Match[str]) -> str:
        if not (dates := _dates(match.groupdict(), is_strict)):
            return match[0]
        found.append(Figure(match[0], match.start(), dates))
        return "\0" * len(match[0])

    for pattern in patterns:
        text = pattern.sub(take, text)
    return found, text


def _numbers(digits: str) -> list[Decimal]:
    """With a decimal point, and with a decimal comma."""
    matches = filter(None, (notation.fullmatch(digits) for notation in _NOTATIONS))
    return list(dict.fromkeys(Decimal(re.sub(r"\D", "", match[1]) + f".{match[2] or ''}") for match in matches))


def _dates(parts: dict[str, str | None], is_strict: bool) -> tuple[Date, ...]:
    year, month, day, either = (
        int(part) if (part := parts.get(name)) else None for name in ("year", "month", "day", "either")
    )
    if year is not None and year < 100:
        # Two-digit years turn at 30, as in Excel.
        year += 2000 if year < 30 else 1900
    if name := parts.get("name"):
        # Without a year, "3 out" and "5 may" are seldom dates.
        is_strict = is_strict and not year
        months = _months(is_strict).get(name if is_strict else name.casefold(), ())
        readings = [Date(year, each, day) for each in months]
    else:
        readings = [Date(year, either, day), Date(year, day or 0, either)] if either else [Date(year, month or 0, day)]
    return tuple(date for date in dict.fromkeys(readings) if 1 <= date.month <= 12 and (date.day or 0) <= 31)


@cache
def _months(is_strict: bool) -> dict[str, set[int]]:
    """By their names in the main languages: as each spells them, or also in short and in lower case."""
    from babel import core, dates

    # One name can be two months, as "listopad" is.
    months = defaultdict(set)
    for language in (*core.LOCALE_ALIASES, "en_GB"):
        names = [*dates.get_month_names("wide", locale=language).items()]
        if not is_strict:
            names += dates.get_month_names("abbreviated", locale=language).items()
        for number, name in names:
            months[name if is_strict else name.rstrip(".").casefold()].add(number)
    return months

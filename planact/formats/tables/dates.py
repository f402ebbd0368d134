"""Dates as ISO text, which sorts in order and of which a prefix is a month or a year."""

import datetime
import re
from contextlib import suppress
from functools import cache

from planact.formats.tables.grid import cancellable

_LONGEST = 50
_MONTHS = "january february march april may june july august september october november december"
_TIME = re.compile(r"(?i)(?:t|,?\s+)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?\s*(?:z|utc|[-+]\d\d:?\d\d)?$")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?)(?: ?[-/.月] ?(\d\d?) ?[日号]?|月)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_NAMED = re.compile(r"(?:[a-z]+, )?(?:(\d\d?)\.?[- ]?)?([a-z]{3,9})\.?[- ]?(?:(\d\d?),? )?(\d{4}|(?<=-)\d\d)")


def readings(cell: str) -> dict[bool | None, str]:
    """The date with the day first (True) and with the month first (False). The key is None where order is no issue."""
    if len(cell) > _LONGEST:
        return {}
    time = _TIME.search(cell)
    return _joined(_day(cell[: time.start()]), _clock(time[0])) if time else _day(cell)


def read_all(forms: dict[str, bytes]) -> dict[str, dict[bool | None, str]]:
    """The `readings` of cells, given with the form of each. Each day and each time is read once."""
    day, clock = cache(_day), cache(_clock)
    times = {
        form: _TIME.search(cell[:_LONGEST]) for form, cell in dict(zip(forms.values(), forms, strict=True)).items()
    }
    cuts = ((cell, time.start() if (time := times[form]) else len(cell)) for cell, form in forms.items())
    return {cell: _joined(day(cell[:cut]), clock(cell[cut:])) for cell, cut in cancellable(cuts)}


def _joined(days: dict[bool | None, str], clock: str | None) -> dict[bool | None, str]:
    return {} if clock is None else {order: day + clock for order, day in days.items()}


def _clock(text: str) -> str | None:
    """None if there is no such time."""
    if not (time := _TIME.match(text)):
        return ""
    hour = int(time[1]) % 12 + 12 * (time[4].lower() == "pm") if time[4] else int(time[1])
    minute, second = int(time[2]), int(time[3] or 0)
    return (
        f" {hour:02}:{minute:02}:{second:02}"
        if (hour, minute, second) <= (24, 0, 0) and max(minute, second) < 60
        else None
    )


def _day(cell: str) -> dict[bool | None, str]:
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", " ".join(cell.casefold().split()))
    found: dict[bool | None, str] = {}
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        found = {None: _iso(match[1], match[2], match[3])}
    elif match := _YEAR_LAST.fullmatch(text):
        found = {True: _iso(match[4], match[3], match[1]), False: _iso(match[4], match[1], match[3])}
        found = {None: found[True]} if found[True] == found[False] else found
    elif match := _NAMED.fullmatch(text):
        month = next((at for at, name in enumerate(_MONTHS.split(), 1) if name.startswith(match[2])), 0)
        found = {None: _iso(match[4], str(month), match[1] or match[3])}
    return {order: date for order, date in found.items() if date}


def from_serial(cell: str) -> str:
    """The date of a spreadsheet's day number, from 1954 to 2091, or nothing."""
    if not re.fullmatch(r"[2-6][0-9]{4}(?:\.[0-9]+)?", cell):
        return ""
    return (datetime.date(1899, 12, 30) + datetime.timedelta(int(cell[:5]))).isoformat()


def _iso(year: str, month: str, day: str | None) -> str:
    # Two-digit years turn at 30, as in Excel.
    century = 0 if len(year) == 4 else 2000 if int(year) < 30 else 1900
    with suppress(ValueError):
        return datetime.date(century + int(year), int(month), int(day or 1)).isoformat()[: 10 if day else 7]
    return ""

"""Dates as ISO text, which sorts in order and of which a prefix is a month or a year."""

import datetime
import re
from contextlib import suppress

_MONTHS = "january february march april may june july august september october november december"
_TIME = re.compile(r"(?:t|,? )(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:z|utc|[-+]\d\d:?\d\d)?$")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?)(?: ?[-/.月] ?(\d\d?) ?[日号]?|月)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_NAMED = re.compile(r"(?:[a-z]+, )?(?:(\d\d?)\.?[- ]?)?([a-z]{3,9})\.?[- ]?(?:(\d\d?),? )?(\d{4}|(?<=-)\d\d)")


def readings(cell: str) -> dict[bool | None, str]:
    """The date with the day first (True) and with the month first (False). The key is None where order is no issue."""
    if len(cell) > 50:
        return {}
    text, clock = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", " ".join(cell.casefold().split())), ""
    if time := _TIME.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4] == "pm") if time[4] else int(time[1])
        text, clock = text[: time.start()], f" {hour:02}:{time[2]}:{time[3] or '00'}"
    found: dict[bool | None, str] = {}
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        found = {None: _iso(match[1], match[2], match[3])}
    elif match := _YEAR_LAST.fullmatch(text):
        found = {True: _iso(match[4], match[3], match[1]), False: _iso(match[4], match[1], match[3])}
        found = {None: found[True]} if found[True] == found[False] else found
    elif match := _NAMED.fullmatch(text):
        month = next((at for at, name in enumerate(_MONTHS.split(), 1) if name.startswith(match[2])), 0)
        found = {None: _iso(match[4], str(month), match[1] or match[3])}
    return {order: date + clock for order, date in found.items() if date}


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

"""Arithmetic on dates. Read as numbers, 2027-03-20 - 2027-02-26 would give a result, and a wrong one."""

import calendar
import re
from datetime import date, timedelta

from planact.errors import ToolError
from planact.tools.builtin.dates import read_date

_DATE = re.compile(
    r"(?<![\d.])(?:[12]\d{3}-[01]\d-[0-3]\d|\d{4} ?年 ?\d\d? ?月 ?\d\d? ?[日号]"
    r"|\d\d?(?:st|nd|rd|th)? [a-z]{3,9},? \d{4}|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?, \d{4})(?!\.?\d)|today|今天",
    re.IGNORECASE,
)
_DAYS = {"": 1, "day": 1, "天": 1, "日": 1, "week": 7, "周": 7, "星期": 7}
_MONTHS = {"month": 1, "月": 1, "year": 12, "年": 12}
_PERIOD = rf" *([-+]) *(\d{{1,6}}) *个?({'|'.join(sorted(_DAYS | _MONTHS, reverse=True))})s?"
_DIFFERENCE = re.compile(r"<(\d+)> *- *<(\d+)>")
_SHIFT = re.compile(rf"\(?<(\d+)>((?:{_PERIOD})*)\)?", re.IGNORECASE)
_FORMS = "With dates, write 2024-03-15 - 2024-01-31 for the days between, or 2024-03-15 + 6 weeks for a date."


def with_dates_as_days(expression: str) -> str | date:
    """The date that it stands for, or else the expression with each difference of two dates as a number of days."""
    if (text := _DATE.sub(_as_ordinal, expression)) == expression:
        return expression
    text = text.replace('"', "").replace("'", "").strip()
    if shift := _SHIFT.fullmatch(text):
        day = date.fromordinal(int(shift[1]))
        for sign, amount, unit in re.findall(_PERIOD, shift[2].lower()):
            day = _moved(day, int(sign + amount), unit)
        return day
    text = _DIFFERENCE.sub(lambda match: f"({match[1]} - {match[2]})", text)
    if "<" in text:
        raise ToolError(_FORMS)
    return text


def _as_ordinal(match: re.Match[str]) -> str:
    try:
        return f"<{read_date(match[0]).toordinal()}>"
    except ToolError:
        # "17 mod 2000" only looks like a date, but 2023-02-30 is meant as one.
        if re.search("[a-z]", match[0], re.IGNORECASE):
            return match[0]
        raise


def _moved(day: date, amount: int, unit: str) -> date:
    """A month after 31 January is the last day of February."""
    try:
        if unit in _DAYS:
            return day + timedelta(days=amount * _DAYS[unit])
        year, month = divmod(day.year * 12 + day.month - 1 + amount * _MONTHS[unit], 12)
        return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
    except (OverflowError, ValueError):
        raise ToolError("That date is too far away. Keep within the years 1 to 9999.") from None

"""The numbers and dates in English text, however they are spelled. It shares no code with planact's own checks."""

import calendar
import re
from decimal import Decimal
from typing import NamedTuple

MONTHS = {name[:3].lower(): n for n, name in enumerate(calendar.month_name) if name}
MONTH = rf"(?P<month>{'|'.join([*calendar.month_name[1:], *calendar.month_abbr[1:], 'Sept'])})\b\.?"
DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b"
YEAR = r"(?P<year>(?:19|20)\d\d)\b"
DATES = [
    rf"\b{YEAR}[-/](?P<month>[01]\d)(?:[-/]{DAY})?\b",
    rf"\b(?P<day>[0-3]?\d)[-/.](?P<either>[0-3]?\d)[-/.]{YEAR}",
    rf"(?<![\d.,£$€])\b{DAY}(?: of)?[ -]{MONTH}(?:,?[ -]{YEAR})?",
    rf"\b{MONTH} (?:the )?{DAY}(?![.,]?\d|%)(?:,? {YEAR})?",
    rf"\b{MONTH},? (?:of )?{YEAR}",
]
NUMBER = re.compile(
    r"(?:(?P<currency>[£$€]|GBP|USD|EUR)|(?<![A-Za-z\d]))"
    r"(?P<digits>(?:\d{1,3}(?:[,\u202f\u2009]\d{3})+(?!\d)|\d+)(?:\.\d+)?)"
    r"(?: ?(?P<scale>thousand|million|(?(currency)[kKmM]|k))\b)?"
)
SCALES = {"thousand": 1000, "k": 1000, "million": 10**6, "m": 10**6}
SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: n for n, word in enumerate(f"{SMALL} eighteen nineteen".split(), 1)}
WORDS |= {word: n * 10 for n, word in enumerate(TENS.split(), 2)}
SPELLED = re.compile(
    rf"\b(?:({TENS.replace(' ', '|')})[- ](?=\w))?({'|'.join(WORDS)})\b( and a half)?", flags=re.IGNORECASE
)


class Date(NamedTuple):
    year: int | None
    month: int
    day: int | None


def figures(text):
    """Each figure as it is written, with what it can mean: 03/04/2025 has two readings."""
    found = []

    def take(match):
        year, day = (int(part) if (part := match.groupdict().get(name)) else None for name in ("year", "day"))
        if either := match.groupdict().get("either"):
            readings = {Date(year, int(either), day), Date(year, day, int(either))}
        else:
            month = match["month"]
            readings = {Date(year, int(month) if month.isdigit() else MONTHS[month[:3].lower()], day)}
        found.append((match[0], readings))
        return " ; "

    text = text.replace("\xa0", " ").replace("*", "")
    for pattern in DATES:
        text = re.sub(pattern, take, text)
    for match in NUMBER.finditer(text):
        value = Decimal(re.sub(r"[^\d.]", "", match["digits"])) * SCALES.get((match["scale"] or "").lower(), 1)
        found.append((match[0], {value}))
    return found


def stated(text):
    """All that a text bears out: its figures, its numbers in words, and its dates with parts left off."""
    values = {value for _, readings in figures(text) for value in readings}
    for tens, rest, half in SPELLED.findall(text):
        values.add(WORDS.get(tens.lower(), 0) + WORDS[rest.lower()] + Decimal("0.5" if half else 0))
    dates = {value for value in values if isinstance(value, Date)}
    values |= {Decimal(date.year) for date in dates if date.year}
    # A document often gives its year once, and then only days and months.
    years = [int(value) for value in values - dates if 1900 <= value < 2100]
    for date in dates:
        for year in [None, *([date.year] if date.year else years)]:
            values |= {Date(year, date.month, date.day), Date(year, date.month, None)}
    return values

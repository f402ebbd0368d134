"""The figures, dates and names in a sentence, and whether a passage bears them out."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from planact.text.quantities import NUMBER_WORDS, TENS
from planact.text.terms import terms

_MONTH_NAMES = "January February March April May June July August September October November December"
_MONTHS = [name[:3] for name in _MONTH_NAMES.split()]
_MONTH = rf"(?P<month>{'|'.join([*_MONTH_NAMES.split(), 'Sept', *_MONTHS])})\b"
_DAY, _YEAR = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?(?!\d)", r"(?P<year>[12]\d{3})(?!\d)"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"(?<!\d){_YEAR}[-/](?P<month>0\d|1[0-2])(?:[-/]{_DAY})?(?!\d)",
        rf"(?<![\d.]){_DAY}[-/.](?P<either>[0-3]?\d)[-/.]{_YEAR}",
        rf"(?:{_YEAR} ?年 ?)?(?<!\d)(?P<month>1?\d) ?月(?: ?{_DAY} ?[日号])?",
        rf"(?<![\d.,£$€]){_DAY}(?: of)? {_MONTH}(?:,? {_YEAR})?",
        rf"\b{_MONTH}\.? {_DAY}(?![.,]\d|%)(?:,? {_YEAR})?",
        rf"\b{_MONTH},? (?:of )?{_YEAR}",
    )
]
_SCALES = {"thousand": 3, "k": 3, "万": 4, "million": 6, "m": 6, "亿": 8, "billion": 9, "bn": 9}
_NUMBER = re.compile(
    r"(?:(?P<currency>[£$€¥]) ?|(?<![A-Za-z\d]))(?P<digits>(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d{1,24})(?:\.\d{1,20})?)"
    r"(?: ?(?P<scale>万|亿|(?:thousand|million|billion)\b|(?(currency)(?:[km]|bn)\b|(?!))))?"
    r"(?P<percent> ?(?:%|per ?cent\b))?",
    re.IGNORECASE,
)
_SPELLED = re.compile(
    rf"\b(?:({'|'.join(TENS)})[- ])?({'|'.join(NUMBER_WORDS)})\b([- ](?:year|month|week|day|hour|per ?cent)s?\b)?",
    re.IGNORECASE,
)
_CHINESE_NUMBER = re.compile("[一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*")
_CAPITALIZED = re.compile(r"(?<![\w'’])[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+)*", re.ASCII)
_OPENS = re.compile(r"(?:^|[:：.!?|])[\s*_\"“(-]*$")
_COMPUTED_PLACES = 3


class Date(NamedTuple):
    year: int | None
    month: int
    day: int | None


class Figure(NamedTuple):
    """A number or a date, as it is written, with what it can mean: 03/04/2025 has two readings."""

    text: str
    at: int
    values: tuple[Decimal | Date, ...]
    unit: str = ""
    """A currency's sign, or that of a percentage."""


def figures(text: str) -> list[Figure]:
    """In their order. A number in words counts only as a span of time or a percentage: others are mostly counts."""
    found: list[Figure] = []
    text = "".join(plain if len(plain := unicodedata.normalize("NFKC", c)) == 1 and c != "，" else c for c in text)

    def take(match: re.Match[str]) -> str:
        found.append(Figure(match[0], match.start(), _dates(match.groupdict())))
        return "\0" * len(match[0])

    for pattern in _DATES:
        text = pattern.sub(take, text)
    for match in _NUMBER.finditer(text):
        value = Decimal(match["digits"].replace(",", "")).scaleb(_SCALES.get((match["scale"] or "").lower(), 0))
        found.append(Figure(match[0], match.start(), (value,), match["currency"] or "%" * bool(match["percent"])))
    spelled = (match for match in _SPELLED.finditer(text) if match[3] and _spelled(match) > 1)
    found += [Figure(match[0], match.start(), (_spelled(match),)) for match in spelled]
    return sorted(found, key=lambda figure: figure.at)


def _dates(parts: dict[str, str | None]) -> tuple[Date, ...]:
    year, day, either = (int(part) if (part := parts.get(name)) else None for name in ("year", "day", "either"))
    if either is not None:
        return Date(year, either, day), Date(year, day or 0, either)
    month = parts["month"] or ""
    return (Date(year, int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1, day),)


def _spelled(match: re.Match[str]) -> Decimal:
    return Decimal(sum(NUMBER_WORDS.get((word or "").lower(), 0) for word in match.group(1, 2)))


def capitalized(text: str) -> list[str]:
    return _CAPITALIZED.findall(text)


def names(sentence: str) -> list[str]:
    """Runs of capitalized words, without a word that is capitalized only for opening the sentence."""
    runs = (
        match[0].partition(" ")[2] if _OPENS.search(sentence[max(0, match.start() - 8) : match.start()]) else match[0]
        for match in _CAPITALIZED.finditer(sentence)
    )
    return [run for run in runs if run]


class Evidence:
    """A passage, or the result of a calculation."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def terms(self) -> frozenset[str]:
        months = {value.month for figure in self._figures for value in figure.values if isinstance(value, Date)}
        named = [name for month, name in enumerate(_MONTH_NAMES.split(), 1) if month in months]
        return frozenset(terms(" ".join([self.text, *named])))

    def holds(self, figure: Figure) -> bool:
        return any(
            self._holds_date(value) if isinstance(value, Date) else self._holds_number(value, figure.unit)
            for value in figure.values
        )

    def lacks(self, sentence: str, given: frozenset[str] = frozenset()) -> list[str]:
        """What the sentence states and this does not. `given` are terms that a name may have without a source."""
        return [
            *(figure.text for figure in figures(sentence) if not self.holds(figure)),
            *(name for name in names(sentence) if set(terms(name)) - self.terms - given),
        ]

    @cached_property
    def _figures(self) -> list[Figure]:
        return figures(self.text)

    @cached_property
    def _numbers(self) -> list[tuple[Decimal, str]]:
        return list(self._read_numbers())

    def _read_numbers(self) -> Iterator[tuple[Decimal, str]]:
        for figure in self._figures:
            for value in figure.values:
                yield (Decimal(value.year or value.month), "") if isinstance(value, Date) else (value, figure.unit)
        yield from ((_spelled(match), "") for match in _SPELLED.finditer(self.text))
        for numeral in _CHINESE_NUMBER.findall(self.text):
            from cn2an import cn2an  # type: ignore[import-untyped]

            with suppress(ValueError, KeyError):
                yield Decimal(int(cn2an(numeral, "smart"))), ""

    def _holds_number(self, value: Decimal, unit: str) -> bool:
        """A figure is to be copied. Only one with many decimals, as from a division, may be rounded."""
        half_a_unit = Decimal("0.5").scaleb(-_places(value))
        for known, own in self._numbers:
            if unit and own and unit != own:
                continue
            readings = [known, known * 100] if unit == "%" and not own and known < 1 else [known]
            slack = half_a_unit if _places(known) >= _COMPUTED_PLACES else 0
            if any(abs(value - reading) <= slack for reading in readings):
                return True
        return False

    def _holds_date(self, date: Date) -> bool:
        """A document often gives its year once, and then only days and months."""
        has_year = date.year is None or (Decimal(date.year), "") in self._numbers
        if date.day is None and has_year and 1 <= date.month <= len(_MONTHS):
            alone = rf"\b{_MONTH_NAMES.split()[date.month - 1]}\b(?!,? \d)"
            if re.search(alone, self.text):
                return True
        return any(
            known.month == date.month
            and date.day in (None, known.day)
            and (date.year in (None, known.year) if known.year else has_year)
            for figure in self._figures
            for known in figure.values
            if isinstance(known, Date)
        )


def _places(value: Decimal) -> int:
    return max(0, -int(value.as_tuple().exponent))

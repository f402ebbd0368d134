"""Amounts of a unit, such as "six weeks", and the rates that they go with, such as "47 a week"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from planact.text.language import HAN
from planact.text.terms import terms
from planact.text.wording import sentences_in

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
eighteen nineteen"""
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {word: 10 * n for n, word in enumerate(TENS, 2)}
_COUNTS = NUMBER_WORDS | {digit: n for n, digit in enumerate("一二三四五六七八九十", 1)} | {"两": 2}

_AMOUNT = r"\d{1,3}(?:\.\d{1,2})?"
_QUANTITY = re.compile(
    rf"(?<![\w.,£$€¥-])(?<!ty )({_AMOUNT}|{'|'.join(NUMBER_WORDS)})[ -]([a-z]+)"
    rf"|(?<![\d.第十百])({_AMOUNT}(?!\s*[月号])|[两二三四五六七八九十](?![十百千月号])) ?个?([{HAN}])"
)
_PER = re.compile(rf"(?:\b(?:[Pp]er|an?|each|every) |/)([a-z]+)|[每/]个?([{HAN}])")
_FIGURE = re.compile(r"(?<![\w.])\d{1,12}(?:,\d{3})*(?:\.\d{1,6})?", re.ASCII)
_OTHER_FORM = {"day": "daily", "year": "annu", "天": "日", "周": "星期"}


class Quantity(NamedTuple):
    figure: Decimal
    unit: str
    text: str


def quantities_in(text: str) -> Iterator[Quantity]:
    """A number with a capital, as in "Studio Two", is part of a name."""
    for match in _QUANTITY.finditer(text):
        count, unit = filter(None, match.groups())
        for stem in terms(unit):
            yield Quantity(Decimal(_COUNTS.get(count, count)), stem, match[0])


def rates_in(text: str) -> Iterator[Quantity]:
    """In English the figure comes before its unit, unless it is in a table's next cell. In Chinese it follows 每."""
    for sentence in sentences_in(text):
        for match in _PER.finditer(sentence):
            before, after = _FIGURE.findall(sentence, 0, match.start())[-1:], _FIGURE.findall(sentence, match.end())[:1]
            for figure in after if match[0].startswith("每") else before or after:
                for stem in terms(match[1] or match[2]):
                    yield Quantity(Decimal(figure.replace(",", "")), stem, match[0])


def speaks_of(text: str, unit: str) -> bool:
    """In any form, as "nightly" does of a night."""
    return any(form in text.casefold() for form in (unit, _OTHER_FORM.get(unit, unit)))

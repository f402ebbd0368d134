"""Spans of time in a text, such as "2 Wochen" or "una settimana", in the main languages."""

import re
from functools import cache

from planact.text.spelled import spelled_numbers

_COUNTED = re.compile(r"(?:(\d+) ?)?([^\W\d_]+)")
_PLURALS = (1, 2, 5, 11)
_DAYS_A_WEEK = 7


def weeks_in(text: str) -> set[int]:
    """Each count of weeks that it may give. With none in digits, that is one, as in "a week", or a number in words."""
    counts = [count for count, word in _COUNTED.findall(text.casefold()) if _is_week(word)]
    in_words = {1, *map(int, spelled_numbers(text))} if "" in counts else set()
    return {int(count[:9]) for count in counts if count} | in_words


def weeks_as_days(text: str) -> list[int]:
    return [count * _DAYS_A_WEEK for count in sorted(weeks_in(text))]


def _is_week(word: str) -> bool:
    """Where words have no spaces between them, it may be anywhere."""
    return word in _names() or any(name in word for name in _names() if name[0] > "\u2e7f")


@cache
def _names() -> set[str]:
    from babel import core, units

    languages = (*core.LOCALE_ALIASES, "zh", "vi")
    spans = (units.format_unit(count, "duration-week", locale=each) for each in languages for count in _PLURALS)
    return {word.casefold() for span in spans for _, word in _COUNTED.findall(span)}

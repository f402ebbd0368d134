"""Days that the model names and code counts: `date(Friday)` is the coming Friday."""

import re
from datetime import date, timedelta
from functools import cache

from planact.steps.select.matching import is_form_of, words

_WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1}
NAMED_DAY = f"date[(]({'|'.join(_NEAR)}|(last )?({'|'.join(_WEEK)}))( [-+] [0-9]{{1,4}} days)?[)]"


def pattern(text: str, today: date) -> str:
    """For the days that a text can name: those near today, and those whose weekday or number it has."""
    typed = words(text)
    spelled = {weekday for name, weekday in _weekdays().items() if any(is_form_of(word, name) for word in typed)}
    spelled |= {weekday for name, weekday in _weekdays().items() if not name.isascii() and name in "".join(typed)}
    numbers = sorted({f"{int(each):02}" for each in re.findall(r"(?<!\d)\d\d?(?!\d)", text) if 0 < int(each) < 32})
    years = sorted({*map(str, range(today.year - 1, today.year + 2)), *re.findall(r"(?<!\d)[12]\d{3}(?!\d)", text)})
    named = [*_NEAR, *(f"(last )?{weekday}" for weekday in sorted(spelled))]
    return f"date[(]({'|'.join(named)})[)]" + f"|({'|'.join(years)})-[01][0-9]-({'|'.join(numbers)})" * bool(numbers)


@cache
def _weekdays() -> dict[str, str]:
    """By their names in the main languages. The model is apt to take one weekday for another."""
    from babel.core import LOCALE_ALIASES
    from babel.dates import get_day_names

    names = {}
    for language in (*LOCALE_ALIASES, "zh", "hi", "vi"):
        for width in ("wide", "abbreviated") if language == "zh" else ("wide",):
            for number, name in get_day_names(width, locale=language).items():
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

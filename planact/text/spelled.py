"""Numbers that are written in words."""

import re
from decimal import Decimal

from text_to_num import alpha2digit

_LANGUAGES = ("en", "es", "fr", "de", "it", "nl", "pt")
_CARDINAL = re.compile(r"\b\d+(?:[.,]\d+)?(?![\w.,]?[\wºª])")


def spelled_numbers(text: str) -> list[Decimal]:
    """In any of the languages, so "due" is a 2 in an English text too."""
    words = re.sub(r"\d", "#", text)
    found = (each for language in _LANGUAGES for each in _CARDINAL.findall(alpha2digit(words, language, 0)))
    return list(dict.fromkeys(Decimal(each.replace(",", ".")) for each in found))

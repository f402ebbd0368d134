"""Numbers that are written in words."""

import re
from decimal import Decimal

from text_to_num import alpha2digit

_LANGUAGES = ("en", "es", "fr", "de", "it", "nl", "pt")
_UNWANTED = re.compile(r"[\d\ud800-\udfff]")
# Not the scale in "2 million", and not an ordinal.
_CARDINAL = re.compile(r"(?<!# )(?<![\w.,])\d+(?:[.,]\d+)?(?![\w.,]?[\wºª])")


def spelled_numbers(text: str) -> list[Decimal]:
    """In the text's own language, since "due" and "once" are numbers in others."""
    words = _UNWANTED.sub("#", text)
    found = {language: _CARDINAL.findall(alpha2digit(words, language, 0)) for language in _LANGUAGES}
    if not any(found.values()):
        return []
    from py3langid import rank

    own = next(found[language] for language, _ in rank(words) if language in found)
    return list(dict.fromkeys(Decimal(each.replace(",", ".")) for each in own))

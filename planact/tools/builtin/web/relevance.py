"""Telling a plainly unrelated hit, which engines give when they have nothing, from one in another language."""

import re
from urllib.parse import unquote

from planact.state import Source
from planact.text.keywords import keywords
from planact.text.language import HAN, language_of

_HAN = re.compile(f"[{HAN}]")
_KANA_OR_HANGUL = re.compile("[\u3040-\u30ff\uac00-\ud7af]")
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH_WORDS = """
the and of to for with from that this these are were has have how what who why when where which you your our their its
it at by about more new best now get buy free cheap learn make easy today not can
"""
_FOREIGN_WORDS = """
der das und ist ein eine von mit zu den wie wer auf le la les des du et est une dans pour sur qui quel quelle el los las
del es una por para que y en de il di che della da em uma het een van och og att yang dan
"""
_ENGLISH, _FOREIGN = frozenset(_ENGLISH_WORDS.split()), frozenset(_FOREIGN_WORDS.split())


def is_unrelated(hit: Source, query: str) -> bool:
    """True only if the two are written alike and still have no word in common. In doubt, a hit stays."""
    text = f"{hit.title} {hit.quote}"
    wanted, found = set(keywords(query)), set(keywords(f"{text} {unquote(hit.url)}"))
    if not wanted or wanted & found or _KANA_OR_HANGUL.search(query + text):
        return False
    if _HAN.search(query):
        # Chinese shortens a name by picking characters from it: 北大 for 北京大学.
        letters = set(_HAN.findall(query))
        alike = language_of(text) == "zh" and _is_traditional(text) == _is_traditional(query)
        return alike and len(letters & set(text)) <= len(letters) / 2
    return _english_lead(query) >= 0 and _english_lead(text) > 0 and not _resembles(wanted, found, text)


def _is_traditional(text: str) -> bool:
    han = "".join(_HAN.findall(text))
    return han.encode("gb2312", errors="replace").count(b"?") > len(han) / 20


def _english_lead(text: str) -> int:
    """How many more signs there are of English than of any other language."""
    words = _WORD.findall(text.casefold())
    return sum((word in _ENGLISH) - (word in _FOREIGN or not word.isascii()) for word in words)


def _resembles(wanted: set[str], found: set[str], text: str) -> bool:
    """A compound, a misspelling late in the word, or an abbreviation."""
    initials = "".join(word[0] for word in _WORD.findall(text.casefold()) if word not in _ENGLISH)
    return any(
        (len(word) > 1 and word in initials) or (len(word) > 3 and any(word[:5] in other for other in found))
        for word in wanted
    )

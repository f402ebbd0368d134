"""The words that carry a text's meaning, in English and Chinese, for ranking and for matching."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from planact.text.chinese import simplified
from planact.text.language import HAN

_TOKEN = re.compile(rf"([{HAN}]+)|(\d+(?:[.,]\d+)*(?![^\W{HAN}_])|[^\W{HAN}_]+)")
_COMMON_WORDS = """
a about after all also an and any are as at be been before being both but by can could did do does for from had has
have he her him his how i if in into is it its many me much my no not of on or our s she should so some than that the
their them then there these they this those to was we were what when where which who whom whose why will with would
you your
"""
_COMMON = frozenset(_COMMON_WORDS.split())
_ASKING = re.compile("是什么|为什么|怎么样|是多少|有哪些|什么|是谁|哪些|哪个|多少|怎么|如何|请问|[的吗呢]")


def terms(text: str, *, keep_common: bool = False) -> list[str]:
    """Stemmed words and numbers, and overlapping pairs of Chinese characters, which need no dictionary."""
    text = simplified(unicodedata.normalize("NFKC", text).casefold())
    found: list[str] = []
    for han, word in _TOKEN.findall(text if keep_common else _ASKING.sub(" ", text)):
        if han:
            found += [han[start : start + 2] for start in range(max(len(han) - 1, 1))]
        elif keep_common or word not in _COMMON:
            found.append(_stem(word[:60]))
    return found


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    if word[0].isdigit():
        return re.sub(r",(?=\d{3}\b)", "", word)
    plain = "".join(letter for letter in unicodedata.normalize("NFD", word) if not "\u0300" <= letter <= "\u036f")
    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(plain))

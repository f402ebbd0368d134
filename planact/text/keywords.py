"""The terms that carry a text's meaning. It knows the endings of English, and common words of English and Chinese."""

import re
from functools import lru_cache

import snowballstemmer

from planact.text.terms import folded, terms

_COMMON_WORDS = """
a about after all also an and any are as at be been before being both but by can could did do does for from had has
have he her him his how i if in into is it its many me much my no not of on or our s she should so some than that the
their them then there these they this those to was we were what when where which who whom whose why will with would
you your
"""
_COMMON = frozenset(_COMMON_WORDS.split())
_ASKING = re.compile("是什么|为什么|怎么样|是多少|有哪些|什么|是谁|哪些|哪个|多少|怎么|如何|请问|[的吗呢]")


def keywords(text: str, *, keep_common: bool = False) -> list[str]:
    found = terms(text if keep_common else _ASKING.sub(" ", folded(text)))
    return [_stem(term[:60]) for term in found if keep_common or term not in _COMMON]


@lru_cache(maxsize=200_000)
def _stem(term: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return term if term[0].isdigit() else str(snowballstemmer.stemmer("english").stemWord(term))

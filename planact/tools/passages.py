"""Splitting text into passages, and ranking them by what they have to do with a query."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

from planact.tools.terms import terms

_BREAKS = [re.compile(pattern) for pattern in (r"\n\s*\n", r"\n", r"[.!?]\s|[。！？；]", r"[\s，、]")]


def split(text: str, size: int = 600) -> Iterator[str]:
    """Pieces of at most `size` bytes, which hold about as much in either language, ended at the strongest break.

    Joined, they are the text again.
    """
    start = 0
    while start < len(text):
        piece = text[start : start + size].encode(errors="replace")[:size].decode(errors="ignore") or text[start]
        end = len(piece)
        if start + end < len(text):
            ends = ([match.end() for match in pattern.finditer(piece, end // 3)] for pattern in _BREAKS)
            end = next((found[-1] for found in ends if found), end)
        yield text[start : start + end]
        start += end


def scores(passages: Sequence[str], query: str) -> list[float]:
    """BM25. A passage that shares no term with the query scores 0."""
    wanted = set(terms(query))
    found = [Counter(term for term in terms(passage) if term in wanted) for passage in passages]
    holders = Counter(term for counts in found for term in counts)
    weights = {term: log(1 + (len(found) - held + 0.5) / (held + 0.5)) for term, held in holders.items()}
    return [sum(weights[term] * 2.2 * times / (times + 1.2) for term, times in counts.items()) for counts in found]

"""Ranking texts by BM25."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from typing import TypeVar

T = TypeVar("T")

_K1 = 1.2


def _rarity(holders: int, total: int) -> float:
    """The weight of a term that so many of all the texts hold."""
    return log(1 + (total - holders + 0.5) / (holders + 0.5))


def _saturation(times: int, length: float, b: float) -> float:
    """What a term counts for in one text. `length` is relative to the average, and `b` says how much that matters."""
    return (_K1 + 1) * times / (times + _K1 * (1 - b + b * length))


def scores(texts: Sequence[list[str]], query: Iterable[str], b: float = 0.75) -> list[float]:
    """For texts given as their terms. One that shares no term with the query scores 0."""
    asked, average = set(query), sum(map(len, texts)) / max(len(texts), 1)
    found = [Counter(term for term in text if term in asked) for text in texts]
    holders = Counter(term for counts in found for term in counts)
    return [
        sum(_rarity(holders[term], len(texts)) * _saturation(n, len(text) / average, b) for term, n in counts.items())
        for text, counts in zip(texts, found, strict=True)
    ]


def best_first(items: Sequence[tuple[T, list[str]]], query: Iterable[str]) -> list[T]:
    """The items whose terms include some of the query's. Ties keep their order."""
    scored = zip(scores([text for _, text in items], query), items, strict=True)
    return [item for score, (item, _) in sorted(scored, key=lambda pair: -pair[0]) if score]

"""Choosing the few passages that bear on a query: candidates by words and by meaning, and then a closer reading."""

from collections import Counter
from heapq import nlargest

from planact.tools.base import ToolContext
from planact.tools.builtin.documents.hop import next_hop
from planact.tools.builtin.documents.index import Entry, Index
from planact.tools.builtin.documents.meaning import Meaning
from planact.tools.builtin.documents.words import words

_LONGEST_QUERY, _MOST_WORDS = 2000, 40
_CANDIDATES = 24
_ROOM_FOR_A_HOP = 3
_FEWEST, _USUAL, _MOST = 2, 4, 6
# Scores are on the scale of the ranker's log odds. The best match by words counts for 1, and so much a cosine of 1.
_NEARNESS = 2.7
# With only words to go by, a passage under this share of the best score is not worth its tokens.
_FLOOR = 0.3
# So far below the best, a passage is seldom the one, and would only mislead a small model.
_GAP = 4


def best_passages(index: Index, query: str, context: ToolContext) -> list[Entry]:
    query = query[:_LONGEST_QUERY]
    meaning, limit = Meaning(context), max(_CANDIDATES, context.hits)
    asked = _rarest(index, list(dict.fromkeys(words(query))))
    by_words, nearness = _by_words(index, asked, 4 * limit), meaning.nearness(index, query)
    # A passage that has no vector is taken to be as near as the nearest, so that its words alone can get it read.
    nearness = dict.fromkeys(by_words, max(nearness.values(), default=0.0)) | nearness
    scores = {id_: _NEARNESS * near + by_words.get(id_, 0) for id_, near in nearness.items()}
    entries = _distinct(index.entries(nlargest(4 * limit, scores, key=scores.__getitem__)))[:limit]
    most = close = context.hits or _USUAL
    if relevance := meaning.relevance(query, entries):
        final = {entry.id: scores[entry.id] + relevance[entry.id] for entry in entries}
        entries.sort(key=lambda entry: final[entry.id], reverse=True)
        if not context.hits:
            most, close = _MOST, max(sum(score > final[entries[0].id] - _GAP for score in final.values()), _FEWEST)
    else:
        entries = [entry for entry in entries if scores[entry.id] >= _FLOOR]
    hop = next_hop(index, asked, entries[0]) if entries and most >= _ROOM_FOR_A_HOP else []
    return _distinct([*entries[: min(close, most - 1)], *hop, *entries[:close]])[:most]


def _distinct(entries: list[Entry]) -> list[Entry]:
    """Folders are full of copies."""
    first: dict[str, Entry] = {}
    for entry in entries:
        first.setdefault(entry.quote, entry)
    return list(first.values())


def _rarest(index: Index, asked: list[str]) -> list[str]:
    """Each word of a long message would cost time."""
    held = index.frequencies(asked) if len(asked) > _MOST_WORDS else Counter()
    return sorted(asked, key=lambda word: (not held[word], held[word]))[:_MOST_WORDS]


def _by_words(index: Index, asked: list[str], limit: int) -> dict[int, float]:
    """Passages with their share of the best score. All exports together give one, so that they crowd nothing out."""
    scores = index.matches("prose", asked, limit) | index.matches("exports", asked, 1)
    best = max(scores.values(), default=0.0)
    return {id_: score / best for id_, score in scores.items()}

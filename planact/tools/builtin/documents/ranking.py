"""Choosing the few passages that bear on a query: candidates by words and by meaning, and then a closer reading."""

from heapq import nlargest

from planact.tools.base import ToolContext
from planact.tools.builtin.documents.index import Entry, Index
from planact.tools.builtin.documents.meaning import Meaning
from planact.tools.builtin.documents.words import words

_LONGEST_QUERY, _MOST_WORDS = 2000, 40
_CANDIDATES = 24
# Scores are on the scale of the ranker's log odds. The best match by words counts for 1, and so much a cosine of 1.
_NEARNESS = 2.7
# With only words to go by, a passage under this share of the best score is not worth its tokens.
_FLOOR = 0.3


def best_passages(index: Index, query: str, context: ToolContext) -> list[Entry]:
    query = query[:_LONGEST_QUERY]
    meaning, limit = Meaning(context), max(_CANDIDATES, context.hits)
    by_words, nearness = _by_words(index, query, 4 * limit), meaning.nearness(index, query)
    # A passage that has no vector is taken to be as near as the nearest, so that its words alone can get it read.
    nearness = dict.fromkeys(by_words, max(nearness.values(), default=0.0)) | nearness
    scores = {id_: _NEARNESS * near + by_words.get(id_, 0) for id_, near in nearness.items()}
    entries = _distinct(index.entries(nlargest(4 * limit, scores, key=scores.__getitem__)))[:limit]
    if relevance := meaning.relevance(query, entries):
        entries.sort(key=lambda entry: scores[entry.id] + relevance[entry.id], reverse=True)
    else:
        entries = [entry for entry in entries if scores[entry.id] >= _FLOOR]
    return entries[: context.hits]


def _distinct(entries: list[Entry]) -> list[Entry]:
    """Folders are full of copies."""
    first: dict[str, Entry] = {}
    return [entry for entry in entries if first.setdefault(entry.quote, entry) is entry]


def _by_words(index: Index, query: str, limit: int) -> dict[int, float]:
    """Passages with their share of the best score. All exports together give one, so that they crowd nothing out."""
    asked = list(dict.fromkeys(words(query)))
    if len(asked) > _MOST_WORDS:
        held = index.frequencies(asked)
        asked = sorted(asked, key=lambda word: (not held[word], held[word]))[:_MOST_WORDS]
    scores = index.matches("prose", asked, limit) | index.matches("exports", asked, 1)
    best = max(scores.values(), default=0.0)
    return {id_: score / best for id_, score in scores.items()}

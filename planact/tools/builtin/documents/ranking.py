"""Choosing the few passages that bear on a query: candidates by words and by meaning, and then a closer reading."""

from collections import defaultdict

from planact.tools.base import ToolContext
from planact.tools.builtin.documents.index import Entry, Index
from planact.tools.builtin.documents.meaning import Meaning
from planact.tools.builtin.documents.words import words

_LONGEST_QUERY, _MOST_WORDS = 2000, 40
_CANDIDATES = 24
# What a candidate's log odds gain if it has the best score by words, and for each unit of nearness in meaning.
_WORDS, _NEARNESS = 3.0, 8.0
# With only words to go by, a passage under this share of the best score is not worth its tokens.
_FLOOR = 0.3


def best_passages(index: Index, query: str, context: ToolContext) -> list[Entry]:
    query = query[:_LONGEST_QUERY]
    meaning, candidates = Meaning(context), max(_CANDIDATES, context.hits)
    by_words = _by_words(index, query, candidates)
    nearness = meaning.nearness(index, query)
    scores = defaultdict(float, {id_: _NEARNESS * near for id_, near in nearness.items()})
    # A passage that has no vector yet is taken to be as near as the nearest, so that it gets its reading.
    unknown = max(scores.values(), default=0.0)
    for id_, share in by_words.items():
        scores[id_] = scores.get(id_, unknown) + _WORDS * share

    entries = index.entries(sorted(scores, key=scores.__getitem__, reverse=True)[: 2 * candidates])
    entries = list({entry.quote: entry for entry in reversed(entries)}.values())
    entries = sorted(entries, key=lambda entry: -scores[entry.id])[:candidates]
    relevance = meaning.relevance(query, entries)
    if not nearness and not relevance:
        entries = [entry for entry in entries if by_words[entry.id] >= _FLOOR]
    return sorted(entries, key=lambda entry: -scores[entry.id] - relevance.get(entry.id, 0))[: context.hits]


def _by_words(index: Index, query: str, limit: int) -> dict[int, float]:
    """Passages with their share of the best score. All exports together give one, so that they crowd nothing out."""
    asked = list(dict.fromkeys(words(query)))
    if len(asked) > _MOST_WORDS:
        held = index.frequencies(asked)
        asked = sorted(asked, key=lambda word: (not held[word], held[word]))[:_MOST_WORDS]
    scores = index.matches("prose", asked, 4 * limit) | index.matches("exports", asked, 1)
    best = max(scores.values(), default=0.0)
    return {id_: score / best for id_, score in scores.items()}

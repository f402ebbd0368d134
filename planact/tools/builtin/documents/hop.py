"""A question's second hop.

Asked who founded the firm that made a film, a search finds the film, and then whatever has "founded" or "firm". The
passage that is needed has the firm's name, which only the first one gives.
"""

from collections.abc import Collection

from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.index import Entry, Index
from planact.tools.builtin.documents.words import words

# A word links the passages that have it if they are at most so many, and at most this share of the folder.
_MOST_HOLDERS, _SHARE = 12, 0.01
_MOST_LINKS = 40


def next_hop(index: Index, asked: Collection[str], best: Entry) -> list[Entry]:
    """The passage, if any, that has most of the best one's rare words, and of the query's words that that one lacks."""
    own = set(words(best.labelled))
    holders = index.frequencies(own.difference(asked))
    most = min(_MOST_HOLDERS, _SHARE * index.count("passages"))
    links = sorted((word for word in holders if 1 < holders[word] <= most), key=lambda word: (holders[word], word))
    linked = index.matches("prose", links[:_MOST_LINKS], 30)
    rest = index.matches("prose", set(asked) - own, 2000) if linked else {}
    # Within a text, words recur with no link meant. A workbook's sheets do refer to each other.
    others = [
        entry
        for entry in index.entries(linked)
        if entry.quote != best.quote and (entry.path != best.path or has_rows(entry.location))
    ]
    return sorted(others, key=lambda entry: linked[entry.id] + rest.get(entry.id, 0), reverse=True)[:1]

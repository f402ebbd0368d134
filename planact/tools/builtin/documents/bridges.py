"""A question's second hop: the passages that share a rare name with the best one.

Asked who founded the firm that made a film, a search finds the film, and then whatever has "founded" or "firm". The
passage that is needed has the firm's name, which only the first one gives.
"""

from collections.abc import Callable, Iterator

from planact.text.likeness import look_alike
from planact.text.ranking import rarity
from planact.text.terms import terms
from planact.text.wording import CALENDAR_NAMES, means_all, names_in
from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.index import PASSAGES, Entry, Index
from planact.tools.builtin.documents.words import LABEL, phrases

Gains = Callable[[Entry], dict[str, float]]
"""What each word of the query counts for in a passage."""

_MOST_NAMES = _MOST_MENTIONS = 20
# What a name adds to its rarity by being in a path or heading, and by having several words.
_IN_LABEL, _LONG = 4, 3
# Factors for a word of the query that the best passage has too, and for a passage of the same file.
_COVERED, _SAME_FILE = 0.3, 0.7


def bridged(index: Index, query: str, best: list[Entry], gains: Gains) -> list[Entry]:
    """As many passages as `best` has. Its first stays, with its look-alikes and the files that the query names."""
    if len(best) < 2 or any(has_rows(entry.location) for entry in best) or means_all(query):
        return best
    lead, covered, said = best[0], gains(best[0]), phrases(query)
    if set(terms(query)) <= covered.keys():
        return best

    def added(entry: Entry) -> float:
        return sum(gain * (_COVERED if word in covered else 1) for word, gain in gains(entry).items())

    scores = {entry: added(entry) for entry in best[1:]}
    for entry, worth in _sharing_a_name(index, query, lead):
        score = (worth + added(entry)) * (_SAME_FILE if entry.path == lead.path else 1)
        scores[entry] = max(score, scores.get(entry, 0))
    others = [entry for entry in best if entry.path != lead.path]
    kept = [entry for entry in others if entry.name in said or look_alike(entry.text, lead.text)]
    # One that has as much of the query as the first may be the one that answers it.
    kept += [entry for entry in best[1:] if covered.keys() & terms(query) <= gains(entry).keys()][:1]
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return list({entry.text: entry for entry in (lead, *kept, *ranked)}.values())[: len(best)]


def _sharing_a_name(index: Index, query: str, lead: Entry) -> Iterator[tuple[Entry, float]]:
    """Each with what that name is worth."""
    asked, passages = set(terms(f"{query} {CALENDAR_NAMES}")), index.frequencies([PASSAGES])[PASSAGES]
    for name in list(dict.fromkeys(names_in(lead.text)))[:_MOST_NAMES]:
        words = set(terms(name))
        ids = [] if words <= asked else index.with_all(words, _MOST_MENTIONS + 1)
        for entry in index.entries(ids) if len(ids) <= _MOST_MENTIONS else []:
            is_label = {LABEL + word for word in words} <= set(entry.words.split())
            if entry.text != lead.text and not has_rows(entry.location) and (is_label or name in entry.text):
                yield entry, rarity(len(ids), passages) + _IN_LABEL * is_label + _LONG * (len(words) > 1)

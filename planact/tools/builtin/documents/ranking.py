"""Finding the few passages that bear on a query, at a cost that does not grow with the folder."""

import re
from collections import Counter
from typing import NamedTuple

from planact.text.ranking import rarity, saturation
from planact.text.terms import terms
from planact.tools.builtin.documents.bridges import bridged
from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.focus import focused
from planact.tools.builtin.documents.index import PASSAGES, PROSE, WORDS, Entry, Index
from planact.tools.builtin.documents.table_match import TableMatch
from planact.tools.builtin.documents.words import LABEL, is_character, phrases, weigh

_MOST_HITS = 4
_LONGEST_QUERY = 1000
# The work that a query may take: passages that FTS5 scores, and how many of the best are then scored here.
_POSTINGS, _CANDIDATES = 1500, 50
# BM25's b.
_LENGTH = 0.5
# What a word adds by being in a path or heading, and by being part of a file's name that the query holds in full.
_IN_LABEL, _NAMED = 0.5, 0.7
# Factors for a file's first passage, for each hit already taken from its file, and for a word that one already has.
_OPENING, _SAME_FILE, _COVERED = 1.1, 0.85, 0.6
# Shares of the best score: a hit below the floor is not worth its tokens, and nothing displaces a strong one.
_FLOOR, _STRONG = 0.4, 0.85
# A name is distinctive if one of its words is in at most this many passages, or this share of them.
_FEW, _RARE = 10, 0.02
_KIND_OF_ANSWER = re.compile(r"\b(?:what|which) (date|day|time)\b", re.IGNORECASE)


class _Hit(NamedTuple):
    entry: Entry
    gains: dict[str, float]


def best_passages(
    index: Index, query: str, most: int = _MOST_HITS, *, focus: bool = False, rows: bool = True, bridges: bool = False
) -> list[Entry]:
    """With `focus`, look-alikes and links may add to them or take from them. Without `rows`, at most one is rows.

    With `bridges`, those after the first may give way to passages that share a name with it.
    """
    query = query[:_LONGEST_QUERY]
    weights, main = weigh(query)
    forms = [*weights, *(LABEL + word for word in weights)]
    counts = index.frequencies([PASSAGES, WORDS, *forms, *(PROSE + form for form in forms)])
    if not counts[WORDS]:
        return []
    # A name that fills a table's rows is still rare in the prose around it.
    worth = {word: weight * _rarity(word, counts, PROSE) for word, weight in weights.items()}
    worth_in_rows = {word: weight * _rarity(word, counts) for word, weight in weights.items()}
    names = phrases(query)
    entries = index.entries(_candidates(index, weights, main, counts) | set(index.openings(names, 20)))
    usual_length = counts[WORDS] / counts[PASSAGES]
    hits = [
        _Hit(entry, _gains(entry, worth_in_rows if has_rows(entry.location) else worth, usual_length))
        for entry in entries
    ]
    hits = [hit for hit in hits if _is_match(hit, main)]
    # "What date is it due?" says what kind of answer it wants, and does not ask for a table's column of dates.
    if focus and any(not has_rows(hit.entry.location) for hit in hits):
        main -= set(terms(" ".join(_KIND_OF_ANSWER.findall(query))))
    best_rows = [] if rows else sorted((hit for hit in hits if _is_a_table(hit, main)), key=_score)[-1:]
    table = TableMatch.of(query, main, best_rows[0].entry, counts) if best_rows and focus else None
    if not rows:
        hits = [hit for hit in hits if not has_rows(hit.entry.location)]
        kept = table.beside([hit.entry for hit in sorted(hits, key=_score, reverse=True)]) if table else None
        hits = [hit for hit in hits if kept is None or hit.entry in kept] + (best_rows if table or not focus else [])
    named = _outermost({hit.entry.name for hit in hits} & names)
    for entry, gains in hits:
        if entry.name in named:
            for word in gains.keys() & entry.name.split():
                gains[word] += _NAMED * worth[word]
    chosen = _choose(hits)

    # What a question asks about is often a step away: a film's file names its director, who has a file too.
    leads = [hit.entry for hit in chosen if hit.entry.name in named][:2]
    mentioned = []
    for lead in leads:
        found = [_Hit(entry, _gains(entry, worth, usual_length)) for entry in _mentioned(index, lead, named)]
        found = [hit for hit in found if not table or table.rest & hit.gains.keys()]
        mentioned += sorted(found, key=_score, reverse=True)[: 2 // len(leads)]
    sure = [hit for hit in chosen if hit.entry.name in named or _score(hit) >= _STRONG * _score(chosen[0])]
    best = list({hit.entry.text: hit.entry for hit in (*sure, *mentioned, *chosen)}.values())[:most]
    if bridges and not table:
        best = bridged(index, query, best, lambda entry: _gains(entry, worth, usual_length))
    if focus:
        prose = [hit.entry for hit in sorted(hits, key=_score, reverse=True) if not has_rows(hit.entry.location)]
        wanted = table.rest if table else set(terms(query))
        best = focused(index, query, best + _other_end(best, hits, wanted, counts), prose, wanted)
    # A value such as "cash" fills many rows, and so scores little. It counts if no passage has it, as two columns do.
    unmet = main - {word for hit in hits if hit.entry in best for word in hit.gains}
    has_columns = table is not None and (len(table.columns) > 1 or table.is_counted(query, best))
    return [*best, *(hit.entry for hit in best_rows if has_columns or _is_a_table(hit, unmet))]


def _other_end(best: list[Entry], hits: list[_Hit], wanted: set[str], counts: Counter[str]) -> list[Entry]:
    """A list headed "Fuel card numbers" far outscores the only passage with the word that says whose is meant.

    Short words, such as "get", are in one passage by chance.
    """
    if len(best) != 1:
        return []
    lone = {
        word for word in wanted - set(best[0].words.split()) if counts[PROSE + word] == 1 and len(word.encode()) > 4
    }
    holders = [hit for hit in hits if lone & hit.gains.keys() and not has_rows(hit.entry.location)]
    return [hit.entry for hit in holders if hit.entry != best[0]] if len(holders) == 1 else []


def _outermost(names: set[str]) -> set[str]:
    """A text that names The Mask of Fu Manchu does not also name Fu Manchu."""
    return {name for name in names if not any(name != other and f" {name} " in f" {other} " for other in names)}


def _mentioned(index: Index, lead: Entry, known: set[str]) -> list[Entry]:
    """The openings of the files that a passage names. A name such as "notes" or "README" turns up by chance."""
    entries = index.entries(index.openings({name for name in phrases(lead.text) if " " in name}, 20))
    names = _outermost({entry.name for entry in entries})
    counts = index.frequencies([PASSAGES, *(word for name in names for word in name.split())])
    most = max(_FEW, counts[PASSAGES] * _RARE)
    names = {name for name in names if min(counts[word] for word in name.split()) <= most} - known
    return [entry for entry in entries if entry.name in names]


def _rarity(word: str, counts: Counter[str], among: str = "") -> float:
    return rarity(max(counts[among + word], counts[among + LABEL + word]), counts[PASSAGES])


def _candidates(index: Index, weights: dict[str, float], main: set[str], counts: Counter[str]) -> set[int]:
    """The best passages for the rare words, and a sample of those that hold several of the common ones."""
    known = [form for word in weights for form in (word, LABEL + word) if counts[form]]
    known.sort(key=lambda form: (form.lstrip(LABEL) not in main, counts[form]))
    rare, common, left = [], [], _POSTINGS
    for form in known:
        if counts[form] <= left:
            rare.append(form)
            left -= counts[form]
        elif form.lstrip(LABEL) in main:
            common.append(form)
    found = set(index.with_any(rare, _CANDIDATES))
    if common:
        plain = [form for form in known if form in main]
        for forms in (plain, [form for form in common if form in main], [form for form in common if form not in main]):
            found |= _sample(index, forms[:8])
    return found


def _sample(index: Index, forms: list[str]) -> set[int]:
    found: set[int] = set()
    while forms and len(found) < _MOST_HITS:
        found.update(index.with_all(forms, _CANDIDATES // 2))
        forms = forms[:-1]
    return found


def _gains(entry: Entry, worth: dict[str, float], usual_length: float) -> dict[str, float]:
    """BM25 for each word of the query, and more for one that is in the file's path or in a heading."""
    found = Counter(entry.words.split())
    length = found.total() / usual_length
    gains = {}
    for word, value in worth.items():
        labelled = LABEL + word in found
        if times := found.get(word, 0) + labelled:
            gains[word] = value * (saturation(times, length, _LENGTH) + _IN_LABEL * labelled)
    return gains


def _is_match(hit: _Hit, main: set[str]) -> bool:
    """Almost any Chinese text shares a character with any other, so only most of them make a match."""
    characters = set(filter(is_character, "".join(main)))
    return not main.isdisjoint(hit.gains) or 2 * len(characters & hit.gains.keys()) > len(characters)


def _is_a_table(hit: _Hit, words: set[str]) -> bool:
    """Whether it is rows that have one of these words. A long table has almost any small number."""
    found = (word for word in words & hit.gains.keys() if not (word[0].isdigit() and len(word) < 4))
    return has_rows(hit.entry.location) and any(found)


def _score(hit: _Hit) -> float:
    return sum(hit.gains.values()) * (_OPENING if hit.entry.opens_file else 1)


def _choose(hits: list[_Hit]) -> list[_Hit]:
    """The best passage, and then each time the one that adds most, so that all parts of a question are served."""
    chosen: list[_Hit] = []
    covered: set[str] = set()

    def novelty(hit: _Hit) -> float:
        added = sum(gain * (_COVERED if word in covered else 1) for word, gain in hit.gains.items())
        repeats = sum(other.entry.path == hit.entry.path for other in chosen)
        return added * (_OPENING if hit.entry.opens_file else 1) * _SAME_FILE**repeats

    floor = _FLOOR * max(map(_score, hits), default=0)
    hits = [hit for hit in hits if _score(hit) >= floor]
    while hits and len(chosen) < _MOST_HITS:
        best = max(hits, key=novelty)
        chosen.append(best)
        covered.update(best.gains)
        hits = [hit for hit in hits if hit.entry.text != best.entry.text]
    return chosen

"""Following the names in a passage to the passages that a question's further hops need."""

import re
from collections.abc import Iterator, Sequence

from planact.text.likeness import words_in
from planact.text.terms import terms
from planact.text.wording import names_in, subjects_in
from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.index import Entry, Index
from planact.tools.builtin.documents.words import LABEL

_ROOT = 7
_DOER = re.compile(r"(?<=\w{4})(?:er?|or)$")
_MOST_NAMES = 10
_MOST_MENTIONS = 20


def words_of(entry: Entry) -> set[str]:
    return words_in(entry.text)


def named_files(index: Index, lead: Entry) -> Iterator[list[Entry]]:
    """For each name in `lead`, the passages of the one other file that has it in its path or a heading."""
    for name in [] if has_rows(lead.location) else names_in(lead.text)[:_MOST_NAMES]:
        titled = index.entries(index.with_all([LABEL + word for word in terms(name)], 4)) if terms(name) else []
        if len({entry.path for entry in titled}) == 1 and titled[0].path != lead.path:
            yield titled


def linked(index: Index, wanted: set[str], lead: Entry) -> list[Entry]:
    """The passage of a file that `lead` names, if it has a wanted word that `lead` lacks."""
    missing = _roots(wanted) - _roots(words_of(lead))
    named = (entry for titled in named_files(index, lead) for entry in titled)
    return next(([entry] for entry in named if missing & _roots(words_of(entry))), [])


def also_named(index: Index, query: str, wanted: set[str], lead: Entry) -> list[Entry]:
    """The one other passage on a person or firm that `lead` names. It may say what is wanted in other words."""
    missing, asked = _roots(wanted) - _roots(words_of(lead)), set(terms(query))
    names = [name for name in names_in(lead.text)[:_MOST_NAMES] if " " in name and asked.isdisjoint(terms(name))]
    found = {entry for name in names for entry in _mentions(index, name) if name in entry.text and entry != lead}
    return list(found) if len(found) == 1 and len(missing) > 1 else []


def between(index: Index, query: str, first: Entry, second: Entry) -> list[Entry]:
    """The middle of three hops has no word of the question. It has a name from each end."""
    if has_rows(first.location) or has_rows(second.location):
        return []
    asked, near, far = set(terms(query)), words_of(first), words_of(second)
    for name in names_in(first.text)[:_MOST_NAMES]:
        if set(terms(name)) <= asked | far:
            continue
        for entry in _mentions(index, name):
            others = (set(terms(other)) for other in names_in(entry.text))
            if entry not in (first, second) and any(other <= far and other - near - asked for other in others):
                return [entry]
    for one, other in ((first, second), (second, first)):
        names = [set(terms(name)) for name in names_in(other.text) if set(terms(name)) - asked - words_of(one)]
        for entry in (entry for titled in named_files(index, one) for entry in titled):
            if entry != other and any(name <= words_of(entry) for name in names):
                return [entry]
    return []


def onward(index: Index, wanted: set[str], last: Entry, known: Sequence[Entry]) -> list[Entry]:
    """A passage that shares a name with `last`, and has a wanted word that no known passage has."""
    missing = _roots(wanted).difference(*(_roots(words_of(entry)) for entry in known))
    names = [*names_in(last.text), *subjects_in(last.text)][:_MOST_NAMES] if missing else []
    sharing = (entry for name in names for entry in _mentions(index, name) if name in entry.text)
    return next(([entry] for entry in sharing if missing & _roots(words_of(entry))), [])


def _mentions(index: Index, name: str) -> list[Entry]:
    entries = index.entries(index.with_all(set(terms(name)), _MOST_MENTIONS))
    return [entry for entry in entries if not has_rows(entry.location)]


def _roots(words: set[str]) -> set[str]:
    """One for "driver" and "drives". Without such words as "up", which turn up by chance."""
    return {_DOER.sub("", word)[:_ROOT] for word in words if len(word) > 2 or not word.isascii()}

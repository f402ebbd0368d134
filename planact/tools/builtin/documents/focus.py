"""Choosing among passages that look alike, such as one contract for each client, and following a passage's names."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from planact.text.terms import terms
from planact.text.wording import compares, means_all, names_in
from planact.tools.builtin.documents.index import Entry, Index
from planact.tools.builtin.documents.words import LABEL

_ALIKE = 0.33
_MOST_ALIKE = 8
_PLURAL = re.compile(r"\b[a-z]{3,}[^s\W]s\b")
_ROOT = 7


def focused(index: Index, query: str, best: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    """A question on one item gets none of its look-alikes, whose figures mislead. A question on all gets them all."""
    if not best:
        return []
    if members := _of_one_kind(query, best[0], others):
        return list(dict.fromkeys([*members, *best[:2]]))
    alike = [entry for entry in others if entry != best[0] and _overlap(entry, best[0]) >= _ALIKE]
    unwanted = [entry for entry in alike if _singles_out(query, best[0], entry)]
    kept = [entry for entry in dict.fromkeys([*best, *alike]) if entry not in unwanted][:_MOST_ALIKE]
    leads = kept[:2] if len(alike) == len(unwanted) else []
    return list(dict.fromkeys([*kept, *(linked for lead in leads for linked in _linked(index, query, lead))]))


def _of_one_kind(query: str, lead: Entry, others: Sequence[Entry]) -> list[Entry]:
    """To ask for "each room" is to ask for each file in rooms/, however little they look alike."""
    folder = PurePosixPath(lead.path).parent
    kind, plurals = set(terms(folder.name)), terms(" ".join(_PLURAL.findall(query)))
    if kind.isdisjoint(terms(query) if means_all(query) or compares(query) else plurals) or names_in(query):
        return []
    members = {entry.path: entry for entry in reversed(others) if PurePosixPath(entry.path).parent == folder}
    return [entry for entry in others if entry in members.values()][:_MOST_ALIKE]


def _words(entry: Entry) -> set[str]:
    return {word for word in terms(entry.text, keep_common=True) if not word[0].isdigit()}


def _overlap(one: Entry, other: Entry) -> float:
    first, second = _words(one), _words(other)
    return len(first & second) / max(len(first | second), 1)


def _singles_out(query: str, lead: Entry, other: Entry) -> bool:
    asked, named = set(terms(query)), set(terms(" ".join(names_in(query))))
    mine, theirs = (asked & {word.lstrip(LABEL) for word in entry.words.split()} for entry in (lead, other))
    if compares(query):
        return False
    if (mine ^ theirs) & named:
        return not (theirs - mine) & named
    # "Our contracts" means each file that is called one.
    kinds = {LABEL + word for word in terms(" ".join(_PLURAL.findall(query)))}
    return mine > theirs and not means_all(query) and kinds.isdisjoint(other.words.split())


def _linked(index: Index, query: str, lead: Entry) -> list[Entry]:
    """The passage whose file or heading has a name that `lead` gives, if it has a query word that `lead` lacks."""
    missing = {word[:_ROOT] for word in terms(query)} - {word[:_ROOT] for word in _words(lead)}
    for name in names_in(lead.text)[:10]:
        titled = index.entries(index.with_all([LABEL + word for word in terms(name)], 4)) if terms(name) else []
        if len({entry.path for entry in titled}) == 1 and titled[0].path != lead.path:
            for entry in titled:
                if missing & {word[:_ROOT] for word in _words(entry)}:
                    return [entry]
    return []

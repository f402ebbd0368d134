"""Choosing among passages that look alike, such as one contract for each client."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from planact.text.likeness import look_alike
from planact.text.terms import terms
from planact.text.wording import after_all, asks_for_a_name, compares, means_all, names_in
from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.index import Entry, Index
from planact.tools.builtin.documents.links import also_named, between, linked, named_files, onward, words_of
from planact.tools.builtin.documents.words import LABEL

_MOST_ALIKE = 8
_PLURAL = re.compile(r"\b[a-z]{3,}[^s\W]s\b")
_ONE_OF = re.compile(r"(?<!which )(?<!every )(?<!each )\bone of (?:the|our|my) \w+s\b", re.IGNORECASE)
_AMONG = re.compile(r"\b(?:which|how many) of (?:our|the|my)((?: \w+){1,2})", re.IGNORECASE)


def focused(index: Index, query: str, best: Sequence[Entry], others: Sequence[Entry], wanted: set[str]) -> list[Entry]:
    """A question on one item gets none of its look-alikes, whose figures mislead. A question on all gets them all.

    Names are followed to passages that have more of the `wanted` words.
    """
    if not best:
        return []
    # "One of the shops saves jars. What are all our sales to it?" is not on all shops.
    if _ONE_OF.search(query):
        query = re.sub(r"\ball\b", "", _ONE_OF.sub("", query))
    if members := _of_one_kind(query, best[0], others) or _to_choose_among(query, others):
        return list(dict.fromkeys([*members, *best[:2]]))
    best = [_asked_for(query, best[0], others), *best]
    # Prose that has the same names as a short table is no look-alike of it, and may say who is who.
    rivals = () if has_rows(best[0].location) else others
    alike = [entry for entry in rivals if entry != best[0] and look_alike(entry.text, best[0].text)]
    # In "the rent for all three sites", the best passage has the rule, and the others have "site" in their titles.
    if not alike and (kind := {LABEL + word for word in terms(after_all(query))}):
        members = [entry for entry in others if entry != best[0] and not kind.isdisjoint(entry.words.split())]
        alike = members if any(entry in best for entry in members) else []
    unwanted = [entry for entry in alike if _singles_out(query, best[0], entry)]
    kept = [entry for entry in dict.fromkeys([*best, *alike]) if entry not in unwanted][:_MOST_ALIKE]
    leads = kept[:2] if len(alike) == len(unwanted) else []
    if leads:
        kept = [kept[0], *(_meant(index, query, kept[0], entry) for entry in kept[1:])]
    hops = [entry for lead in kept[: len(leads)] for entry in linked(index, wanted, lead)]
    if hops:
        hops += onward(index, wanted, hops[0], [*kept, *hops])
    elif len(leads) == 2:
        hops = between(index, query, *kept[:2])
    # Asked for a figure that no file has, a model would take one from that passage.
    elif leads and asks_for_a_name(query):
        hops = also_named(index, query, wanted, kept[0])
    return list(dict.fromkeys([*kept, *hops]))


def _to_choose_among(query: str, others: Sequence[Entry]) -> list[Entry]:
    """For "Which of our events is first?", the files in events/, though another has more of its words."""
    if not (among := _AMONG.search(query)):
        return []
    kind = set(terms(" ".join(_PLURAL.findall(among[1]))))
    lead = next((entry for entry in others if not kind.isdisjoint(terms(PurePosixPath(entry.path).parent.name))), None)
    return _of_one_kind(query, lead, others) if lead else []


def _of_one_kind(query: str, lead: Entry, others: Sequence[Entry]) -> list[Entry]:
    """To ask for "each room" is to ask for each file in rooms/, however little they look alike."""
    folder = PurePosixPath(lead.path).parent
    kind, plurals = set(terms(folder.name)), terms(" ".join(_PLURAL.findall(query)))
    if kind.isdisjoint(terms(query) if means_all(query) or compares(query) else plurals) or names_in(query):
        return []
    members = {entry.path: entry for entry in reversed(others) if PurePosixPath(entry.path).parent == folder}
    return [entry for entry in others if entry in members.values()][:_MOST_ALIKE]


def _asked_for(query: str, lead: Entry, others: Sequence[Entry]) -> Entry:
    """Where one item's file is silent on a topic, a look-alike that covers it ranks first, and would answer for it."""
    for entry in [] if compares(query) else others:
        name = _file_named(query, entry, lead)
        if name - words_of(lead) and not _file_named(query, lead, entry) and look_alike(entry.text, lead.text):
            return entry
    return lead


def _file_named(query: str, entry: Entry, other: Entry) -> set[str]:
    """The query's words in the name of this file and not of the other. They need no capitals, which Chinese lacks."""
    mine, theirs = (set(terms(PurePosixPath(each.path).stem)) for each in (entry, other))
    return set() if means_all(query) else (mine - theirs) & set(terms(query))


def _singles_out(query: str, lead: Entry, other: Entry) -> bool:
    asked, named = set(terms(query)), set(terms(" ".join(names_in(query))))
    named |= _file_named(query, lead, other) | _file_named(query, other, lead)
    mine, theirs = (asked & {word.lstrip(LABEL) for word in entry.words.split()} for entry in (lead, other))
    if compares(query):
        return False
    if (mine ^ theirs) & named:
        return not (theirs - mine) & named
    # "Our contracts" means each file that is called one.
    kinds = {LABEL + word for word in terms(" ".join(_PLURAL.findall(query)))}
    return mine > theirs and not means_all(query) and kinds.isdisjoint(other.words.split())


def _meant(index: Index, query: str, lead: Entry, found: Entry) -> Entry:
    """Where `lead` names one supplier, and the search found another by chance, the one that it names."""
    named = [entry for titled in named_files(index, lead) for entry in titled]
    is_asked_for = any(LABEL + word in found.words.split() for word in terms(" ".join(names_in(query))))
    if found in named or is_asked_for or means_all(query) or compares(query) or look_alike(found.text, lead.text):
        return found
    return next((entry for entry in named if look_alike(entry.text, found.text)), found)

"""Checking "the lowest price" and its like against a comparison's table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planact.reports.folder import words_of
from planact.reports.items import is_named
from planact.reports.tables import Cells, measure

_CLAUSE = re.compile(r"[,;，；、]|\b(?:and|but|while|whereas)\b|而|但|且")
_EXTREME = re.compile(
    r"(?P<least>\b(?:lowest|smallest|shortest|fewest|cheapest)\b|最[低小短少])"
    r"|\b(?:highest|largest|biggest|longest|greatest)\b|最[高大长多]",
    re.IGNORECASE,
)
_HEDGE = re.compile(r"\b(?:not|second|next|one of|among)\b|n't|不|第二|之一", re.IGNORECASE)


class Slip(NamedTuple):
    sentence: str
    item: str
    claim: str


def slips(sentences: Sequence[str], cells: Cells) -> Iterator[Slip]:
    """A clause that names no item is about the one named last."""
    items, subject = {item for item, _ in cells}, ""
    for sentence in sentences:
        if any(is_named(item, sentence) for item in items):
            subject = ""
        for clause in _CLAUSE.split(sentence):
            if named := [item for item in items if is_named(item, clause)]:
                subject = named[0] if len(named) == 1 else ""
            extreme, column = _EXTREME.search(clause), _column(clause, cells)
            if extreme and not _HEDGE.search(clause) and _is_beaten(cells, subject, column, bool(extreme["least"])):
                yield Slip(sentence, subject, f"{extreme[0]} {column}")


def _column(clause: str, cells: Cells) -> str:
    shared = {column: len(words_of(column) & words_of(clause)) for _, column in cells}
    best = [column for column, count in shared.items() if count == max(shared.values()) > 0]
    return best[0] if len(best) == 1 else ""


def _is_beaten(cells: Cells, item: str, column: str, is_least: bool) -> bool:
    measures = {name: measure(note.value) for (name, topic), note in cells.items() if topic == column}
    if not (own := measures.get(item)):
        return False
    values = [value for value, unit in filter(None, measures.values()) if unit == own[1]]
    return own[0] != (min if is_least else max)(values)

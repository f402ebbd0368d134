"""A table that is short enough to be read whole, from its passages."""

import re

from planact.formats.tables.grid import span
from planact.tools.builtin.documents.index import FILES, Entry, Index
from planact.tools.builtin.documents.words import name_of

_MOST_PASSAGES, _MOST_ROWS = 12, 30
_SPAN = re.compile(r"(?P<place>.*?)(?:, )?\brows? (?P<first>\d+)(?:-(?P<last>\d+))?")


def only_table(index: Index) -> list[Entry]:
    """The start of the folder's one file, if that is one table. Any question is about it, whatever its words."""
    paths = index.stamps() if index.frequencies([FILES])[FILES] == 1 else {}
    starts = index.entries(index.openings(map(name_of, paths), 1))
    return [entry for entry in starts if _has_one_sheet(index, entry)]


def _has_one_sheet(index: Index, entry: Entry) -> bool:
    """Of a file too long to look through, only one that names no sheet is taken to."""
    spans = [_SPAN.fullmatch(each.location) for each in index.sections(entry, _MOST_PASSAGES)]
    if not spans:
        return entry.location.startswith("row")
    return all(spans) and len({each["place"] for each in spans if each}) == 1


def with_all_rows(index: Index, entry: Entry) -> Entry | None:
    """The whole sheet that `entry` is from, with its header once. None if it is long."""
    own = _SPAN.fullmatch(entry.location)
    lines: list[str] = []
    spans, header = [], ""
    for section in index.sections(entry, _MOST_PASSAGES) if own else ():
        if not (found := _SPAN.fullmatch(section.location)):
            return None
        if own and found["place"] == own["place"]:
            top, *rest = section.text.split("\n")
            lines += rest if top == header else [top, *rest]
            spans.append(found)
            header = top
    if not spans or len(lines) > _MOST_ROWS + 1:
        return None
    location = span(int(spans[0]["first"]), int(spans[-1]["last"] or spans[-1]["first"]), spans[0]["place"])
    return entry._replace(text="\n".join(lines), location=location)

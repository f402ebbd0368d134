"""A table that is short enough to be read whole, from its passages."""

import re

from planact.formats.tables.grid import span
from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.index import FILES, Entry, Index
from planact.tools.builtin.documents.words import name_of

_MOST_PASSAGES, _MOST_ROWS = 12, 30
_SPAN = re.compile(r"(?P<place>.*?)(?:, )?\brows? (?P<first>\d+)(?:-(?P<last>\d+))?")


def only_table(index: Index) -> list[Entry]:
    """The start of the folder's one file, if that is a table. Any question is about it, whatever its words."""
    paths = index.stamps() if index.frequencies([FILES])[FILES] == 1 else {}
    return [entry for entry in index.entries(index.openings(map(name_of, paths), 1)) if has_rows(entry.location)]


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

"""Cutting a file into passages, each with a location of its own."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from planact.text.passages import split
from planact.text.sections import Section

SIZE = 600
"""Bytes, which make about 130 tokens of prose."""

_ROWS = re.compile(r"\brows? \d")
_WITHOUT_LINES = (".docx", ".odt", ".rtf", ".eml", ".msg", ".html", ".htm", ".xhtml")
_WITH_HEADINGS = (".md", ".markdown", ".mdx", ".txt", ".epub", *_WITHOUT_LINES)
# A fenced block is matched too, so that the comments in it are not taken for headings.
_HEADING = re.compile(r"^(?:```(?s:.*?)(?:^```|\Z)|(#{1,6})[ \t]+\S.*)", re.MULTILINE)
_TABLE_HEAD = re.compile(r"^(.*\|.*)\n[ |:]*-[-| :]*$", re.MULTILINE)
_LONGEST_HEADING = 200


class Passage(NamedTuple):
    text: str
    location: str
    heading: str = ""
    """The headings that it stands under, one to a line."""

    @property
    def quote(self) -> str:
        """Its text, under those of its headings that the text does not have."""
        lines = self.text.split("\n")
        above = [heading for heading in self.heading.splitlines() if heading not in lines]
        return "\n".join([*above, self.text])


def cut(sections: list[Section], name: str) -> list[Passage]:
    name = name.lower()
    passages: list[Passage] = []
    caption = ""
    for section, following in pairwise([*sections, Section("")]):
        if not has_rows(section.location):
            passages += _prose(section, name)
            caption = ""
        elif _is_caption(section, following):
            caption = section.text
        else:
            passages += _rows(section, caption)
            caption = caption if sheet_of(section.location) == sheet_of(following.location) else ""
    # A source is known by its location, so a second passage from the same page would pass for one already seen.
    sharing, seen = Counter(passage.location for passage in passages), Counter[str]()
    for at, (text, location, heading) in enumerate(passages):
        if sharing[location] > 1:
            seen[location] += 1
            passages[at] = Passage(text, f"{location}, part {seen[location]}".removeprefix(", "), heading)
    return passages


def has_rows(location: str) -> bool:
    """Whether the text at this location is rows of a table, under their header."""
    return bool(_ROWS.search(location))


def sheet_of(location: str) -> str:
    """Where the rows at this location are, within their file."""
    return _ROWS.split(location)[0]


def _is_caption(section: Section, following: Section) -> bool:
    """Whether it is one short line above a table."""
    is_short = "\n" not in section.text and len(section.text) <= _LONGEST_HEADING
    is_table = "\n" in following.text and has_rows(following.location)
    return is_short and is_table and sheet_of(section.location) == sheet_of(following.location)


def _rows(section: Section, caption: str) -> Iterator[Passage]:
    header, _, rows = section.text.partition("\n")
    if len(section.text) <= 2 * SIZE:
        yield Passage(section.text, section.location, caption)
    elif rows and len(header) <= 2 * SIZE:
        yield from (Passage(f"{header}\n{piece.strip()}", section.location, caption) for piece in split(rows, SIZE))
    else:
        yield from (Passage(piece.strip(), section.location, caption) for piece in split(section.text, SIZE))


def _prose(section: Section, name: str) -> Iterator[Passage]:
    numbered = not section.location and not name.endswith(_WITHOUT_LINES)
    line = 1
    for heading, chapter in _chapters(section.text) if name.endswith(_WITH_HEADINGS) else [("", section.text)]:
        header = ""
        for piece in split(chapter, SIZE):
            first = line + piece[: len(piece) - len(piece.lstrip())].count("\n")
            line += piece.count("\n")
            if not (text := piece.strip()):
                continue
            last = first + text.count("\n")
            lines = f"line {first}" if first == last else f"lines {first}-{last}"
            # The rows of a Markdown table that began in an earlier passage.
            if header and "|" in text.partition("\n")[0] and not _TABLE_HEAD.match(text):
                text = f"{header}\n{text}"
            else:
                header = ""
            header = [header, *_TABLE_HEAD.findall(text)][-1] if "|" in text else ""
            yield Passage(text, lines if numbered else section.location, heading)


def _chapters(text: str) -> Iterator[tuple[str, str]]:
    """The text in pieces that start at a heading, each with all the headings that it stands under."""
    trail: dict[int, str] = {}
    start = 0
    headings = [match for match in _HEADING.finditer(text) if match[1]]
    for current, following in pairwise([None, *headings, None]):
        if current:
            level = len(current[1])
            trail = {above: title for above, title in trail.items() if above < level}
            trail[level] = current[0][:_LONGEST_HEADING]
        end = following.start() if following else len(text)
        # A heading with nothing of its own stays with the next.
        if following is None or text[current.end() if current else 0 : end].strip():
            yield "\n".join(trail.values()), text[start:end]
            start = end

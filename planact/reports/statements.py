"""A passage as statements: sentences that can be understood alone, for the model to pick from."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planact.text.figures import Figure, figures
from planact.text.sentences import BULLET, cells, sentences
from planact.text.spacing import CJK
from planact.tools.builtin.documents.cutting import Passage

_HEADING = re.compile(r"#{1,6}\s+(.*)")
_RULE = re.compile(r"[-=*_|:\s]*")
_FIELD = re.compile(r"[^.:：。]{1,24}[:：]")
_UNIT = re.compile(rf" ?(?:[{CJK}]|[^\W\d_]{{1,20}})")
_WRAPPED_LINE = 50
_LONGEST_TITLE = 80


class Statement(NamedTuple):
    text: str
    paragraph: str
    heading: str


def statements(passage: Passage) -> Iterator[Statement]:
    """A sentence that follows a mere label is joined to it."""
    for heading, paragraph in _paragraphs(passage.text):
        joined: list[str] = []
        for sentence in sentences(paragraph):
            if joined and _is_label(joined[-1]):
                joined[-1] = join([joined[-1], sentence])
            else:
                joined.append(sentence)
        yield from (Statement(text, paragraph, heading) for text in joined)


def _is_label(sentence: str) -> bool:
    return sentence.isascii() and len(sentence.split()) <= 2 and not any(map(str.isdigit, sentence))


def _paragraphs(text: str) -> list[tuple[str, str]]:
    """Each with its heading. A list's item is one too, and so is a table's row, with its column names."""
    found: list[tuple[str, str]] = []
    heading, before = "", ""
    header: list[str] = []
    for line in map(str.strip, text.replace("**", "").splitlines()):
        row = cells(line)
        if title := _HEADING.fullmatch(line):
            heading, line = title[1], ""
        elif _RULE.fullmatch(line):
            line = ""
            header = header if row else []
        elif row and not header:
            header, line = row, ""
        elif row:
            pairs = zip(header, row, strict=False)
            found.append((heading, "; ".join(f"{name}: {cell}".removeprefix(": ") for name, cell in pairs if cell)))
            line = ""
        elif len(before.encode()) >= _WRAPPED_LINE and not (BULLET.match(line) or _FIELD.match(line)):
            found[-1] = (heading, join([found[-1][1], line]))
        else:
            found.append((heading, line))
        before = line
    return found


def join(parts: list[str]) -> str:
    """Chinese has no spaces between sentences."""
    return re.sub(rf"(?<=[{CJK}。！？；，])\n|(?<=[。！？][”\]])\n", "", "\n".join(parts)).replace("\n", " ")


def amounts(text: str) -> list[Figure]:
    """The dates, and the numbers that have a unit. A bare year or a reference number is seldom the point."""

    def has_unit(figure: Figure) -> bool:
        is_year = bool(re.fullmatch(r"(?:1[89]|20)\d\d", figure.text))
        return not is_year and (not figure.text[-1].isdigit() or bool(_UNIT.match(text, figure.at + len(figure.text))))

    return [figure for figure in figures(text) if figure.unit or figure.is_date or has_unit(figure)]


def with_unit(figure: Figure, text: str) -> str:
    is_bare = not figure.unit and figure.text[-1].isdigit() and not figure.is_date
    unit = _UNIT.match(text, figure.at + len(figure.text)) if is_bare else None
    return figure.text + (unit[0] if unit else "")


def title_of(passage: Passage) -> str:
    """The heading, short first line or subject that a passage opens with."""
    first = passage.text.partition("\n")[0].strip()
    if heading := _HEADING.fullmatch(first):
        return heading[1].strip("*# ")[:_LONGEST_TITLE]
    if subject := re.search(r"^(?:Subject|主题)[:：] *(.+)", passage.text, re.MULTILINE):
        return subject[1][:_LONGEST_TITLE]
    is_title = (
        len(first) <= _LONGEST_TITLE and first[-1:] not in ".。,，:：" and not re.match(r"From:|发件人|\|", first)
    )
    return first if is_title else ""

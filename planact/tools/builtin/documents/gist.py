"""A passage as the ranker reads it best. It learnt on prose, and is misled by grids and by addresses."""

import re
from collections.abc import Iterable

from planact.text.ranking import best_first
from planact.tools.builtin.documents.words import stem, words

_ENVELOPE = re.compile(r"^(?:To|Cc|Date): .*\n| <[^\s<>@]+@[^\s<>@]+>", re.MULTILINE)
_RULE = re.compile(r"[-|: ]+")


def gist(text: str, query: str) -> str:
    """Of a table, the row that has most of the query's words, or else every row, with each value after its name."""
    lines = _ENVELOPE.sub("", text).splitlines()
    grid = [line for line in lines if "|" in line and not _RULE.fullmatch(line)]
    if len(grid) < 2:
        return "\n".join(lines)
    names, *rows = grid
    rows = best_first([(row, _stems(row)) for row in rows], _stems(query))[:1] or rows
    records = (", ".join(map(": ".join, zip(_cells(names), _cells(row), strict=False))) + "." for row in rows)
    start = lines.index(names)
    return "\n".join([*lines[:start], *records, *(line for line in lines[start:] if "|" not in line)])


def _cells(line: str) -> Iterable[str]:
    return map(str.strip, line.removeprefix("|").removesuffix("|").split("|"))


def _stems(text: str) -> list[str]:
    return [stem(word)[:4] or word for word in words(text)]

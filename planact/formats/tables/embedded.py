"""The tables within a text: Markdown's, and those that the readers of documents write as cells joined by bars."""

import re
from collections.abc import Iterator
from itertools import count, groupby, zip_longest

from planact.formats.tables.grid import Row, Sheet, cancellable, check_extent, collect
from planact.formats.tables.header import is_figure
from planact.text.sections import Section

_RULE = re.compile(r"^(?=.*\|)[ \t|]*+:?-+:?(?:[ \t]*+[|+][ \t]*+:?-+:?)*+[ \t|]*+\r?$", re.MULTILINE)
_BAR = re.compile(r"(?<!\S)\|(?!\S)")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(.+)\1")
_PART = re.compile(r"(?:page|rows?) [\d-]+$")
_LONGEST_TITLE = 60
_MOST_TIERS = 4


def has_markdown_table(text: str) -> bool:
    return "|" in text and bool(_RULE.search(text))


def read_markdown(text: str) -> list[Sheet]:
    """Rows are numbered by their lines."""
    check_extent(text.count("\n"), text.count("|"))
    sheets, title = [], ""
    for barred, group in groupby(cancellable(enumerate(text.splitlines(), 1)), key=lambda line: "|" in line[1]):
        lines = list(group)
        if not barred:
            title = next((_title(line) for _, line in reversed(lines) if line.strip()), "")
        elif any(_RULE.match(line) for _, line in lines):
            rows = (Row(number, _markdown_cells(line)) for number, line in lines if not _RULE.match(line))
            sheets.append(Sheet(title, collect(rows)))
    return sheets


def read_document(sections: list[Section]) -> list[Sheet]:
    """Rows are numbered within their tables. A table may run on over several pages."""
    tables: list[tuple[str, str, list[list[str]]]] = []
    whole = None
    for section in sections:
        found = list(_tables(section.text))
        for at, (title, rows) in enumerate(found):
            if whole == _PART.sub("", section.location) and not at and _continues(tables[-1][2], rows):
                tables[-1][2].extend(rows[rows[0] == tables[-1][2][0] :])
            else:
                tables.append((title, re.sub(r",? ?rows? [\d-]+$", "", section.location), rows))
        whole = _PART.sub("", section.location) if found and _PART.search(section.location) else None
    return [
        Sheet(title, collect(map(Row, count(1), rows)), place=f"{place}, table {at}".removeprefix(", "))
        for at, (title, place, rows) in enumerate(tables, 1)
    ]


def _markdown_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    texts = (cell.strip().replace("\\|", "|") for cell in cells)
    return [match[2] if (match := _EMPHASIS.fullmatch(text)) else text for text in texts]


def _title(line: str) -> str:
    return line.strip("#*_ \t:：") if len(line) <= _LONGEST_TITLE else ""


def _tables(text: str) -> Iterator[tuple[str, list[list[str]]]]:
    title = ""
    for block in cancellable(re.split(r"\n\s*\n", text)):
        lines = block.strip("\n").split("\n")
        barred = [at for at, line in enumerate(lines) if _BAR.search(line)]
        if len(barred) < 2:
            title = _title(lines[-1])
            continue
        rows = [
            [cell.strip().replace("\\|", "|") for cell in _BAR.split(line)]
            for line in cancellable(lines[barred[0] : barred[-1] + 1])
        ]
        yield _title(lines[barred[0] - 1]) if barred[0] else title, _unlabelled(rows)
        title = ""


def _continues(above: list[list[str]], rows: list[list[str]]) -> bool:
    return rows[0] == above[0] or (len(rows[0]) == len(above[0]) and any(map(is_figure, rows[0])))


def _unlabelled(rows: list[list[str]]) -> list[list[str]]:
    """Under a header, a reader writes each cell as `Price: 5`, with the header's tiers joined. This undoes that."""
    names: list[str] = []
    for start, tier in enumerate(rows[:_MOST_TIERS], 1):
        if len(tier) > 1:
            pairs = zip_longest(names, tier, fillvalue="")
            names = [top if top == low else f"{top} {low}".strip() for top, low in pairs]
        body = [_values(cells, names) for cells in cancellable(rows[start:])]
        # The first column may have one name in all tiers, so only the row just below can end the header.
        if next((a != b for a, b in zip(body, rows[start:], strict=True) if len(a) > 1), False):
            return [names, *body]
    return rows


def _values(cells: list[str], names: list[str]) -> list[str]:
    return [cell.removeprefix(f"{name}: ") for cell, name in zip(cells, names, strict=False)] + cells[len(names) :]

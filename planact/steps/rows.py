"""The rows of a passage's table that a question has words of. In a whole table, a small model slips a row."""

from collections.abc import Iterable, Iterator

from planact.steps.found import Passage
from planact.steps.select.matching import holds, words

_LEAST_COLUMNS, _LEAST_ROWS, _MOST_ROWS, _SHORT = 3, 3, 3, 3


def rows_for(question: str, passages: Iterable[Passage]) -> str:
    """Each with its headers. A word counts only if few rows have it, and a number is no name of a row."""
    asked = [word for word in dict.fromkeys(words(question)) if len(word.encode()) > _SHORT and not word.isdigit()]
    lines = []
    for header, *rows in (table for _, source in passages for table in _tables(source.quote)):
        holders = [[at for at, row in enumerate(rows) if holds(row, word)] for word in asked]
        fitting = sorted({at for each in holders if len(each) < _MOST_ROWS for at in each})
        for at in fitting if len(fitting) <= _MOST_ROWS else []:
            lines.append("; ".join(f"{name}: {cell}" for name, cell in zip(header, rows[at], strict=True) if cell))
    return "\n".join(dict.fromkeys(lines))


def _tables(text: str) -> Iterator[list[list[str]]]:
    """Each is a run of lines with equally many cells, less Markdown's rule below the header."""
    table: list[list[str]] = []
    for line in [*text.splitlines(), ""]:
        cells = [cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")]
        if table and len(cells) != len(table[0]):
            yield from [table] * (len(table) > _LEAST_ROWS and not any(": " in cell for cell in table[1][:1]))
            table = []
        if len(cells) >= _LEAST_COLUMNS and any(map(str.isalnum, line)):
            table.append(cells)

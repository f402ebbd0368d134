"""The rows of a table or a list that a question has words of. Among all of them, a small model slips a row."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from planact.steps.found import Passage
from planact.steps.select.matching import holds, words

_LEAST_COLUMNS, _LEAST_ROWS, _MOST_ROWS, _SHORT = 3, 3, 3, 3
_ENTRY_LINES = 3


def rows_for(question: str, passages: Iterable[Passage]) -> str:
    """Each with its headers. A word counts only if few rows have it, and a number is no name of a row."""
    asked = [word for word in dict.fromkeys(words(question)) if len(word.encode()) > _SHORT and not word.isdigit()]
    lines = []
    for header, *rows in (table for _, source in passages for table in _tables(source.quote)):
        holders = [[at for at, row in enumerate(rows) if holds(row, word)] for word in asked]
        fitting = sorted({at for each in holders if len(each) < _MOST_ROWS for at in each})
        for at in fitting if len(fitting) <= _MOST_ROWS else []:
            cells = zip(header, rows[at], strict=True)
            lines.append("; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell))
    return "\n".join(dict.fromkeys(lines))


def lines_passed_over(name: str, answer: str, asked: str, passages: Iterable[Passage]) -> str:
    """The lines from the name on, if what the answer adds to the question stands only elsewhere in their passage."""
    for _, source in passages:
        lines = source.quote.splitlines()
        entries = (lines[at : at + _ENTRY_LINES] for at, line in enumerate(lines) if holds(line, name))
        named = "\n".join(dict.fromkeys(chain(*entries)))
        if named and takes_from(source.quote, answer, asked) and not takes_from(named, answer, asked):
            return named
    return ""


def takes_from(text: str, answer: str, asked: str) -> bool:
    """The text has a word that the answer adds to the question."""
    added = (word for word in words(answer) if len(word.encode()) > _SHORT and not holds(asked, word))
    return any(holds(text, word) for word in added)


def _tables(text: str) -> Iterator[list[list[str]]]:
    """Less Markdown's rule below the header, and any row that does not fit it. Cells with labels need no header."""
    for is_table, lines in groupby(text.splitlines(), lambda line: line.count("|") >= _LEAST_COLUMNS - 1):
        rows = [_cells(line) for line in lines if is_table and any(map(str.isalnum, line))]
        if len(rows) > _LEAST_ROWS and not any(": " in row[0] for row in rows[:2]):
            yield [row for row in rows if len(row) == len(rows[0])]


def _cells(line: str) -> list[str]:
    is_framed = line.startswith("|") and line.rstrip().endswith("|")
    return [cell.strip() for cell in (line.rstrip()[1:-1] if is_framed else line).split("|")]

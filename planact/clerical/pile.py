"""What the job's other files tell of one: which name is the office's own, and how its dates are written."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, pairwise

from planact.clerical.dates import orders_in
from planact.clerical.file import File
from planact.clerical.rows import cell_without
from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.result import Column, Extraction
from planact.state import Cell, Row
from planact.steps.orient import is_on
from planact.steps.select.matching import words
from planact.text.figures import possible_days

_SAMPLE, _LEAST_OTHERS, _NEARLY_ALL = 16, 2, 0.75


def in_context(rows: Sequence[Row], job: Extraction, run: Run) -> list[Row]:
    return _with_other_parties(_with_usual_order(rows, run), job, run)


def _with_usual_order(rows: Sequence[Row], run: Run) -> Sequence[Row]:
    """03/04 is read as the other files write their dates, if they agree. It stays flagged, as its sender may differ."""
    if not any(cell.flag == "order" for row in rows for cell in row.cells.values()):
        return rows
    sample = _with_texts(sorted(rows, key=lambda row: not row.cells)[: 2 * _SAMPLE], run)
    if len(orders := orders_in(day for _, text in sample for day in possible_days(text))) != 1:
        return rows

    def read(cell: Cell) -> Cell:
        days = [day for figure in possible_days(cell.other) for day in figure.days] if cell.flag == "order" else []
        return cell.model_copy(update={"value": days[0 if True in orders else -1]}) if days else cell

    return [row.model_copy(update={"cells": {name: read(cell) for name, cell in row.cells.items()}}) for row in rows]


def _with_other_parties(rows: Sequence[Row], job: Extraction, run: Run) -> list[Row]:
    """The office's name is on all of its papers, and a small model sometimes takes it for the other party's.

    So a value that also stands in the files which gave another is read again, with that value hidden.
    """
    rows = list(rows)
    columns = [each for each in job.columns if each.type == "text" and not each.choices and is_on(run, "reread")]
    sample = _with_texts([row for row in rows if row.cells][:_SAMPLE], run) if columns else []
    for column in columns:
        for own in _ubiquitous(column, sample):
            hidden = [own, *_address_of(own, sample)]
            for at, row in enumerate(rows):
                if row.cells and _spaced(own) == _spaced(row.cells[column.name].value):
                    cell = cell_without(hidden, row, column, job, run)
                    rows[at] = row.model_copy(update={"cells": row.cells | {column.name: cell}})
    return rows


def _ubiquitous(column: Column, sample: Sequence[tuple[Row, str]]) -> list[str]:
    """The forms of one name. If several are everywhere, as with one supplier or tick boxes, none stands out."""
    given = [(row.cells[column.name].value, _spaced(text)) for row, text in sample if row.cells[column.name].value]
    found = {}
    for value, own_text in given:
        counts = [text.count(_spaced(value)) for each, text in given if _spaced(value) not in _spaced(each)]
        is_everywhere = sum(map(bool, counts)) >= max(_NEARLY_ALL * len(counts), _LEAST_OTHERS)
        # A supplier in the office's own town has that town once more than the others do.
        if is_everywhere and own_text.count(_spaced(value)) <= max(counts):
            found[_spaced(value)] = value
    shortest = min(found, key=len, default="")
    return list(found.values()) if all(shortest in each for each in found) else []


def _address_of(name: str, sample: Sequence[tuple[Row, str]]) -> list[str]:
    """The lines that follow it in several files. With only the name hidden, the model would give such a line."""
    lines = (
        {below for line, below in pairwise(text.split("\n")) if _spaced(name) in _spaced(line)} for _, text in sample
    )
    return sorted(line for line, count in Counter(chain(*lines)).items() if count > _LEAST_OTHERS and line.strip())


def _with_texts(rows: Sequence[Row], run: Run) -> list[tuple[Row, str]]:
    texts = []
    for row in rows:
        with suppress(ToolError):
            texts.append((row, File(row.path, run).opening))
    return texts


def _spaced(text: str) -> str:
    """So that one text is in another only by whole words."""
    return f" {' '.join(words(text))} "

"""The files' rows as one table, and an account of every file and doubtful value."""

from collections.abc import Iterator, Sequence
from typing import Literal

from planact.clerical import texts
from planact.clerical.comparing import with_odd_sums, with_own_codes, with_repeats
from planact.formats.tables.cells import Kind
from planact.result import Extraction
from planact.state import Cell, Row
from planact.text.language import Language
from planact.tools.builtin.sql.catalog import unique
from planact.tools.builtin.sql.kept import CHECK, FILE, KeptTable, Origin

_KINDS: dict[str | None, Kind] = {"number": "number", "count": "number", "date": "date"}
_MOST_LISTED = 30


def sifted(rows: Sequence[Row], job: Extraction, language: Language) -> list[Row]:
    """A second copy of a file would count twice, and a row without any value is none."""
    first: dict[str, str] = {}

    def sift(row: Row) -> Row:
        if not row.cells:
            return row
        if (original := first.setdefault(row.digest, row.path)) != row.path:
            return Row(path=row.path, left_out=texts.COPY(language, path=original))
        if not any(cell.value or cell.other for cell in row.cells.values()):
            return Row(path=row.path, left_out=texts.NO_VALUES(language), problem=row.problem)
        return row

    numbers = [column.name for column in job.columns if column.is_number]
    own = with_own_codes(list(map(sift, rows)), [column.name for column in job.columns if column.type == "code"])
    return with_odd_sums(with_repeats(own, language), numbers)


def is_saved_table(text: str) -> bool:
    """The table of an earlier job looks like the files that it came from, and would give a row."""
    return text.partition("\n")[0].endswith(f" | {FILE} | {CHECK}")


def stop_reason(rows: Sequence[Row]) -> Literal["unread", "unverified", "answered"]:
    """A file that was left out in doubt counts as not read."""
    if any(row.problem or (row.doubt and row.left_out) for row in rows):
        return "unread"
    is_doubtful = any(row.doubt or any(cell.flag for cell in row.cells.values()) for row in rows)
    return "unverified" if is_doubtful else "answered"


def table_of(rows: Sequence[Row], job: Extraction, language: Language) -> KeptTable:
    """Each row ends with its file, and with what to check in it."""
    columns = {column.name: _KINDS.get(column.type, "text") for column in job.columns}
    columns |= dict.fromkeys(unique([FILE, CHECK], columns), "text")
    cells = [
        [*(row.cells[column.name].value for column in job.columns), row.path, " ".join(_doubts(row, language))]
        for row in rows
        if row.cells
    ]
    origins = [origin for row in rows for origin in _origins(row, language)]
    return KeptTable(name=job.table, columns=columns, rows=cells, origins=origins)


def account(rows: Sequence[Row], job: Extraction, language: Language) -> str:
    count, where = sum(bool(row.cells) for row in rows), ", ".join(job.files)
    groups = {
        texts.TO_CHECK: [(row.path, " ".join(_doubts(row, language))) for row in rows if row.cells],
        texts.NOT_READ: [(row.path, row.problem) for row in rows if not row.cells],
        texts.LEFT_OUT: [(row.path, f"{row.left_out} {row.doubt}".strip()) for row in rows if row.left_out],
    }
    parts = [texts.EXTRACTED(language, rows=count, files=len(rows), where=where, table=job.table)]
    for heading, entries in groups.items():
        if lines := [f"- {path}: {why}" for path, why in entries if why]:
            more = [texts.MORE(language, count=len(lines) - _MOST_LISTED)] * (len(lines) > _MOST_LISTED)
            parts.append("\n".join([heading(language), *lines[:_MOST_LISTED], *more]))
    return "\n\n".join(parts)


def _doubts(row: Row, language: Language) -> list[str]:
    notes = [f"{name}: {_note(cell, language)}" for name, cell in row.cells.items() if cell.flag]
    return [*notes, *filter(None, [row.doubt, row.problem])]


def _origins(row: Row, language: Language) -> Iterator[Origin]:
    if note := " ".join(filter(None, [row.left_out, row.doubt, row.problem])):
        yield Origin(row.path, note=note)
    for name, cell in row.cells.items():
        yield Origin(row.path, cell.location, name, cell.value, _note(cell, language))


def _note(cell: Cell, language: Language) -> str:
    return texts.FLAGS[cell.flag](language, other=cell.other) if cell.flag else ""

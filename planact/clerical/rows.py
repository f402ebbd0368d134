"""One file's row: read part by part, and kept until the file changes."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from planact.atomic import write_atomically
from planact.clerical import texts
from planact.clerical.cells import Page
from planact.clerical.files import root_of
from planact.clerical.table import is_saved_table
from planact.errors import ToolError, one_line
from planact.formats import read_sections
from planact.formats.limits import NOT_READ, SCANNED_PAGE
from planact.loop.hooks import Run
from planact.reports.asking import batches
from planact.result import Column, Extraction
from planact.state import Cell, Row
from planact.steps.extract import chance_wanted, extract, kind_of
from planact.text.passages import split
from planact.text.sections import Section
from planact.tools.builtin.editing.journal import digest, name_for
from planact.tools.workspace import read_bytes, readable

_FOLDER = "rows"
_PART_TOKENS = 1500
_MOST_PARTS = 40
_MAYBE_WANTED, _SURELY_WANTED = 0.5, 0.7


def row_of(path: str, job: Extraction, run: Run) -> Row:
    try:
        file = _File(path, run)
        row = file.verdict(job.only)
        if not row.left_out:
            values = file.values(job.columns)
            row = row.model_copy(update={"cells": values.cells, "problem": values.problem})
    except ToolError as error:
        return Row(path=path, problem=one_line(error, 300))
    return row.model_copy(update={"path": path, "digest": file.digest})


def drop_kept_rows(home: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(home / _FOLDER)


class _File:
    """Whether it is wanted and what it holds are kept apart, so that a question in other words finds its values."""

    def __init__(self, path: str, run: Run) -> None:
        self._run, self._name, self._is_known = run, Path(path).name, False
        self._data = read_bytes(readable(str(root_of(run.settings) / path), run.settings))
        self.digest = digest(self._data)

    def verdict(self, only: str) -> Row:
        """A row without cells."""
        if not (row := self._kept("verdict", only)):
            self._keep(row := self._judged(only), "verdict", only)
        return row

    def values(self, columns: Sequence[Column]) -> Row:
        """Only the columns that were not asked for before are read. Each is kept under its whole description."""
        keys = {column.name: column.model_dump_json() for column in columns}
        row = self._kept("values") or Row()
        if missing := [column for column in columns if keys[column.name] not in row.cells]:
            cells = row.cells | {keys[name]: cell for name, cell in self._read(missing).items()}
            too_long = texts.TOO_LONG(self._run.language) * (len(self._parts) > _MOST_PARTS)
            self._keep(row := Row(cells=cells, problem=self._unread or too_long), "values")
        return Row(cells={name: row.cells[key] for name, key in keys.items()}, problem=row.problem)

    def _judged(self, only: str) -> Row:
        run, opening = self._run, _text(self._parts[0])
        if is_saved_table(opening):
            return Row(left_out=texts.OWN_TABLE(run.language))
        if not only:
            return Row()
        kind, self._is_known = kind_of(run, self._name, opening), True
        if kind is None or (chance := chance_wanted(run, self._name, opening, kind, only)) is None:
            raise ToolError(texts.NO_REPLY(run.language))
        if chance < _MAYBE_WANTED:
            return Row(left_out=texts.OTHER_KIND(run.language, document=kind), problem=self._unread)
        return Row(doubt=texts.MAYBE_OTHER_KIND(run.language, document=kind) * (chance < _SURELY_WANTED))

    def _read(self, columns: Sequence[Column]) -> dict[str, Cell]:
        cells: dict[str, Cell] = {}
        for number, part in enumerate(self._parts[:_MOST_PARTS]):
            given = extract(self._run, columns, self._name, _text(part), is_known=self._is_known and not number)
            if not given:
                raise ToolError(texts.NO_REPLY(self._run.language))
            cells = {name: _merged(cells.get(name), cell) for name, cell in Page(part).cells(columns, given).items()}
        return cells

    @cached_property
    def _sections(self) -> list[Section]:
        return read_sections(self._data, self._name, charset=self._run.settings.encoding)[1]

    @cached_property
    def _parts(self) -> list[Sequence[Section]]:
        if not (parts := list(_parts(self._sections, self._run))):
            raise ToolError(texts.NO_TEXT(self._run.language))
        return parts

    @cached_property
    def _unread(self) -> str:
        """Names the scanned pages and the attachments that gave no text."""
        from planact.formats.pages import ocr

        advice = ocr.missing() if any(SCANNED_PAGE in each.text for each in self._sections) else ""
        places = [
            each.location or self._name
            for each in self._sections
            if each.text.startswith(NOT_READ) or (advice and SCANNED_PAGE in each.text)
        ]
        where = one_line("; ".join(dict.fromkeys(places)), 200)
        attached = [each.text for each in self._sections if each.text.startswith(NOT_READ)]
        why = advice or one_line("".join(attached[:1]).removeprefix(NOT_READ).removesuffix(")"), 300)
        return texts.PARTLY_READ(self._run.language, where=where, why=why) if places else ""

    def _place(self, *asked: str) -> Path:
        settings = self._run.settings
        key = (self.digest, *asked, self._run.brief.turn.model, settings.instructions, settings.encoding)
        return settings.home / _FOLDER / name_for(repr(key))

    def _kept(self, *asked: str) -> Row | None:
        """It only saves time, so it may be missing or damaged."""
        with suppress(OSError, ValidationError):
            return Row.model_validate_json(self._place(*asked).read_bytes())
        return None

    def _keep(self, row: Row, *asked: str) -> None:
        """Not if a part gave no text: it may the next time, with OCR installed."""
        if not self._unread:
            with suppress(OSError):
                (place := self._place(*asked)).parent.mkdir(0o700, parents=True, exist_ok=True)
                write_atomically(place, row.model_dump_json().encode())


def _text(part: Sequence[Section]) -> str:
    return "\n".join(section.text for section in part)


def _parts(sections: Sequence[Section], run: Run) -> Iterator[Sequence[Section]]:
    builder = run.model.builder
    room = min(_PART_TOKENS, builder.profile.prompt_room // 3)
    pieces = [Section(text, each.location) for each in sections for text in split(each.text, room) if text.strip()]
    yield from (pieces[batch] for batch in batches([builder.estimator.count(each.text) for each in pieces], room))


def _merged(earlier: Cell | None, later: Cell) -> Cell:
    if earlier is None or (not earlier.value and (later.value or later.other)):
        return later
    if later.value and later.value.casefold() != earlier.value.casefold():
        return earlier.model_copy(update={"flag": "conflict", "other": later.value})
    return earlier

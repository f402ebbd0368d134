"""One file's row: read part by part, and kept until the file changes."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from planact.atomic import write_atomically
from planact.clerical import texts
from planact.clerical.cells import Page
from planact.clerical.files import root_of
from planact.errors import ToolError, one_line
from planact.formats import read_sections
from planact.loop.hooks import Run
from planact.reports.asking import batches
from planact.result import Extraction
from planact.state import Cell, Row
from planact.steps.extract import extract, kind_of
from planact.text.passages import split
from planact.text.sections import Section
from planact.tools.builtin.editing.journal import digest, name_for
from planact.tools.workspace import read_bytes, readable

_FOLDER = "rows"
_PART_TOKENS = 1500
_MOST_PARTS = 40


def row_of(path: str, job: Extraction, run: Run) -> Row:
    try:
        data = read_bytes(readable(str(root_of(run.settings) / path), run.settings))
        place = _place(content := digest(data), job, run)
        keys = {column.name: column.model_dump_json() for column in job.columns}
        row = _kept(place)
        if row is None or not (row.left_out or row.cells.keys() >= set(keys.values())):
            _, sections = read_sections(data, Path(path).name, charset=run.settings.encoding)
            new = _read(path, sections, job, run)
            cells = (row.cells if row else {}) | {keys[name]: cell for name, cell in new.cells.items()}
            _keep(place, row := new.model_copy(update={"cells": cells}))
    except ToolError as error:
        return Row(path=path, problem=one_line(error, 300))
    cells = {} if row.left_out else {name: row.cells[key] for name, key in keys.items()}
    return row.model_copy(update={"path": path, "digest": content, "cells": cells})


def drop_kept_rows(home: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(home / _FOLDER)


def _read(path: str, sections: Sequence[Section], job: Extraction, run: Run) -> Row:
    """The first part decides whether the file is wanted."""
    if not (parts := list(_parts(sections, run))):
        raise ToolError(texts.NO_TEXT(run.language))
    cells: dict[str, Cell] = {}
    for number, part in enumerate(parts[:_MOST_PARTS]):
        name, text = Path(path).name, "\n".join(section.text for section in part)
        kind = kind_of(run, name, text) if job.only and not number else ""
        if kind is None or not (reply := extract(run, job, name, text, kind)):
            raise ToolError(texts.NO_REPLY(run.language))
        if not reply.get("wanted", True):
            return Row(left_out=texts.OTHER_KIND(run.language, document=kind))
        found = Page(part).cells(job.columns, reply["row"] or {})
        cells = {column: _merged(cells.get(column), cell) for column, cell in found.items()}
    return Row(cells=cells, problem=texts.TOO_LONG(run.language) * (len(parts) > _MOST_PARTS))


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


def _place(content: str, job: Extraction, run: Run) -> Path:
    asked = repr((content, job.only, run.brief.turn.model, run.settings.instructions, run.settings.encoding))
    return run.settings.home / _FOLDER / name_for(asked)


def _kept(place: Path) -> Row | None:
    """Its cells are under their columns' whole descriptions. It only saves time, so it may be missing or damaged."""
    with suppress(OSError, ValidationError):
        return Row.model_validate_json(place.read_bytes())
    return None


def _keep(place: Path, row: Row) -> None:
    with suppress(OSError):
        place.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(place, row.model_dump_json().encode())

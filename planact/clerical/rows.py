"""One file's row: read part by part, and kept until the file changes."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from planact.atomic import write_atomically
from planact.clerical import texts
from planact.clerical.cells import Page
from planact.clerical.file import File, text_of
from planact.clerical.table import is_saved_table
from planact.errors import ToolError, one_line
from planact.loop.hooks import Run
from planact.result import Column, Extraction
from planact.state import Cell, Row
from planact.steps.extract import chance_by_title, chance_wanted, extract
from planact.tools.builtin.editing.journal import name_for

T = TypeVar("T")
Kept = TypeVar("Kept", bound=BaseModel)

_FOLDER = "rows"
_MOST_PARTS = 40
# How likely a file is to be wanted. A flagged row too many is better than one lost.
_CLEAR_NO, _POSSIBLE, _SURE = 0.2, 0.3, 0.6


class _Known(BaseModel):
    """What the model has said of a file. It serves the next question too."""

    chances: dict[str, float] = {}
    """That it is wanted, under the words for what was wanted."""
    by_title: dict[str, float] = {}
    """The same, by what the model calls it."""
    cells: dict[str, Cell] = {}
    """Under their columns' whole descriptions."""
    is_too_long: bool = False


def row_of(path: str, job: Extraction, run: Run) -> Row:
    try:
        file = File(path, run)
        kept = _kept(place := _place(run, file.digest), _Known) or _Known()
        known = kept.model_copy(deep=True)
        row = _row(file, known, job, run)
    except ToolError as error:
        return Row(path=path, problem=one_line(error, 300))
    # A part that gave no text may give some the next time, with OCR installed.
    unread = file.unread if known != kept else ""
    if known != kept and not unread:
        _keep(place, known)
    return row.model_copy(update={"path": path, "digest": file.digest, "problem": unread or row.problem})


def is_of_kind(path: str, kind: str, run: Run) -> bool:
    with suppress(ToolError):
        file = File(path, run)
        known = _kept(place := _place(run, file.digest), _Known) or _Known()
        is_likely = _chance_of_file(file, known, kind, run) >= _SURE
        is_one = is_likely and _chance_by_title(file, known, kind, run) > _CLEAR_NO
        # What is kept is taken for a file that was read whole, and that is no saved table.
        if not (file.unread or is_saved_table(file.opening)):
            _keep(place, known)
        return is_one
    return False


def drop_kept_rows(home: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(home / _FOLDER)


def _row(file: File, known: _Known, job: Extraction, run: Run) -> Row:
    """The model is asked only for what is not yet `known`, which is then added to it."""
    keys = {column.name: column.model_dump_json() for column in job.columns}
    if not (known.chances or known.cells) and is_saved_table(file.opening):
        return Row(left_out=texts.OWN_TABLE(run.language))
    chance = _chance_of_file(file, known, job.only, run) if job.only else 1
    doubt = texts.UNSURE_KIND(run.language) * (_CLEAR_NO < chance < _SURE)
    if chance < _POSSIBLE:
        return Row(left_out=texts.OTHER_KIND(run.language, documents=job.only), doubt=doubt)
    if missing := [column for column in job.columns if keys[column.name] not in known.cells]:
        known.cells |= {keys[name]: cell for name, cell in _read(file, missing, bool(job.only), run).items()}
        known.is_too_long = len(file.parts) > _MOST_PARTS
    cells = {name: known.cells[key] for name, key in keys.items()}
    # A quotation passes for an invoice, but has no invoice number.
    gaps = sum(not cell.value or cell.flag == "twice" for cell in cells.values())
    if job.only and gaps and _chance_by_title(file, known, job.only, run) <= _CLEAR_NO:
        doubt = texts.UNSURE_KIND(run.language) * (2 * gaps < len(cells))
        return Row(left_out=texts.OTHER_KIND(run.language, documents=job.only), doubt=doubt)
    return Row(cells=cells, doubt=doubt, problem=texts.TOO_LONG(run.language) * known.is_too_long)


def _chance_of_file(file: File, known: _Known, only: str, run: Run) -> float:
    if only not in known.chances:
        known.chances[only] = _usable(chance_wanted(run, file.path, file.opening, only), run)
    return known.chances[only]


def _chance_by_title(file: File, known: _Known, only: str, run: Run) -> float:
    if only not in known.by_title:
        known.by_title[only] = _usable(chance_by_title(run, file.path, file.opening, only), run)
    return known.by_title[only]


def _read(file: File, columns: Sequence[Column], is_known: bool, run: Run) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for number, part in enumerate(file.parts[:_MOST_PARTS]):
        is_cached, is_whole = is_known and not number, len(file.parts) == 1
        given = _usable(extract(run, columns, file.path, text_of(part), is_known=is_cached, is_whole=is_whole), run)
        cells = {name: _merged(cells.get(name), cell) for name, cell in Page(part).cells(columns, given).items()}
    return cells


def _usable(reply: T | None, run: Run) -> T:
    if reply is None:
        raise ToolError(texts.NO_REPLY(run.language))
    return reply


def _merged(earlier: Cell | None, later: Cell) -> Cell:
    if earlier is None or (not earlier.value and (later.value or later.other)):
        return later
    if later.value and later.value.casefold() != earlier.value.casefold():
        return earlier.model_copy(update={"flag": "conflict", "other": later.value})
    return earlier


def _place(run: Run, *asked: str) -> Path:
    key = (*asked, run.brief.turn.model, run.settings.instructions, run.settings.encoding)
    return run.settings.home / _FOLDER / name_for(repr(key))


def _kept(place: Path, kind: type[Kept]) -> Kept | None:
    """It only saves time, so it may be missing or damaged."""
    with suppress(OSError, ValidationError):
        return kind.model_validate_json(place.read_bytes())
    return None


def _keep(place: Path, record: BaseModel) -> None:
    with suppress(OSError):
        place.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(place, record.model_dump_json().encode())

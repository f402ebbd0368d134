"""One file's row: read part by part, and kept until the file changes."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, RootModel, ValidationError

from planact.atomic import write_atomically
from planact.clerical import texts
from planact.clerical.cells import Page
from planact.clerical.file import File, text_of
from planact.clerical.table import is_saved_table
from planact.deadline import OutOfTime
from planact.errors import ToolError, one_line
from planact.loop.hooks import Run
from planact.reports.folder import is_table
from planact.result import Column, Extraction
from planact.state import Cell, Row
from planact.steps.belonging import EVEN, LIKELY, POSSIBLE, SURE, Kinds, chance_wanted, kinds_in
from planact.steps.extract import extract
from planact.steps.orient import is_on
from planact.steps.reread import is_worth_rereading, questions_for, reread
from planact.tools.builtin.editing.journal import name_for

T = TypeVar("T")
Kept = TypeVar("Kept", bound=BaseModel)

_FOLDER = "rows"
_METHOD = 3
"""Raise it when files are read in another way, so that the kept rows are read again."""
_MOST_PARTS, _FEW_COLUMNS, _THIRD = 40, 3, 3


class _Known(BaseModel):
    """What the model has said of a file. It serves the next question too."""

    chances: dict[str, float] = {}
    """That it is wanted, under the words for what was wanted."""
    cells: dict[str, Cell] = {}
    """Under their columns' whole descriptions."""
    is_too_long: bool = False


_Questions = RootModel[dict[str, str]]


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


def has_title(kind: str, run: Run) -> bool:
    """Whether it is a kind of business document."""
    with suppress(ToolError):
        return bool(_kinds(kind, run).title)
    return False


def is_of_kind(path: str, kind: str, run: Run) -> bool:
    with suppress(ToolError):
        file = File(path, run)
        known = _kept(place := _place(run, file.digest), _Known) or _Known()
        is_one = _chance_of_file(file, known, kind, run) >= LIKELY
        # What is kept is taken for a file that was read whole, and that is no saved table.
        if not (file.unread or is_saved_table(file.opening)):
            _keep(place, known)
        return is_one
    return False


def cell_without(hidden: Sequence[str], row: Row, column: Column, job: Extraction, run: Run) -> Cell:
    """A small model does not heed "not this one", so the words are taken out of the file's text."""
    first, key = row.cells[column.name], f"{column.model_dump_json()} without {hidden}"
    unsure = first.model_copy(update={"flag": first.flag or "unsure"})
    with suppress(ToolError, OutOfTime):
        file = File(row.path, run)
        known = _kept(place := _place(run, file.digest), _Known) or _Known()
        if key not in known.cells and (question := _questions(job, run).get(column.name)):
            page = Page(file.parts[0], date.fromisoformat(run.brief.turn.date))
            second = reread(run, column, question, file.path, page.without(hidden))
            known.cells[key] = page.with_second(column, unsure, second)
            if not file.unread:
                _keep(place, known)
        return known.cells.get(key, unsure)
    return unsure


def drop_kept_rows(home: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(home / _FOLDER)


def _row(file: File, known: _Known, job: Extraction, run: Run) -> Row:
    """The model is asked only for what is not yet `known`, which is then added to it."""
    if not (known.chances or known.cells) and is_saved_table(file.opening):
        return Row(left_out=texts.OWN_TABLE(run.language))
    if job.only and is_table(file.name) and not known.cells and len(file.parts) > 1:
        return Row(left_out=texts.LONG_TABLE(run.language))
    chance = _chance_of_file(file, known, job.only, run) if job.only else 1
    unsure, other = texts.UNSURE_KIND(run.language), texts.OTHER_KIND(run.language, documents=job.only)
    if chance < LIKELY:
        return Row(left_out=other, doubt=unsure * (chance >= POSSIBLE))
    may_guess = chance >= SURE
    keys = {column.name: column.model_dump_json() + " unguessed" * (not may_guess) for column in job.columns}
    if missing := [column for column in job.columns if keys[column.name] not in known.cells]:
        read = _read(file, missing, job, run, may_guess=may_guess)
        known.cells |= {keys[name]: cell for name, cell in read.items()}
        known.is_too_long = len(file.parts) > _MOST_PARTS
    cells = {name: known.cells[key] for name, key in keys.items()}
    # A letter of thanks may pass for a complaint, but it lacks a complaint's values.
    lacking = sum(not cell.value or cell.flag in ("unsure", "twice") for cell in cells.values())
    if chance < SURE and 2 * lacking > max(len(cells), _FEW_COLUMNS):
        return Row(left_out=other, doubt=unsure * (chance >= EVEN))
    if chance < EVEN and _THIRD * sum(not cell.value for cell in cells.values()) >= len(cells):
        return Row(left_out=other, doubt=unsure)
    return Row(cells=cells, doubt=unsure * (chance < SURE), problem=texts.TOO_LONG(run.language) * known.is_too_long)


def _chance_of_file(file: File, known: _Known, only: str, run: Run) -> float:
    if only not in known.chances:
        known.chances[only] = _usable(chance_wanted(run, file.path, file.opening, _kinds(only, run)), run)
    return known.chances[only]


def _kinds(only: str, run: Run) -> Kinds:
    if not (kinds := _kept(place := _place(run, "kinds", only), Kinds)):
        _keep(place, kinds := _usable(kinds_in(run, only), run))
    return kinds


def _read(file: File, columns: Sequence[Column], job: Extraction, run: Run, *, may_guess: bool) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    questions = _questions(job, run)
    for part in file.parts[:_MOST_PARTS]:
        page, text = Page(part, date.fromisoformat(run.brief.turn.date)), text_of(part)
        given = _usable(extract(run, columns, file.path, text, is_whole=may_guess and len(file.parts) == 1), run)
        found = page.cells(columns, given)
        for column in (each for each in columns if each.name in questions and found[each.name].value):
            second = reread(run, column, questions[column.name], file.path, text)
            found[column.name] = page.with_second(column, found[column.name], second)
        cells = {name: _merged(cells.get(name), cell) for name, cell in page.with_several(columns, found).items()}
    return cells


def _questions(job: Extraction, run: Run) -> dict[str, str]:
    """For the columns that are read a second time. They are the same for each file."""
    if not (columns := [each for each in job.columns if is_on(run, "reread") and is_worth_rereading(each)]):
        return {}
    place = _place(run, "questions", job.only, *(each.model_dump_json() for each in columns))
    if kept := _kept(place, _Questions):
        return kept.root
    if questions := questions_for(run, columns, job.only):
        _keep(place, _Questions(questions))
    return questions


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
    key = (
        _METHOD,
        *asked,
        run.brief.turn.model,
        run.settings.instructions,
        run.settings.encoding,
        is_on(run, "reread"),
    )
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

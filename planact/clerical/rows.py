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
from planact.reports.folder import is_table
from planact.result import Column, Extraction
from planact.state import Cell, Row
from planact.steps.extract import chance_wanted, extract, kind_of
from planact.text.keywords import keywords
from planact.tools.builtin.editing.journal import name_for

T = TypeVar("T")
Kept = TypeVar("Kept", bound=BaseModel)

_FOLDER = "rows"
_MOST_PARTS = 40
_SURE = 0.7
_CLEAR_NO, _CLEAR_YES = 0.2, 0.95


class _Known(BaseModel):
    """What the model has said of a file. It serves the next question too."""

    kind: str = ""
    chances: dict[str, float] = {}
    """That it is wanted, under the words for what was wanted."""
    cells: dict[str, Cell] = {}
    """Under their columns' whole descriptions."""
    is_too_long: bool = False


class _Verdict(BaseModel):
    chance: float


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
        chance = _chance_of_file(file, known, kind, run)
        # What is kept is taken for a file that was read whole, and that is no saved table.
        if not (file.unread or is_saved_table(file.opening)):
            _keep(place, known)
        return chance >= _SURE
    return False


def drop_kept_rows(home: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(home / _FOLDER)


def _row(file: File, known: _Known, job: Extraction, run: Run) -> Row:
    """The model is asked only for what is not yet `known`, which is then added to it."""
    keys = {column.name: column.model_dump_json() for column in job.columns}
    if not (known.kind or known.cells) and is_saved_table(file.opening):
        return Row(left_out=texts.OWN_TABLE(run.language))
    chance = _chance_of_file(file, known, job.only, run) if job.only else 1
    doubt = texts.UNSURE_KIND(run.language) * (1 - _SURE < chance < _SURE)
    if chance < 0.5:
        return Row(left_out=texts.OTHER_KIND(run.language, document=known.kind), doubt=doubt)
    if missing := [column for column in job.columns if keys[column.name] not in known.cells]:
        known.cells |= {keys[name]: cell for name, cell in _read(file, missing, bool(job.only), run).items()}
        known.is_too_long = len(file.parts) > _MOST_PARTS
    cells = {name: known.cells[key] for name, key in keys.items()}
    return Row(cells=cells, doubt=doubt, problem=texts.TOO_LONG(run.language) * known.is_too_long)


def _chance_of_file(file: File, known: _Known, only: str, run: Run) -> float:
    """With the file in view, the model leans to "yes", most of all for a list. Unless it is clear, the name decides."""
    if not known.kind:
        known.kind, in_view = _usable(kind_of(run, file.name, file.opening, only), run)
        least = _SURE if _shared(known.kind, only) else _CLEAR_YES
        if in_view is not None and (in_view <= _CLEAR_NO or (in_view >= least and not is_table(file.name))):
            known.chances = {only: in_view}
    if only in known.chances:
        return known.chances[only]
    chance, shared = _chance(known.kind, only, run), _shared(known.kind, only)
    # The model takes a "tax invoice" for no invoice. A flagged row too many is better than one lost.
    return 0.5 if chance < 0.5 and shared and _chance(shared, only, run) >= _SURE else chance


def _shared(kind: str, only: str) -> str:
    return " ".join(word for word in kind.split() if set(keywords(word)) & set(keywords(only)))


def _chance(kind: str, only: str, run: Run) -> float:
    """Asked once for each kind, so that files of one kind fare alike."""
    if not (verdict := _kept(place := _place(run, kind.casefold(), only), _Verdict)):
        _keep(place, verdict := _Verdict(chance=_usable(chance_wanted(run, kind, only), run)))
    return verdict.chance


def _read(file: File, columns: Sequence[Column], is_known: bool, run: Run) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for number, part in enumerate(file.parts[:_MOST_PARTS]):
        is_cached, is_whole = is_known and not number, len(file.parts) == 1
        given = _usable(extract(run, columns, file.name, text_of(part), is_known=is_cached, is_whole=is_whole), run)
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

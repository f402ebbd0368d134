"""Putting back what a thread's writes replaced."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from planact.atomic import copy_atomically, remove_draft, sync_folder
from planact.result import Undone
from planact.tools.builtin.editing.journal import Change, Journal, digest


def undo_writes(journal: Journal) -> list[Undone]:
    """A file that stands does not hold up the others, and its records stay for another try."""
    with journal.locked():
        by_file: dict[str, list[Change]] = {}
        for change in journal.changes():
            by_file.setdefault(change.path, []).append(change)
        # The latest file first, so that a folder is empty when the turn comes of the file that it was made for.
        return [each for path in reversed(by_file) for each in _undo_file(Path(path), by_file[path], journal)]


def _undo_file(file: Path, changes: list[Change], journal: Journal) -> Iterator[Undone]:
    try:
        for change in changes:
            remove_draft(file, change.token)
        is_replaced = os.path.realpath(file) != str(file) or (file.exists() and not file.is_file())
        now = digest(file)
        kept = len(changes) if is_replaced else _kept(changes, now)
        if undone := changes[kept:]:
            yield (result := _restore(file, now, undone[0], journal))
            if result.outcome == "stands":
                return
            journal.drop(undone)
        if kept:
            why = "it was also changed between the thread's writes" if undone else "it has changed since"
            copy = f". What it held at first is in {journal.copy_of(changes[0])}" if changes[0].before else ""
            yield Undone(what=str(file), outcome="stands", why=why + copy)
    except OSError as error:
        yield Undone(what=str(file), outcome="stands", why=error.strerror or str(error))


def _kept(changes: list[Change], now: str) -> int:
    """How many of the earliest changes must stay, since undoing them would lose someone else's."""
    if now == changes[0].before:
        return 0
    kept = len(changes)
    for index, change in reversed(list(enumerate(changes))):
        # A file that is already as it was before a change has nothing to lose by it.
        if now in (change.after, change.before):
            kept, now = index, change.before
        elif change.done:
            break
    return kept


def _restore(file: Path, now: str, change: Change, journal: Journal) -> Undone:
    if now != change.before and file.exists() and not os.access(file, os.W_OK):
        return Undone(what=str(file), outcome="stands", why="it is read-only")
    if not change.before:
        file.unlink(missing_ok=True)
        for folder in change.folders:
            with suppress(OSError):
                Path(folder).rmdir()
        return Undone(what=str(file), outcome="removed" if now else "unchanged")
    if now == change.before:
        return Undone(what=str(file), outcome="unchanged")
    if digest(copy := journal.copy_of(change)) != change.before:
        return Undone(what=str(file), outcome="stands", why=f"its copy {copy} is missing or damaged")
    copy_atomically(copy, file, change.token)
    sync_folder(file.parent)
    return Undone(what=str(file), outcome="restored")

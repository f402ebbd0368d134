"""The files that an extraction goes through."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from planact.errors import ToolError
from planact.reports.folder import is_table, natural_order
from planact.result import Extraction
from planact.settings import Settings
from planact.tools.builtin.documents.folder import is_wanted
from planact.tools.workspace import entries, readable

MOST_FILES = 10_000


def root_of(settings: Settings) -> Path:
    """The folder that an extraction's paths are relative to."""
    return (settings.docs or settings.workspace).resolve()


def has_documents(settings: Settings) -> bool:
    """Photographs count too, which a search leaves out."""
    return not all(is_table(file.name) for file in islice(_below(root_of(settings), settings), MOST_FILES))


def files_of(job: Extraction, settings: Settings) -> list[str]:
    """Of every kind, so that one that cannot be read is named. Hidden and private files are not among them."""
    root = root_of(settings)
    spared = {(settings.workspace / path).resolve() for path in job.leave_out}
    found = (file for path in job.files for file in _below(readable(str(root / path), settings), settings))
    files = list(islice((file for file in found if file not in spared), MOST_FILES + 1))
    if len(files) > MOST_FILES:
        raise ToolError(f"There are over {MOST_FILES} files. Name a smaller folder.")
    paths = {Path(os.path.relpath(file, root)).as_posix().encode(errors="replace").decode() for file in files}
    return sorted(paths, key=natural_order)


def _below(path: Path, settings: Settings) -> Iterator[Path]:
    """A folder that cannot be listed is given as a file, and is then named as unreadable."""
    try:
        inside = [entry for entry in entries(path, settings) if is_wanted(entry.name)]
    except OSError:
        yield path
        return
    for entry in inside:
        yield from [entry] if entry.is_symlink() else _below(entry, settings)

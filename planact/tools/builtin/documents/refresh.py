"""Bringing the index up to date with its folder."""

import time
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from planact.deadline import Cancelled, check_cancelled
from planact.errors import ToolError, one_line
from planact.formats import read_sections
from planact.tools.base import ToolContext
from planact.tools.builtin.documents.cutting import Passage, cut
from planact.tools.builtin.documents.folder import is_secret, printable, scan, stamp
from planact.tools.builtin.documents.index import File, Index
from planact.tools.workspace import read_bytes

_SMALL_FOLDER = 300
_LABEL = "Indexing documents"
_PROGRESS_SECONDS = 0.2
_FIRST_BATCH_SECONDS, _LONGEST_BATCH_SECONDS = 0.5, 10
_REMEMBERED_RUNS = 1000

# How many files an index had when a run scanned its folder. It is not stored, so that a resumed run scans again.
_scanned: dict[tuple[Path, str], int] = {}


def is_due(index: Index, context: ToolContext) -> bool:
    """A small folder is scanned for every search, and a large one once in a run."""
    files = index.count("files")
    return not context.run or files <= _SMALL_FOLDER or _scanned.get((index.path, context.run)) != files


def refresh(index: Index, root: Path, context: ToolContext) -> dict[str, str]:
    """Index what has changed. Returns what was newly found unreadable, with the reason."""
    closed: list[str] = []
    encoding = context.settings.encoding
    index.read_with(f"encoding {encoding}, OCR {bool(find_spec('rapidocr'))}")
    known = index.stamps()
    found = dict(scan(root, context.settings, closed))
    changed = {path for path, now in found.items() if not now or now != known.get(path)}
    secret = {path for path in changed if is_secret(root, path, context.settings)}
    gone = known.keys() - (found.keys() - secret)
    work = [*gone, *sorted(changed - secret)]
    problems = dict.fromkeys(closed, "The folder cannot be listed.")

    started = shown = committed = time.monotonic()
    for done, path in enumerate(work, 1):
        check_cancelled()
        if path in gone:
            index.remove(path)
        elif problem := _update(index, root, path, encoding):
            problems[path] = problem
        now = time.monotonic()
        # A commit costs more as the index grows, so the batches grow too.
        if now - committed > min(max(committed - started, _FIRST_BATCH_SECONDS), _LONGEST_BATCH_SECONDS):
            index.commit()
            committed = time.monotonic()
        if now - shown > _PROGRESS_SECONDS and done < len(work):
            context.progress(_LABEL, done, len(work))
            shown = now
    index.commit()
    if shown > started or (work and not known):
        context.progress(_LABEL, len(work), len(work))

    if len(_scanned) > _REMEMBERED_RUNS:
        _scanned.clear()
    _scanned[index.path, context.run] = index.count("files")
    return problems


def _update(index: Index, root: Path, path: str, encoding: str) -> str:
    """Returns what is wrong with the file, if that is news."""
    # The stamp is taken first, so that a write during the reading is noticed next time.
    file = root / path
    old, now = index.file(path), stamp(file)
    passages: list[Passage] = []
    digest, problem = b"", ""
    try:
        data = read_bytes(file)
        digest = sha256(data).digest()
        if old and old.digest == digest:
            if old.stamp != now:
                index.restamp(path, now)
            return ""
        if data.strip():
            passages = cut(read_sections(data, printable(path), charset=encoding)[1], path)
    except Cancelled:
        raise
    except ToolError as error:
        problem = printable(one_line(error))
    except Exception as error:
        digest, problem = b"", one_line(ascii(error))
    # Unless its content was refused, the fault may pass. Without a stamp, the file is tried again at the next scan.
    new = File(now if digest else "", digest, problem)
    if new != old:
        index.put(path, new, passages)
    return "" if old and old.problem == problem else problem

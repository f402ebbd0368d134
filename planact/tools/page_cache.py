"""The full text of opened pages, kept under `home` so that a checkpoint holds only a reference. It is a cache.

Each thread has a folder, so that its pages can be deleted with it.
"""

import gzip
import json
import re
import shutil
import time
import zlib
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from functools import cache
from hashlib import sha256
from itertools import chain
from pathlib import Path

from langgraph.config import get_config

from planact import prompts
from planact.atomic import write_atomically
from planact.state import Observation, Source
from planact.text.excerpts import select
from planact.text.language import language_of
from planact.text.sections import Document, Section
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.journal import name_for

_KEPT_SECONDS = 30 * 24 * 3600
_PAGES = "cache/pages-v2"
_SHARED_PAGES = "cache/pages-v1"
"""Those of all threads together, which stored runs still refer to."""


def present(document: Document, context: ToolContext, query: str = "") -> Observation:
    """Open a document: all of it if it fits, else what bears on `query` and the task. `lookup` reaches the rest."""
    note = prompts.CUT_FOR_LOOKUP(language_of(context.task))
    heading = context.estimator.count(f"[00] {document.title} ({document.url}, page 000)\n")
    kept, cut = select(
        document.sections,
        f"{query} {context.task}",
        context.room - context.estimator.count(note),
        context.estimator,
        heading,
    )
    sources = [Source(title=document.title, url=document.url, location=part.location, quote=part.text) for part in kept]
    return Observation(
        text=note if cut else "",
        sources=tuple(sources),
        page=cache_page(document, context.settings.home),
        outcome="ok" if sources else "empty",
    )


def cache_page(document: Document, home: Path) -> str:
    data = json.dumps(document).encode()
    reference = sha256(data).hexdigest()
    # Without a writable home only `lookup` is lost, and it says so.
    with suppress(OSError):
        _clear_old(home, date.today())
        folder = folder_of(_thread(), home)
        for each in (folder.parent, folder):
            each.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(folder / reference, gzip.compress(data, 1))
    return reference


def fetch(reference: str, home: Path) -> Document | None:
    if not re.fullmatch(r"[0-9a-f]{64}", reference):
        return None
    # A thread that was copied from another refers to that one's pages.
    nearest = folder_of(_thread(), home) / reference, home / _SHARED_PAGES / reference
    for path in chain(nearest, (home / _PAGES).glob(f"*/{reference}")):
        with suppress(OSError, EOFError, ValueError, zlib.error):
            title, url, sections = json.loads(gzip.decompress(path.read_bytes()))
            return Document(title, url, [Section(*section) for section in sections])
    return None


def folder_of(thread: str, home: Path) -> Path:
    return home / _PAGES / name_for(thread)


def drop_pages(thread: str, shared: Collection[str] | None, home: Path) -> None:
    """The thread's own pages, and these of the shared ones. None stands for all of them."""
    for path in (home / _SHARED_PAGES).glob("*"):
        if shared is None or path.name in shared:
            path.unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        shutil.rmtree(folder_of(thread, home))


def _thread() -> str:
    try:
        return str(get_config()["configurable"]["thread_id"])
    except (RuntimeError, KeyError):
        return ""


@cache
def _clear_old(home: Path, day: date) -> None:
    """Once a day, however long the process lives."""
    # Folders come first, since removing a page makes its folder look new.
    for path in [*home.glob(f"{_PAGES}/*"), *home.glob(f"{_PAGES}/*/*"), *home.glob(f"{_SHARED_PAGES}/*")]:
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)

"""The full text of opened pages, kept under `home` so that a checkpoint holds only a reference. It is a cache."""

import gzip
import json
import re
import time
import zlib
from contextlib import suppress
from datetime import date
from functools import cache
from hashlib import sha256
from pathlib import Path

from planact import prompts
from planact.atomic import write_atomically
from planact.state import Observation, Source
from planact.text.excerpts import select
from planact.text.language import language_of
from planact.text.sections import Document, Section
from planact.tools.base import ToolContext

_KEPT_SECONDS = 30 * 24 * 3600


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
        folder = _folder(home)
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        _clear_old(folder, date.today())
        write_atomically(folder / reference, gzip.compress(data, 1))
    return reference


def fetch(reference: str, home: Path) -> Document | None:
    if not re.fullmatch(r"[0-9a-f]{64}", reference):
        return None
    try:
        title, url, sections = json.loads(gzip.decompress((_folder(home) / reference).read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error):
        return None
    return Document(title, url, [Section(*section) for section in sections])


def _folder(home: Path) -> Path:
    return home / "cache" / "pages-v1"


@cache
def _clear_old(folder: Path, day: date) -> None:
    """Once a day, however long the process lives."""
    for path in folder.iterdir():
        if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
            path.unlink(missing_ok=True)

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

from planact.atomic import write_atomically
from planact.tools.base import Document, Section

_KEPT_SECONDS = 30 * 24 * 3600


def shelve(document: Document, home: Path) -> str:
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

"""From a file to its cleaned tables, which are kept until the file changes: in memory, and large ones on disk too."""

import gc
import os
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from cachetools import LRUCache, cached
from pydantic import TypeAdapter

from planact import formats
from planact.atomic import write_atomically
from planact.errors import ToolError
from planact.formats.tables import sqlite
from planact.formats.tables.grid import MAX_CELLS
from planact.formats.tables.hints import Hints
from planact.formats.tables.names import fold
from planact.formats.tables.reading import read_tables
from planact.formats.tables.table import Table
from planact.settings import Settings
from planact.tools.workspace import label, read_bytes

_FOLDER = "cache/tables"
_MOST_FILES = 300
_LEAST_STORED_CELLS = 20_000
_STORED_SECONDS = 30 * 24 * 3600
_TABLES = TypeAdapter(list[Table])


def load_tables(file: Path, settings: Settings, hints: Hints | None = None, part: str = "") -> list[Table]:
    """The tables of a file that `readable` gave. Of a database, only the one called `part`, if there is one."""
    title, hints = label(file, settings), replace(hints or Hints(), skip_bad=False, encoding=settings.encoding)

    def load(name: str, content: bytes, read: Callable[[], list[Table]]) -> list[Table]:
        place = settings.home / _FOLDER / sha256(os.fsencode(f"{file}\0{name}")).hexdigest()[:24]
        return _kept(place, f"{sha256(content).hexdigest()} {hints!a} {_code_version()}\n".encode(), read)

    if not sqlite.is_database(file):
        # The content is the key, since a file can change within one tick of the file system's clock.
        return load("", data := read_bytes(file), partial(read_tables, data, title, hints))
    names, state = sqlite.table_names(file, title), sqlite.state(file)
    chosen = [name for name in names if name == part] or [name for name in names if fold(name) == fold(part)]
    tables = []
    for name in chosen or names:
        # One broken view or oversized table does not keep the others from being read.
        with nullcontext() if chosen or len(names) == 1 else suppress(ToolError):
            tables += load(name, state, partial(sqlite.read, file, title, name, hints))
    return tables


def drop_stored_tables(home: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(home / _FOLDER)


def _cells(tables: list[Table]) -> int:
    return sum(len(table.rows) * len(table.columns) for table in tables)


@cached(
    LRUCache(MAX_CELLS, getsizeof=lambda tables: min(max(_cells(tables), MAX_CELLS // _MOST_FILES), MAX_CELLS)),
    key=lambda place, version, read: (place, version),
    condition=threading.Condition(),
)
def _kept(place: Path, version: bytes, read: Callable[[], list[Table]]) -> list[Table]:
    """The copy on disk only saves time, so it may be missing or damaged, or fail to be written."""
    with suppress(OSError, ValueError), place.open("rb") as stored:
        if stored.readline() == version:
            return _TABLES.validate_json(stored.read())
    tables = _without_collector(read)
    with suppress(OSError, ValueError):
        place.unlink(missing_ok=True)
        if _cells(tables) >= _LEAST_STORED_CELLS:
            place.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_atomically(place, version + _TABLES.dump_json(tables))
            for other in place.parent.iterdir():
                if other.stat().st_mtime < time.time() - _STORED_SECONDS:
                    other.unlink()
    return tables


def _without_collector(read: Callable[[], list[Table]]) -> list[Table]:
    """Rows hold no cycles, and Python would search them for cycles again and again as they pile up."""
    if not gc.isenabled():
        return read()
    gc.disable()
    try:
        return read()
    finally:
        gc.enable()


@cache
def _code_version() -> int:
    """Another release may clean a table differently."""
    return sum(file.stat().st_mtime_ns for file in Path(formats.__file__).parent.rglob("*.py"))

"""The tables and views of a SQLite file, which is only ever read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from planact.deadline import check_cancelled
from planact.errors import ToolError, one_line
from planact.formats.limits import MAX_UNPACKED_BYTES, MB, too_large
from planact.formats.tables.cells import Cells
from planact.formats.tables.column import Column, read_column
from planact.formats.tables.grid import Stored, cancellable, check_extent
from planact.formats.tables.hints import Hints
from planact.formats.tables.table import Table

_START = b"SQLite format 3\0"

# A virtual table needs a module that may be missing, and keeps its own data in tables that are named after it.
_NAMES = """
SELECT name FROM sqlite_master t WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' AND NOT EXISTS (
    SELECT 1 FROM sqlite_master v WHERE v.sql LIKE 'CREATE VIRTUAL%' AND (t.name = v.name OR t.name GLOB v.name || '_*')
)
"""
_REFERENCES = """
SELECT k."from", k."table", coalesce(k."to", (SELECT name FROM pragma_table_info(k."table") WHERE pk = k.seq + 1), '')
FROM pragma_foreign_key_list(?) k ORDER BY k.id DESC, k.seq
"""


def is_database(file: Path) -> bool:
    return _header(file).startswith(_START)


def state(file: Path) -> bytes:
    """It differs once a file has changed, and needs only its header, where a database counts its changes."""
    facts = [each.stat() for each in (file, Path(f"{file}-wal")) if each.exists()]
    return _header(file) + repr([(each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in facts]).encode()


def table_names(file: Path, title: str) -> list[str]:
    with _opened(file, title) as database:
        return [name for (name,) in database.execute(_NAMES)]


def read(file: Path, title: str, name: str, hints: Hints) -> list[Table]:
    with _opened(file, title) as database:
        references = database.execute(_REFERENCES, [name]).fetchall()
        cursor = database.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
        names, rows, size = [each[0] for each in cursor.description], [], 0
        for row in cancellable(cursor):
            rows.append(texts := [_text(value) for value in row])
            check_extent(len(rows), len(rows) * len(names))
            if (size := size + sum(map(len, texts))) > MAX_UNPACKED_BYTES:
                raise too_large(f"{title}, table {name}", f"{MAX_UNPACKED_BYTES // MB} MB of text")
    numbers = list(range(1, len(rows) + 1))
    columns = [_column(Cells(each, at, [row[at] for row in rows]), numbers, hints) for at, each in enumerate(names)]
    return [Table(name, f"table {name}", numbers, columns, sheet=name, references=references)]


def _column(cells: Cells, numbers: list[int], hints: Hints) -> Column:
    """SQLite keeps dates as text, and often numbers too. But no value of a database is dropped for not fitting."""
    if any(cells.texts) and all(isinstance(text, Stored) for text in cells.texts if text):
        cells.kind = "number"
    column = read_column(cells, numbers, hints, set(), "")
    fits = column.values and column.values.count("") == cells.counts[""]
    return column if fits else Column(cells.name, cells.texts)


def _text(value: object) -> str:
    if isinstance(value, int | float):
        return Stored(value)
    return f"({len(value)} bytes)" if isinstance(value, bytes) else str(value or "")


def _header(file: Path) -> bytes:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as start:
                return start.read(100)
    return b""


@contextmanager
def _opened(file: Path, title: str) -> Iterator[sqlite3.Connection]:
    if not is_database(file):
        raise ToolError(f'"{title}" is not a SQLite database.')
    # To read a database whose write-ahead log is closed, SQLite would leave two new files in the user's folder.
    mode = "immutable=1" if _header(file)[18:19] == b"\2" and not Path(f"{file}-wal").exists() else "mode=ro"
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?{mode}", uri=True)) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            database.set_progress_handler(check_cancelled, 100_000)
            database.execute("PRAGMA trusted_schema = OFF")
            yield database
    except sqlite3.Error as error:
        check_cancelled()
        raise ToolError(f'Cannot read "{title}" as a SQLite database: {one_line(error, 120)}.') from None

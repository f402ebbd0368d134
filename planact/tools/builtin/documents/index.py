"""The index of one folder, in SQLite. It is a cache, and is made anew whenever it cannot be used."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar
from zlib import crc32

from planact.deadline import check_cancelled, pause
from planact.errors import ToolError, one_line
from planact.text.sections import Section
from planact.tools.builtin.documents.cutting import Passage, has_rows, sheet_of
from planact.tools.builtin.documents.folder import printable
from planact.tools.builtin.documents.words import label_words, stem, words

T = TypeVar("T")

FORMAT = 5
"""Raise it with any change to the tables, or to how files are chosen, read, cut or turned into words."""

Shelf = Literal["prose", "exports"]
"""The rows of long tables are indexed apart, so that a name which fills them is still rare in the prose."""

# A sheet that makes more passages than this, which is some 300 rows, is an export.
_LONGEST_LIST = 25
# A passage's id is its file's id times this, plus its place in the file.
_SPAN = 1 << 24
_FOLDER = "cache/documents"
# FTS5 gives no weight to a word that half of all passages have. The blank rows spare a tiny folder that.
_SHELVES = "".join(
    f"""
    CREATE VIRTUAL TABLE {shelf} USING fts5 (label, words, tokenize="ascii tokenchars '.,'");
    INSERT INTO {shelf} (rowid) SELECT value FROM json_each('{list(range(10))}');
    """
    for shelf in ("prose", "exports")
)
_SCHEMA = f"""
BEGIN;
CREATE TABLE files (id INTEGER PRIMARY KEY, path BLOB UNIQUE, stamp TEXT, digest BLOB, problem TEXT);
CREATE INDEX problems ON files (problem) WHERE problem != '';
CREATE TABLE passages (id INTEGER PRIMARY KEY, location TEXT, quote TEXT);
CREATE TABLE vectors (id INTEGER PRIMARY KEY, model TEXT, vector BLOB);
{_SHELVES}
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (prose, row);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_EACH = "(SELECT value FROM json_each(?))"
_NOT_DAMAGE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_NOMEM)


class File(NamedTuple):
    stamp: str
    digest: bytes
    problem: str


class Entry(NamedTuple):
    id: int
    path: str
    stamp: str
    location: str
    quote: str

    @property
    def labelled(self) -> str:
        """With its file's path, which often says what the text is about."""
        return f"{_name(self.path)}\n{self.quote}"


class Index:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.path = path
        self.commit = connection.commit
        self._run = connection.execute
        self._run_each = connection.executemany

    def count(self, table: Literal["files", "passages"]) -> int:
        return int(self._run(f"SELECT count(*) FROM {table}").fetchone()[0])

    def read_with(self, means: str) -> None:
        """If the files were read by other means, forget that they are up to date."""
        mark = crc32(means.encode()) >> 1
        if self._run("PRAGMA application_id").fetchone() != (mark,):
            self._run("UPDATE files SET stamp = '', digest = x''")
            self._run(f"PRAGMA application_id = {mark}")

    def stamps(self) -> dict[str, str]:
        return {os.fsdecode(path): stamp for path, stamp in self._run("SELECT path, stamp FROM files")}

    def file(self, path: str) -> File | None:
        row = self._run("SELECT stamp, digest, problem FROM files WHERE path = ?", [os.fsencode(path)]).fetchone()
        return File(*row) if row else None

    def problems(self) -> dict[str, str]:
        rows = self._run("SELECT path, problem FROM files WHERE problem != ''")
        return {os.fsdecode(path): problem for path, problem in rows}

    def frequencies(self, wanted: Collection[str]) -> Counter[str]:
        """In how many passages of prose each word is."""
        return Counter(dict(self._run(f"SELECT term, doc FROM vocabulary WHERE term IN {_EACH}", [_json(wanted)])))

    def matches(self, shelf: Shelf, wanted: Collection[str], limit: int) -> dict[int, float]:
        """The best passages with their BM25 scores. A word counts for its stem, and again if it is there as written."""
        # Words hold no quotation mark, and once quoted none is taken for FTS5's own syntax.
        forms = [*(f'"{word}"' for word in wanted), *sorted({f'"{start}"*' for start in map(stem, wanted) if start})]
        sql = f"SELECT rowid, -bm25({shelf}, 2) AS score FROM {shelf}(?) ORDER BY score DESC, rowid LIMIT ?"
        return dict(self._run(sql, [" OR ".join(forms), limit])) if forms else {}

    def entries(self, ids: Iterable[int]) -> list[Entry]:
        """In the order given."""
        sql = f"""
            SELECT passages.id, files.path, stamp, location, quote FROM json_each(?)
            CROSS JOIN passages ON passages.id = value CROSS JOIN files ON files.id = value / {_SPAN} ORDER BY key
        """
        return [Entry(id_, os.fsdecode(path), *rest) for id_, path, *rest in self._run(sql, [_json(ids)])]

    def sections(self, entry: Entry, limit: int) -> list[Section]:
        """The whole of the file that `entry` is from, or nothing if it has more than `limit` passages."""
        first = entry.id - entry.id % _SPAN
        if self.entries([first + limit]):
            return []
        rows = self._run("SELECT quote, location FROM passages WHERE id BETWEEN ? AND ?", [first, first + limit])
        return [Section(*row) for row in rows]

    def vectors(self, model: str, size: int) -> Iterable[tuple[int, bytes]]:
        return self._run("SELECT id, vector FROM vectors WHERE model = ? AND length(vector) = ?", [model, size])

    def without_vectors(self, model: str) -> list[int]:
        """Exports need none: their rows differ in codes and figures, and not in meaning."""
        sql = f"""
            SELECT id FROM prose_docsize WHERE id >= {_SPAN} AND id NOT IN (SELECT id FROM vectors WHERE model = ?)
        """
        return [id_ for (id_,) in self._run(sql, [model])]

    def put_vectors(self, model: str, vectors: Iterable[tuple[int, bytes]]) -> None:
        self._run_each("REPLACE INTO vectors VALUES (?2, ?1, ?3)", ((model, *vector) for vector in vectors))
        self.commit()

    def restamp(self, path: str, stamp: str) -> None:
        self._run("UPDATE files SET stamp = ? WHERE path = ?", [stamp, os.fsencode(path)])

    def put(self, path: str, file: File, passages: Sequence[Passage]) -> None:
        self.remove(path)
        made = self._run("INSERT INTO files VALUES (NULL, ?, ?, ?, ?)", [os.fsencode(path), *file])
        name = label_words(_name(path))
        sheets = [sheet_of(passage.location) if has_rows(passage.location) else None for passage in passages]
        exports = {sheet for sheet, length in Counter(sheets).items() if sheet is not None and length > _LONGEST_LIST}
        for id_, (passage, sheet) in enumerate(zip(passages, sheets, strict=True), (made.lastrowid or 0) * _SPAN):
            check_cancelled()
            shelf = "exports" if sheet in exports else "prose"
            label = " ".join(name + words(f"{sheet or ''} {passage.heading}") if sheet or passage.heading else name)
            quote = passage.quote.encode(errors="replace").decode()
            self._run("INSERT INTO passages VALUES (?, ?, ?)", [id_, passage.location, quote])
            self._run(
                f"INSERT INTO {shelf} (rowid, label, words) VALUES (?, ?, ?)",
                [id_, label, " ".join(words(passage.text))],
            )

    def remove(self, path: str) -> None:
        if row := self._run("SELECT id FROM files WHERE path = ?", [os.fsencode(path)]).fetchone():
            span = [row[0] * _SPAN, (row[0] + 1) * _SPAN - 1]
            for table in ("passages", "vectors", "prose", "exports"):
                self._run(f"DELETE FROM {table} WHERE rowid BETWEEN ? AND ?", span)
            self._run("DELETE FROM files WHERE id = ?", row)


def _name(path: str) -> str:
    return printable(os.path.splitext(path)[0])  # noqa: PTH122 - a Path for each of many files is slow


def _json(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def with_index(root: Path, home: Path, work: Callable[[Index], T]) -> T:
    """Do `work` on the folder's index, which no other thread or process has meanwhile."""
    from filelock import FileLock, Timeout

    path = home / _FOLDER / _filename(root)
    lock = FileLock(path.with_suffix(".lock"), blocking=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        while True:
            try:
                with lock:
                    return _repairing(path, work)
            except Timeout:
                pause(0.02)
    except (OSError, sqlite3.Error) as error:
        raise ToolError(
            f"Cannot keep the documents' index in {path.parent}: {one_line(error, 120)}. "
            "Set --home to a writable folder with free space."
        ) from error


def drop_indexes(roots: Iterable[Path] | None, home: Path) -> None:
    """Delete these folders' indexes, or with None all of them. The next search makes its own anew."""
    from filelock import FileLock

    names = None if roots is None else set(map(_filename, roots))
    for path in (home / _FOLDER).glob("*.sqlite"):
        if names is None or path.name in names:
            with FileLock(path.with_suffix(".lock")):
                _remove(path)


def _filename(root: Path) -> str:
    return f"{sha256(os.fsencode(root)).hexdigest()[:24]}.sqlite"


def _remove(path: Path) -> None:
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def _repairing(path: Path, work: Callable[[Index], T]) -> T:
    try:
        return _using(path, work)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", None) in _NOT_DAMAGE:
            raise
    _remove(path)
    return _using(path, work)


def _using(path: Path, work: Callable[[Index], T]) -> T:
    with closing(sqlite3.connect(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version == 0:
            connection.executescript(_SCHEMA)
        elif version != FORMAT:
            raise sqlite3.DatabaseError(f"The index has format {version}.")
        connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000")
        return work(Index(connection, path))

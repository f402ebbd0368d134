"""The index of one folder, in SQLite. It is a cache, and is made anew whenever it cannot be used."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from planact.deadline import check_cancelled, pause
from planact.errors import ToolError, one_line
from planact.text.sections import Section
from planact.tools.builtin.documents.cutting import Passage, has_rows
from planact.tools.builtin.documents.folder import printable
from planact.tools.builtin.documents.words import labels, name_of, words

T = TypeVar("T")

FORMAT = 3
"""Raise it with any change to the tables, or to how files are chosen, read, cut or turned into words."""

PROSE = "~"
"""Marks the frequency of a word outside the rows of tables."""

# A passage's id is its file's id times this, plus its place in the file.
_SPAN = 1 << 24
_FOLDER = "cache/documents"
_SCHEMA = f"""
BEGIN;
CREATE TABLE files (id INTEGER PRIMARY KEY, path BLOB UNIQUE, name TEXT, stamp TEXT, digest BLOB, problem TEXT);
CREATE INDEX names ON files (name);
CREATE INDEX problems ON files (problem) WHERE problem != '';
CREATE TABLE passages (id INTEGER PRIMARY KEY, location TEXT, text TEXT, words TEXT);
CREATE VIRTUAL TABLE postings USING fts5 (words, content='', tokenize="ascii tokenchars '.,^'");
CREATE TABLE frequencies (word TEXT PRIMARY KEY, passages INTEGER) WITHOUT ROWID;
CREATE TABLE vectors (id INTEGER PRIMARY KEY, model TEXT, vector BLOB);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# These totals are kept among the frequencies, under names that no word can have.
FILES, PASSAGES, WORDS = "#files", "#passages", "#words"
_EACH = "(SELECT value FROM json_each(?))"
_NOT_DAMAGE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_NOMEM)


class File(NamedTuple):
    stamp: str
    digest: bytes
    problem: str


class Entry(NamedTuple):
    id: int
    path: str
    name: str
    stamp: str
    location: str
    text: str
    words: str

    @property
    def opens_file(self) -> bool:
        return self.id % _SPAN == 0


class Index:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.path = path
        self._run = connection.execute
        self._connection = connection
        self._counted: Counter[str] = Counter()

    def stamps(self) -> dict[str, str]:
        return {os.fsdecode(path): stamp for path, stamp in self._run("SELECT path, stamp FROM files")}

    def file(self, path: str) -> File | None:
        row = self._run("SELECT stamp, digest, problem FROM files WHERE path = ?", [os.fsencode(path)]).fetchone()
        return File(*row) if row else None

    def problems(self) -> dict[str, str]:
        rows = self._run("SELECT path, problem FROM files WHERE problem != ''")
        return {os.fsdecode(path): problem for path, problem in rows}

    def frequencies(self, wanted: Iterable[str]) -> Counter[str]:
        """In how many passages each word is. FTS5 would count them one by one."""
        sql = f"SELECT word, passages FROM frequencies WHERE word IN {_EACH}"
        return Counter(dict(self._run(sql, [json.dumps(list(wanted))])))

    def with_any(self, wanted: Iterable[str], limit: int) -> list[int]:
        """The best passages with any of these words. It scores all that hold one, so they had better be rare."""
        return self._match(" OR ", wanted, "rank", limit)

    def with_all(self, wanted: Iterable[str], limit: int) -> list[int]:
        """The latest passages with all of these words."""
        return self._match(" AND ", wanted, "rowid DESC", limit)

    def openings(self, names: Iterable[str], limit: int) -> list[int]:
        """The first passages of the files that have one of these names, the longest names first."""
        sql = f"SELECT id FROM files WHERE name IN {_EACH} ORDER BY length(name) DESC LIMIT ?"
        return [file * _SPAN for (file,) in self._run(sql, [json.dumps(list(names)), limit])]

    def entries(self, ids: Iterable[int]) -> list[Entry]:
        sql = f"""
            SELECT passages.id, path, name, stamp, location, text, words FROM passages
            CROSS JOIN files ON files.id = passages.id / {_SPAN} WHERE passages.id IN {_EACH}
        """
        return [Entry(id_, os.fsdecode(path), *rest) for id_, path, *rest in self._run(sql, [json.dumps(list(ids))])]

    def prose(self, limit: int) -> list[int]:
        """The first passages that are not rows of a table."""
        with closing(self._run("SELECT id, location FROM passages")) as rows:
            return list(islice((id_ for id_, location in rows if not has_rows(location)), limit))

    def sections(self, entry: Entry, limit: int) -> list[Section]:
        """The whole of the file that `entry` is from, or nothing if it has more than `limit` passages."""
        first = entry.id - entry.id % _SPAN
        if self.entries([first + limit]):
            return []
        rows = self._run("SELECT text, location FROM passages WHERE id BETWEEN ? AND ?", [first, first + limit])
        return [Section(*row) for row in rows]

    def vectors(self, model: str, size: int) -> Iterable[tuple[int, bytes]]:
        return self._run("SELECT id, vector FROM vectors WHERE model = ? AND length(vector) = ?", [model, size])

    def without_vectors(self, model: str) -> Iterable[tuple[int, str]]:
        """Each such passage's id and location."""
        sql = "SELECT id, location FROM passages WHERE id NOT IN (SELECT id FROM vectors WHERE model = ?)"
        return self._run(sql, [model])

    def put_vectors(self, model: str, vectors: Iterable[tuple[int, bytes]]) -> None:
        with self._connection:
            self._connection.executemany("REPLACE INTO vectors VALUES (?2, ?1, ?3)", ((model, *v) for v in vectors))

    def restamp(self, path: str, stamp: str) -> None:
        self._run("UPDATE files SET stamp = ? WHERE path = ?", [stamp, os.fsencode(path)])

    def put(self, path: str, file: File, passages: Iterable[Passage]) -> None:
        self.remove(path)
        title = printable(path)
        made = self._run("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?)", [os.fsencode(path), name_of(title), *file])
        self._counted[FILES] += 1
        for id_, passage in enumerate(passages, (made.lastrowid or 0) * _SPAN):
            check_cancelled()
            found = [*labels(title, passage.heading), *words(passage.text)]
            text, joined = passage.text.encode(errors="replace").decode(), " ".join(found)
            self._run("INSERT INTO passages VALUES (?, ?, ?, ?)", [id_, passage.location, text, joined])
            self._run("INSERT INTO postings (rowid, words) VALUES (?, ?)", [id_, joined])
            self._counted.update(_counted_as(found, passage.location))
            self._counted[WORDS] += len(found)

    def remove(self, path: str) -> None:
        if not (row := self._run("SELECT id FROM files WHERE path = ?", [os.fsencode(path)]).fetchone()):
            return
        span = [row[0] * _SPAN, (row[0] + 1) * _SPAN - 1]
        for id_, location, joined in self._run(
            "SELECT id, location, words FROM passages WHERE id BETWEEN ? AND ?", span
        ):
            check_cancelled()
            self._run("INSERT INTO postings (postings, rowid, words) VALUES ('delete', ?, ?)", [id_, joined])
            found = joined.split()
            self._counted.subtract(_counted_as(found, location))
            self._counted[WORDS] -= len(found)
        self._run("DELETE FROM passages WHERE id BETWEEN ? AND ?", span)
        self._run("DELETE FROM vectors WHERE id BETWEEN ? AND ?", span)
        self._run("DELETE FROM files WHERE id = ?", row)
        self._counted[FILES] -= 1

    def commit(self) -> None:
        changes = sorted(item for item in self._counted.items() if item[1])
        self._connection.executemany(
            "INSERT INTO frequencies VALUES (?1, ?2) ON CONFLICT (word) DO UPDATE SET passages = passages + ?2", changes
        )
        self._connection.executemany(
            "DELETE FROM frequencies WHERE word = ? AND passages = 0", [[word] for word, by in changes if by < 0]
        )
        self._connection.commit()
        self._counted.clear()

    def _match(self, operator: str, wanted: Iterable[str], order: str, limit: int) -> list[int]:
        # Words hold no quotation mark, and once quoted none is taken for FTS5's own syntax.
        if not (query := operator.join(f'"{word}"' for word in wanted)):
            return []
        sql = f"SELECT rowid FROM postings WHERE postings MATCH ? ORDER BY {order} LIMIT ?"
        return [id_ for (id_,) in self._run(sql, [query, limit])]


def _counted_as(found: list[str], location: str) -> set[str]:
    return {*found, PASSAGES, *(() if has_rows(location) else (PROSE + word for word in found))}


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

"""Runs in an SQLite file under `home`."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.base import BaseStore

from planact.errors import PlanactError, one_line
from planact.runs.stores.archive import TABLES, Archive, Busy, check_format, serializer

FILENAME = "runs.sqlite"
_WRITE_WAIT_SECONDS = 60
# Long enough to outlast a listing's glance at the lock.
_LOCK_WAIT_SECONDS = 0.1
_STILL_THERE = "Deleted text may stay in the file until you run `planact runs prune`."


class _AtomicSaver(SqliteSaver):
    """The stock saver commits even after an error, so a full disk would leave a node with half of its writes."""

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        with super().cursor(transaction=False) as cursor, self.conn:
            yield cursor


class SqliteArchive(Archive):
    saver: SqliteSaver

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.path = path
        self.saver = _AtomicSaver(connection, serde=serializer())
        if not _is_set_up(connection, path):
            # Switching a new file to WAL does not wait for other processes, as writes do.
            with FileLock(self._lock_file("set-up", "")):
                self.saver.setup()
                for statement in TABLES:
                    self.query(statement)

    def open_store(self) -> BaseStore:
        # It imports numpy, which a run without memory need not wait for.
        from langgraph.store.sqlite import SqliteStore

        # The store begins its own transactions.
        self.saver.conn.isolation_level = None
        store = SqliteStore(self.saver.conn)
        with FileLock(self._lock_file("set-up", "")):
            store.setup()
        return store

    def explaining(self) -> AbstractContextManager[None]:
        return _explaining(self.path, sqlite3.Error)

    @contextmanager
    def lock(self, thread: str) -> Iterator[None]:
        try:
            lock = FileLock(self._lock_file("thread", thread))
            lock.acquire(_LOCK_WAIT_SECONDS, poll_interval=0.02)
        except Timeout:
            raise Busy(thread) from None
        except OSError as error:
            raise _explain(error, self.path) from error
        try:
            yield
        finally:
            lock.release()

    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        with self.saver.cursor() as cursor:
            return cursor.execute(sql, values).fetchall()

    def compact(self) -> None:
        """Deleted text stays in the file's free pages, and in the log for as long as anyone has the store open."""
        try:
            self.query("VACUUM")
            [(is_blocked, *_)] = self.query("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            raise PlanactError(f"{_explain(error, self.path)} {_STILL_THERE}") from error
        if is_blocked:
            raise PlanactError(f"Another program keeps reading {self.path}. Close that. {_STILL_THERE}")

    def _lock_file(self, kind: str, name: str) -> Path:
        folder = self.path.parent / "locks"
        folder.mkdir(exist_ok=True)
        return folder / f"{kind}-{sha256(name.encode()).hexdigest()[:32]}"


@contextmanager
def open_sqlite(home: Path) -> Iterator[Archive]:
    path = home / FILENAME
    with _explaining(path, sqlite3.Error), ExitStack() as stack:
        with _explaining(path, OSError):
            _prepare(path)
            connection = sqlite3.connect(path, _WRITE_WAIT_SECONDS, check_same_thread=False)
            archive = SqliteArchive(stack.enter_context(closing(connection)), path)
        yield archive


def _prepare(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    elif path.with_name(f"{path.name}-wal").exists():
        # A connection that may write folds a leftover log into the file as it closes, even if the store is refused.
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", _WRITE_WAIT_SECONDS, uri=True)) as reader:
            _is_set_up(reader, path)


def _is_set_up(connection: sqlite3.Connection, path: Path) -> bool:
    """Refuses a newer format. Takes the bare connection, since the saver's first cursor would already write."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'planact_format'").fetchall():
        return False
    [(version,)] = connection.execute("SELECT max(version) FROM planact_format").fetchall()
    check_format(version or 0, str(path))
    return version is not None


@contextmanager
def _explaining(path: Path, kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kind as error:
        raise _explain(error, path) from error


def _explain(error: Exception, path: Path) -> PlanactError:
    why = one_line(getattr(error, "strerror", None) or error)
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return PlanactError(
            f"{path} is damaged ({why}), and is left as it is. Restore it, or move it away to start anew."
        )
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")) or "space" in why or "quota" in why:
        return PlanactError(f"Cannot write {path}: {why}. Free some disk space; what was saved is kept.")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return PlanactError(f"{path} stays locked by another program. Close that, and try again.")
    return PlanactError(f"Cannot write {path}: {why}. Make that folder writable, or choose another with --home.")

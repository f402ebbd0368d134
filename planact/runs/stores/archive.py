"""Where runs are kept: their checkpoints, an index of them, and a lock for each."""

import json
import shlex
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.store.base import BaseStore

from planact import state
from planact.errors import PlanactError, one_line

TABLES = (
    "CREATE TABLE IF NOT EXISTS planact_runs (thread TEXT PRIMARY KEY, status TEXT NOT NULL,"
    " updated DOUBLE PRECISION NOT NULL, task TEXT NOT NULL, settings TEXT NOT NULL)",
    "CREATE INDEX IF NOT EXISTS planact_runs_updated ON planact_runs (updated)",
    "CREATE TABLE IF NOT EXISTS planact_format (version INTEGER PRIMARY KEY)",
    f"INSERT INTO planact_format VALUES ({state.FORMAT}) ON CONFLICT DO NOTHING",
)
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, NotImplementedError)
"""What reading a damaged checkpoint raises."""
_TITLE_CHARACTERS = 200


class Busy(PlanactError):
    def __init__(self, thread: str) -> None:
        super().__init__(f'The thread "{thread}" is busy in another run. Wait for that to end, or use another thread.')


class Listed(NamedTuple):
    thread: str
    status: str
    """That of its latest turn's result, or `running`, or `stopped` if that turn can be resumed."""
    updated: float
    task: str


def serializer() -> JsonPlusSerializer:
    """Writes are plain JSON, but the snapshot that a log takes every thousand writes holds its records as objects."""
    names = [name for name, kind in vars(state).items() if isinstance(kind, type) and issubclass(kind, state.Record)]
    return JsonPlusSerializer(allowed_msgpack_modules=[(state.__name__, name) for name in names])


def title(task: str) -> str:
    return " ".join(task.strip()[:_TITLE_CHARACTERS].replace("\0", " ").split())


def check_format(version: int, where: str) -> None:
    if version > state.FORMAT:
        raise PlanactError(
            f"{where} was written by a newer planact (format {version}; this one reads {state.FORMAT}), and is left "
            "untouched. Upgrade planact."
        )


class Archive(ABC):
    saver: BaseCheckpointSaver[Any]

    @abstractmethod
    def lock(self, thread: str) -> AbstractContextManager[None]:
        """Hold the thread, or raise `Busy`. The death of the process frees it."""

    @abstractmethod
    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Run a statement on the index, with `?` for each value."""

    def open_store(self) -> BaseStore:
        """LangGraph's store in the same database. It takes the connection over."""
        raise NotImplementedError

    def explaining(self) -> AbstractContextManager[None]:
        """Turn the database's own errors into ones that name the remedy."""
        return nullcontext()

    def note_start(self, thread: str, task: str, settings: dict[str, Any]) -> None:
        self.query(
            "INSERT INTO planact_runs VALUES (?, 'running', ?, ?, ?) ON CONFLICT (thread) DO UPDATE SET"
            " status = excluded.status, updated = excluded.updated, task = excluded.task, settings = excluded.settings",
            (thread, time.time(), title(task), json.dumps(settings)),
        )

    def note_status(self, thread: str, status: str) -> None:
        self.query(
            "UPDATE planact_runs SET status = ?, updated = ? WHERE thread = ? AND status <> ?",
            (status, time.time(), thread, status),
        )

    def settings_of(self, thread: str) -> dict[str, Any]:
        rows = self.query("SELECT settings FROM planact_runs WHERE thread = ?", (thread,))
        try:
            return dict(json.loads(rows[0][0])) if rows else {}
        except (ValueError, TypeError) as error:
            raise damaged_thread(thread, error) from error

    def note_settings(self, thread: str, settings: dict[str, Any]) -> None:
        self.query("UPDATE planact_runs SET settings = ? WHERE thread = ?", (json.dumps(settings), thread))

    def open_task(self, thread: str) -> str | None:
        """The title of the thread's latest task, unless that is known to have ended or to wait."""
        rows = self.query(
            "SELECT task FROM planact_runs WHERE thread = ? AND status IN ('running', 'stopped')", (thread,)
        )
        return rows[0][0] if rows else None

    def listing(self, limit: int | None = None) -> list[Listed]:
        """The latest first."""
        sql = "SELECT thread, status, updated, task FROM planact_runs ORDER BY updated DESC LIMIT ?"
        runs = [Listed(*row) for row in self.query(sql, (limit or 2**62,))]
        return [
            run._replace(status="stopped") if run.status == "running" and not self.is_busy(run.thread) else run
            for run in runs
        ]

    def is_busy(self, thread: str) -> bool:
        try:
            with self.lock(thread):
                return False
        except Busy:
            return True

    def has(self, thread: str) -> bool:
        return bool(self.query("SELECT 1 FROM planact_runs WHERE thread = ?", (thread,)))

    def delete(self, thread: str) -> None:
        """Only whole threads go, since a log is rebuilt from its thread's writes. The caller holds the lock."""
        self.saver.delete_thread(thread)
        self.query("DELETE FROM planact_runs WHERE thread = ?", (thread,))

    def compact(self) -> None:  # noqa: B027
        """Remove what deleted runs left in the store's files, where that is ours to do."""


class Borrowed(Archive):
    """The user's own checkpointer. It has no index, and its locks hold only within this process."""

    _held: dict[tuple[int, str], object] = {}  # noqa: RUF012

    def __init__(self, saver: BaseCheckpointSaver[Any]) -> None:
        self.saver = saver

    @contextmanager
    def lock(self, thread: str) -> Iterator[None]:
        key, mine = (id(self.saver), thread), object()
        if self._held.setdefault(key, mine) is not mine:
            raise Busy(thread)
        try:
            yield
        finally:
            del self._held[key]

    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        return []


def damaged_thread(thread: str, error: Exception) -> PlanactError:
    return PlanactError(
        f'The thread "{thread}" is damaged ({one_line(error, 80)}), and is left as it is. Use another thread, or '
        f"remove it with `planact runs delete {shlex.quote(thread)}`."
    )


def unknown_thread(thread: str) -> PlanactError:
    return PlanactError(
        f'There is no thread "{thread}". `planact runs` lists those under this --home or --database-url.'
    )

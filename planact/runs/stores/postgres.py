"""Runs in PostgreSQL."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import sha256
from typing import Any

import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.store.postgres import PostgresStore
from psycopg.rows import DictRow, dict_row, tuple_row

from planact.deadline import pause
from planact.errors import PlanactError, one_line
from planact.runs.stores.archive import TABLES, Archive, Busy, check_format, serializer

_LOCK_TRIES = 5


class PostgresArchive(Archive):
    """Locks and checkpoints share one connection, so a run that has lost its lock can no longer write."""

    saver: PostgresSaver

    def __init__(self, connection: psycopg.Connection[DictRow]) -> None:
        self.connection = connection
        self.saver = PostgresSaver(connection, serde=serializer())
        if self.query("SELECT to_regclass('planact_format')")[0][0]:
            check_format(self.query("SELECT max(version) FROM planact_format")[0][0] or 0, "The database")
        with self.setting_up():
            self.saver.setup()
            for statement in TABLES:
                self.query(statement)

    def open_store(self) -> PostgresStore:
        store = PostgresStore(self.connection)
        with self.setting_up():
            store.setup()
        return store

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """Keep other processes from making tables at the same time."""
        # Polled, since indexes are built concurrently, which waits for any statement that is blocked.
        while not self._try_lock("set-up"):
            pause(0.02)
        yield
        self._unlock("set-up")

    @contextmanager
    def lock(self, thread: str) -> Iterator[None]:
        # A listing glances at the lock, and the server takes a moment to notice that a process has died.
        for _ in range(_LOCK_TRIES):
            if self._try_lock(f"thread {thread}"):
                break
            pause(0.05)
        else:
            raise Busy(thread)
        try:
            yield
        finally:
            with suppress(psycopg.OperationalError):
                self._unlock(f"thread {thread}")

    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        with self.saver.lock, self.connection.cursor(row_factory=tuple_row) as cursor:
            cursor.execute(sql.replace("?", "%s").encode(), values)
            return cursor.fetchall() if cursor.description else []

    def explaining(self) -> AbstractContextManager[None]:
        return _explaining()

    def _try_lock(self, name: str) -> bool:
        return bool(self.query("SELECT pg_try_advisory_lock(?)", (lock_key(name),))[0][0])

    def _unlock(self, name: str) -> None:
        self.query("SELECT pg_advisory_unlock(?)", (lock_key(name),))


def lock_key(name: str) -> int:
    return int.from_bytes(sha256(f"planact {name}".encode()).digest()[:8], signed=True)


@contextmanager
def open_postgres(url: str) -> Iterator[PostgresArchive]:
    options: dict[str, Any] = {"connect_timeout": 10, **_parsed(url), "client_encoding": "utf8"}
    with _explaining(), psycopg.connect(autocommit=True, row_factory=dict_row, **options) as connection:
        yield PostgresArchive(connection)


def _parsed(url: str) -> dict[str, Any]:
    # The parser's own message quotes the address, password and all.
    with suppress(psycopg.Error, UnicodeError):
        parts = psycopg.conninfo.conninfo_to_dict(re.sub(r"^postgres(?:ql)?\+\w+:", "postgresql:", url))
        host, port, database = (str(parts.get(name, "")) for name in ("host", "port", "dbname"))
        # After a bare @ or / in a password, the rest is read as one of these, which errors then quote.
        if "@" not in host + database and re.fullmatch(r"[\d,]*", port):
            return parts
    raise PlanactError(
        "database_url is not valid. Write it as postgresql://USER:PASSWORD@HOST/DATABASE, "
        "with %40 for @, %2F for / and %25 for % in the password."
    )


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise PlanactError(
            f"PostgreSQL failed ({one_line(error, 200)}). Check the server and database_url; what was saved is kept."
        ) from error

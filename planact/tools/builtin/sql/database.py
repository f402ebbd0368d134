"""A DuckDB database that lasts for one query, and can reach nothing outside itself."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from typing import TYPE_CHECKING, TypeAlias

from planact.deadline import Cancelled, check_cancelled
from planact.tools.builtin.sql.columns import TypedColumn, quoted

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

Database: TypeAlias = "DuckDBPyConnection"

_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": "1GB",
    "temp_directory": "",
    # With more threads, ties and groups come in a different order each time.
    "threads": 1,
    "default_collation": "nocase",
}
_SETUP = """
SET enable_external_access = false;
CREATE MACRO julianday(d) AS epoch(CAST(d AS TIMESTAMP)) / 86400 + 2440587.5;
CREATE MACRO curdate() AS current_date;
SET lock_configuration = true;
"""
_POLL_SECONDS = 0.05


@contextmanager
def open_database() -> Iterator[Database]:
    """Its queries are interrupted once the call is cancelled."""
    import duckdb

    done = threading.Event()

    def watch() -> None:
        while not done.wait(_POLL_SECONDS):
            try:
                check_cancelled()
            except Cancelled:
                database.interrupt()

    with duckdb.connect(config=_CONFIG) as database:
        database.execute(_SETUP)
        watcher = threading.Thread(target=copy_context().run, args=(watch,), daemon=True)
        watcher.start()
        try:
            yield database
        finally:
            done.set()
            watcher.join()


def load(database: Database, name: str, columns: Sequence[TypedColumn], length: int) -> None:
    import numpy as np

    # No value is empty, so the empty string can stand for NULL, and DuckDB need not guess at an array's type.
    arrays = {
        f"c{at}": np.array([value or "" for value in each.values], dtype=object) for at, each in enumerate(columns)
    }
    types = [_ordered(database, f"{name}_{at}", each.by_number) or each.type for at, each in enumerate(columns)]
    casts = [f"CAST(nullif(c{at}, '') AS {types[at]}) AS {quoted(each.name)}" for at, each in enumerate(columns)]
    database.register("_cells", arrays or {"c": np.zeros(length)})
    database.execute(f"CREATE TABLE {quoted(name)} AS SELECT {', '.join(casts) or 'c AS _row'} FROM _cells")
    database.unregister("_cells")


def _ordered(database: Database, name: str, values: list[str]) -> str:
    """The name of a new type that sorts these texts as they stand, and else behaves as text. Empty for no values."""
    import numpy as np

    if not values:
        return ""
    database.register("_order", {"value": np.array(values, dtype=object)})
    database.execute(f"CREATE TYPE {quoted(name)} AS ENUM (SELECT CAST(value AS VARCHAR) FROM _order)")
    database.unregister("_order")
    return quoted(name)

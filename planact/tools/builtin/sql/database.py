"""A DuckDB database that lasts for one call, and can reach nothing outside itself."""

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from contextvars import copy_context
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from planact.deadline import Cancelled, Overdue, check_cancelled, run_with_timeout
from planact.errors import ToolError, one_line

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

T = TypeVar("T")
Field = tuple[Sequence[str], str]
"""A column's cells, and the type that they cast to. An empty cell is NULL."""

_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": "1GB",
    "temp_directory": "",
    # With more threads, ties and groups come in a different order each time.
    "threads": 1,
    "default_collation": "nocase",
    "ieee_floating_point_ops": False,
}
_SETUP = """
SET enable_external_access = false;
SET allowed_configs = ['error_on_division_by_zero'];
SET lock_configuration = true;
"""
_POLL_SECONDS = 0.05


class Database:
    def __init__(self, connection: "DuckDBPyConnection") -> None:
        self.connection = connection
        self.notes: list[str] = []

    def add(self, name: str, fields: Mapping[str, Field], length: int, place: str = "") -> None:
        """As a view, so that only the columns that are used get cast. A column called `place` counts the rows."""
        import numpy as np

        arrays = {f"c{at}": np.fromiter(cells, object, length) for at, (cells, _) in enumerate(fields.values())}
        casts = [f"nullif(c{at}::VARCHAR, '')::{fields[each][1]} AS {quoted(each)}" for at, each in enumerate(fields)]
        self.connection.register(cells := f"_cells of {name}", arrays | {"n": np.arange(length)})
        listed = ", ".join([*casts, *[f"n AS {quoted(place)}"] * bool(place)])
        self.connection.execute(f"CREATE OR REPLACE VIEW {quoted(name)} AS SELECT {listed} FROM {quoted(cells)}")

    def rows(self, query: "str | DuckDBPyRelation") -> list[tuple[Any, ...]]:
        import duckdb

        relation = self.connection.sql(query) if isinstance(query, str) else query
        try:
            return relation.fetchall()
        except duckdb.InvalidInputException as error:
            if "error_on_division_by_zero" not in str(error):
                raise
        self.connection.execute("SET error_on_division_by_zero = false")
        self.notes.append("A division by zero gave NULL, which totals leave out.")
        return relation.fetchall()


def with_database(work: Callable[[Database], T], seconds: float) -> T:
    try:
        return run_with_timeout(seconds, lambda: _watched(work))
    except Overdue:
        raise ToolError("The query took too long. Filter or group the rows first.") from None
    except RecursionError:
        raise ToolError("The query is nested too deeply.") from None


def _watched(work: Callable[[Database], T]) -> T:
    """Its queries are interrupted once the call is cancelled."""
    import duckdb

    done = threading.Event()

    def watch() -> None:
        while not done.wait(_POLL_SECONDS):
            try:
                check_cancelled()
            except Cancelled:
                connection.interrupt()

    with duckdb.connect(config=_CONFIG) as connection:
        connection.execute(_SETUP)
        watcher = threading.Thread(target=copy_context().run, args=(watch,), daemon=True)
        watcher.start()
        try:
            return work(Database(connection))
        except duckdb.OutOfMemoryException:
            raise ToolError("The query needs too much memory. Filter or group the rows first.") from None
        except duckdb.Error as error:
            check_cancelled()
            raise ToolError(one_line(str(error).partition("\n")[0], 400)) from None
        finally:
            done.set()
            watcher.join()


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def spelled(name: str) -> str:
    """In quotes only if it needs them."""
    return name if re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in _reserved() else quoted(name)


@cache
def _reserved() -> frozenset[str]:
    import duckdb

    with duckdb.connect() as connection:
        words = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')"
        return frozenset(word for (word,) in connection.execute(words).fetchall())

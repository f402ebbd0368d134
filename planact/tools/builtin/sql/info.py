"""What tables exist, as data: all that a prompt or a grammar for SQL needs."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path

from cachetools import LRUCache, cached

from planact.errors import PlanactError, ToolError
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.columns import TypedColumn, spelled, typed_columns
from planact.tools.builtin.sql.names import RECORDS, NamedTable, TableFiles

MOST_VALUES = 300
_MOST_FILES = 200


@dataclass(frozen=True)
class ColumnInfo:
    name: str
    """As a query writes it, in quotes if it needs them."""
    type: str
    """DuckDB's, such as BIGINT."""
    kind: str
    """One of "text", "number", "date" and "duration"."""
    unit: str
    """Such as "$" or "%"."""
    min: str | None
    max: str | None
    distinct: int
    blanks: int
    values: tuple[str, ...]
    """Of a text column with at most `MOST_VALUES` different ones, all of them, the most common first."""
    summary: str
    """Such as `hours (number 0.1 to 8)`."""


@dataclass(frozen=True)
class Join:
    """Each value of `column` names one row of `table`, by its `key`."""

    column: str
    table: str
    key: str
    declared: bool = False


@dataclass(frozen=True)
class TableInfo:
    name: str
    """As a query writes it."""
    file: Path
    title: str
    """The file's path, as the user knows it."""
    rows: int
    columns: tuple[ColumnInfo, ...]
    joins: tuple[Join, ...]


def tables_in(context: ToolContext) -> list[TableInfo]:
    """The tables of `docs` and the workspace, in the order of their paths. A file that cannot be read is left out."""
    files, stamps = TableFiles(context.settings), []
    for name, path in islice(files.every.items(), _MOST_FILES):
        with suppress(OSError):
            facts = path.stat()
            stamps.append((name, path, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns))
    return list(_described(files, tuple(stamps)))


@cached(LRUCache(8), key=lambda files, stamps: (files.settings.workspace, stamps), lock=threading.Lock())
def _described(files: TableFiles, stamps: tuple[tuple[str, Path, int, int, int], ...]) -> list[TableInfo]:
    tables: list[tuple[NamedTable, list[TypedColumn]]] = []
    for name, path, *_ in stamps:
        with suppress(PlanactError, ToolError, OSError):
            # A lone JSON object is far more often a program's settings than a table.
            least = 2 if path.suffix.lower() in RECORDS else 1
            tables += [(t, typed_columns(t.table)) for t in files.open(name, path) if len(t.table.rows) >= least]
    keys = [(t, each) for t, columns in tables for each in columns if len(each.counts) == len(each.values) > 1]
    return [
        TableInfo(
            spelled(named.name),
            named.file,
            named.title,
            len(named.table.rows),
            tuple(map(_column, columns)),
            tuple(_joins(named, columns, keys)),
        )
        for named, columns in tables
    ]


def _column(column: TypedColumn) -> ColumnInfo:
    ordered = sorted(column.counts, key=Decimal if column.kind == "number" else str) or [None]
    is_listed = column.kind == "text" and len(column.counts) <= MOST_VALUES
    values = tuple(value for value, _ in column.counts.most_common()) if is_listed else ()
    blanks = column.values.count(None)
    facts = (column.type, column.kind, column.unit, ordered[0], ordered[-1], len(column.counts), blanks)
    return ColumnInfo(spelled(column.name), *facts, values, column.summary())


def _joins(named: NamedTable, columns: list[TypedColumn], keys: list[tuple[NamedTable, TypedColumn]]) -> Iterator[Join]:
    for column in columns:
        for other, key in keys:
            is_likely = column.kind == "text" or (column.name == key.name and len(column.counts) < len(column.values))
            if other is not named and is_likely and set() < column.counts.keys() <= key.counts.keys():
                yield Join(spelled(column.name), spelled(other.name), spelled(key.name))

"""What tables exist, as data: all that a prompt or a grammar for SQL needs."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from cachetools import LRUCache, cached

from planact.errors import PlanactError, ToolError
from planact.formats.tables import sqlite
from planact.formats.tables.column import Column
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.catalog import RECORDS, Catalog, NamedTable, Place, as_named
from planact.tools.builtin.sql.columns import bounds, summary, typed
from planact.tools.builtin.sql.database import spelled

MOST_VALUES = 300
_MOST_TABLES = 200
_MOST_BYTES = 200_000_000
_LEAST_FOUND = 0.8


@dataclass(frozen=True)
class ColumnInfo:
    name: str
    """As a query writes it, in quotes if it needs them."""
    kind: str
    """One of "text", "number", "date" and "duration"."""
    min: str | None
    max: str | None
    distinct: int
    values: tuple[str, ...]
    """Of a text column with at most `MOST_VALUES` different ones, all of them, the most common first."""
    summary: str
    """Such as `hours (number 0.1 to 8)`."""
    has_blanks: bool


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
    """The tables of `docs` and the workspace, by path, and then the thread's own. Hidden sheets are left out."""
    settings, catalog = context.settings, Catalog.of(context)
    # Beside `docs`, the current folder is only a default, and may hold anything.
    places = catalog.every if "workspace" in settings.model_fields_set else catalog.main
    stamps, room = [], _MOST_BYTES
    for name, place in islice(places.items(), _MOST_TABLES):
        with suppress(OSError):
            if (size := 0 if place.part else place.path.stat().st_size) <= room:
                room -= size
                stamps.append((name, place, sqlite.state(place.path)))
    kept = (as_named(each) for each in catalog.shelf.every() if each.is_listed)
    return [*_described(catalog, tuple(stamps)), *(_info(each, each.table.columns, ()) for each in kept)]


@cached(
    LRUCache(8),
    key=lambda catalog, stamps: (catalog.settings.workspace, catalog.settings.encoding, stamps),
    lock=threading.Lock(),
)
def _described(catalog: Catalog, stamps: tuple[tuple[str, Place, bytes], ...]) -> list[TableInfo]:
    tables: dict[NamedTable, list[Column]] = {}
    for name, place, _ in stamps:
        with suppress(PlanactError, ToolError, OSError):
            for named in catalog.open(name, place):
                # A lone JSON object is far more often a program's settings than a table.
                if not named.table.hidden and (len(named.table.rows) > 1 or place.path.suffix.lower() not in RECORDS):
                    tables[named] = list(map(typed, named.table.columns))
    keys = [(named, each) for named, columns in tables.items() for each in columns if _is_key(each)]
    return [
        _info(named, columns, tuple(_declared(named, list(tables))) or tuple(_evident(named, columns, keys)))
        for named, columns in tables.items()
    ]


def _info(named: NamedTable, columns: list[Column], joins: tuple[Join, ...]) -> TableInfo:
    described = tuple(map(_column, columns))
    return TableInfo(spelled(named.name), named.file, named.title, len(named.table.rows), described, joins)


def _column(column: Column) -> ColumnInfo:
    is_listed = column.kind == "text" and len(column.counts) <= MOST_VALUES
    values = tuple(value for value, _ in column.counts.most_common()) if is_listed else ()
    least, most = bounds(column)
    name, has_blanks = spelled(column.name), not all(column.cells)
    return ColumnInfo(name, column.kind, least, most, len(column.counts), values, summary(column), has_blanks)


def _declared(named: NamedTable, tables: list[NamedTable]) -> Iterator[Join]:
    for column, table, key in named.table.references:
        others = (each for each in tables if each.file == named.file and each.table.name.lower() == table.lower())
        yield from (Join(spelled(column), spelled(other.name), spelled(key), declared=True) for other in others if key)


def _evident(named: NamedTable, columns: list[Column], keys: list[tuple[NamedTable, Column]]) -> Iterator[Join]:
    for column in columns:
        for other, key in keys:
            if other is not named and column.type == key.type and _may_name(column, columns[0], other, key):
                values = list(islice(column.counts, MOST_VALUES))
                if sum(value in key.counts for value in values) >= _LEAST_FOUND * len(values) > 0:
                    yield Join(spelled(column.name), spelled(other.name), spelled(key.name))


def _is_key(column: Column) -> bool:
    return column.type in ("VARCHAR", "BIGINT") and len(column.counts) == len(column.cells) > 1


def _may_name(column: Column, own_first: Column, other: NamedTable, key: Column) -> bool:
    """Small numbers are among any table's ids, so there the names must agree too: `shop_no`, and `no` of `shops`."""
    name, table = column.name.casefold(), other.name.casefold()
    if column.kind == "text":
        return True
    if name == key.name.casefold() and (not _is_key(column) or column is not own_first):
        return key is other.table.columns[0]
    return key is other.table.columns[0] and table[: max(len(table) - 3, 3)] in name

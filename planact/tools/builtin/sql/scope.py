"""The tables and columns that one query names."""

import re
from contextlib import suppress
from pathlib import PurePath

from sqlglot import exp

from planact.errors import ToolError
from planact.formats.tables.column import Column
from planact.tools.builtin.sql.catalog import Catalog, NamedTable
from planact.tools.builtin.sql.columns import typed
from planact.tools.builtin.sql.database import Database, Field

PLACED, PLACE = " placed", " place"

_GENERATORS = ("range", "generate_series", "unnest")
# DuckDB cuts these off at the last digit of a decimal, so that the median of 0.1 and 0.2 would be 0.1.
_INTERPOLATES = re.compile(r"\b(?:median|mad|quantile_cont|percentile_cont)\s*\(", re.IGNORECASE)


class Scope:
    """Each table is in the database under the name that the query gives it, so that the query can run as written."""

    def __init__(self, query: str, database: Database, catalog: Catalog) -> None:
        self.database, self.catalog = database, catalog
        self.tables: dict[str, NamedTable] = {}
        self.columns: dict[str, list[Column]] = {}
        self._query = query

    def bind(self, tree: exp.Expr) -> None:
        """Add the tables of a query, and have it call each by one name."""
        for node in sorted(
            tree.find_all(exp.Table), key=lambda each: each.this.meta.get("start", 0) if each.this else 0
        ):
            if (wanted := _table_name(node)) and not _is_cte(node, wanted):
                self.add(wanted)
                alias = node.args.get("alias") or exp.TableAlias(this=exp.to_identifier(_stem(wanted), quoted=True))
                for part, value in {"this": exp.to_identifier(wanted, True), "db": None, "catalog": None}.items():
                    node.set(part, value)
                node.set("alias", alias)

    def mentioned(self) -> list[str]:
        """The query's words that are tables, for a query that cannot be parsed."""
        names = []
        for word in re.findall(r"""(?i)(?:\bfrom|\bjoin|,)\s*["'`]?([\w./-]+)""", self._query):
            with suppress(ToolError):
                self.catalog.find(word)
                names.append(word)
        return names

    def add(self, name: str) -> None:
        if (key := name.lower()) not in self.tables:
            named = self.tables[key] = self.catalog.find(name)
            self.columns[key] = list(map(typed, named.table.columns))
            self.database.add(name, self._fields(key), len(named.table.rows))

    def add_placed(self, key: str) -> None:
        """The same table as `PLACED`, with each row's position."""
        self.database.add(PLACED, self._fields(key), len(self.tables[key].table.rows), PLACE)

    def find(self, node: exp.Expr) -> list[tuple[str, Column]]:
        """The columns that a node may refer to, with their tables. Spacing and a unit in brackets may differ."""
        if not isinstance(node, exp.Column):
            return []
        root, name = node.root(), node.name.casefold()
        keys = {each.name.lower() for each in root.find_all(exp.Table) if each.alias.lower() == node.table.lower()}
        every = [(key, each) for key, columns in self.columns.items() if key in keys or not keys for each in columns]
        exact = [(key, each) for key, each in every if each.name.casefold() == name]
        if exact or name in defined(root):
            return exact
        meant = {key: column.name for key, named in self.tables.items() if (column := named.table.find(node.name))}
        return [(key, each) for key, each in every if each.name == meant.get(key)]

    def column(self, node: exp.Expr) -> Column | None:
        found = [each for _, each in self.find(node)]
        return found[0] if len({(each.name.casefold(), each.kind) for each in found}) == 1 else None

    def within(self, tree: exp.Expr) -> list[Column]:
        return list(dict.fromkeys(each for node in tree.find_all(exp.Column, bfs=False) for _, each in self.find(node)))

    def _fields(self, key: str) -> dict[str, Field]:
        floats = _INTERPOLATES.search(self._query)
        return {
            each.name: (each.cells, "DOUBLE" if floats and each.type.startswith("DECIMAL") else each.type)
            for each in self.columns[key]
        }


def defined(tree: exp.Expr) -> set[str]:
    """The names that a query makes up itself."""
    columns = [name for each in tree.find_all(exp.TableAlias) for name in (each.name, *(c.name for c in each.columns))]
    return {name.casefold() for name in (*columns, *(each.alias for each in tree.find_all(exp.Alias)))}


def _table_name(node: exp.Table) -> str:
    if not isinstance(node.this, exp.Func):
        return ".".join(part.name for part in node.parts)
    name = node.this.sql("duckdb").partition("(")[0].lower()
    if name.startswith("read_") and (path := node.this.find(exp.Literal)):
        return path.name
    if name not in _GENERATORS:
        raise ToolError(f"{name}() is not available. Name a table after FROM.")
    return ""


def _stem(wanted: str) -> str:
    """What DuckDB calls the table of a path. Of `shop.orders`, which is no path, it is the end."""
    path = PurePath(wanted)
    return path.stem if re.fullmatch(r"(?i)\.(?:[ct]sv|xls\w?|ods|\w*json\w*)|", path.suffix) else path.suffix[1:]


def _is_cte(table: exp.Table, name: str) -> bool:
    """In `WITH jobs AS (FROM jobs)`, the inner one is the file."""
    return any(
        (cte.parent and cte.parent.args.get("recursive")) or all(node is not table for node in cte.find_all(exp.Table))
        for cte in table.root().find_all(exp.CTE)
        if cte.alias.casefold() == name.casefold()
    )

"""Running a query as it is written. Only if DuckDB refuses that is it read as another dialect, and mended."""

import re
from dataclasses import dataclass

import duckdb
from sqlglot import exp

from planact.errors import ToolError
from planact.tools.builtin.sql.dialects import for_duckdb, readings, with_quotes
from planact.tools.builtin.sql.mending import mend
from planact.tools.builtin.sql.misses import explain, shown
from planact.tools.builtin.sql.results import MAX_CELL, MAX_LISTED
from planact.tools.builtin.sql.scope import Scope

READ_ONLY = "Tables can only be read. Give one SELECT statement."

_MOST_COUNTED = 100_000
_FIXED_SIZE = re.compile(r"\w*int(?:eger)?|decimal|double|float|boolean|date|time.*|interval")
_REFUSALS = (duckdb.ProgrammingError, duckdb.DataError, duckdb.PermissionException, duckdb.NotSupportedError)


@dataclass
class Ran:
    sql: str
    names: list[str]
    rows: list[tuple[object, ...]]
    """Only the first `MAX_LISTED` have their texts."""
    total: str
    tree: exp.Expr | None = None
    """The query before it was mended, if sqlglot can read it."""
    dialect: str = "duckdb"


def run(text: str, scope: Scope) -> Ran:
    failures: list[tuple[Exception, exp.Expr | None]] = []
    tree = next((each for _, each in readings(text)), None)
    if tree and not isinstance(tree, exp.Query | exp.Pivot | exp.Values | exp.Summarize | exp.Table):
        raise ToolError(READ_ONLY)
    if tree:
        scope.bind(tree)
    for name in [] if tree else scope.mentioned():
        scope.add(name)
    try:
        return _labelled(_fetch(text, scope), tree, "duckdb")
    except _REFUSALS as error:
        as_written = error, tree
    names = [*scope.tables, *(each.name for columns in scope.columns.values() for each in columns)]
    for dialect, tree in readings(text, with_quotes(text, names)):
        scope.bind(tree)
        mend(mended := tree.copy(), scope)
        try:
            return _labelled(_fetch(for_duckdb(mended, dialect), scope), tree, dialect)
        except _REFUSALS as error:
            failures.append((error, tree))
    raise ToolError(explain(failures or [as_written], scope))


def _fetch(sql: str, scope: Scope) -> Ran:
    connection, kinds = scope.database.connection, duckdb.StatementType
    # A PIVOT counts as several statements in one.
    if [each.type for each in connection.extract_statements(sql)] not in ([kinds.SELECT], [kinds.MULTI]):
        raise ToolError(READ_ONLY)
    relation = connection.sql(sql)
    # DuckDB's memory limit does not cover the rows that it hands over, so what will not be shown stays there.
    cut = f"CASE WHEN row_number() OVER () <= {MAX_LISTED} THEN left(#{{}}::VARCHAR, {MAX_CELL + 1}) END"
    cells = [
        f"#{at}" if _FIXED_SIZE.fullmatch(each.id) else cut.format(at) for at, each in enumerate(relation.types, 1)
    ]
    most = max(_MOST_COUNTED // len(cells), MAX_LISTED)
    rows = scope.database.rows(relation.project(", ".join(cells)).limit(most + 1))
    return Ran(sql, relation.columns, rows[:most], f"over {most}" if len(rows) > most else str(len(rows)))


def _labelled(ran: Ran, tree: exp.Expr | None, dialect: str) -> Ran:
    """A figure is called what the query calls it, and not `count_star()`."""
    ran.tree, ran.dialect = tree, dialect
    selected = tree.selects if isinstance(tree, exp.Query) else []
    if len(selected) == len(ran.names) and not any(each.is_star or each.find(exp.Columns) for each in selected):
        pairs = zip(ran.names, selected, strict=True)
        ran.names = [name if isinstance(each, exp.Alias | exp.Column) else shown(each) for name, each in pairs]
    return ran

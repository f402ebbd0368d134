"""Explaining, from the data, a query that failed or whose conditions match nothing."""

import re
from collections.abc import Iterator
from itertools import islice

import duckdb
from sqlglot import ErrorLevel, exp

from planact.errors import one_line
from planact.formats.tables.names import listing
from planact.tools.builtin.sql.catalog import near
from planact.tools.builtin.sql.columns import summary
from planact.tools.builtin.sql.database import literal, spelled
from planact.tools.builtin.sql.dialects import for_duckdb
from planact.tools.builtin.sql.mending import mend, operands
from planact.tools.builtin.sql.scope import Scope

_MOST_PROBES = 20
_NO_COLUMN = re.compile(r'(?:Referenced column|does not have a column named) "(.*?)"')


def absent_values(tree: exp.Expr, dialect: str, scope: Scope, *, ranges: bool) -> list[str]:
    """The conditions on one column that no row of its table meets. Without `ranges`, only those on text."""
    notes = []
    for node, test in islice(_tests(tree), _MOST_PROBES):
        found = [pair for each in node.find_all(exp.Column) for pair in scope.find(each)]
        if len({column.name for _, column in found}) != 1 or not (ranges or found[0][1].kind == "text"):
            continue
        for each in test.find_all(exp.Column):
            each.set("table", None)
        probes = (exp.select("1").from_(exp.table_(key, quoted=True)).where(test) for key, _ in found)
        if all(_is_empty(probe, dialect, scope) for probe in probes):
            column, wanted = found[0][1], operands(test)[1].name.strip("%")
            close = [literal(one_line(each, 80)) for each in near(wanted, column.counts) if column.kind == "text"]
            held = f"Did you mean {' or '.join(close)}?" if close else f"{summary(column)}."
            notes.append(f"No row has {one_line(shown(test), 120)}. {held}")
    return list(dict.fromkeys(notes))[:3]


def empty_filters(tree: exp.Expr, dialect: str, scope: Scope) -> list[str]:
    """The innermost WHERE or join that leaves no row."""
    for select in reversed(list(tree.find_all(exp.Select))):
        joined = [join.args["on"] for join in select.args.get("joins", ()) if join.args.get("on")]
        if tests := ([where.this] if (where := select.args.get("where")) else joined):
            probe = exp.select("1")
            for part, source in (("from_", select), ("joins", select), ("where", select), ("with_", tree)):
                probe.set(part, source.copy().args.get(part))
            if _is_empty(probe, dialect, scope):
                held = "; ".join(map(summary, scope.within(tests[0])[:3]))
                return [f"No row has {one_line(shown(tests[0]), 200)}.", *([f"{held}."] if held else [])]
    return []


def explain(failures: list[tuple[Exception, exp.Expr | None]], scope: Scope) -> str:
    """Why no reading of a query ran. A missing column is the likeliest cause, and then a type."""
    for error, _ in failures:
        if missing := _NO_COLUMN.search(str(error)):
            names = list(dict.fromkeys(each.name for columns in scope.columns.values() for each in columns))
            choices = near(missing[1], names) if len(names) > 12 else []
            remedy = f" Choose from: {listing(map(spelled, choices or names), 30)}." if names else ""
            return f'There is no column "{one_line(missing[1], 60)}".{remedy}'
    error, tree = min(failures, key=lambda each: isinstance(each[0], duckdb.CatalogException | duckdb.ParserException))
    cause = re.sub(r"^[\w ]+ Error: | You might need.*", "", str(error).partition("\n")[0])
    if isinstance(error, duckdb.ParserException):
        return f"Not valid SQL: {one_line(cause, 120)}."
    if tree and isinstance(error, duckdb.ConversionException | duckdb.BinderException):
        parts = [each for node in tree.find_all(exp.AggFunc, exp.Predicate) for each in scope.within(node)]
        columns = list(dict.fromkeys(parts or scope.within(tree)))[:3]
        cause = "; ".join([cause.rstrip("."), *(f"{summary(each)}. {each.guess}".rstrip(". ") for each in columns)])
    return one_line(cause, 500)


def shown(node: exp.Expr) -> str:
    """For reading, not for running."""
    return node.sql("duckdb", normalize_functions="lower", unsupported_level=ErrorLevel.IGNORE).replace(" <> ", " != ")


def _tests(tree: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """Each comparison with fixed values, and a copy of it. A list gives one for each of its values."""
    for node in tree.dfs():
        sides = operands(node)
        if sides and not node.find(exp.Select) and not any(side.find(exp.Column) for side in sides[1:]):
            tests = [sides[0].copy().eq(each.copy()) for each in sides[1:]] if isinstance(node, exp.In) else [node]
            yield from ((node, test.copy()) for test in tests)


def _is_empty(probe: exp.Select, dialect: str, scope: Scope) -> bool:
    for is_mended in (False, True):
        if is_mended:
            mend(probe, scope)
        try:
            return not scope.database.connection.sql(for_duckdb(probe, dialect)).limit(1).fetchall()
        except (duckdb.ProgrammingError, duckdb.DataError):
            continue
    # It holds an aggregate, or refers to an outer query, so it cannot run alone.
    return False

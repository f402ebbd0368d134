"""Empty cells in a model's query. Only void sales have a mark, and SQL's `void != 'Y'` would find no others."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from planact.tools.builtin.sql import ColumnInfo


def keeping_blanks(sql: str, columns: Sequence["ColumnInfo"]) -> str:
    """An empty cell counts as an empty text where a value is ruled out, or where such a text is sought."""
    from sqlglot import exp, parse_one
    from sqlglot.errors import SqlglotError

    texts = {each.name.strip('"').casefold() for each in columns if each.kind == "text" and each.has_blanks}
    names = texts - {each.name.strip('"').casefold() for each in columns if each.kind != "text"}
    if not names:
        return sql
    try:
        tree = parse_one(sql, dialect="duckdb")
    except SqlglotError:
        return sql
    tested = []
    for test in tree.find_all(exp.EQ, exp.NEQ, exp.In, exp.Like, exp.ILike):
        is_negated = isinstance(test, exp.NEQ) or test.args.get("negate") or test.find_ancestor(exp.Not)
        values = [each.name for each in test.find_all(exp.Literal) if each.is_string]
        if values and (is_negated or "" in values):
            tested += [each for each in test.this.find_all(exp.Column) if each.name.casefold() in names]
    for column in tested:
        column.replace(exp.Coalesce(this=column.copy(), expressions=[exp.Literal.string("")]))
    return tree.sql(dialect="duckdb") if tested else sql

"""Mending the slips that have one meaning, in a query that DuckDB has refused."""

import re

from sqlglot import exp

from planact.tools.builtin.sql.dialects import build
from planact.tools.builtin.sql.scope import Scope, defined

_DATE_START = re.compile(r"\d{4}(?:-\d\d){0,2}")
_TEXT_FUNCTIONS = (exp.Substring, exp.Left, exp.Right, exp.Length, exp.Replace, exp.Lower, exp.Upper, exp.Trim)
_NEED_A_COLUMN = (exp.Ordered, exp.Group, exp.Sum, exp.Avg, exp.Mul, exp.Div, exp.Add, exp.Sub, exp.Predicate)


def mend(tree: exp.Expr, scope: Scope) -> None:
    _mend_names(tree, scope)
    for node in reversed(list(tree.walk())):
        if sides := operands(node):
            _fit(node, sides[0], sides[1:], scope)
        elif isinstance(node, _TEXT_FUNCTIONS) and _kind(node.this, scope) not in ("", "text"):
            node.set("this", exp.cast(node.this, "VARCHAR"))
        elif isinstance(node, exp.Sum) and isinstance(node.this, exp.Column | exp.Sub | exp.Case):
            values = node.this.find_all(exp.Column)
            if any(_kind(each, scope) == "duration" for each in values if not each.find_ancestor(exp.Where)):
                _sum_durations(node)


def operands(node: exp.Expr) -> list[exp.Expr]:
    """Of a comparison, LIKE, IN or BETWEEN: what is tested, and then what it is tested against."""
    if isinstance(node, exp.Between):
        return [node.this, node.args["low"], node.args["high"]]
    if isinstance(node, exp.In):
        return [node.this, *node.expressions] if node.expressions else []
    if isinstance(node, exp.EQ | exp.NEQ | exp.GT | exp.GTE | exp.LT | exp.LTE | exp.Like | exp.ILike):
        return [node.right, node.left] if isinstance(node.left, exp.Literal) else [node.left, node.right]
    return []


def _mend_names(tree: exp.Expr, scope: Scope) -> None:
    """A column may be spelled loosely or stand in single quotes, and a value may stand in double quotes."""
    names = {each.name.casefold() for columns in scope.columns.values() for each in columns}
    for text in list(tree.find_all(exp.Literal)):
        if text.is_string and text.name.casefold() in names and isinstance(parent := text.parent, _NEED_A_COLUMN):
            sides = operands(parent)
            if not sides or (any(side.is_number for side in sides) and not parent.find(exp.Column)):
                text.replace(exp.column(text.name, quoted=True))
    own = defined(tree)
    for node in list(tree.find_all(exp.Column)):
        if column := scope.column(node):
            node.set("this", exp.to_identifier(column.name, quoted=True))
        elif node.this.args.get("quoted") and not (node.table or node.name.casefold() in own or scope.find(node)):
            is_compared = node.parent and any(node is side for side in operands(node.parent)[1:])
            if is_compared or node.arg_key in ("true", "false", "default") or node.name.startswith("%"):
                node.replace(exp.Literal.string(node.name))


def _fit(test: exp.Expr, subject: exp.Expr, values: list[exp.Expr], scope: Scope) -> None:
    """Bring the two sides of a comparison to one type."""
    kind, texts = _kind(subject, scope), [each.name if isinstance(each, exp.Literal) else "" for each in values]
    if isinstance(test, exp.Like | exp.ILike):
        if kind not in ("", "text"):
            subject.replace(exp.cast(subject.copy(), "VARCHAR"))
    elif kind == "date" and all(map(_DATE_START.fullmatch, texts)) and len(set(map(len, texts))) == 1:
        # As text, a month is a value too, and "02-30" is a bound.
        subject.replace(build(f"left(CAST(:day AS VARCHAR), {len(texts[0])})", day=subject))
        for value, text in zip(values, texts, strict=True):
            value.replace(exp.Literal.string(text))
    elif kind == "duration":
        for clock in (each for each in values if isinstance(each, exp.Cast) and each.is_type("time")):
            clock.replace(build("CAST(CAST(:clock AS VARCHAR) AS INTERVAL)", clock=clock))
    elif kind == "text" and all(each.is_number for each in values) and set(texts) <= {"0", "1"}:
        subject.replace(build("CAST(:answer AS BOOLEAN)", answer=subject))


def _sum_durations(total: exp.Sum) -> None:
    """DuckDB has no sum of intervals."""
    total.set("this", build("epoch(:length)", length=total.this))
    whole: exp.Expr = total
    while isinstance(whole.parent, exp.Filter | exp.Window) and whole.arg_key == "this":
        whole = whole.parent
    whole.replace(build("to_seconds(:seconds)", seconds=whole))


def _kind(node: exp.Expr, scope: Scope) -> str:
    column = scope.column(node)
    return column.kind if column else ""

"""Telling the figures that a query works out from those that the model typed into it."""

import re

from sqlglot import exp

from planact.tools.builtin.sql.dialects import readings, unfenced

_NUMBER = re.compile(r"\s*[-+]?\.?\d[\d.,_]*(?:e[-+]?\d+)?\s*", re.IGNORECASE)
_SCALING = (exp.Mul, exp.Div, exp.IntDiv, exp.Mod)
# After their first argument, a number says how, not how much.
_PARAMETERS = re.compile(r"(?:round|trunc|substr(?:ing)?|left|right|[lr]pad|split_part|quantile\w*|lag|lead)\(", re.I)


def holds_typed_figures(query: str) -> bool:
    """Whether a number in the query's own text can come out as a value, as in `SELECT 'A', 120 FROM sales`."""
    tree = next((each for _, each in readings(unfenced(query))), None)
    if not tree or tree.find(exp.Unnest) or any(isinstance(each.this, exp.Func) for each in tree.find_all(exp.Table)):
        return True
    return any(_is_typed(value) for node in tree.find_all(exp.Select, exp.Values) for value in node.expressions)


def _is_typed(node: exp.Expr, counting: bool = False) -> bool:
    """`counting` allows the 0 and 1 of `sum(CASE WHEN late THEN 1 ELSE 0 END)` and `coalesce(total, 0)`."""
    if isinstance(node, exp.Literal):
        return bool(_NUMBER.fullmatch(node.name)) and not (counting and node.name in ("0", "1", "0.0", "1.0"))
    given = list(node.iter_expressions())
    if isinstance(node, exp.Predicate | exp.Query | exp.DataType | exp.Interval):
        return False
    if isinstance(node, exp.Alias | exp.Cast | exp.Paren | exp.Neg | exp.Tuple):
        return any(_is_typed(each, counting) for each in given)
    if isinstance(node, _SCALING):
        return all(map(_is_typed, given)) or any(_is_typed(each, True) for each in given if not each.is_number)
    if isinstance(node, exp.If):
        given = [each for each in given if each is not node.this]
    elif isinstance(node, exp.Window | exp.Filter) or _PARAMETERS.match(node.sql("duckdb")):
        given = [node.this if isinstance(node.this, exp.Expr) else given[0]]
    return any(_is_typed(each, True) for each in given)

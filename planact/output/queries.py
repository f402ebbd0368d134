"""Reading the rows that a call to `sql` or `query_table` returned."""

import re
from typing import NamedTuple

from planact.citations.numbering import heading
from planact.errors import ToolError
from planact.output.plain import single_line
from planact.result import Result, ToolCall
from planact.state import Source
from planact.tools.builtin.sql.database import open_database
from planact.tools.builtin.sql.syntax import Node, Syntax, arguments, constant, walk

_HEADING = re.compile(r"^(?:\[\d+\]|-) (.+)$", re.MULTILINE)
_SEPARATOR = re.compile(r" \|(?: |$)")
_CUT = re.compile(r"^\(first (\d+) of (?:over )?(\d+)(?: rows)?\)$", re.MULTILINE)
_NUMBER = re.compile(r"\s*[-+]?\.?\d[\d.,_]*(?:e[-+]?\d+)?\s*", re.IGNORECASE)
_SCALING = {"*", "/", "//", "%"}
# After their first argument, a number says how, not how much.
_PARAMETERS = re.compile(r"round|trunc|substr(?:ing)?|left|right|[lr]pad|split_part|quantile\w*|lag|lead")


class Rows(NamedTuple):
    header: list[str]
    cells: list[list[str]]
    cut: tuple[int, int] | None
    """How many rows were shown, and of how many, if those differ."""
    computed: bool
    """If not, the cells are as the file writes them."""


def cited_source(call: ToolCall, result: Result) -> int | None:
    """By its heading, since a plan step's calls show the step's own numbers."""
    if call.name not in ("sql", "query_table") or call.error:
        return None
    numbers = {
        heading(Source(**source.model_dump(include={"title", "url", "location"}))): source.n
        for source in result.sources
    }
    return next((numbers[shown] for shown in _HEADING.findall(call.output) if shown in numbers), None)


def rows_of(call: ToolCall) -> Rows | None:
    lines = [_SEPARATOR.split(line) for line in call.output.split("\n")[1:]]
    table = [[single_line(cell) for cell in line] for line in lines if len(line) > 1]
    # A cell that holds the separator would shift its row.
    if len({len(row) for row in table}) != 1:
        return None
    cut = _CUT.search(call.output)
    computed = call.name == "sql" or bool(call.args.get("group_by"))
    if cut and not (computed or call.args.get("sort")):
        return None  # A glance at the file's first rows.
    if call.name == "sql" and _holds_typed_figures(str(call.args.get("query", ""))):
        return None
    return Rows(table[0], table[1:], (int(cut[1]), int(cut[2])) if cut else None, computed)


def _holds_typed_figures(query: str) -> bool:
    """Whether a number in the query's own text can come out as a value, as in `SELECT 'A', 120 FROM sales`."""
    with open_database() as database:
        try:
            root = Syntax(database).read(query)
        except ToolError:
            return True
    for node in walk(root):
        values = [*node.get("select_list", ()), *(value for row in node.get("values", ()) for value in row)]
        if node.get("type") == "TABLE_FUNCTION" or any(map(_is_typed, values)):
            return True
    return False


def _is_typed(node: Node, counting: bool = False) -> bool:
    """`counting` allows the 0 and 1 of `sum(CASE WHEN late THEN 1 ELSE 0 END)` and `coalesce(total, 0)`."""
    if (text := constant(node)) is not None:
        return bool(_NUMBER.fullmatch(str(text))) and not (counting and str(text) in ("0", "1", "0.0", "1.0"))
    name, given = node.get("function_name", ""), arguments(node)
    if name in _SCALING:
        return all(map(_is_typed, given)) or any(_is_typed(each, True) for each in given if constant(each) is None)
    if _PARAMETERS.fullmatch(name):
        given = given[:1]
    elif node.get("class") == "CASE":
        given = [*(check["then_expr"] for check in node["case_checks"]), node["else_expr"]]
    elif node.get("class") == "CAST":
        return _is_typed(node["child"], counting)
    elif node.get("class") == "STAR":
        given = [each["value"] for each in node["replace_list"]]
    elif node.get("class") == "OPERATOR":
        given = node["children"]
    return any(_is_typed(each, True) for each in given)

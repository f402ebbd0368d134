"""Reading the rows that a call to `sql` or `query_table` returned."""

import re
from typing import NamedTuple

from planact.citations.numbering import heading
from planact.output.plain import single_line
from planact.result import Result, ToolCall
from planact.state import Source

_HEADING = re.compile(r"^(?:\[\d+\]|-) (.+)$", re.MULTILINE)
_SEPARATOR = re.compile(r" \|(?: |$)")
_CUT = re.compile(r"^\(first (\d+) of (?:over )?(\d+)(?: rows)?\)$", re.MULTILINE)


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
    if call.name == "sql":
        from planact.output.typed_figures import holds_typed_figures

        if holds_typed_figures(str(call.args.get("query", ""))):
            return None
    return Rows(table[0], table[1:], (int(cut[1]), int(cut[2])) if cut else None, computed)

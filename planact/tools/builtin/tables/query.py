"""The query_table tool."""

import decimal

from planact.errors import ToolError
from planact.formats.tables.hints import read_hints
from planact.formats.tables.names import fold, listing
from planact.formats.tables.table import QUOTES, Table, UnknownColumn
from planact.state import Observation, Source
from planact.tools.base import ToolContext
from planact.tools.builtin.tables.conditions import Filter
from planact.tools.builtin.tables.loading import tables_in
from planact.tools.builtin.tables.phrases import tidy
from planact.tools.builtin.tables.report import Report, report
from planact.tools.workspace import label, readable

MAX_ARGUMENT = 500
MAX_OUTPUT = 3000
# Enough digits for any sum of the numbers that are accepted, so that addition never rounds.
_PRECISION = 1000


def query_table(
    path: str,
    where: str = "",
    calculate: str = "",
    group_by: str = "",
    sort: str = "",
    sheet: str = "",
    hint: str = "",
    *,
    context: ToolContext,
) -> Observation:
    """Filter and total a CSV or XLSX file. Give only path to see its columns.

    Args:
        where: Such as: city = Rome and age > 5
        calculate: sum(column), or mean, count, min, max
        group_by: A column
        sort: Such as: age desc 5
        hint: Only if a result asks for it
    """
    if max(map(len, (where, calculate, group_by, sort, sheet, hint))) > MAX_ARGUMENT:
        raise ToolError(f"Keep each argument under {MAX_ARGUMENT} characters.")
    where, calculate, group_by, sort, sheet, hint = map(tidy, (where, calculate, group_by, sort, sheet, hint))
    file = readable(path, context.settings)
    title = label(file, context.settings)
    tables = [table for table in tables_in(file, title, read_hints(hint)) if table.rows]
    faults = []
    with decimal.localcontext(prec=_PRECISION):
        for table in _chosen(tables, sheet):
            try:
                chosen = Filter(where, table)
                rows = chosen.rows()
                result = report(table, rows, calculate, group_by, sort)
            except UnknownColumn as error:
                faults.append(f"Sheet {table.name}: {error}" if table.name else str(error))
                continue
            notes = [*chosen.absent[:3], *table.notes()]
            if len(tables) > 1 and fold(sheet.strip(QUOTES)) != fold(table.name):
                notes.insert(0, _others(table, tables))
            if not rows:
                return Observation(
                    text=" ".join([f"None of the {len(table.rows)} rows match.", *notes]), outcome="empty"
                )
            count = f"{len(rows)} of {len(table.rows)} rows match {where}" if where else f"{len(rows)} rows"
            quote = _fit([count, *result.facts, *notes], result, min(MAX_OUTPUT, context.room * 2))
            return Observation(sources=(Source(title=title, url=str(file), location=table.location, quote=quote),))
    if faults:
        raise ToolError(" ".join(faults[:5]))
    return Observation(text=f"{title} has no rows of data.", outcome="empty")


def _chosen(tables: list[Table], wanted: str) -> list[Table]:
    """Those that `sheet` may mean: a table by its name or number, or all the tables of a sheet."""
    if not wanted or not any(table.name for table in tables):
        return tables
    key = fold(wanted.strip(QUOTES))
    chosen = (
        [table for table in tables if fold(table.name) == key]
        or [table for table in tables if fold(table.sheet.name) == key]
        or [table for table in tables if table.sheet.number and str(table.sheet.number) == key]
        or [table for number, table in enumerate(tables, 1) if key in (f"table {number}", str(number))]
        or [table for table in tables if fold(table.name).endswith(f" {key}")]
    )
    if not chosen:
        raise ToolError(f'No sheet "{wanted}" holds data. These do: {listing(table.name for table in tables)}.')
    return chosen


def _others(table: Table, tables: list[Table]) -> str:
    others = listing(other.name for other in tables if other is not table)
    if all(other.name == other.sheet.name for other in tables):
        return f"This is sheet {table.name} only. Other sheets: {others}."
    return f'This is "{table.name}" only, {table.location}. For another table, give its name as sheet: {others}.'


def _fit(head: list[str], result: Report, size: int) -> str:
    """Whole lines only, and the list gives way before the totals and the notes."""
    room = size - sum(len(line.encode(errors="replace")) + 1 for line in (*head, result.header))
    lines: list[str] = []
    for line in result.lines:
        room -= len(line.encode(errors="replace")) + 1
        if room < 0 and lines:
            break
        lines.append(line)
    cut = [f"(first {len(lines)} of {result.length})"] if len(lines) < result.length else []
    return "\n".join(filter(None, [*head, result.header, *lines, *cut]))

"""The query_table tool."""

import decimal
from collections.abc import Iterator

from planact.errors import ToolError
from planact.formats.tables.column import fold, listing
from planact.formats.tables.grid import Sheet, span
from planact.formats.tables.hints import Hints, read_hints
from planact.formats.tables.sheets import open_sheets
from planact.formats.tables.table import QUOTES, Table, UnknownColumn
from planact.state import Observation, Source
from planact.tools.base import ToolContext
from planact.tools.builtin.tables.conditions import Filter
from planact.tools.builtin.tables.phrases import tidy
from planact.tools.builtin.tables.report import Report, report
from planact.tools.workspace import label, read_bytes, readable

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
    hints = read_hints(hint)
    file = readable(path, context.settings)
    title = label(file, context.settings)
    sheets = open_sheets(read_bytes(file), title, hints.separator)
    faults = []
    with decimal.localcontext(prec=_PRECISION):
        for name, table in _tables(sheets, sheet, hints):
            try:
                chosen = Filter(where, table)
                rows = list(filter(chosen.test, table.rows))
                result = report(table, rows, calculate, group_by, sort)
            except UnknownColumn as error:
                faults.append(f"Sheet {name}: {error}" if name else str(error))
                continue
            notes = [*chosen.absent[:3], *table.notes()]
            if name and not sheet:
                others = listing(other.name for other in sheets if other.name != name)
                notes.insert(0, f"This is sheet {name} only. Other sheets: {others}.")
            if not rows:
                return Observation(
                    text=" ".join([f"None of the {len(table.rows)} rows match.", *notes]), outcome="empty"
                )
            count = f"{len(rows)} of {len(table.rows)} rows match {where}" if where else f"{len(rows)} rows"
            location = span(table.rows[0].number, table.rows[-1].number, name)
            quote = _fit([count, *result.facts, *notes], result, min(MAX_OUTPUT, context.room * 2))
            return Observation(sources=(Source(title=title, url=str(file), location=location, quote=quote),))
    if faults:
        raise ToolError(" ".join(faults[:5]))
    return Observation(text=f"{title} has no rows of data.", outcome="empty")


def _tables(sheets: list[Sheet], wanted: str, hints: Hints) -> Iterator[tuple[str, Table]]:
    """The sheets that may be meant and that hold data, each with its name if there are several."""
    chosen = sheets
    if wanted and len(sheets) > 1:
        chosen = [sheet for sheet in sheets if fold(sheet.name) == fold(wanted.strip(QUOTES))]
        chosen = chosen or [sheet for number, sheet in enumerate(sheets, 1) if str(number) == wanted]
        if not chosen:
            raise ToolError(f'There is no sheet "{wanted}". The sheets are: {listing(sheet.name for sheet in sheets)}.')
    for sheet in chosen:
        table = Table(sheet, hints)
        if table.rows:
            yield sheet.name if len(sheets) > 1 else "", table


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

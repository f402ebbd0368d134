"""The query_table tool."""

import decimal

from planact.errors import ToolError
from planact.formats.tables.hints import read_hints
from planact.formats.tables.names import fold, listing
from planact.formats.tables.table import KEEP_ALL, QUOTES, Table, UnknownColumn, limited
from planact.state import Observation, Source
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.database import Database, with_database
from planact.tools.builtin.sql.loading import load_tables
from planact.tools.builtin.sql.results import advice
from planact.tools.builtin.tables.conditions import Filter
from planact.tools.builtin.tables.frame import Frame
from planact.tools.builtin.tables.phrases import tidy
from planact.tools.builtin.tables.report import Report, report
from planact.tools.workspace import label, readable

MAX_ARGUMENT = 500
MAX_OUTPUT = 3000
# Enough digits for any figure, so that showing it never rounds it.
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
    title, hints = label(file, context.settings), read_hints(hint)

    def answer(table: Table, tables: list[Table], database: Database) -> Observation:
        frame = Frame(table, database, skips_bad=hints.skip_bad)
        test = Filter(where, frame).sql
        places = frame.places(test)
        result = report(frame, test, places, calculate, group_by, sort)
        notes = limited([*table.notes(frame.used), *database.notes, *frame.notes])
        remedies = [*(column.remedy for column in frame.used), *frame.remedies, *table.remedies]
        remedies += [KEEP_ALL] * bool(table.closing)
        if len(tables) > 1 and fold(sheet.strip(QUOTES)) != fold(table.name):
            notes.insert(0, _others(table, tables))
            remedies.append("another name as sheet")
        advised = advice(remedies)
        if not places:
            text = " ".join([f"None of the {len(table.rows)} rows match.", *notes, advised])
            return Observation(text=text.rstrip(), outcome="empty")
        count = f"{len(places)} of {len(table.rows)} rows match {where}" if where else f"{len(places)} rows"
        quote = _fit([count, *result.facts, *notes], result, min(MAX_OUTPUT, context.room * 2) - len(advised))
        source = Source(title=title, url=str(file), location=table.location, quote=quote)
        return Observation(text=advised, sources=(source,))

    def first_answer(database: Database) -> Observation:
        tables, faults = load_tables(file, context.settings, hints, sheet.strip(QUOTES)), []
        if not hints.skip_bad and (fault := next((table.fault for table in tables if table.fault), "")):
            raise ToolError(fault)
        tables = [table for table in tables if table.rows]
        for table in _chosen(tables, sheet):
            try:
                with decimal.localcontext(prec=_PRECISION):
                    return answer(table, tables, database)
            except UnknownColumn as error:
                faults.append(f"Sheet {table.name}: {error}" if table.name else str(error))
        if faults:
            raise ToolError(" ".join(faults[:5]))
        return Observation(text=f"{title} has no rows of data.", outcome="empty")

    return with_database(first_answer, context.settings.tool_timeout)


def _chosen(tables: list[Table], wanted: str) -> list[Table]:
    """Those that `sheet` may mean: a table by its name or number, or all the tables of a sheet."""
    if not wanted or not any(table.name for table in tables):
        return tables
    key = fold(wanted.strip(QUOTES))
    chosen = (
        [table for table in tables if fold(table.name) == key]
        or [table for table in tables if fold(table.sheet) == key]
        or [table for table in tables if table.sheet_number and str(table.sheet_number) == key]
        or [table for number, table in enumerate(tables, 1) if key in (f"table {number}", str(number))]
        or [table for table in tables if fold(table.name).endswith(f" {key}")]
    )
    if not chosen:
        raise ToolError(f'No sheet "{wanted}" holds data. These do: {listing(table.name for table in tables)}.')
    return chosen


def _others(table: Table, tables: list[Table]) -> str:
    others = listing(other.name + " (hidden)" * other.hidden for other in tables if other is not table)
    if all(other.name == other.sheet for other in tables):
        return f"This is sheet {table.name} only. Other sheets: {others}."
    return f'This is "{table.name}" only, {table.location}. Other tables: {others}.'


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

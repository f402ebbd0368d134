"""The sql tool."""

import re
from contextlib import suppress
from functools import partial

from planact.deadline import Overdue, check_cancelled, run_with_timeout
from planact.errors import ToolError, one_line
from planact.formats.tables.table import KEEP_ALL, Table
from planact.state import Observation, Source
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.codes import drop_guessed_codes
from planact.tools.builtin.sql.columns import typed_columns
from planact.tools.builtin.sql.database import Database, open_database
from planact.tools.builtin.sql.dialects import Rewriter
from planact.tools.builtin.sql.holders import Holders
from planact.tools.builtin.sql.joins import add_join
from planact.tools.builtin.sql.misses import Misses
from planact.tools.builtin.sql.names import TableFiles
from planact.tools.builtin.sql.results import show_rows
from planact.tools.builtin.sql.scope import Scope
from planact.tools.builtin.sql.syntax import Syntax

MAX_QUERY = 4000
_MOST_COUNTED = 100_000
_MOST_TOKENS = 800
_MOST_QUOTED_ROWS = 4


def sql(query: str, *, context: ToolContext) -> Observation:
    """Run one SQL SELECT on the tables."""
    if len(query) > MAX_QUERY:
        raise ToolError(f"Keep the query under {MAX_QUERY} characters.")

    def work() -> Observation:
        with open_database() as database:
            return _answer(query, database, context)

    try:
        return run_with_timeout(context.settings.tool_timeout, work)
    except Overdue:
        raise ToolError("The query took too long. Filter or group the rows first.") from None
    except RecursionError:
        raise ToolError("The query is nested too deeply.") from None


def _answer(query: str, database: Database, context: ToolContext) -> Observation:
    import duckdb

    syntax, files = Syntax(database), TableFiles(context.settings)
    root = syntax.read(query, partial(_column_names, files))
    add_join(root, syntax, files)
    scope = Scope(root, syntax, files)
    if root.get("from_table", {}).get("type") == "SHOW_REF":
        described = [each.summary() for columns in scope.columns.values() for each in columns]
        return Observation(text="; ".join(described or list(files.every)[:50]) or "There are no table files.")
    rewriter = Rewriter(query, syntax, scope)
    rewriter.fix_names(root)
    dropped = drop_guessed_codes(root, syntax, scope, context.task)
    holders = Holders(root, database, syntax, scope, rewriter)
    misses = Misses(root, database, syntax, scope, rewriter)
    for item in root.get("select_list", ()):
        if not item["alias"] and item["class"] not in ("COLUMN_REF", "STAR"):
            item["alias"] = syntax.show(item)
    try:
        scope.load(database)
        rewriter.fix_meanings(root)
        cursor = database.execute(syntax.write(root))
        names = [column[0] for column in cursor.description]
        rows = cursor.fetchmany(_MOST_COUNTED // len(names) + 1)
        total = f"over {len(rows)}" if cursor.fetchone() else str(len(rows))
        is_blank = len(rows) <= 1 and not any(rows[0] if rows else ())
        absent = misses.values(ranges=is_blank)
        unmatched = misses.filters() if len(rows) <= 1 and not all(rows[0] if rows else [None]) else []
        behind, has_doubts = holders.of(rows), holders.may_be_totals()
    except duckdb.Error as error:
        check_cancelled()
        raise ToolError(misses.explain(error)) from None
    notes = {key: _notes(named.table, doubts=has_doubts) for key, named in scope.tables.items()}
    if not rows or (is_blank and (absent or unmatched)):
        why = [*(absent or unmatched or ["The query gave no rows."]), *dropped]
        return Observation(text=" ".join([*why, *(note for each in notes.values() for note in each)]), outcome="empty")
    remarks = absent or unmatched or misses.constant_sums() or misses.unfiltered(context.task)
    remarks = [*dropped, *(remarks or misses.maximum_for_total(context.task))]
    room = context.room - context.estimator.count(" ".join([*behind, *remarks, *map(" ".join, notes.values())]))
    result = [show_rows(names, rows, total, min(room, _MOST_TOKENS), context.estimator), *behind, *remarks]
    sources = tuple(
        Source(
            title=named.title,
            url=str(named.file),
            location=named.table.location,
            quote="\n".join([*(["Used in the same query."] if at else result), *notes[key]]),
        )
        for at, (key, named) in enumerate(scope.tables.items())
    )
    return Observation(sources=sources) if sources else Observation(text="\n".join(result))


def _column_names(files: TableFiles, table: str) -> list[str]:
    with suppress(ToolError):
        return [column.name for column in typed_columns(files.find(table).table)]
    return []


def _notes(table: Table, *, doubts: bool) -> list[str]:
    """A model takes up any hint, and would then add totals to their own rows. So it is shown those rows instead."""
    notes = [
        re.sub(r"(?:[Cc]all again with |give )?hint=", "use query_table with hint=", note, count=1)
        for note in (note.removesuffix(KEEP_ALL) for note in table.notes(doubts=doubts))
    ]
    left_out = {number for reason, rows in table.skipped.items() if reason.startswith("of ") for number in rows}
    if rows := [row for row in table.sheet.rows if row.number in left_out][-_MOST_QUOTED_ROWS:] if left_out else []:
        quoted = (f"row {row.number}: {one_line(' '.join(filter(None, row.cells)), 80)}" for row in rows)
        notes.append(f"The file itself says, in {'; '.join(quoted)}")
    return notes

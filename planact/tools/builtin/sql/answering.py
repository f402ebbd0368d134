"""A query's result as an observation: its rows, why they may be few, and what was assumed about the tables."""

import re

from sqlglot import exp

from planact.formats.tables.column import Column
from planact.formats.tables.table import Table, limited
from planact.state import Observation, Source
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.catalog import Catalog
from planact.tools.builtin.sql.columns import summary, typed
from planact.tools.builtin.sql.database import Database
from planact.tools.builtin.sql.dialects import unfenced
from planact.tools.builtin.sql.holders import Holders
from planact.tools.builtin.sql.misses import absent_values, empty_filters
from planact.tools.builtin.sql.results import advice, show_rows
from planact.tools.builtin.sql.running import Ran, run
from planact.tools.builtin.sql.scope import Scope

_MOST_TOKENS = 800
_SHOW = re.compile(r"""(?i)show (?:all )?tables|(?:desc|describe|show) (?!select|from |with )["'`]?([^"'`]+)["'`]?""")
_WEEKDAYS = {
    "duckdb": "dayofweek and weekday count from Sunday = 0 to Saturday = 6. dayname gives the name.",
    "mysql": "As in MySQL, DAYOFWEEK counts from Sunday = 1, and WEEKDAY from Monday = 0.",
}


def answer(query: str, database: Database, context: ToolContext) -> Observation:
    text, catalog = unfenced(query), Catalog.of(context)
    if asked := _SHOW.fullmatch(" ".join(text.split())):
        listed = (
            map(summary, map(typed, catalog.find(asked[1]).table.columns)) if asked[1] else list(catalog.every)[:50]
        )
        return Observation(text="; ".join(listed) or "There are no table files.")
    scope = Scope(text, database, catalog)
    ran = run(text, scope)
    remarks = list(database.notes)
    if re.search(r"(?i)\b(?:dayofweek|weekday)\s*\(", text):
        remarks.append(_WEEKDAYS.get(ran.dialect, _WEEKDAYS["duckdb"]))
    is_blank = len(ran.rows) <= 1 and not any(ran.rows[0] if ran.rows else ())
    misses, holders = _misses(ran, scope, is_blank=is_blank), Holders(ran.sql, scope)
    remarks += [*holders.of(ran.rows), *(misses or ["The query gave no rows."] * (not ran.rows))]
    doubts = holders.may_be_totals()
    used = {each: _used(ran, scope.columns[key], scope) for key, each in scope.tables.items()}
    notes = {each: _notes(each.table, columns, doubts) for each, columns in used.items()}
    remedies = [column.remedy for columns in used.values() for column in columns]
    advised = advice([*remedies, *(remedy for each in used for remedy in each.table.remedies)])
    room = context.room - context.estimator.count(" ".join([*remarks, *map(" ".join, notes.values()), advised]))
    rows = [show_rows(ran.names, ran.rows, ran.total, min(room, _MOST_TOKENS), context.estimator)] if ran.rows else []
    if not rows or (is_blank and misses):
        every = (note for each in notes.values() for note in each)
        return Observation(text="\n".join([*rows, " ".join([*remarks, *every]), advised]).rstrip(), outcome="empty")
    sources = tuple(
        Source(
            title=named.title,
            url=str(named.file),
            location=named.table.location,
            quote="\n".join([*(["Used in the same query."] if at else [*rows, *remarks]), *own]),
        )
        for at, (named, own) in enumerate(notes.items())
    )
    return Observation(text=advised, sources=sources) if sources else Observation(text="\n".join([*rows, *remarks]))


def _misses(ran: Ran, scope: Scope, *, is_blank: bool) -> list[str]:
    if not ran.tree:
        return []
    has_gap = len(ran.rows) <= 1 and not all(ran.rows[0] if ran.rows else [None])
    absent = absent_values(ran.tree, ran.dialect, scope, ranges=is_blank)
    return absent or (empty_filters(ran.tree, ran.dialect, scope) if has_gap else [])


def _used(ran: Ran, columns: list[Column], scope: Scope) -> list[Column]:
    """Doubts about the other columns are kept out of the result."""
    if not ran.tree or any(not isinstance(star.parent, exp.Count) for star in ran.tree.find_all(exp.Star, exp.Columns)):
        return columns
    used, names = (
        scope.within(ran.tree),
        {each.name.casefold() for each in ran.tree.find_all(exp.Identifier, exp.Literal)},
    )
    return [each for each in columns if each in used or each.name.casefold() in names]


def _notes(table: Table, used: list[Column], doubts: bool) -> list[str]:
    """A model takes up any hint, and would then add totals to their own rows. So it is shown those rows instead."""
    gaps = (note for each in used if each.kind != "text" for note in table.gaps(each, range(len(table.rows))))
    notes = limited([*table.notes(used, doubts=doubts), *gaps])
    return [*notes, *[f"The file itself says, in {'; '.join(table.closing)}"] * bool(table.closing)]

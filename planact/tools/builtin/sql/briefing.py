"""Telling the model which tables exist, and what their columns hold."""

import re

from planact.text.terms import terms
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.info import TableInfo, tables_in

_MOST_TABLES = 40
_LEAST_TOKENS = 120
_SIZES = ((30, 60), (12, 60), (6, 40), (3, 20), (0, 20), (0, 8))
"""How many columns are described and how many are named, in ever shorter entries."""


def describe_tables(context: ToolContext) -> list[str]:
    """An entry for each table that fits in `context.room`. Names that the task shares get their room first."""
    wanted, every, count = set(terms(context.task)), tables_in(context), context.estimator.count
    tables = sorted(every, key=lambda table: -_shared(table.name, wanted))[:_MOST_TABLES]
    forms = [[_entry(table, wanted, *size) for size in _SIZES] for table in tables]
    kept, room = {}, context.room
    for at, choices in enumerate(forms):
        later = sum(min(_LEAST_TOKENS, count(other[0])) for other in forms[at + 1 :])
        share = min(room, max(room - later, room // 2, _LEAST_TOKENS))
        if entry := next((choice for choice in choices if count(choice) < share), ""):
            room -= count(entry) + 1
            kept[tables[at].name] = entry
    return [kept[table.name] for table in every if table.name in kept]


def _shared(name: str, wanted: set[str]) -> int:
    return len(wanted.intersection(terms(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name)))) if wanted else 0


def _entry(table: TableInfo, wanted: set[str], described: int, listed: int) -> str:
    ranked = sorted(table.columns, key=lambda column: -_shared(column.name, wanted))
    parts = [
        each.summary if each in ranked[:described] else each.name for each in table.columns if each in ranked[:listed]
    ]
    parts += [f"and {len(ranked) - listed} more columns"] * (len(ranked) > listed)
    parts += [f"join on {each.column} = {each.table}.{each.key}" for each in table.joins if each.declared]
    return f"{table.name} ({table.title}, {table.rows} row{'s' * (table.rows != 1)}): {'; '.join(parts)}"

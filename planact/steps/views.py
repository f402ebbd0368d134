"""The tables as the model is shown them. Each has the columns of those that it links to, so a query needs no join."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from planact.steps.legend import FEW_VALUES, Column, explained
from planact.steps.select.matching import holds, words

if TYPE_CHECKING:
    from planact.tools.builtin.sql import Join, TableInfo

MOST_COLUMNS = 30
_LONGEST_LIST, _LONGEST_EXAMPLE = 120, 30


@dataclass(frozen=True)
class View:
    table: "TableInfo"
    own: Sequence[Column]
    joins: Sequence[tuple["Join", Sequence[Column]]]
    """Each with the columns that it adds."""

    @property
    def name(self) -> str:
        return re.sub(r"\W+", "_", self.table.name).strip("_") + "_full" if self.joins else self.table.name

    @property
    def columns(self) -> list[Column]:
        return [*self.own, *(column for _, added in self.joins for column in added)]

    @property
    def definition(self) -> str:
        """Its entry in a WITH clause."""
        joins = list(enumerate(self.joins))
        added = "".join(f", t{n}.{column.info.name}" for n, (_, columns) in joins for column in columns)
        linked = "".join(f" LEFT JOIN {join.table} t{n} ON t.{join.column} = t{n}.{join.key}" for n, (join, _) in joins)
        return f"{self.name} AS (SELECT t.*{added} FROM {self.table.name} t{linked})"

    def __str__(self) -> str:
        return f"- {self.name}: {', '.join(map(_described, self.columns[:MOST_COLUMNS]))}".replace('"', "`")


def views_of(tables: Sequence["TableInfo"], notes: Sequence[str]) -> list[View]:
    """`notes` are passages that may explain the columns."""
    columns, views = explained(tables, notes), []
    for table in tables:
        taken, joins = {column.name for column in table.columns}, []
        for join in [*table.joins, *_one_to_one(table, tables)]:
            if added := [each for each in columns.get(join.table, ()) if each.info.name not in {join.key, *taken}]:
                joins.append((join, added))
                taken |= {column.info.name for column in added}
        views.append(View(table, columns[table.name], joins))
    return views


def used_in(sql: str, views: Sequence[View]) -> list[View]:
    """In the order in which the query reads from them."""
    found = [(re.search(rf"(?i:FROM|JOIN|,) +{re.escape(view.name)}(?!\w)", sql), view) for view in views]
    return [view for _, view in sorted(((at.start(), view) for at, view in found if at), key=lambda each: each[0])]


def guessed_columns(sql: str, views: Sequence[View], known: str) -> dict[str, Column]:
    """For each name or code that the query tests for and that the text lacks, its column.

    A value in lower case, such as a status, may be the user's word put another way.
    """
    literals = re.findall("'([^']+)'", sql)
    return {
        value: column
        for view in used_in(sql, views)
        for column in view.columns
        for code, meaning in zip(column.info.values, column.values, strict=True)
        for value in (code, meaning)
        if value in literals and meaning != meaning.lower() and not (holds(known, code) or _is_named(meaning, known))
    }


def _is_named(value: str, text: str) -> bool:
    return any(holds(text, word) for word in words(value) if word[2:])


def _one_to_one(table: "TableInfo", tables: Sequence["TableInfo"]) -> Iterator["Join"]:
    """Where each row has at most one in another table, as an order has its invoice, the link holds both ways."""
    for other in tables:
        unique = [column.name for column in other.columns if column.distinct == other.rows]
        for join in other.joins:
            if join.table == table.name and join.column in unique:
                yield replace(join, column=join.key, table=other.name, key=join.column)


def _described(column: Column) -> str:
    info = column.info
    if info.kind == "date":
        return f"{info.name} (date, {(info.min or '')[:10]} to {(info.max or '')[:10]})"
    if info.kind != "text":
        return f"{info.name} ({': '.join(filter(None, [info.kind, column.note]))})"
    if 0 < len(info.values) <= FEW_VALUES and sum(map(len, info.values)) < _LONGEST_LIST:
        listed = ", ".join(f"'{value}'" for value in (*column.values, *[""] * info.has_blanks))
        return f"{info.name} ({listed})"
    return f"{info.name} (such as {(info.min or '')[:_LONGEST_EXAMPLE]})"

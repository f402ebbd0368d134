"""Working out a query's result, as lines."""

from collections.abc import Iterable
from typing import NamedTuple

from planact.errors import ToolError, one_line
from planact.formats.tables.grid import Row, cancellable
from planact.formats.tables.names import fold, listing
from planact.formats.tables.numbers import Number, show
from planact.formats.tables.table import Table
from planact.tools.builtin.tables.keys import Key, read_key
from planact.tools.builtin.tables.measures import Measure, Value, read_measures, total
from planact.tools.builtin.tables.phrases import items
from planact.tools.builtin.tables.ranking import Ranking, read_ranking, sort_key

FIRST_ROWS = 3
MAX_LISTED = 50
MAX_COLUMNS = 30


class Report(NamedTuple):
    facts: list[str]
    header: str = ""
    lines: tuple[str, ...] = ()
    length: int = 0
    """How many lines there would be, were none left out."""


def report(table: Table, rows: list[Row], calculate: str, group_by: str, sort: str) -> Report:
    measures = read_measures(calculate, table)
    ranking = read_ranking(sort, table) if sort else None
    if keys := [read_key(item.removeprefix("按"), table) for item in items(group_by, table)]:
        return _groups(table, rows, keys, measures or [Measure("count"), *_totals(table, keys)], ranking)
    if ranking:
        rows = _ranked_rows(table, rows, ranking, measures)
        top = [f"Of these, the {len(rows)} listed:"] if ranking.limit and measures else []
        return _rows(table, rows, top + [_fact(measure, rows) for measure in measures], ranking.limit or 10)
    if measures:
        facts = [_fact(measure, rows) for measure in measures]
        return Report(facts + [line for measure in measures for line in _extreme(table, measure, rows)])
    facts = [_fact_or_fault(measure, rows) for measure in _totals(table, [])]
    return _rows(table, rows, facts, FIRST_ROWS if len(rows) == len(table.rows) > 10 else 10)


def _totals(table: Table, keys: list[Key]) -> list[Measure]:
    grouped = {key.column for key in keys}
    return [total(column) for column in table.columns if column.kind == "number" and column not in grouped][
        :MAX_COLUMNS
    ]


def _fact(measure: Measure, rows: list[Row]) -> str:
    return f"{measure.name} = {_show(measure.over(rows))}"


def _fact_or_fault(measure: Measure, rows: list[Row]) -> str:
    try:
        return _fact(measure, rows)
    except ToolError as error:
        return f"{measure.name} is unknown. {error}"


def _extreme(table: Table, measure: Measure, rows: list[Row]) -> list[str]:
    """Whoever asks for the largest value usually wants to know whose it is."""
    if measure.function not in ("min", "max") or (best := measure.over(rows)) is None:
        return []
    holders = [row for row in cancellable(rows) if measure.over([row]) == best]
    cells = _line(f"{column.name}: {column.text(holders[0])}" for column in table.columns[:MAX_COLUMNS])
    ties = f" and {len(holders) - 1} more" if len(holders) > 1 else ""
    return [f"{measure.name} is in row {holders[0].number}{ties}: {cells}"]


def _ranked_rows(table: Table, rows: list[Row], ranking: Ranking, measures: list[Measure]) -> list[Row]:
    if column := table.find(ranking.subject):
        return ranking.apply(rows, lambda row: sort_key(column, row))[: ranking.limit]
    by = read_measures(ranking.subject, table) or measures or _totals(table, [])
    if len(by) != 1:
        raise ToolError(f'Write sort as "column desc 5". The columns are: {listing(c.name for c in table.columns)}.')
    return ranking.apply(rows, lambda row: _order(by[0].over([row])))[: ranking.limit]


def _rows(table: Table, rows: list[Row], facts: list[str], limit: int) -> Report:
    columns = table.columns[:MAX_COLUMNS]
    if others := table.columns[MAX_COLUMNS:]:
        facts = [*facts, f"Further columns: {listing(column.name for column in others)}"]
    lines = tuple(_line(column.text(row) for column in columns) for row in rows[: min(limit, MAX_LISTED)])
    return Report(facts, _line(column.name for column in columns), lines, len(rows))


def _groups(table: Table, rows: list[Row], keys: list[Key], measures: list[Measure], ranking: Ranking | None) -> Report:
    groups = [rows]
    for each in keys:
        groups = [part for group in cancellable(groups) for part in each.split(group)]
    known: dict[tuple[Measure, int], Value] = {}

    def value(measure: Measure, group: list[Row]) -> Value:
        if (place := (measure, group[0].number)) not in known:
            known[place] = measure.over(group)
        return known[place]

    ranking = ranking or Ranking(keys[0].name if keys[0].part else "", not keys[0].part, None)
    subject = table.find(ranking.subject)
    if key := next((key for key in keys if key.column is subject or key.name == ranking.subject), None):
        groups = ranking.apply(groups, lambda rows: key.of(rows[0]) if key.part else sort_key(key.column, rows[0]))
    else:
        shown = [measure for measure in measures if not ranking.subject or (subject and measure.column is subject)]
        if not shown and len(measures) == 1 and fold(ranking.subject) in (measures[0].function, "total", "value"):
            shown = measures
        by = (shown or read_measures(ranking.subject, table) or measures)[0]
        measures = measures if by.name in [measure.name for measure in measures] else [*measures, by]
        groups = ranking.apply(groups, lambda rows: _order(value(by, rows)))
    lines = tuple(
        _line([*(key.of(rows[0]) or "(blank)" for key in keys), *(_show(value(measure, rows)) for measure in measures)])
        for rows in groups[: min(ranking.limit or MAX_LISTED, MAX_LISTED)]
    )
    return Report([], _line([key.name for key in keys] + [measure.name for measure in measures]), lines, len(groups))


def _order(value: Value) -> object:
    return value.value if isinstance(value, Number) else value


def _show(value: Value) -> str:
    return show(value) if isinstance(value, Number) else value or "no values"


def _line(cells: Iterable[str]) -> str:
    return " | ".join(one_line(cell, 100) if cell else "" for cell in cells)

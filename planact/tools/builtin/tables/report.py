"""Working out a query's result, as lines."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from planact.errors import ToolError, one_line
from planact.formats.tables.names import fold, listing
from planact.tools.builtin.tables.frame import Frame, Key, Unusable
from planact.tools.builtin.tables.measures import Measure, read_measures, totals
from planact.tools.builtin.tables.phrases import cut, items

FIRST_ROWS = 3
MAX_LISTED = 50
MAX_COLUMNS = 30

_SORT_WORDS = (
    r"\b(?:desc|descending|top|highest|largest|most|max|latest)\b(?!\()|^-"
    r"|降序|从[大高]到[小低]|最[大高多]的?|前(?= ?\d)",
    r"\b(?:asc|ascending|bottom|lowest|smallest|least|min|earliest)\b(?!\()"
    r"|升序|从[小低]到[大高]|最[小低少]的?|后(?= ?\d)",
    r"(?<![a-z\d_])\d{1,6}(?![a-z\d_])[名个条行]?",
    r"\b(?:order|sort|by|limit|first|rows?)\b|^按|排序|[,:=]",
)


class Report(NamedTuple):
    facts: list[str]
    header: str = ""
    lines: tuple[str, ...] = ()
    length: int = 0
    """How many lines there would be, were none left out."""


class Ranking(NamedTuple):
    subject: str
    direction: str
    limit: int = 0


def report(frame: Frame, test: str, places: list[int], calculate: str, group_by: str, sort: str) -> Report:
    """`places` are those of the rows that meet `test`."""
    table, measures = frame.table, read_measures(calculate, frame)
    ranking = _read_ranking(sort, frame) if sort else None
    if keys := [frame.key(item.removeprefix("按")) for item in items(group_by, table)]:
        grouped = {key.column for key in keys}
        measures = measures or [Measure("count"), *(m for m in totals(frame) if m.term.columns[0] not in grouped)]
        result = _groups(frame, test, keys, measures[: MAX_COLUMNS + 1], ranking)
        for column in dict.fromkeys(
            [*(k.column for k in keys if k.part), *(c for m in measures for c in m.term.columns)]
        ):
            frame.check(column, places)
        return result
    if ranking:
        order = f"{_row_order(frame, places, ranking, measures)} {ranking.direction}, place"
        places = frame.places(f"{test} ORDER BY {order} LIMIT {ranking.limit or len(places)}")
        test = f"place IN (SELECT place FROM t WHERE {test} ORDER BY {order} LIMIT {len(places)})"
        top = [f"Of these, the {len(places)} listed:"] if ranking.limit and measures else []
        return _rows(frame, places, top + [_fact(frame, test, places, each) for each in measures], ranking.limit or 10)
    if measures:
        facts = [_fact(frame, test, places, each) for each in measures]
        return Report(facts + [line for each in measures for line in _extreme(frame, test, each)])
    unclear = [each for each in table.columns if each.kind == "number" and each.doubt]
    facts = [f"sum({each.name}) is unknown. {each.doubt}" for each in unclear]
    frame.remedies += [each.remedy for each in unclear]
    for measure in totals(frame)[:MAX_COLUMNS]:
        try:
            facts.append(_fact(frame, test, places, measure))
        except Unusable as error:
            facts.append(f"{measure.name} is unknown. {error.why}")
            frame.remedies.append(error.remedy)
    return _rows(frame, places, facts, FIRST_ROWS if len(places) == len(table.rows) > 10 else 10)


def _read_ranking(text: str, frame: Frame) -> Ranking:
    found = []
    for pattern in _SORT_WORDS:
        parts = cut(text, pattern, frame.table)
        found.append(parts[1::2])
        text = " ".join(parts[::2])
    down, up, counts, _ = found
    return Ranking(
        text.strip(), "DESC" if down and not up else "ASC", int(re.sub(r"\D", "", counts[0])) if counts else 0
    )


def _fact(frame: Frame, test: str, places: list[int], measure: Measure) -> str:
    for column in measure.term.columns:
        frame.check(column, places)
    return f"{measure.name} = {measure.show(frame.select(f'SELECT {measure.selected} FROM t WHERE {test}')[0][0])}"


def _extreme(frame: Frame, test: str, measure: Measure) -> list[str]:
    """Whoever asks for the largest value usually wants to know whose it is."""
    holds = f"({test}) AND {measure.term.value} = (SELECT {measure.sql} FROM t WHERE {test}) ORDER BY place"
    if measure.function not in ("min", "max") or not (holders := frame.places(holds)):
        return []
    cells = _line(f"{column.name}: {column.texts[holders[0]]}" for column in frame.table.columns[:MAX_COLUMNS])
    ties = f" and {len(holders) - 1} more" if len(holders) > 1 else ""
    return [f"{measure.name} is in row {frame.table.rows[holders[0]]}{ties}: {cells}"]


def _row_order(frame: Frame, places: list[int], ranking: Ranking, measures: list[Measure]) -> str:
    if column := frame.table.find(ranking.subject):
        order, columns = frame.ordering(Key(column)), [column] * (column.kind != "text")
    elif len(by := read_measures(ranking.subject, frame) or measures or totals(frame)) == 1:
        order, columns = by[0].term.value, [*by[0].term.columns]
    else:
        names = listing(each.name for each in frame.table.columns)
        raise ToolError(f'Write sort as "column desc 5". The columns are: {names}.')
    for each in columns:
        frame.check(each, places)
    return order


def _rows(frame: Frame, places: list[int], facts: list[str], limit: int) -> Report:
    columns = frame.table.columns[:MAX_COLUMNS]
    if others := frame.table.columns[MAX_COLUMNS:]:
        facts = [*facts, f"Further columns: {listing(column.name for column in others)}"]
    lines = tuple(_line(column.texts[at] for column in columns) for at in places[: min(limit, MAX_LISTED)])
    return Report(facts, _line(column.name for column in columns), lines, len(places))


def _groups(frame: Frame, test: str, keys: list[Key], measures: list[Measure], ranking: Ranking | None) -> Report:
    ranking = ranking or (Ranking(keys[0].name, "ASC") if keys[0].part else Ranking("", "DESC"))
    subject = frame.table.find(ranking.subject)
    if key := next((key for key in keys if key.column is subject or key.name == ranking.subject), None):
        order = f"first({frame.ordering(key)})"
    else:
        shown = [each for each in measures if not ranking.subject or (subject and each.subject == subject.name)]
        if not shown and len(measures) == 1 and fold(ranking.subject) in (measures[0].function, "total", "value"):
            shown = measures
        by = (shown or read_measures(ranking.subject, frame) or measures)[0]
        measures, order = measures if by.name in [each.name for each in measures] else [*measures, by], by.sql
    groups = [frame.grouping(each) for each in keys]
    labels = [
        group if key.part else f"first({frame.field(key.column.texts)})"
        for key, group in zip(keys, groups, strict=True)
    ]
    rows = frame.select(
        f"SELECT count(*) OVER (), {', '.join([*labels, *(each.selected for each in measures)])} FROM t WHERE {test} "
        f"GROUP BY {', '.join(groups)} ORDER BY {order} {ranking.direction}, min(place) "
        f"LIMIT {min(ranking.limit or MAX_LISTED, MAX_LISTED)}"
    )
    lines = tuple(
        _line([*(each or "(blank)" for each in row[: len(keys)]), *map(Measure.show, measures, row[len(keys) :])])
        for _, *row in rows
    )
    return Report(
        [], _line([key.name for key in keys] + [each.name for each in measures]), lines, rows[0][0] if rows else 0
    )


def _line(cells: Iterable[str]) -> str:
    return " | ".join(one_line(cell, 100) if cell else "" for cell in cells)

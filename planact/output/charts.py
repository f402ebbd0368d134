"""Deciding which queries deserve a chart, and what it shows."""

import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from planact.formats.tables.numbers import Number, readings
from planact.output.queries import Rows, cited_source, rows_of
from planact.result import Result

_FEWEST_VALUES = 3
_MOST_BARS = 30
_MOST_SERIES = 5
_MOST_PANELS = 3
_MOST_CHARTS = 8
_BLANK = ("", "NULL", "no values")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/ ]?[QHW]\d\d?|[-/]\d\d?(?:[-/]\d\d?)?|年(?:\d\d?月)?)?(?: 00:00:00)?")
_KEY = re.compile(rf"\d+|{_PERIOD.pattern}")
_FIGURES = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")

Values = tuple[Decimal | None, ...]


class Series(NamedTuple):
    name: str
    values: Values


class Panel(NamedTuple):
    """One measure. Each has its own axis, since a count and a sum of money share no scale."""

    title: str
    series: tuple[Series, ...]


@dataclass(frozen=True)
class Chart:
    source: int
    category: str
    labels: tuple[str, ...]
    panels: tuple[Panel, ...]
    cut: tuple[int, int] | None

    @property
    def over_time(self) -> bool:
        order = [[int(part) for part in re.findall(r"\d{1,9}", label)] for label in self.labels]
        return len(order) >= _FEWEST_VALUES and all(map(_PERIOD.fullmatch, self.labels)) and order == sorted(order)

    @property
    def description(self) -> str:
        return ". ".join(
            f"{panel.title} {series.name}".strip()
            + ": "
            + "; ".join(f"{label} {value:f}" for label, value in self.points(series))
            for panel in self.panels
            for series in panel.series
        )

    def points(self, series: Series) -> list[tuple[str, Decimal]]:
        return [(label, value) for label, value in zip(self.labels, series.values, strict=True) if value is not None]

    def mentions(self, text: str) -> int:
        """How many of its labels and figures the text holds."""
        named = sum(
            bool(re.search(rf"(?<![a-z\d]){re.escape(label)}(?![a-z\d])", text, re.IGNORECASE)) for label in self.labels
        )
        return named + sum(_quoted(panel, text) for panel in self.panels)


def charts_of(result: Result) -> list[Chart]:
    if result.output is not None:
        return []
    text = re.sub(r"\[\d+\]", "", result.answer)
    queries = [(source, call) for call in result.calls if (source := cited_source(call, result)) is not None]
    asked = Counter(source for source, _ in queries)
    found: dict[object, Chart] = {}
    for source, call in queries:
        if not (rows := rows_of(call)) or not (chart := _chart(source, rows, text)):
            continue
        # Of several queries on one file, the answer may rest on only some.
        if chart.mentions(text) or (asked[source] == 1 and rows.computed):
            points = frozenset(point for panel in chart.panels for each in panel.series for point in chart.points(each))
            found.setdefault(points, chart)
    return sorted(found.values(), key=lambda chart: -chart.mentions(text))[:_MOST_CHARTS]


def _chart(source: int, rows: Rows, answer: str) -> Chart | None:
    keys: list[tuple[str, tuple[str, ...]]] = []
    measures: list[tuple[str, Values]] = []
    for at, (name, *cells) in enumerate(zip(rows.header, *rows.cells, strict=True)):
        # A query's first column says what each row is about, even if it holds whole numbers.
        names_rows = at == 0 and all(map(_KEY.fullmatch, cells))
        if names_rows or not (numbers := _numbers(cells, rows.computed)):
            keys.append((name, tuple(cells)))
        elif len(units := {number.unit for number in numbers if number}) == 1:
            values = tuple(number.value if number else None for number in numbers)
            if len(set(values) - {None}) > 1 and len(values) - values.count(None) >= _FEWEST_VALUES:
                measures.append((f"{name} ({unit})" if (unit := units.pop()) else name, values))
    if not (layout := _layout(keys)):
        return None
    category, labels, groups = layout
    panels = [Panel(title, _split(values, labels, groups)) for title, values in measures]
    panels = [panel for panel in panels if _quoted(panel, answer)] or panels
    if not panels:
        return None
    chart = Chart(source, category, tuple(dict.fromkeys(labels)), tuple(panels[:_MOST_PANELS]), rows.cut)
    return chart if chart.over_time or len(chart.labels) * len(set(groups)) <= _MOST_BARS else None


def _numbers(cells: list[str], computed: bool) -> list[Number | None]:
    """Empty unless each cell is blank or has one sure value. In a file, `1.250` has two."""
    read = [None if cell in _BLANK else readings(cell) for cell in cells]
    columns = [
        [None if each is None else each.get(mark, each.get("")) for each in read]
        for mark in ("." if computed else ".,")
    ]
    whole = [column for column in columns if column.count(None) == read.count(None) < len(cells)]
    return whole[0] if whole and whole[0] == whole[-1] else []


def _layout(keys: list[tuple[str, tuple[str, ...]]]) -> tuple[str, tuple[str, ...], tuple[str, ...]] | None:
    """The category's name, and each row's label and series. No two rows may share both."""
    telling = sorted(keys, key=lambda key: all(map(str.isdigit, key[1])))
    for name, cells in telling:
        if len(set(cells)) == len(cells):
            return name, cells, ("",) * len(cells)
    if len(keys) != 2 or len(set(zip(keys[0][1], keys[1][1], strict=True))) < len(keys[0][1]):
        return None
    (_, groups), (name, labels) = sorted(keys, key=lambda key: (all(map(_PERIOD.fullmatch, key[1])), len(set(key[1]))))
    return (name, labels, groups) if len(set(groups)) <= _MOST_SERIES else None


def _split(values: Values, labels: tuple[str, ...], groups: tuple[str, ...]) -> tuple[Series, ...]:
    found = dict(zip(zip(groups, labels, strict=True), values, strict=True))
    return tuple(
        Series(group, tuple(found.get((group, label)) for label in dict.fromkeys(labels)))
        for group in dict.fromkeys(groups)
    )


def _quoted(panel: Panel, text: str) -> int:
    figures = {Decimal(figure.replace(",", "")) for figure in _FIGURES.findall(text)}
    return len(figures & {abs(value) for series in panel.series for value in series.values if value is not None})

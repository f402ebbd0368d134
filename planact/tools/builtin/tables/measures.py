"""The `calculate` argument."""

import re
import statistics
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from planact.errors import ToolError
from planact.formats.tables.column import Column
from planact.formats.tables.grid import Row, cancellable
from planact.formats.tables.names import fold, listing
from planact.formats.tables.numbers import Number
from planact.formats.tables.table import QUOTES, Table
from planact.tools.builtin.tables.phrases import cut, items, unwrap

Value = Number | str | None
Term = Callable[[Row], Number | None]

_SPELLINGS = {
    "distinct": r"count[ _(]*(?:distinct|unique)|distinct|n?unique|去重计数",
    "sum": "sum|total|求和|总和|合计|总计|总额|总",
    "mean": "mean|average|avg|平均[值数]?|均值",
    "median": "median|中位数",
    "count": "count|number of|计数|个数|行数|数量",
    "min": "minimum|min|lowest|最[小低]值?",
    "max": "maximum|max|highest|最[大高]值?",
}
_PLACES = Decimal("1e-10")


class Measure(NamedTuple):
    function: str
    subject: str = ""
    column: Column | None = None
    term: Term = lambda row: None

    @property
    def name(self) -> str:
        return f"{self.function}({self.subject})" if self.subject else self.function

    def over(self, rows: list[Row]) -> Value:
        column = self.column
        if self.function in ("count", "distinct"):
            if not column:
                return Number(Decimal(len(rows)))
            cells = list(filter(None, column.texts(rows)))
            return Number(Decimal(len(cells if self.function == "count" else {*map(column.cells.folded.get, cells)})))
        if column and column.kind == "date":
            return (min if self.function == "min" else max)(
                filter(None, map(column.date, cancellable(rows))), default=None
            )
        found = column.numbers(rows) if column else list(filter(None, map(self.term, cancellable(rows))))
        if not found:
            return None
        values = [number.value for number in found]
        if self.function == "mean":
            return Number(_rounded(sum(values, Decimal()) / len(values)), self._unit(found))
        reduce: dict[str, Callable[[list[Decimal]], Decimal | int]] = {"sum": sum, "min": min, "max": max}
        result = Decimal(reduce.get(self.function, statistics.median)(values))
        return Number(_rounded(result) if "/" in self.subject and not column else result, self._unit(found))

    def _unit(self, found: list[Number]) -> str:
        units = {number.unit for number in found}
        named = sorted(units - {""})
        if len(named) > 1 or units == {"%", ""}:
            fix = f'where="{self.subject} contains {named[0]}"'
            raise ToolError(f"{self.subject} mixes {listing(sorted(units))}. Take one at a time, as with {fix}.")
        return "".join(named)


def total(column: Column) -> Measure:
    return Measure("sum", column.name, column, column.number)


def read_measures(text: str, table: Table) -> list[Measure]:
    return [measure for item in items(text, table) for measure in _read(item, table)]


def _read(text: str, table: Table) -> list[Measure]:
    function, subject = _split(cut(text, " as ", table)[0].strip("\"'"), table)
    if fold(subject) in ("", "*", "1", "rows") and not table.find(subject):
        if function == "count":
            return [Measure("count")]
        columns = [column for column in table.columns if column.kind == "number"]
        if not columns:
            raise ToolError(f"Name a column, as in {function}(column). None holds numbers.")
        return [Measure(function, column.name, column, column.number) for column in columns]
    if function not in ("count", "distinct") and not table.find(subject):
        return [Measure(function, subject, None, _term(subject, table))]
    column = table.column(subject)
    if function not in ("count", "distinct") and not (column.kind == "date" and function in ("min", "max")):
        _require_numbers(column)
    return [Measure(function, column.name, column, column.number)]


def _split(text: str, table: Table) -> tuple[str, str]:
    if table.find(text) and not re.fullmatch(r"(?i)count|(?:sum|count|mean|min|max) ?\(.*", text):
        return "sum", text
    for function, spelling in _SPELLINGS.items():
        match = re.fullmatch(rf"(?i)(?:{spelling})(?![a-z])(?: of | ?[:_] ?)?(.*)", text)
        if match := match or re.fullmatch(rf"(?i)(.+?)[ .:_的]*(?<![a-z])(?:{spelling})(?:\(\))?", text):
            subject = unwrap(match[1], table)
            if len(cut(subject, r"\)\s*[-+*/]", table)) > 1 and re.search(r"[a-z]\(", fold(subject)):
                raise ToolError("Ask for each total apart, as in sum(a), sum(b). Then use the calculator.")
            return function, subject.removesuffix(")") if subject.count(")") > subject.count("(") else subject
    if re.match(r"\w+\(", text):
        raise ToolError(f"calculate takes {', '.join(_SPELLINGS)}, as in sum(column).")
    return "sum", text


def _term(text: str, table: Table) -> Term:
    """Arithmetic within a row, such as price * quantity."""
    text = unwrap(text, table)
    if re.fullmatch(r"\d+(?:\.\d+)?", text) and not table.find(text):
        return lambda row: Number(Decimal(text))
    for signs in () if table.find(text) else ("[-+]", "[*×/]"):
        if len(parts := cut(text, signs, table)) > 1:
            return _apply(parts[-2], _term("".join(parts[:-2]), table), _term(parts[-1], table))
    return _require_numbers(table.column(text.strip(QUOTES))).number


def _apply(sign: str, left: Term, right: Term) -> Term:
    def term(row: Row) -> Number | None:
        if not (first := left(row)) or not (second := right(row)):
            return None
        a, b = (number.value / 100 if number.unit == "%" else number.value for number in (first, second))
        units = {first.unit, second.unit} - {"", "%"}
        if sign == "/":
            if not b:
                raise ToolError(f"Row {row.number} divides by zero. Leave it out with where.")
            return Number(a / b, "" if second.unit else "".join(units))
        if len(units) > 1:
            raise ToolError(f"Row {row.number} mixes {listing(sorted(units))}. Leave it out with where.")
        return Number(a + b if sign == "+" else a - b if sign == "-" else a * b, "".join(units))

    return term


def _require_numbers(column: Column) -> Column:
    if column.kind != "number" and not column.holds_codes and not column.table.hints.skip_bad:
        others = listing(other.name for other in column.table.columns if other.kind == "number") or "none"
        first = next((row for row in column.table.rows if column.text(row)), None)
        example = f' (row {first.number}: "{listing([column.text(first)])}")' if first else ""
        raise ToolError(f"{column.name} does not hold numbers{example}. Columns that do: {others}.")
    return column


def _rounded(value: Decimal) -> Decimal:
    return value.quantize(min(_PLACES, _PLACES.scaleb(value.adjusted() + 1))).normalize()

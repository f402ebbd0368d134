"""The `calculate` argument, as aggregates in SQL."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from planact.errors import ToolError
from planact.formats.tables import durations
from planact.formats.tables.column import Column
from planact.formats.tables.names import fold, listing
from planact.formats.tables.table import QUOTES, Table
from planact.tools.builtin.tables.frame import Frame, Unusable
from planact.tools.builtin.tables.phrases import cut, items, unwrap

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


class Term(NamedTuple):
    """What is measured in each row, as SQL."""

    value: str = "1"
    columns: tuple[Column, ...] = ()
    unit: str = "''"
    decimals: str = "NULL"
    """How many the file writes, and so how many to show."""


class Measure(NamedTuple):
    function: str
    subject: str = ""
    term: Term = Term()

    @property
    def name(self) -> str:
        return f"{self.function}({self.subject})" if self.subject else self.function

    @property
    def sql(self) -> str:
        forms = {"distinct": "count(DISTINCT {})", "median": "median(({})::DOUBLE)"}
        return forms.get(self.function, f"{self.function}({{}})").format(self.term.value)

    @property
    def selected(self) -> str:
        """All that `show` needs."""
        value, _, unit, decimals = self.term
        decimals = (
            f"arg_{self.function}({decimals}, {value})" if self.function in ("min", "max") else f"max({decimals})"
        )
        units = f"list(DISTINCT coalesce({unit}, '')) FILTER ({value} IS NOT NULL)"
        figure = f"sum({value})" if self.function == "mean" else self.sql
        return f"row({figure}, count({value}), {decimals}, {units})"

    def show(self, selected: tuple[Any, ...]) -> str:
        figure, count, decimals, units = selected
        if figure is None or isinstance(figure, str):
            return figure or "no values"
        named = sorted({each for unit in units or () for each in unit.split(", ")})
        if len(set(named) - {""}) > 1 or named == ["", "%"]:
            fix = f'where="{self.subject} contains {named[-1 if named[0] == "" else 0]}"'
            raise Unusable(f"{self.subject} mixes {listing(named)}.", fix, "Take one at a time, as with")
        value = Decimal(f"{figure:.15g}" if isinstance(figure, float) else figure)
        value = value / count if self.function == "mean" else value
        if [each.kind for each in self.term.columns][:1] == ["duration"]:
            return durations.show(float(value))
        if self.function == "mean" or ("/" in self.subject and decimals is None):
            value = value.quantize(min(_PLACES, _PLACES.scaleb(value.adjusted() + 1))).normalize()
        elif decimals is not None and not isinstance(figure, float):
            value = round(value, decimals)
        # Adding zero turns -0 into 0.
        return f"{value + 0:f}{'' if named == ['%'] else ' '}{''.join(named)}".strip()


def totals(frame: Frame, function: str = "sum") -> list[Measure]:
    """One for each column of numbers."""
    columns = (each for each in frame.table.columns if each.kind == "number")
    return [Measure(function, each.name, _cells(each, frame)) for each in columns if not each.doubt]


def read_measures(text: str, frame: Frame) -> list[Measure]:
    return [measure for item in items(text, frame.table) for measure in _read(item, frame)]


def _read(text: str, frame: Frame) -> list[Measure]:
    table = frame.table
    function, subject = _split(cut(text, " as ", table)[0].strip("\"'"), table)
    if fold(subject) in ("", "*", "1", "rows") and not table.find(subject):
        if not (measures := [Measure("count")] if function == "count" else totals(frame, function)):
            raise ToolError(f"Name a column, as in {function}(column). None holds numbers.")
        return measures
    if function in ("count", "distinct"):
        return [Measure(function, (column := table.column(subject)).name, Term(frame.folded(column)))]
    if not (found := table.find(subject)):
        return [Measure(function, subject, _term(subject, frame))]
    is_date = found.kind == "date" and function in ("min", "max")
    return [Measure(function, found.name, Term(frame.value(found), (found,)) if is_date else _cells(found, frame))]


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


def _term(text: str, frame: Frame) -> Term:
    """Arithmetic within a row, such as price * quantity."""
    table, text = frame.table, unwrap(text, frame.table)
    if re.fullmatch(r"\d+(?:\.\d+)?", text) and not table.find(text):
        return Term(text, decimals=str(len(text.partition(".")[2])))
    for signs in () if table.find(text) else ("[-+]", "[*×/]"):
        if len(parts := cut(text, signs, table)) > 1:
            a, b, sign = _term("".join(parts[:-2]), frame), _term(parts[-1], frame), parts[-2].replace("×", "*")
            units = f"concat_ws(', ', {a.unit}, {b.unit})"
            unit = f"if(coalesce({b.unit}, '') = '', {a.unit}, '')" if sign == "/" else units
            decimals = {"*": "{} + {}", "/": "NULL"}.get(sign, "greatest({}, {})").format(a.decimals, b.decimals)
            return Term(f"({a.value} {sign} {b.value})", a.columns + b.columns, unit, decimals)
    term = _cells(column := table.column(text.strip(QUOTES)), frame)
    if "%" not in column.unit:
        return term
    value = f"if({term.unit} = '%', {term.value} * 0.01, {term.value})"
    return Term(value, term.columns, f"nullif({term.unit}, '%')", f"({term.decimals} + 2)")


def _cells(column: Column, frame: Frame) -> Term:
    if column.kind == "date" or not column.values:
        others = listing(other.name for other in frame.table.columns if other.kind == "number") or "none"
        first = next(((row, text) for row, text in zip(frame.table.rows, column.texts, strict=True) if text), None)
        example = f' (row {first[0]}: "{listing([first[1]], longest=40)}")' if first else ""
        raise ToolError(f"{column.name} does not hold numbers{example}. Columns that do: {others}.")
    unit = frame.field(column.units) if column.units else "''"
    return Term(frame.value(column), (column,), unit, f"length(split_part({frame.field(column.values)}, '.', 2))")

"""The part of SQL in which the model says which records it means: its grammar, and what it selects."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from planact.changes.records import Row, Table
from planact.steps.calculate import DATE
from planact.steps.select.matching import holds, words

NUMBER = "-?[0-9]{1,12}([.][0-9]{1,4})?"
_TEXT = r"""'([^'"\\\n]|'')+'"""
_MOMENT = f"'{DATE}( [0-2][0-9]:[0-5][0-9](:[0-5][0-9])?)?'"
_VALUE = r"'(?:[^']|'')*'|-?[\d.]+"
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def either(names: Iterable[str]) -> str:
    """A pattern for any of these names. Servers turn patterns into grammars, and know only a few escapes."""
    return "(" + "|".join(re.sub(r"[.*+?^$(){}\[\]|]", r"\\\g<0>", name) for name in names) + ")"


def numeric(table: Table) -> list[str]:
    return [name for name, values in table.columns.items() if values and all(type(v) in (int, float) for v in values)]


def dated(table: Table) -> list[str]:
    return [name for name, values in table.columns.items() if values and all(re.match(DATE, str(v)) for v in values)]


def pattern(table: Table) -> str:
    """Only columns that exist can be written, each with the tests that suit its type."""
    numbers, dates, compared = numeric(table), dated(table), " (=|!=|<|<=|>|>=) "
    texts = [name for name in table.columns if name not in numbers + dates]
    tests = [
        numbers and f"{either(numbers)}{compared}({NUMBER}|{either(numbers)})",
        dates and f"{either(dates)}{compared}{_MOMENT}",
        texts and f"{either(texts)}( (=|!=|LIKE|NOT LIKE|<|<=|>|>=) {_TEXT}| (NOT )?IN \\({_TEXT}(, {_TEXT})+\\))",
        f"{either(table.columns)} IS (NOT )?NULL",
    ]
    test = f"({'|'.join(filter(None, tests))})"  # type: ignore[arg-type]
    order = f"ORDER BY {either(table.columns)} (ASC|DESC) LIMIT [1-9]"
    return f"^({test}( AND {test}){{0,4}}( {order})?|{order})?$"


@dataclass(frozen=True)
class Condition:
    column: str
    test: str
    values: tuple[str, ...]
    written: str

    def keeps(self, table: Table) -> Callable[[Row], bool]:
        if self.test.endswith("NULL"):
            return lambda row: (row.get(self.column) in (None, "")) == (self.test == "IS NULL")
        if self.test in _ORDER:
            return lambda row: _compare(row.get(self.column), self.test, self._value(row))
        cells = table.columns[self.column]
        meant = {cell for value in self.values for cell in _meant(value, cells, self.test.endswith("LIKE"))}
        is_negated = self.test.startswith(("!", "NOT"))
        return lambda row: (row.get(self.column) in meant) != is_negated

    def _value(self, row: Row) -> Any:
        return self.values[0] if self.values else row.get(self.written.rpartition(" ")[2])


@dataclass(frozen=True)
class Selection:
    table: Table
    conditions: Sequence[Condition]
    order: tuple[str, ...] = ()
    """A column, a direction and a limit."""

    @classmethod
    def parse(cls, where: str, table: Table) -> "Selection":
        column = either(sorted(table.columns, key=len, reverse=True))
        order = re.search(f"ORDER BY {column} (ASC|DESC) LIMIT (\\d)$", where)
        test = "(IS NOT NULL|IS NULL|NOT LIKE|LIKE|NOT IN|IN|[<>!]?=|<|>)"
        found = re.finditer(
            rf"(?:^| AND ){column} {test}(?: \(?((?:(?:{_VALUE})(?:, )?)+)\)?| (?!AND|ORDER){column})?", where
        )
        conditions = [
            Condition(
                each[1],
                each[2],
                tuple(map(_unquoted, re.findall(_VALUE, each[3] or ""))),
                each[0].removeprefix(" AND "),
            )
            for each in found
        ]
        return cls(table, conditions, order.groups() if order else ())

    @property
    def rows(self) -> list[Row]:
        tests = [condition.keeps(self.table) for condition in self.conditions]
        rows = [row for row in self.table.rows if all(test(row) for test in tests)]
        if not self.order:
            return rows
        column, direction, limit = self.order
        ranked = [row for row in rows if row.get(column) not in (None, "")]
        return sorted(ranked, key=lambda row: _sortable(row[column]), reverse=direction == "DESC")[: int(limit)]

    def without(self, condition: Condition) -> "Selection":
        return Selection(self.table, [each for each in self.conditions if each is not condition], self.order)


def _unquoted(value: str) -> str:
    return value[1:-1].replace("''", "'") if value.startswith("'") else value


def _meant(value: str, cells: Sequence[Any], is_part: bool) -> list[Any]:
    """The cells that a value stands for: those that equal it or, failing that, those that hold its words."""
    if re.fullmatch(DATE, value):
        return [cell for cell in cells if str(cell).startswith(value)]
    if cells and all(type(cell) in (int, float) for cell in cells):
        return [cell for cell in cells if cell == _sortable(value)[1]]
    equal = [] if is_part else [cell for cell in cells if words(cell) == words(value)]
    return equal or [cell for cell in cells if holds(cell, value)]


def _compare(cell: Any, test: str, value: Any) -> bool:
    if cell in (None, "") or value is None:
        return False
    if re.match(DATE, str(value)):
        # A day stands for the whole of it.
        cell = str(cell).replace("T", " ")[: len(value)]
    return bool(_ORDER[test](_sortable(cell), _sortable(value)))


def _sortable(value: Any) -> tuple[bool, Any]:
    try:
        return False, float(value)
    except ValueError:
        return True, str(value)

"""The part of SQL in which the model says which records it means: its grammar, and what it selects."""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from planact.changes.records import Row, Table, is_words
from planact.steps.calculate import DATE
from planact.steps.select.matching import holds, words

NUMBER = "-?[0-9]{1,12}([.][0-9]{1,4})?"
_PLAIN = r'[^"\\\x00-\x1f]+'
_FEW_VALUES, _MOST_WORDS, _LONGEST_NAME = 6, 120, 60
_MOMENT = f"'{DATE}( [0-2][0-9]:[0-5][0-9](:[0-5][0-9])?)?'"
_FROM_TODAY = "today( [-+] [0-9]{1,4} days)?"
_VALUE = r"'(?:[^']|'')*'|-?[\d.]+"
_TEST = "(IS NOT NULL|IS NULL|NOT LIKE|LIKE|IN|[<>!]?=|<|>)"
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def either(names: Iterable[str]) -> str:
    """A pattern for any of these names. Servers turn patterns into grammars, and know only a few escapes."""
    return "(" + "|".join(re.sub(r"[.*+?^$(){}\[\]|]", r"\\\g<0>", name) for name in names) + ")"


def numeric(table: Table) -> list[str]:
    return [name for name, values in table.columns.items() if values and all(type(v) in (int, float) for v in values)]


def dated(table: Table) -> list[str]:
    return [name for name, values in table.columns.items() if values and all(re.match(DATE, str(v)) for v in values)]


def pattern(table: Table, known: Collection[str], typed: Sequence[str]) -> str:
    """A condition can hold only a column that exists, and a value that the model was shown or the user typed."""
    numbers, dates, compared = numeric(table), dated(table), " (=|!=|<|<=|>|>=) "
    tests = [f"{either(numbers)}{compared}({NUMBER}|{either(numbers)})"] if numbers else []
    tests += [f"(lowest|highest) {either(numbers)}"] if numbers else []
    tests += (
        [f"{either(dates)}{compared}({_MOMENT}|{_FROM_TODAY})", f"(earliest|latest|next) {either(dates)}"]
        if dates
        else []
    )
    texts = [name for name in table.columns if name not in numbers + dates]
    for name in texts:
        shown = few_values(table, name) or [cell for cell in table.columns[name] if cell in known]
        if values := [cell.replace("'", "''") for cell in shown if re.fullmatch(_PLAIN, cell)]:
            value = f"'{either(values)}'"
            tests.append(f"{either([name])}( !?= {value}| IN \\({value}(, {value})+\\))")
    if texts:
        phrase = f"{either(typed)}( ?{either(typed)}){{0,5}}" if 0 < len(typed) <= _MOST_WORDS else "[^'%\"\\\\]+"
        tests.append(f"{either(texts)} ((=|!=|<|>|<=|>=) '|(NOT )?LIKE '%){phrase}%?'")
    if blanks := [name for name in table.columns if any(row.get(name) in (None, "") for row in table.rows)]:
        tests.append(f"{either(blanks)} IS (NOT )?NULL")
    return f"^({'|'.join(tests)})$"


def few_values(table: Table, column: str) -> list[str]:
    """All the values of a column that has only a few, such as a status."""
    values = table.columns[column]
    filled = sum(row.get(column) not in (None, "") for row in table.rows)
    is_few = len(values) <= min(_FEW_VALUES, filled / 2) and 2 * filled > len(table.rows)
    return sorted(values) if is_few and all(is_words(value) and len(value) < 14 for value in values) else []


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
        cells, is_negated = table.columns[self.column], self.test.startswith(("!", "NOT"))
        if meant := {cell for value in self.values for cell in _meant(value, cells, self.test.endswith("LIKE"))}:
            return lambda row: (row.get(self.column) in meant) != is_negated
        if not self.values:
            return lambda row: (row.get(self.column) == self._value(row)) != is_negated
        # A name may be in another column than the model thought, or be spread over two.
        names = [value for value in self.values if is_words(value)]
        return lambda row: any(holds(_short_texts(row), name) for name in names) != is_negated

    def _value(self, row: Row) -> Any:
        return self.values[0] if self.values else row.get(self.written.rpartition(" ")[2])


@dataclass(frozen=True)
class Selection:
    table: Table
    conditions: Sequence[Condition]
    end: tuple[str, ...] = ()
    """Which end of which column's order is meant, if any: ("latest", "sent")."""

    @classmethod
    def parse(cls, where: Sequence[str], table: Table, today: date) -> "Selection":
        column, conditions, end = either(sorted(table.columns, key=len, reverse=True)), [], tuple[str, ...]()
        for written in where:
            if found := re.fullmatch(f"{column} {_TEST} ?(.*)", written):
                conditions.append(Condition(found[1], found[2], _literals(found[3], today), written))
            elif (end := tuple(written.split(" ", 1)))[0] == "next":
                conditions.append(Condition(end[1], ">=", (str(today),), written))
        return cls(table, conditions, end)

    @property
    def rows(self) -> list[Row]:
        tests = [condition.keeps(self.table) for condition in self.conditions]
        rows = [row for row in self.table.rows if all(test(row) for test in tests)]
        if not self.end:
            return rows
        end, column = self.end
        ranked = [row for row in rows if row.get(column) not in (None, "")]
        best = (max if end in ("latest", "highest") else min)((_sortable(row[column]) for row in ranked), default=None)
        return [row for row in ranked if _sortable(row[column]) == best]

    def without(self, condition: Condition) -> "Selection":
        return Selection(self.table, [each for each in self.conditions if each is not condition], self.end)


def _short_texts(row: Row) -> str:
    """Longer ones, such as notes, mention people whom the record is not about."""
    return " ".join(cell for cell in row.values() if is_words(cell) and len(cell) < _LONGEST_NAME)


def _literals(written: str, today: date) -> tuple[str, ...]:
    """No values, if it is a column's name."""
    if re.fullmatch(_FROM_TODAY, written):
        return (str(today + timedelta(int("".join(written.split()[1:3]) or 0))),)
    values = re.findall(_VALUE, written) if re.match(rf"\(?(?:{_VALUE})", written) else []
    return tuple(value[1:-1].strip("%").replace("''", "'") if value.startswith("'") else value for value in values)


def _meant(value: str, cells: Sequence[Any], is_part: bool) -> list[Any]:
    """The cells that a value stands for: those that equal it or, failing that, those that hold its words."""
    if re.fullmatch(DATE, value):
        return [cell for cell in cells if str(cell).startswith(value)]
    if cells and all(type(cell) in (int, float) for cell in cells):
        return [cell for cell in cells if cell == _sortable(value)[1]]
    equal = [] if is_part else [cell for cell in cells if words(cell) == words(value)]
    parts = equal or [cell for cell in cells if holds(cell, value)]
    # "Herr Meyer" stands for the surname Meyer.
    return parts or [cell for cell in cells if is_words(cell) and set(words(cell)) < set(words(value))]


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

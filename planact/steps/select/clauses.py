"""The part of SQL in which the model says which records it means: its grammar, and what it selects."""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from planact.changes.records import Row, Table, is_words
from planact.steps.calculate import DATE
from planact.steps.select.matching import holds, words

NUMBER = "-?[0-9]{1,12}([.][0-9]{1,4})?"
_PLAIN = r'[^"\\\x00-\x1f]+'
_FEW_VALUES, _MOST_WORDS = 6, 120
_MOMENT = f"'{DATE}( [0-2][0-9]:[0-5][0-9](:[0-5][0-9])?)?'"
_FROM_TODAY = "today( [-+] [0-9]{1,4} days)?"
ANY = "any"
"""The condition for a criterion that narrows nothing, such as "all of them"."""
_COMPARED = " (=|!=|<|<=|>|>=) "
_ANY_PHRASE = r"""[^'%"\\]+"""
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
    numbers, dates = numeric(table), dated(table)
    texts = [name for name in table.columns if name not in numbers + dates]
    amounts = numbers + [name for name in texts if all(re.fullmatch(NUMBER, str(v)) for v in table.columns[name])]
    blanks = [name for name in table.columns if any(row.get(name) in (None, "") for row in table.rows)]
    phrase = f"{either(typed)}( ?{either(typed)}){{0,5}}" if 0 < len(typed) <= _MOST_WORDS else _ANY_PHRASE
    tests = [
        (amounts, f"{either(amounts)}{_COMPARED}({NUMBER}|{either(amounts)})|(lowest|highest) {either(amounts)}"),
        (dates, f"{either(dates)}{_COMPARED}({_MOMENT}|{_FROM_TODAY})|(earliest|latest|next) {either(dates)}"),
        (texts, f"{either(texts)} (!?= '|(NOT )?LIKE '%){phrase}%?'"),
        (blanks, f"{either(blanks)} IS (NOT )?NULL"),
    ]
    for name in texts:
        shown = few_values(table, name) or [cell for cell in table.columns[name] if cell in known]
        values = [cell.replace("'", "''") for cell in shown if re.fullmatch(_PLAIN, cell)]
        value = f"'{either(values)}'"
        tests.append((values, f"{either([name])}( !?= {value}| IN \\({value}(, {value})+\\))"))
    return f"^({'|'.join(test for names, test in tests if names)}|{ANY})$"


def ends(table: Table) -> list[str]:
    return [f"{end} {name}" for name in dated(table) for end in ("earliest", "latest", "next")]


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
        if not self.values:
            return lambda row: (row.get(self.column) == self._value(row)) != self.is_negated
        if meant := {cell for value in self.values for cell in _meant(value, table, self.column, self.test)}:
            return lambda row: (row.get(self.column) in meant) != self.is_negated
        return lambda row: any(_is_named(row, self.column, value) for value in self.values) != self.is_negated

    @property
    def is_negated(self) -> bool:
        return self.test.startswith(("!", "NOT"))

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
            elif written != ANY and (end := tuple(written.split(" ", 1)))[0] == "next":
                conditions.append(Condition(end[1], ">=", (str(today),), written))
        return cls(table, conditions, end)

    @cached_property
    def rows(self) -> list[Row]:
        tests = [condition.keeps(self.table) for condition in self.conditions]
        rows = [row for row in self.table.rows if all(test(row) for test in tests)]
        if not self.end:
            return rows
        end, column = self.end
        ranked = [row for row in rows if row.get(column) not in (None, "")]
        best = (max if end in ("latest", "highest") else min)((_sortable(row[column]) for row in ranked), default=None)
        return [row for row in ranked if _sortable(row[column]) == best]

    @property
    def idle_exceptions(self) -> list[Condition]:
        """Those that spare no record. If the name is misspelled, its record would be changed with the rest."""
        exceptions = [each for each in self.conditions if each.is_negated and any(map(is_words, each.values))]
        return [each for each in exceptions if all(map(each.keeps(self.table), self.table.rows))]

    def without(self, condition: Condition) -> "Selection":
        return Selection(self.table, [each for each in self.conditions if each is not condition], self.end)


def _is_named(row: Row, column: str, name: str) -> bool:
    """A name may stand beside its id, or be the whole of other cells, as a first name and a surname are."""
    stem, sought = column.split("_")[0], set(words(name))
    texts = {each: set(words(cell)) for each, cell in row.items() if is_words(cell)}
    found = [own for each, own in texts.items() if own <= sought or each.startswith(f"{stem}_")]
    return is_words(name) and sought <= set().union(*found)


def _literals(written: str, today: date) -> tuple[str, ...]:
    """No values, if it is a column's name."""
    if re.fullmatch(_FROM_TODAY, written):
        return (str(today + timedelta(int("".join(written.split()[1:3]) or 0))),)
    values = re.findall(_VALUE, written) if re.match(rf"\(?(?:{_VALUE})", written) else []
    return tuple(value[1:-1].strip("%").replace("''", "'") if value.startswith("'") else value for value in values)


def _meant(value: str, table: Table, column: str, test: str) -> list[Any]:
    """The cells that a value stands for: those that equal it or, failing that, those that have its words."""
    cells, sought = table.columns[column], words(value)
    if re.fullmatch(DATE, value):
        return [cell for cell in cells if str(cell).startswith(value)]
    if column in numeric(table):
        return [cell for cell in cells if cell == _sortable(value)[1]]
    if test.endswith("LIKE"):
        return [cell for cell in cells if holds(cell, value)]
    equal = [cell for cell in cells if words(cell) == sought or _sortable(cell) == _sortable(value)]
    if equal or few_values(table, column):
        return equal
    # "Meyer" stands for Jan Meyer, and "Herr Meyer" for the surname Meyer.
    longer = [cell for cell in cells if sought and set(sought) <= set(words(cell))]
    return longer or [cell for cell in cells if len(sought) == 2 and is_words(cell) and words(cell) == sought[1:]]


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

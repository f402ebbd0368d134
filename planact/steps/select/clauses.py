"""The part of SQL in which the model says which records it means: its grammar, and what it selects."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal, InvalidOperation
from functools import cached_property
from itertools import takewhile
from typing import Any

from planact.changes.records import Row, Table, is_words
from planact.models.form import FORCED
from planact.steps.expressions import DATE
from planact.steps.select import parts
from planact.steps.select.days import NAMED_DAY, with_days
from planact.steps.select.matching import holds, words
from planact.steps.select.mentions import mentions
from planact.text.figures import figures
from planact.text.periods import weeks_as_days

NUMBER = "-?[0-9]{1,12}([.][0-9]{1,4})?"
TIME = "[0-2][0-9]:[0-5][0-9](:[0-5][0-9])?"
PLAIN = r'[^"\\\x00-\x1f]+'
_FEW_VALUES, _MOST_WORDS, _LONGEST_PHRASE = 6, 120, 3
_MOMENT = f"'{DATE}( {TIME})?'"
_POINT_IN_TIME = re.compile(f"{DATE}( {TIME})?|{TIME}")
ALL = "TRUE"
_MOST_CONDITIONS = 4
_TYPED = re.compile(r"\w(?:[\w@.:/-]*\w)?")
_AND = re.compile(r" AND (?=(?:[^']*'[^']*')*[^']*$)")
_ORDER_AT_END = re.compile(r" AND \S+ = \(SELECT M..\(\S+\)\)$| ORDER BY [\w/]+( ASC| DESC)?$")
_COMPARED = " (=|!=|<|<=|>|>=) "
_ORDERED = " (<|<=|>|>=) "
_ANY_PHRASE = r"""[^'%"\\]+"""
_VALUE = r"'(?:[^']|'')*'|-?[\d.]+"
_TEST = "(IS NOT NULL|IS NULL|NOT LIKE|LIKE|IN|[<>!]?=|<|>)"
ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def either(names: Iterable[str]) -> str:
    """A pattern for any of these names. Servers turn patterns into grammars, and know only a few escapes."""
    return "(" + "|".join(re.sub(r"[.*+?^$(){}\[\]|]", r"\\\g<0>", name) for name in names) + ")"


def numeric(table: Table) -> list[str]:
    return [name for name, values in table.columns.items() if values and all(type(v) in (int, float) for v in values)]


def dated(table: Table) -> list[str]:
    return [name for name, values in table.columns.items() if values and all(re.match(DATE, str(v)) for v in values)]


def timed(table: Table) -> list[str]:
    return [name for name, cells in table.columns.items() if cells and all(re.fullmatch(TIME, str(c)) for c in cells)]


def with_blanks(table: Table) -> list[str]:
    return [name for name in table.columns if any(row.get(name) in (None, "") for row in table.rows)]


def amounts(table: Table) -> list[str]:
    """Numbers, even if they are stored as text."""
    columns = table.columns.items()
    return [name for name, cells in columns if cells and not any(_sortable(cell)[0] for cell in cells)]


def quantities(table: Table) -> list[str]:
    """The amounts but the key."""
    return [name for name in amounts(table) if name != table.key]


def phrase(text: str, *more: str) -> str:
    """A pattern for a few words in a row from the text. Where words have no spaces between them, any text."""
    typed = _TYPED.findall(text)
    if not 0 < len(typed) <= _MOST_WORDS or any(len(words(each)) == len(each) > 1 for each in typed):
        return _ANY_PHRASE
    runs = (" ".join(typed[at : at + n]) for at in range(len(typed)) for n in range(1, _LONGEST_PHRASE + 1))
    return either(dict.fromkeys([*runs, *words(text), *more]))


def pattern(
    table: Table,
    text: str,
    days: Sequence[str],
    take: str = parts.ALL,
    names: Sequence[str] = (),
    span: Sequence[str] = (),
) -> str:
    """A WHERE clause can hold only columns that exist, and values that the model was shown or the text has."""
    numbers, dates, named = amounts(table), dated(table), mentions(table, text)
    not_text = numeric(table) + dates
    texts = [name for name in table.columns if name not in not_text]
    worded = [name for name in texts if any(map(is_words, table.columns[name]))]
    coded = [name for name in texts if name not in worded]
    codes = [each for each in _TYPED.findall(text) if not is_words(each) and any(map(str.isdigit, each))]
    # Unless the codes are numbers too, a number in the message is a count or an amount.
    has_numbers = any(str(cell).isdigit() for name in coded for cell in table.columns[name])
    codes = [each for each in codes if has_numbers or not each.isdigit()]
    sizes = [name for name in numbers if name != table.key]
    small = [name for name in sizes if any(_sortable(cell)[1] <= 1 for cell in table.columns[name])]
    blanks = with_blanks(table)
    typed = [f"{value:f}" for figure in figures(text) for value in figure.values if isinstance(value, Decimal)]
    typed += map(str, weeks_as_days(text))
    # Asked for "the latest", the model looks for that very word.
    is_ranked = take not in (parts.ONE, parts.ALL)
    found = [" ".join(each.typed) for each in named if each.is_name or not is_ranked]
    sought = ", ".join([*(name for name in names if holds(text, name)), *found]) if is_ranked else text
    found += [" ".join(each.typed) for each in named if is_ranked and holds(sought, each.typed)]
    tests = [
        (sizes, f"{either(sizes)}({_ORDERED}([2-9]|{either(sizes)})| > 0)"),
        (small, f"{either(small)}{_ORDERED}[01]"),
        (numbers and typed, f"{either(numbers)}{_COMPARED}{either(typed)}"),
        (dates and not (days or span or is_ranked), f"{either(dates)}{_ORDERED}({_MOMENT}|{NAMED_DAY})"),
        (dates and days, f"{either(dates)}{_COMPARED if take == parts.ALL else ' = '}'{either(days)}( {TIME})?'"),
        (dates and span, f"{either(dates)}{_ORDERED}'{either(span)}'"),
        (typed and timed(table), f"{either(timed(table))}{_COMPARED}'{TIME}'"),
        (worded and sought, f"{either(worded)} (!?= '|(NOT )?LIKE '%){phrase(sought, *found)}%?'"),
        (coded and codes, f"{either(coded)} !?= '{either(codes)}'"),
        (blanks, f"{either(blanks)} IS {'(NOT )?' * (take != parts.ONE)}NULL"),
    ]
    for name in texts:
        shown = few_values(table, name) or [each.cells[0] for each in named if each.column == name and each.is_name]
        values = [cell.replace("'", "''") for cell in shown if re.fullmatch(PLAIN, cell)]
        value = f"'{either(values)}'"
        # Allowed to list all of a column's values, the model does.
        most = len(values) - 2 * bool(few_values(table, name))
        listed = f"| IN \\({value}(, {value}){{0,{most - 1}}}\\)" * (most > 1)
        tests.append((values, f"{either([name])}( !?= {value}{listed})"))
        # Barred from "this one OR that one", the model is forced into an AND that nothing fits.
        if len(own := [each for each in named if each.column == name]) > 1 and not few_values(table, name):
            spelled = phrase(" ".join(each.cells[0] for each in own), *values)
            alike = (f"{either([name])} = '{spelled}'", f"{either([name])} LIKE '%{spelled}%'")
            tests += [(own, f"{one} OR {one}") for one in alike]
    if not (possible := [test for is_possible, test in tests if is_possible]):
        return f"({ALL})"
    condition = f"({'|'.join(possible)})"
    # Barred from writing the order, the model is forced into a condition that it does not mean.
    ordered = either([*sizes, *dates, *filter(None, [table.key])])
    order = f"( AND {ordered} = [(]SELECT (MIN|MAX)[(]{ordered}[)][)]| ORDER BY {ordered}( ASC| DESC)?)?"
    ending = order if is_ranked and (sizes or dates) else ""
    return f"({ALL}|{condition}( AND {condition}){{0,{_MOST_CONDITIONS - 1}}}){ending}"


def unordered(where: str) -> str:
    """Less the order at its end, which is asked for by itself."""
    return _ORDER_AT_END.sub("", where)


def unforced(where: str, weakest: Callable[[str], float]) -> list[str]:
    """The conditions that the model meant. After one AND too many, the grammar forces one that it finds unlikely."""
    first, *others = _AND.split(where)
    return [first, *(each for each in others if weakest(each) >= FORCED)]


def until_forced(where: str, weakest: Callable[[str], float]) -> str:
    """Less all from the first such condition on. Once it is off its track, the model only goes on guessing."""
    first, *others = _AND.split(where)
    return " AND ".join([first, *takewhile(lambda each: weakest(f"AND {each}") >= FORCED, others)])


def few_values(table: Table, column: str) -> list[str]:
    """All the values of a column that has only a few, such as a status."""
    values = table.columns[column]
    filled = sum(row.get(column) not in (None, "") for row in table.rows)
    is_few = len(values) <= min(_FEW_VALUES, filled / 2) and 2 * filled > len(table.rows)
    is_worded = all(is_words(value) or (isinstance(value, str) and value.isalpha()) for value in values)
    return sorted(values) if is_few and is_worded and all(len(value) < 14 for value in values) else []


@dataclass(frozen=True)
class Condition:
    column: str
    test: str
    values: tuple[str, ...]
    written: str

    def keeps(self, table: Table) -> Callable[[Row], bool]:
        if self.test.endswith("NULL"):
            return lambda row: (row.get(self.column) in (None, "")) == (self.test == "IS NULL")
        if self.test in ORDER:
            return lambda row: _compare(row.get(self.column), self.test, self._value(row))
        if not self.values:
            return lambda row: (row.get(self.column) == self._value(row)) != self.is_negated
        if meant := {cell for value in self.values for cell in _meant(value, table, self.column, self.test)}:
            return lambda row: (row.get(self.column) in meant) != self.is_negated
        loose = () if few_values(table, self.column) else self.values
        return lambda row: any(_is_named(row, value) for value in loose) != self.is_negated

    @property
    def is_negated(self) -> bool:
        return self.test.startswith(("!", "NOT"))

    def _value(self, row: Row) -> Any:
        return self.values[0] if self.values else row.get(self.written.rpartition(" ")[2])


@dataclass(frozen=True)
class Selection:
    table: Table
    conditions: Sequence[Condition]
    order: tuple[str, ...] = ()
    """The columns to rank by, if only the records at one end are meant."""
    is_descending: bool = False
    spared: Sequence[Row] = ()
    is_widened: bool = False
    """A condition that the model wrote was dropped."""

    @classmethod
    def parse(cls, where: str, table: Table, today: date) -> "Selection":
        column = either(sorted(table.columns, key=len, reverse=True))
        condition = re.compile(f"{column} {_TEST} ?(.*)", re.DOTALL)
        found = map(condition.fullmatch, _AND.split(with_days(where, today, "'")))
        return cls(table, [Condition(each[1], each[2], _literals(each[3]), each[0]) for each in found if each])

    @cached_property
    def rows(self) -> list[Row]:
        tests = [condition.keeps(self.table) for condition in self.conditions]
        spared = set(map(id, self.spared))
        rows = [row for row in self.table.rows if id(row) not in spared and all(test(row) for test in tests)]
        for column in self.order:
            ranked = [row for row in rows if row.get(column) not in (None, "")]
            best = (max if self.is_descending else min)((_sortable(row[column]) for row in ranked), default=None)
            rows = [row for row in ranked if _sortable(row[column]) == best]
        return rows

    @property
    def written(self) -> str:
        return " AND ".join(each.written for each in self.conditions) or ALL

    @property
    def idle_exceptions(self) -> list[Condition]:
        """Those that spare no record. If the name is misspelled, its record would be changed with the rest."""
        exceptions = [each for each in self.conditions if each.is_negated and any(map(is_words, each.values))]
        return [each for each in exceptions if all(map(each.keeps(self.table), self.table.rows))]

    def without(self, condition: Condition) -> "Selection":
        return replace(self, conditions=[each for each in self.conditions if each is not condition])

    def narrowed(self, more: Iterable[Condition]) -> "Selection":
        return replace(self, conditions=[*self.conditions, *more])


def _is_named(row: Row, name: str) -> bool:
    """The words may be in another column, or in several, as a first name and a surname are."""
    return is_words(name) and holds([cell for cell in row.values() if is_words(cell)], name)


def _literals(written: str) -> tuple[str, ...]:
    """No values, if it is a column's name."""
    written = re.sub(r"' OR [\w/]+ (=|LIKE) '", "', '", written)
    values = re.findall(_VALUE, written) if re.match(rf"\(?(?:{_VALUE})", written) else []
    return tuple(value[1:-1].strip("%").replace("''", "'") if value.startswith("'") else value for value in values)


def _meant(value: str, table: Table, column: str, test: str) -> list[Any]:
    """The cells that a value stands for: those that equal it or, failing that, those that have its words."""
    cells, sought = table.columns[column], words(value)
    if re.fullmatch(DATE, value) or (_POINT_IN_TIME.fullmatch(value) and column in dated(table) + timed(table)):
        return [cell for cell in cells if _is_within(cell, value)]
    if column in numeric(table):
        return [cell for cell in cells if _sortable(cell) == _sortable(value)]
    if test.endswith("LIKE"):
        return [cell for cell in cells if holds(cell, value)]
    # "Grade A+" and "Grade A-" have the same words, and "1.10" and "1.1" are the same number.
    if same := [cell for cell in cells if str(cell).strip().casefold() == value.strip().casefold()]:
        return same
    equal = [cell for cell in cells if words(cell) == sought or _sortable(cell) == _sortable(value)]
    if equal or few_values(table, column):
        return equal
    if not is_words(value):
        # The parts of a code count only in their order.
        return [cell for cell in cells if f" {' '.join(sought)} " in f" {' '.join(words(cell))} "]
    # "Meyer" stands for Jan Meyer, and "Herr Meyer" or "Jan Meyer" for a surname or a firm that starts with Meyer.
    longer = [cell for cell in cells if sought and set(sought) <= set(words(cell))]
    surnames = [cell for cell in cells if len(sought) == 2 and is_words(cell) and words(cell)[:1] == sought[1:]]
    return longer or [cell for cell in surnames if column != table.label or words(cell) == sought[1:]]


def _is_within(cell: Any, moment: str) -> bool:
    """A day stands for the whole of it, and so does a minute."""
    written = str(cell).replace("T", " ")
    return written.startswith(moment) or moment == f"{written}:00"


def _compare(cell: Any, test: str, value: Any) -> bool:
    """A text is neither more nor less than a number."""
    if cell in (None, "") or value in (None, ""):
        return False
    if _POINT_IN_TIME.match(str(value)) and _is_within(cell, value := str(value).replace("T", " ")):
        return test.endswith("=")
    if re.match(DATE, str(cell)):
        cell = str(cell).replace("T", " ")
    left, right = _sortable(cell), _sortable(value)
    return left[0] == right[0] and bool(ORDER[test](left, right))


def _sortable(value: Any) -> tuple[bool, Any]:
    """Whether it is a text, and what to compare. A float would confuse long ids, and take "Nan" for a number."""
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        return True, str(value)
    return (False, number) if number.is_finite() else (True, str(value))

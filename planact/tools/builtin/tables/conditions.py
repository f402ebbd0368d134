"""The `where` argument."""

import operator
import re
from collections.abc import Callable
from typing import Any

from planact.errors import ToolError, one_line
from planact.formats.tables import dates, numbers
from planact.formats.tables.column import Column, fold, fold_value
from planact.formats.tables.grid import Row
from planact.formats.tables.table import QUOTES, Table
from planact.tools.builtin.tables.keys import read_key
from planact.tools.builtin.tables.phrases import cut, items, unwrap

Test = Callable[[Row], bool]

_SPELLINGS = {
    ">=": r">=|=>|≥|\b(?:is )?(?:at least|since)\b|大于或?等于|不[小少低]于|至少",
    "<=": r"<=|=<|≤|\b(?:is )?(?:at most|until)\b|小于或?等于|不[大多高]于|不超过",
    "!=": r"!==?|<>|≠|\b(?:is )?not in\b|\bis not\b|不等于|不是|不为",
    ">": r">|\b(?:is )?(?:greater than|more than|above|over|after)\b|[大多高晚]于|超过",
    "<": r"<|\b(?:is )?(?:less than|below|under|before)\b|[小少低早]于",
    "lacks": r"\b(?:does )?not (?:contains?|like)\b|不包含",
    "contains": r"\b(?:contains?|includes?|i?like)\b|包含|含有",
    "starts": r"\bstarts? ?with\b",
    "ends": r"\bends? ?with\b",
    "between": r"\b(?:is )?between\b|介于",
    "=": r"==?|:|\b(?:is in|is|equals?|in)\b|等于|为|是",
}
_OPERATOR = "|".join(_SPELLINGS.values())
_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}
_OR = r"\bor\b|\|\|?|或者?(?!等于)"
_AND = r"\band\b|&&?|[,;]|并且|而且|且|和"
_BLANK = {"", "blank", "(blank)", "empty", "null", "none", "空"}


class Filter:
    def __init__(self, where: str, table: Table) -> None:
        self.table = table
        self.absent: list[str] = []
        """A note for each value that its column does not hold."""
        self._subject = ""
        self.test = self._read(re.sub(r"(?i)^where ", "", where)) if where else lambda row: True

    def _read(self, text: str) -> Test:
        text = unwrap(text, self.table)
        if text.startswith("{"):
            text = text.strip("{}")
        for joiner, combine in ((_OR, any), (_AND, all)):
            if len(parts := self._clauses(text, joiner)) > 1:
                return _combined(combine, [self._read(part) for part in parts])
        if text.casefold().startswith(("not ", "not(")) and not self.table.find(cut(text, _OPERATOR, self.table)[0]):
            return _negated(self._read(text[3:]))
        return self._comparison(text)

    def _clauses(self, text: str, joiner: str) -> list[str]:
        """What follows a joiner is part of the value, as in Trinidad and Tobago, unless it compares something."""
        first, *rest = cut(text, joiner, self.table)
        clauses = [first]
        for word, part in zip(rest[::2], rest[1::2], strict=True):
            if self._compares(part):
                clauses.append(part)
            else:
                clauses[-1] += word + part
        return clauses

    def _compares(self, text: str) -> bool:
        subject, *rest = cut(unwrap(text, self.table), _OPERATOR, self.table)
        return bool(re.search("[=<>≠≥≤]", text) and text.strip()[0] in "(n") or bool(
            rest and (not rest[0].isalpha() or self.table.find(subject) or (rest[0].isascii() and rest[-1].strip()))
        )

    def _comparison(self, text: str) -> Test:
        subject, *rest = cut(text, _OPERATOR, self.table)
        if not rest:
            names = ", ".join(column.name for column in self.table.columns[:60])
            raise ToolError(f"Write where as: column = value and column > 5. The columns are: {one_line(names, 600)}.")
        sign = next(sign for sign, spelling in _SPELLINGS.items() if re.fullmatch(spelling, rest[0], re.IGNORECASE))
        self._subject = subject.strip() or self._subject
        column, part = read_key(self._subject, self.table)
        value = "".join(rest[1:]).strip()
        if sign in ("contains", "lacks", "starts", "ends"):
            return _search(column, sign, fold(value.strip(QUOTES)), like="like" in rest[0].casefold())
        if sign == "between":
            ends = re.split(r"(?i) and | to |[和到至~]", value.removesuffix("之间"))
            if len(ends) != 2:
                raise ToolError("Write a range as: column between 1 and 5.")
            return _combined(all, [_compare(column, part, ">=", ends[0]), _compare(column, part, "<=", ends[1])])
        if sign not in ("=", "!="):
            if len(rest) > 2 and re.search("[<>=]", value):
                raise ToolError("Join conditions with and: column > 1 and column < 5.")
            return _compare(column, part, sign, value)
        test = self._equals(column, part, value)
        return test if sign == "=" else _negated(test)

    def _equals(self, column: Column, part: str, value: str) -> Test:
        held = {fold_value(cell) for cell in {column.text(row) for row in self.table.rows}}
        options = [value]
        if not held & {fold_value(value), fold_value(value.strip(QUOTES))}:
            pieces = cut(unwrap(value, self.table), rf"{_OR}|和", self.table)[::2]
            options = [option for piece in pieces for option in items(piece, self.table)] or options
            if column.kind != "text" and value.startswith(("(", "[")) and len(options) == 1:
                options = options[0].split(",")
        return _combined(any, [self._is(column, part, option, held) for option in options])

    def _is(self, column: Column, part: str, value: str, held: set[str]) -> Test:
        wanted = fold_value(value) if fold_value(value) in held else fold_value(value.strip(QUOTES))
        if not wanted or (wanted in _BLANK and wanted not in held):
            return column.is_missing
        if part or (column.kind == "date" and wanted not in held):
            return _compare(column, part, "=", value)
        if column.kind == "number" and numbers.readings(wanted.upper()) and not re.match(r"0\d", wanted):
            return _compare(column, part, "=", value)
        if wanted not in held:
            self.absent.append(f'{column.name} has no "{one_line(wanted, 40)}". Its values: {column.values()}.')
        return lambda row: fold_value(column.text(row)) == wanted


def _combined(combine: Callable[[Any], bool], tests: list[Test]) -> Test:
    return lambda row: combine(test(row) for test in tests)


def _negated(test: Test) -> Test:
    return lambda row: not test(row)


def _search(column: Column, sign: str, value: str, *, like: bool) -> Test:
    if like and sign == "contains" and value.startswith("%") != value.endswith("%"):
        sign = "ends" if value.startswith("%") else "starts"
    value = value.strip("%") if like else value
    find = {"starts": str.startswith, "ends": str.endswith}.get(sign, str.__contains__)
    return lambda row: find(fold(column.text(row)), value) != (sign == "lacks")


def _compare(column: Column, part: str, sign: str, value: str) -> Test:
    value, compare = value.strip(QUOTES), _COMPARE[sign]
    if other := column.table.find(value) if not value[:1].isdigit() else None:
        if column.kind == "date":
            return lambda row: bool((a := column.date(row)) and (b := other.date(row)) and compare(a, b))
        return lambda row: bool((a := column.number(row)) and (b := other.number(row)) and compare(a.value, b.value))
    if part or column.kind == "date":
        return _compare_dates(column, part, compare, value)
    if column.kind == "text":
        raise ToolError(f"{column.name} holds text, so use = or contains. Its values: {column.values()}.")
    if not (options := numbers.readings(value)):
        raise ToolError(f'{column.name} holds numbers, and "{one_line(value or "?", 40)}" is not one.')
    wanted = next(iter(options.values()))

    def test(row: Row) -> bool:
        if (number := column.number(row)) is None:
            return False
        if number.unit == "%" and not wanted.unit and 0 < abs(wanted.value) < 1:
            raise ToolError(f"{column.name} holds percentages. Write {value}% or {wanted.value.scaleb(2):f}%.")
        if wanted.unit == "%" and not number.unit:
            raise ToolError(f'{column.name} holds plain numbers, such as {column.text(row)}. Leave out the "%".')
        return compare(number.value, wanted.value)

    return test


def _compare_dates(column: Column, part: str, compare: Callable[[Any, Any], bool], value: str) -> Test:
    """A year or a month stands for all its days."""
    start, bare = 0, value.rstrip("年月")
    if part in ("month", "day") and re.fullmatch(r"\d\d?", bare):
        start, wanted = 5 if part == "month" else 8, bare.zfill(2)
    elif re.fullmatch(r"\d{4}", bare):
        wanted = bare
    elif len(options := dates.readings(value)) == 1:
        wanted = next(iter(options.values()))
    else:
        raise ToolError(
            f'{column.name} holds dates. Write "{one_line(value or "?", 40)}" as 2024-03-15, 2024-03 or 2024.'
        )
    return lambda row: bool(
        (date := column.date(row)) and compare(f"{date} 00:00:00"[start : start + len(wanted)], wanted)
    )

"""The `where` argument."""

import operator
import re
from collections.abc import Callable
from functools import reduce
from itertools import compress
from typing import Any

from planact.errors import ToolError, one_line
from planact.formats.tables import dates, numbers
from planact.formats.tables.column import Column
from planact.formats.tables.grid import Row, cancellable
from planact.formats.tables.names import fold, fold_value
from planact.formats.tables.table import QUOTES, Table
from planact.tools.builtin.tables.keys import read_key
from planact.tools.builtin.tables.phrases import cut, items, unwrap

Test = Callable[[Row], bool]
Sieve = Callable[[list[Row]], list[Row]]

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
        self._sieve = self._read(re.sub(r"(?i)^where ", "", where)) if where else lambda rows: rows

    def rows(self) -> list[Row]:
        return self._sieve(self.table.rows)

    def _read(self, text: str) -> Sieve:
        text = unwrap(text, self.table)
        if text.startswith("{"):
            text = text.strip("{}")
        for joiner, combine in ((_OR, _any), (_AND, _all)):
            if len(parts := self._clauses(text, joiner)) > 1:
                return combine([self._read(part) for part in parts])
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

    def _comparison(self, text: str) -> Sieve:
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
            return _all([_compare(column, part, ">=", ends[0]), _compare(column, part, "<=", ends[1])])
        if sign not in ("=", "!="):
            if len(rest) > 2 and re.search("[<>=]", value):
                raise ToolError("Join conditions with and: column > 1 and column < 5.")
            return _compare(column, part, sign, value)
        sieve = self._equals(column, part, value)
        return sieve if sign == "=" else _negated(sieve)

    def _equals(self, column: Column, part: str, value: str) -> Sieve:
        held = set(column.cells.folded.values())
        options = [value]
        if not held & {fold_value(value), fold_value(value.strip(QUOTES))}:
            pieces = cut(unwrap(value, self.table), rf"{_OR}|和", self.table)[::2]
            options = [option for piece in pieces for option in items(piece, self.table)] or options
            if column.kind != "text" and value.startswith(("(", "[")) and len(options) == 1:
                options = options[0].split(",")
        return _any([self._is(column, part, option, held) for option in options])

    def _is(self, column: Column, part: str, value: str, held: set[str]) -> Sieve:
        wanted = fold_value(value) if fold_value(value) in held else fold_value(value.strip(QUOTES))
        if not wanted or (wanted in _BLANK and wanted not in held):
            return _by_row(column.is_missing)
        if part or (column.kind == "date" and wanted not in held):
            return _compare(column, part, "=", value)
        is_numeric = column.kind == "number" or (column.holds_codes and wanted not in held)
        if is_numeric and numbers.readings(wanted.upper()) and not re.match(r"0\d", wanted):
            return _compare(column, part, "=", value)
        if wanted not in held:
            self.absent.append(f'{column.name} has no "{one_line(wanted, 40)}". Its values: {column.values()}.')
        return _holding(column, {text for text, folded in column.cells.folded.items() if folded == wanted})


def _all(sieves: list[Sieve]) -> Sieve:
    return lambda rows: reduce(lambda left, sieve: sieve(left), sieves, rows)


def _any(sieves: list[Sieve]) -> Sieve:
    return sieves[0] if len(sieves) == 1 else _negated(_all([_negated(sieve) for sieve in sieves]))


def _negated(sieve: Sieve) -> Sieve:
    def others(rows: list[Row]) -> list[Row]:
        matched = {row.number for row in sieve(rows)}
        return [row for row in rows if row.number not in matched]

    return others


def _by_row(test: Test) -> Sieve:
    return lambda rows: list(filter(test, cancellable(rows)))


def _holding(column: Column, texts: set[str]) -> Sieve:
    return lambda rows: list(compress(rows, map(texts.__contains__, column.texts(rows))))


def _search(column: Column, sign: str, value: str, *, like: bool) -> Sieve:
    if like and sign == "contains" and value.startswith("%") != value.endswith("%"):
        sign = "ends" if value.startswith("%") else "starts"
    value = value.strip("%") if like else value
    find = {"starts": str.startswith, "ends": str.endswith}.get(sign, str.__contains__)
    texts = cancellable(column.cells.distinct)
    return _holding(column, {text for text in texts if find(fold(text), value) != (sign == "lacks")})


def _compare(column: Column, part: str, sign: str, value: str) -> Sieve:
    value, compare = value.strip(QUOTES), _COMPARE[sign]
    if other := column.table.find(value) if not value[:1].isdigit() else None:
        if column.kind == "date":
            return _by_row(lambda row: bool((a := column.date(row)) and (b := other.date(row)) and compare(a, b)))
        return _by_row(
            lambda row: bool((a := column.number(row)) and (b := other.number(row)) and compare(a.value, b.value))
        )
    if part or column.kind == "date":
        return _by_row(_compare_dates(column, part, compare, value))
    if column.kind == "text" and not column.holds_codes:
        raise ToolError(f"{column.name} holds text, so use = or contains. Its values: {column.values()}.")
    if not (options := numbers.readings(value)):
        raise ToolError(f'{column.name} holds numbers, and "{one_line(value or "?", 40)}" is not one.')
    wanted, known, index = next(iter(options.values())), column.cells.numbers, column.index

    def test(row: Row) -> bool:
        # A merged amount is true of each of its rows. What is no number is unequal to one, whatever it means.
        number = known.get(row.cells[index])
        if not number and sign == "=" and not numbers.readings(row.cells[index]):
            return False
        if not (number := number or column.number(row)):
            return False
        if number.unit == "%" and not wanted.unit and 0 < abs(wanted.value) < 1:
            raise ToolError(f"{column.name} holds percentages. Write {value}% or {wanted.value.scaleb(2):f}%.")
        if wanted.unit == "%" and not number.unit:
            raise ToolError(f'{column.name} holds plain numbers, such as {column.text(row)}. Leave out the "%".')
        return compare(number.value, wanted.value)

    return _by_row(test)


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

"""The `where` argument, as a condition in SQL."""

import re
from collections import Counter

from planact.errors import ToolError, one_line
from planact.formats.tables import dates, durations, numbers
from planact.formats.tables.cells import MISSING
from planact.formats.tables.column import Column
from planact.formats.tables.names import fold, fold_value, listing
from planact.formats.tables.table import QUOTES
from planact.tools.builtin.sql.database import literal
from planact.tools.builtin.tables.frame import Frame, Key
from planact.tools.builtin.tables.phrases import cut, items, unwrap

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
_OR = r"\bor\b|\|\|?|或者?(?!等于)"
_AND = r"\band\b|&&?|[,;]|并且|而且|且|和"
_BLANK = {"", "blank", "(blank)", "empty", "null", "none", "空"}


class Filter:
    def __init__(self, where: str, frame: Frame) -> None:
        self.frame, self.table = frame, frame.table
        self._subject = ""
        self.sql = self._read(re.sub(r"(?i)^where ", "", where)) if where else "true"
        for column in frame.used:
            frame.check(column, frame.places(f"({self.sql}) IS NULL") if "" in column.values else [])

    def _read(self, text: str) -> str:
        text = unwrap(text, self.table)
        text = text.strip("{}") if text.startswith("{") else text
        for joiner, word in ((_OR, " OR "), (_AND, " AND ")):
            if len(parts := self._clauses(text, joiner)) > 1:
                return word.join(f"({self._read(part)})" for part in parts)
        if text.casefold().startswith(("not ", "not(")) and not self.table.find(cut(text, _OPERATOR, self.table)[0]):
            return f"NOT ({self._read(text[3:])})"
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

    def _comparison(self, text: str) -> str:
        subject, *rest = cut(text, _OPERATOR, self.table)
        if not rest:
            names = ", ".join(column.name for column in self.table.columns[:60])
            raise ToolError(f"Write where as: column = value and column > 5. The columns are: {one_line(names, 600)}.")
        sign = next(sign for sign, spelling in _SPELLINGS.items() if re.fullmatch(spelling, rest[0], re.IGNORECASE))
        self._subject = subject.strip() or self._subject
        key, value = self.frame.key(self._subject), "".join(rest[1:]).strip()
        if sign in ("contains", "lacks", "starts", "ends"):
            return self._search(key.column, sign, fold(value.strip(QUOTES)), like="like" in rest[0].casefold())
        if sign == "between":
            if len(ends := re.split(r"(?i) and | to |[和到至~]", value.removesuffix("之间"))) != 2:
                raise ToolError("Write a range as: column between 1 and 5.")
            return f"{self._compare(key, '>=', ends[0])} AND {self._compare(key, '<=', ends[1])}"
        if sign in ("=", "!="):
            return f"({self._equals(key, value)}) IS {'NOT' * (sign == '!=')} TRUE"
        if len(rest) > 2 and re.search("[<>=]", value):
            raise ToolError("Join conditions with and: column > 1 and column < 5.")
        return self._compare(key, sign, value)

    def _equals(self, key: Key, value: str) -> str:
        held, options = set(map(fold_value, set(key.column.texts))), [value]
        if not held & {fold_value(value), fold_value(value.strip(QUOTES))}:
            pieces = cut(unwrap(value, self.table), rf"{_OR}|和", self.table)[::2]
            options = [option for piece in pieces for option in items(piece, self.table)] or options
            if key.column.kind != "text" and value.startswith(("(", "[")) and len(options) == 1:
                options = options[0].split(",")
        return " OR ".join(self._is(key, option, held) for option in options)

    def _is(self, key: Key, value: str, held: set[str]) -> str:
        column, wanted = key.column, fold_value(value) if fold_value(value) in held else fold_value(value.strip(QUOTES))
        if not wanted or (wanted in _BLANK and wanted not in held):
            return f"coalesce({self.frame.field(column.texts)}, '') IN ({', '.join(map(literal, MISSING))})"
        is_number = numbers.readings(wanted.upper()) and not re.match(r"0\d", wanted)
        if key.part or (column.kind in ("date", "duration") and wanted not in held):
            return self._compare(key, "=", value)
        if is_number and (column.kind == "number" or (column.kind == "text" and column.values and wanted not in held)):
            return self._compare(key, "=", value)
        if wanted not in held:
            self.frame.notes.append(f'{column.name} has no "{one_line(wanted, 40)}". Its values: {_values(column)}.')
        return f"{self.frame.folded(column)} = {literal(wanted)}"

    def _search(self, column: Column, sign: str, value: str, *, like: bool) -> str:
        if like and sign == "contains" and value.startswith("%") != value.endswith("%"):
            sign = "ends" if value.startswith("%") else "starts"
        function = {"starts": "starts_with", "ends": "ends_with"}.get(sign, "contains")
        texts = self.frame.field([*map({text: fold(text) for text in set(column.texts)}.__getitem__, column.texts)])
        return (
            f"{function}({texts}, {literal(value.strip('%') if like else value)}) IS {'NOT' * (sign == 'lacks')} TRUE"
        )

    def _compare(self, key: Key, sign: str, value: str) -> str:
        column, value = key.column, value.strip(QUOTES)
        if not column.values:
            raise ToolError(f"{column.name} holds text, so use = or contains. Its values: {_values(column)}.")
        cell, shown = self.frame.value(column, merged=True), one_line(value or "?", 40)
        if not value[:1].isdigit() and (other := self.table.find(value)) and other.kind == column.kind and other.values:
            return f"{cell} {sign} {self.frame.value(other, merged=True)}"
        if column.kind == "date":
            start, wanted = _period(key, value)
            return f"substr({cell} || ' 00:00:00', {start + 1}, {len(wanted)}) {sign} {literal(wanted)}"
        if column.kind == "duration":
            if not (clock := durations.read(value)):
                raise ToolError(f'{column.name} holds durations. Write "{shown}" as hours and minutes: 7:30.')
            return f"{cell} {sign} {durations.in_seconds(clock)}"
        if not (number := next(iter(numbers.readings(value).values()), None)):
            raise ToolError(f'{column.name} holds numbers, and "{shown}" is not one.')
        if column.unit == "%" and not number.unit and 0 < abs(number.value) < 1:
            raise ToolError(f"{column.name} holds percentages. Write {value}% or {number.value.scaleb(2):f}%.")
        if number.unit == "%" and not column.unit:
            raise ToolError(f'{column.name} holds plain numbers, such as {column.texts[0]}. Leave out the "%".')
        return f"{cell} {sign} {number.value:f}"


def _values(column: Column) -> str:
    return listing((value for value, _ in Counter(column.texts).most_common()), longest=40)


def _period(key: Key, value: str) -> tuple[int, str]:
    """Where in an ISO date it stands, and its text there. A year or a month stands for all its days."""
    bare = value.rstrip("年月")
    if key.part in ("month", "day") and re.fullmatch(r"\d\d?", bare):
        return 5 if key.part == "month" else 8, bare.zfill(2)
    if len(options := [bare] if re.fullmatch(r"\d{4}", bare) else list(dates.readings(value).values())) == 1:
        return 0, options[0]
    raise ToolError(
        f'{key.column.name} holds dates. Write "{one_line(value or "?", 40)}" as 2024-03-15, 2024-03 or 2024.'
    )

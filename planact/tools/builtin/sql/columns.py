"""A cleaned column as a typed one, and what it holds in a few words."""

import re
from collections import Counter
from decimal import Decimal
from functools import cache, cached_property

from planact.errors import ToolError, one_line
from planact.formats.tables.column import Column
from planact.formats.tables.grid import cancellable
from planact.formats.tables.table import Table
from planact.tools.builtin.sql.names import unique

TRUTHS = dict.fromkeys(("yes", "y", "true", "1", "是", "有"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "否", "无"), False
)
_NUMBERED = re.compile(r"(\D*)(\d{1,18})(\D*)")
_FEW_VALUES = 8
_MOST_DECIMALS = 12
_DATE_LENGTH = len("2026-01-31")


class TypedColumn:
    def __init__(self, name: str, column: Column) -> None:
        self.name = name
        self.column = column
        self.unit = ""

    @property
    def type(self) -> str:
        return self._read[0]

    @property
    def values(self) -> list[str | None]:
        """Each is text that casts to `type`."""
        return self._read[1]

    @property
    def kind(self) -> str:
        return {"VARCHAR": "text", "DATE": "date", "TIMESTAMP": "date"}.get(self.type, "number")

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.values))

    @cached_property
    def is_yes_no(self) -> bool:
        return self.kind == "text" and bool(self.counts) and all(value.casefold() in TRUTHS for value in self.counts)

    @cached_property
    def by_number(self) -> list[str]:
        """The values in order, if they differ only in a number, as "Room 9" and "Room 10" do, and so sort wrongly."""
        found = [_NUMBERED.fullmatch(value) for value in self.counts] if self.kind == "text" else []
        parts = [each for each in found if each]
        if len(parts) < len(found) or len({(each[1].casefold(), each[3].casefold()) for each in parts}) != 1:
            return []
        is_ragged = len({len(each[2]) for each in parts}) > 1
        return [each[0] for each in sorted(parts, key=lambda each: int(each[2]))] if is_ragged else []

    def summary(self, *, whole: bool = True) -> str:
        """Unless the rows are the `whole` table, it claims no range and no full list."""
        # Without the brackets, a model takes the type for part of the name.
        return f"{spelled(self.name)} ({self._contents(whole)})"

    def _contents(self, whole: bool) -> str:
        head = f"{self.kind}{f' in {self.unit}' if self.unit else ''}"
        if not self.counts:
            return f"{head}, empty" if whole else head
        if self.kind != "text" and whole:
            ordered = sorted(self.counts, key=Decimal if self.kind == "number" else str)
            return f"{head} {ordered[0]} to {ordered[-1]}"
        common = self.counts.most_common(_FEW_VALUES)
        if self.kind != "text" or (len(self.counts) > _FEW_VALUES and common[0][1] < 3):
            return f"{head}, like {one_line(common[0][0], 30)}"
        shown = [literal(one_line(value, 40)) for value, _ in common]
        if len(self.counts) > _FEW_VALUES or sum(map(len, shown)) > 160:
            shown = shown[:3]
        return f"{head}: {', '.join(shown)}{'' if whole and len(shown) == len(self.counts) else ', …'}"

    @cached_property
    def _read(self) -> tuple[str, list[str | None]]:
        column = self.column
        try:
            if column.kind == "number":
                return self._numbers()
            if column.kind == "date":
                return self._dates()
        except ToolError as doubt:
            column.table.guesses[column] = f"Left {self.name} as text. {doubt}"
        return "VARCHAR", [str(text) or None for text in column.cells.texts]

    def _numbers(self) -> tuple[str, list[str | None]]:
        numbers = [self.column.number(row) for row in cancellable(self.column.table.rows)]
        distinct = set(filter(None, numbers))
        units = sorted({number.unit for number in distinct} - {""})
        if len(units) > 1:
            raise ToolError(f"It mixes units: {', '.join(units[:5])}.")
        self.unit = "".join(units)
        texts = {number: plain(number.value) for number in distinct}
        values = [number and texts[number] for number in numbers]
        digits = max((len(text.partition(".")[0]) for text in texts.values()), default=0)
        scale = max((len(text.partition(".")[2]) for text in texts.values()), default=0)
        if scale > _MOST_DECIMALS or digits + scale > 38:
            return "DOUBLE", values
        return "BIGINT" if not scale and digits <= 18 else f"DECIMAL(38, {scale})", values

    def _dates(self) -> tuple[str, list[str | None]]:
        values = [self.column.date(row) for row in cancellable(self.column.table.rows)]
        lengths = set(map(len, filter(None, values)))
        if not lengths or min(lengths) < _DATE_LENGTH:
            return "VARCHAR", values
        return "DATE" if lengths == {_DATE_LENGTH} else "TIMESTAMP", values


def typed_columns(table: Table) -> list[TypedColumn]:
    names = unique(" ".join(column.name.split()) or f"column{column.index + 1}" for column in table.columns)
    return [TypedColumn(name, column) for name, column in zip(names, table.columns, strict=True)]


def plain(number: Decimal) -> str:
    text = f"{number:f}" if number else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def spelled(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in _reserved() else quoted(name)


@cache
def _reserved() -> frozenset[str]:
    import duckdb

    with duckdb.connect() as database:
        words = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')"
        return frozenset(word for (word,) in database.execute(words).fetchall())


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"

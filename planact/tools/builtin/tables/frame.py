"""One table in the database, with each of its columns in the forms that a query asks for."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from planact.errors import ToolError, one_line
from planact.formats.tables.cells import MISSING
from planact.formats.tables.column import Column
from planact.formats.tables.names import fold_value
from planact.formats.tables.table import Table
from planact.tools.builtin.sql.database import Database, Field

_LENGTHS = {"year": 4, "month": 7, "day": 10}
_CHINESE = {"年": "year", "月": "month", "日": "day"}
_PART = re.compile(r"(year|month|day|年|月|日)份?(?: ?\((.+)\)| of (.+))?", re.IGNORECASE)


class Unusable(ToolError):
    """Cells that cannot be counted as they are. `remedy` is the argument that would help."""

    def __init__(self, why: str, remedy: str, advice: str = "Call again with") -> None:
        super().__init__(f"{why} {advice} {remedy}.")
        self.why, self.remedy = why, remedy


class Key(NamedTuple):
    """A column, or a part of its dates."""

    column: Column
    part: str = ""

    @property
    def name(self) -> str:
        return self.part or self.column.name


class Frame:
    """Its queries read `FROM t`, where the column `place` counts the rows."""

    def __init__(self, table: Table, database: Database, *, skips_bad: bool) -> None:
        self.table, self.database = table, database
        self.notes: list[str] = []
        self.remedies: list[str] = []
        self.used: list[Column] = []
        self._skips_bad = skips_bad
        self._fields: dict[str, Field] = {}

    def select(self, query: str) -> list[tuple[Any, ...]]:
        self.database.add("t", self._fields, len(self.table.rows), "place")
        return self.database.rows(query)

    def places(self, rest: str) -> list[int]:
        """Of the rows that `WHERE rest` gives."""
        return [at for (at,) in self.select(f"SELECT place FROM t WHERE {rest}")]

    def field(self, cells: Sequence[str], sql_type: str = "VARCHAR") -> str:
        self._fields[name := f"f{len(self._fields)}"] = cells, sql_type
        return name

    def folded(self, column: Column) -> str:
        folded = {text: fold_value(text) for text in set(column.texts)}
        return self.field([folded[text] for text in column.texts])

    def value(self, column: Column, *, merged: bool = False) -> str:
        """A date as text, or a number, which for a duration is seconds. With `merged`, an amount is in all its rows."""
        if column.doubt:
            raise Unusable(column.doubt, column.remedy)
        self.used.append(column)
        cells = [column.merged.get(at, each) for at, each in enumerate(column.values)] if merged else column.values
        field = self.field(cells, "VARCHAR" if column.kind == "date" else column.type)
        return f"epoch({field})" if column.kind == "duration" else field

    def grouping(self, key: Key) -> str:
        return f"left({self.value(key.column)}, {_LENGTHS[key.part]})" if key.part else self.folded(key.column)

    def ordering(self, key: Key) -> str:
        return self.grouping(key) if key.part or key.column.kind == "text" else self.value(key.column)

    def key(self, text: str) -> Key:
        if not self.table.find(text) and (match := _PART.fullmatch(text.strip())):
            name, part = match[2] or match[3], _CHINESE.get(match[1], match[1].lower())
            columns = [self.table.column(name)] if name else self.table.columns
            if len(dated := [each for each in columns if each.kind == "date"]) == 1:
                return Key(dated[0], part)
            if name:
                raise ToolError(f"{columns[0].name} does not hold dates.")
        return Key(self.table.column(text))

    def check(self, column: Column, places: Sequence[int]) -> None:
        """Note the rows that have no value. A cell that may hide one is an error."""
        for at in places if "" in column.values and not self._skips_bad else ():
            cell = "" if column.values[at] or at in column.merged else column.texts[at]
            if cell.casefold() not in MISSING and re.search(r"\d|^[=#]", cell):
                kind = "number" if column.kind == "text" else column.kind
                what = "a formula with no saved result" if cell.startswith("=") else f"not a {kind}"
                where = f'Row {self.table.rows[at]}: "{one_line(cell, 40)}" in {column.name}'
                raise Unusable(f"{where} is {what}.", 'hint="skip bad"', "To leave such cells out, call again with")
        self.notes += self.table.gaps(column, places)

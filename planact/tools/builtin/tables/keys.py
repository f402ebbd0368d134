"""What rows are grouped by: a column, or a part of a date."""

import re
from collections import defaultdict
from typing import NamedTuple

from planact.formats.tables.column import Column
from planact.formats.tables.grid import Row, cancellable
from planact.formats.tables.table import Table

_LENGTHS = {"year": 4, "month": 7, "day": 10}
_CHINESE = {"年": "year", "月": "month", "日": "day"}
_PART = re.compile(r"(year|month|day|年|月|日)份?(?: ?\((.+)\)| of (.+))?", re.IGNORECASE)


class Key(NamedTuple):
    column: Column
    part: str = ""

    @property
    def name(self) -> str:
        return self.part or self.column.name

    def of(self, row: Row) -> str:
        return (self.column.date(row) or "")[: _LENGTHS[self.part]] if self.part else self.column.text(row)

    def split(self, rows: list[Row]) -> list[list[Row]]:
        texts, folded = self.column.texts(rows), self.column.cells.folded
        values = map(self.of, cancellable(rows)) if self.part else map(folded.__getitem__, texts)
        groups = defaultdict(list)
        for value, row in zip(values, rows, strict=True):
            groups[value].append(row)
        return list(groups.values())


def read_key(text: str, table: Table) -> Key:
    if not table.find(text) and (match := _PART.fullmatch(text.strip())):
        part = _CHINESE.get(match[1], match[1].lower())
        if name := match[2] or match[3]:
            return Key(table.column(name), part)
        dated = [column for column in table.columns if column.kind == "date"]
        if len(dated) == 1:
            return Key(dated[0], part)
    return Key(table.column(text))

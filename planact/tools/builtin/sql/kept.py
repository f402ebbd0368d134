"""Results that a thread keeps as named tables, for later queries. They are deleted with the thread."""

from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from planact.atomic import write_atomically
from planact.formats.tables.cells import Kind
from planact.formats.tables.column import Column
from planact.formats.tables.table import Table
from planact.tools.builtin.editing.journal import Journal, name_for

FILE, CHECK = "file", "check"
"""The last columns of an extracted table."""

_MOST_DECIMALS = 12


class Origin(NamedTuple):
    """A line of a workbook's sheet of sources."""

    file: str
    location: str = ""
    column: str = ""
    value: str = ""
    note: str = ""


class KeptTable(BaseModel):
    name: str
    columns: dict[str, Kind]
    rows: list[list[str]]
    """Numbers are plain, dates are ISO, and a missing value is empty."""
    origins: list[Origin] = []
    is_listed: bool = True
    """A function's records are not offered to the model unasked, since they may be one page of many, or out of date."""

    def table(self) -> Table:
        columns = [_column(*each, [row[at] for row in self.rows]) for at, each in enumerate(self.columns.items())]
        return Table("", "", list(range(1, len(self.rows) + 1)), columns)


class Shelf:
    """One thread's tables."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._folder = journal, journal.folder / "tables"

    def put(self, table: KeptTable) -> None:
        self._journal.create()
        self._folder.mkdir(exist_ok=True)
        write_atomically(self.path(table.name), table.model_dump_json().encode())

    def drop(self, name: str) -> None:
        self.path(name).unlink(missing_ok=True)

    def get(self, name: str) -> KeptTable | None:
        return KeptTable.model_validate_json(path.read_bytes()) if (path := self.path(name)).exists() else None

    def every(self) -> list[KeptTable]:
        tables = (KeptTable.model_validate_json(path.read_bytes()) for path in self._folder.glob("*.json"))
        return sorted(tables, key=lambda table: table.name)

    def path(self, name: str) -> Path:
        return self._folder / f"{name_for(name.casefold())}.json"


def _column(name: str, kind: Kind, cells: list[str]) -> Column:
    if kind == "number":
        places = max((-int(Decimal(cell).as_tuple().exponent) for cell in cells if cell), default=0)
        sql_type = "DOUBLE" if places > _MOST_DECIMALS else f"DECIMAL(38, {max(places, 0)})"
        return Column(name, cells, kind, sql_type, cells)
    if kind == "date":
        return Column(name, cells, kind, "DATE" if all(len(cell) <= 10 for cell in cells) else "TIMESTAMP", cells)
    return Column(name, cells, kind, "INTERVAL", cells) if kind == "duration" else Column(name, cells)

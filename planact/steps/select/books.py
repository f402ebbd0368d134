"""The fetched records as joined tables: beside each id stands what it names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from planact.changes.records import Row, Table, is_words
from planact.changes.subjects import identifier, is_small_number
from planact.tools.base import Tool


@dataclass(frozen=True)
class Books:
    fetched: Sequence[Table]
    keyed: Mapping[str, str]
    """The arguments that are known to take a table's keys."""

    @cached_property
    def plain(self) -> dict[str, Table]:
        """A table that only says more about another's records is merged into it."""
        tables: dict[str, Table] = {}
        for table in sorted(self.fetched, key=lambda table: -len(table.rows)):
            if main := next((other for other in tables.values() if _extends(table, other)), None):
                tables[main.name] = _merged(main, table)
            else:
                tables[table.name] = table
        return {table.name: tables[table.name] for table in self.fetched if table.name in tables}

    @cached_property
    def links(self) -> dict[tuple[str, str], Table]:
        """For a table's name and a column of it, the table whose keys that column holds."""
        return {
            (table.name, column): other
            for table in self.plain.values()
            for column in table.columns
            for other in self.plain.values()
            if other is not table and column != table.key and _refers(table, column, other)
        }

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {name: Table(name, [self._widened(name, row) for row in t.rows]) for name, t in self.plain.items()}

    def _widened(self, name: str, row: Row) -> Row:
        wide: Row = {}
        for column, value in row.items():
            wide[column] = value
            if other := self.links.get((name, column)):
                stem = column[:-2].rstrip("_") if column.lower().endswith("id") and len(column) > 2 else column
                linked = other.by_key.get(str(value), {})
                wide |= {f"{stem}_{each}": linked.get(each) for each in self._telling(other.name) if each not in row}
        for label, labels in self._owners[name].items():
            wide.setdefault(label, labels.get(str(row.get(self.plain[name].key or ""))))
        return wide

    @cached_property
    def _owners(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Where most records belong to just one of another table, as a flat to its tenancy, that one's label."""
        owners: dict[str, dict[str, dict[str, Any]]] = {name: {} for name in self.plain}
        for (name, column), other in self.links.items():
            table = self.plain[name]
            if table.label and len(table.columns[column]) == len(table.rows) > len(other.rows) / 2:
                owners[other.name][table.label] = {str(row[column]): row.get(table.label) for row in table.rows}
        return owners

    def _telling(self, name: str) -> list[str]:
        table = self.plain[name]
        return [each for each, values in table.columns.items() if each != table.key and values and is_words(values[0])]

    def table_of(self, argument: str) -> Table | None:
        """The table whose keys an argument takes, where the schemas show it."""
        name = identifier(argument)
        linked = (other for (_, column), other in self.links.items() if identifier(column) == name)
        keyed = [table for table in self.plain.values() if table.key and identifier(table.key) == name]
        return (
            keyed[0]
            if len(keyed) == 1 and name != "id"
            else next(linked, None) or self.plain.get(self.keyed.get(argument, ""))
        )

    def candidates(self, action: Tool) -> tuple[str, list[str]]:
        """The argument that may say which record an action is on, and the tables whose key it could take."""
        needed = list(action.parameters.get("required") or action.parameters["properties"])
        for argument in needed:
            if (target := self.table_of(argument)) and target.label:
                return argument, [target.name]
            if not self.is_column(argument):
                break
        if not needed or self.is_column(needed[0]):
            return "", []
        is_number = action.parameters["properties"][needed[0]].get("type") == "integer"
        keyed = [table for table in self.plain.values() if table.key and len(table.columns) > 1]
        return needed[0], [table.name for table in keyed if not is_number or all(map(str.isdigit, table.by_key))]

    def is_column(self, argument: str) -> bool:
        """It is named like a field that is not a key, and so takes a value of that kind."""
        fields = (name for table in self.plain.values() for name in table.columns if name != table.key)
        return identifier(argument) in map(identifier, fields)

    def names(self, table: str, values: Mapping[str, Any]) -> dict[str, str]:
        """For each `field=value` that is another record's id, that record's label."""
        names = {}
        for name, value in values.items():
            known = self.links.get((table, name)) or self.table_of(name)
            linked = [other for (own, _), other in self.links.items() if own == table and not is_small_number(value)]
            for other in [known] if known else linked:
                if label := other.by_key.get(str(value), {}).get(other.label or ""):
                    names[f"{name}={value}"] = str(label)
        return names


def _refers(table: Table, column: str, other: Table) -> bool:
    """Small numbers are in any list of ids by chance, so for those the names must agree as well."""
    values = table.columns[column]
    if not (other.key and other.label and values):
        return False
    known = [value for value in values if str(value) in other.by_key]
    is_named = identifier(column).endswith(identifier(other.key))
    return bool(known) and (is_named or (2 * len(known) > len(values) and not all(map(is_small_number, values))))


def _extends(table: Table, main: Table) -> bool:
    if not (table.key and main.key and table.by_key.keys() <= main.by_key.keys()):
        return False
    if not all(map(is_small_number, table.by_key)):
        return True
    # Any two tables may be numbered from 1, so their records must agree in more than that.
    if not (label := table.label):
        return False
    return all(row.get(label) in main.by_key[key].values() for key, row in table.by_key.items())


def _merged(main: Table, more: Table) -> Table:
    def is_new(column: str) -> bool:
        return not all(str(row.get(column)) in map(str, main.by_key[key].values()) for key, row in more.by_key.items())

    new = {
        column: f"{more.name}_{column}" if column in main.columns else column for column in filter(is_new, more.columns)
    }
    extra = {key: {name: more.by_key.get(key, {}).get(column) for column, name in new.items()} for key in main.by_key}
    return Table(main.name, [row | extra[key] for key, row in main.by_key.items()], main.foreign)

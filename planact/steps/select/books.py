"""The fetched records as joined tables: beside each id stands what it names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from planact.changes.records import Table, is_words
from planact.changes.subjects import field_named, identifier, is_small_number
from planact.steps.select.documented import are_telling, legend
from planact.steps.select.matching import holds, words
from planact.steps.select.mentions import mentions
from planact.steps.select.notation import Notations
from planact.tools.base import Tool
from planact.tools.relevance import JOINT

_AFFIX = 3
_FAR, _CHANCE = 100, 0.01


@dataclass(frozen=True)
class Books:
    fetched: Sequence[Table]
    keyed: Mapping[str, str]
    """The arguments that are known to take a table's keys."""
    tools: Sequence[Tool]

    @cached_property
    def notations(self) -> Notations:
        return Notations.of(self.stored.values(), self.tools)

    @cached_property
    def plain(self) -> dict[str, Table]:
        """With ISO dates."""
        return {name: self.notations.in_iso(table) for name, table in self.stored.items()}

    @cached_property
    def stored(self) -> dict[str, Table]:
        """A table that only says more about another's records is merged into it."""
        tables: dict[str, Table] = {}
        for table in sorted(self.fetched, key=lambda table: -len(table.rows)):
            if main := next(
                (other for other in tables.values() if _extends(table, other, is_followed=self._follows(table, other))),
                None,
            ):
                tables[main.name] = _merged(main, table)
            else:
                tables[table.name] = table
        return {table.name: tables[table.name] for table in self.fetched if table.name in tables}

    def _follows(self, table: Table, main: Table) -> bool:
        """Whether its look-up was called with the other's keys."""
        own = (tool.parameters.get("required", ()) for tool in self.tools if tool.name == table.look_up)
        return any(self.keyed.get(name) == main.name for name in next(own, ()))

    @cached_property
    def links(self) -> dict[tuple[str, str], Table]:
        """For a table's name and a column of it, the table whose keys that column holds."""
        found = {
            (name, each): self._linked(table, each) for name, table in self.plain.items() for each in table.columns
        }
        return {place: other for place, other in found.items() if other}

    def links_of(self, table: str) -> dict[str, Table]:
        return {column: other for (own, column), other in self.links.items() if own == table}

    def _linked(self, table: Table, column: str) -> Table | None:
        """The one that has most of its values. A docstring's codes make a table without a name."""
        values = table.columns[column]
        if column == table.key:
            mains = [main for main in self.plain.values() if _is_part(table, main)]
            return max(mains, key=lambda main: len(main.rows), default=None)
        others = [other for other in self.plain.values() if other is not table and _refers(table, column, other)]
        others = [other for other in others if not any(_is_part(other, main) for main in others)]
        # Tables that are numbered alike have the same keys, and then only a name tells which is meant.
        if others[1:] and all(map(is_small_number, values)):
            others = [other for other in others if _is_named_for(other, column) or _ends_in_key(column, other)]
        if others:
            return max(
                others,
                key=lambda other: (
                    sum(str(each) in other.by_key for each in values),
                    _is_named_for(other, column),
                    -len(other.rows),
                ),
            )
        own = [tool for tool in self.tools if tool.name == table.look_up]
        # Another function's numbers may be another table's, unless it takes this one's key.
        key = {table.key or "": None} if identifier(table.key or "") != "id" else {}
        fitting = [
            tool
            for tool in self.tools
            if are_telling(values) or any(field_named(name, key) for name in tool.parameters["properties"])
        ]
        meanings = next(filter(None, (legend(column, values, tool) for tool in [*own, *fitting])), {})
        return Table("", [{"key": code, "name": name} for code, name in meanings.items()]) if meanings else None

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {name: self._widened(table) for name, table in self.plain.items()}

    def _widened(self, table: Table) -> Table:
        """A docstring's meaning takes the place of its code. A joined column that repeats another is left out."""
        own = {column: [row.get(column) for row in table.rows] for column in table.columns}
        wide: dict[str, list[Any]] = {}
        for column, cells in own.items():
            wide[column] = cells
            if (other := self.links.get((table.name, column))) and not other.name:
                wide[column] = _looked_up(cells, other, "name")
            elif other:
                for name, joined in self._joined(table, column, cells, other):
                    if name not in own and not any(_repeats(joined, each) for each in (*own.values(), *wide.values())):
                        wide[name] = joined
        for label, labels in self._owners[table.name].items():
            wide.setdefault(label, [labels.get(str(key)) for key in own[table.key or ""]])
        return table.with_rows([dict(zip(wide, cells, strict=True)) for cells in zip(*wide.values(), strict=True)])

    def with_linked(self, table: Table) -> Table:
        """With the numbers and codes of the records that it refers to, such as what an order's customer owes."""
        rows = [dict(row) for row in table.rows]
        for column, other in self.links_of(table.name).items():
            names = [name for name in other.columns if name != other.key and (other.name, name) not in self.links]
            for name in (each for each in names if other.name and not any(map(is_words, other.columns[each][:1]))):
                joined = f"{_stem(column)}_{name}" if name in table.columns else name
                for row in rows:
                    row.setdefault(joined, other.by_key.get(str(row.get(column)), {}).get(name))
        return table.with_rows(rows)

    def _joined(self, table: Table, column: str, keys: list[Any], other: Table) -> Iterator[tuple[str, list[Any]]]:
        """The other's words, and the name of each record that it refers to in turn, as a pet does to its owner."""
        near = [table.name, *(each.name for each in self.links_of(table.name).values())]
        for name, values in other.columns.items():
            cells, further = _looked_up(keys, other, name), self.links.get((other.name, name))
            is_own = values and is_words(values[0]) and not values[0].startswith("{") and name != other.key
            if further and further.label and (not further.name or further.name not in near):
                yield f"{_stem(name)}_{further.label}", _looked_up(cells, further, further.label)
            elif is_own and not further and (name == other.label or name not in table.columns):
                yield f"{_stem(column)}_{name}", cells

    @cached_property
    def _owners(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Where most records belong to just one of another table, as a flat to its tenancy, that one's label."""
        owners: dict[str, dict[str, dict[str, Any]]] = {name: {} for name in self.plain}
        for (name, column), other in self.links.items():
            table = self.plain[name]
            if other.name and table.label and len(table.columns[column]) == len(table.rows) > len(other.rows) / 2:
                owners[other.name][table.label] = {str(row[column]): row.get(table.label) for row in table.rows}
        return owners

    def table_of(self, argument: str) -> Table | None:
        """The table whose keys an argument takes, where the schemas show it."""
        name = identifier(argument)
        linked = (other for (_, column), other in self.links.items() if identifier(column) == name and other.name)
        keyed = [table for table in self.plain.values() if table.key and identifier(table.key) == name]
        return (
            keyed[0]
            if len(keyed) == 1 and name != "id"
            else next(linked, None) or self.plain.get(self.keyed.get(argument, ""))
        )

    def taken_by(self, table: str, argument: str) -> Table | None:
        """As `table_of`, for a change to this table, whose own column of that name comes first."""
        name, own = identifier(argument), self.links_of(table)
        # The name may have a few letters more, as `cod_grupo` has for `grupo`.
        alike = [
            other
            for column, other in own.items()
            if column[3:] and identifier(column) in name and len(name) - len(identifier(column)) <= _AFFIX
        ] or [other for other in own.values() if _is_named_for(other, argument) and not self.is_column(argument)]
        return (
            own.get(field_named(argument, own) or "")
            or self.table_of(argument)
            or (alike[0] if len(alike) == 1 else None)
        )

    def is_known(self, name: str) -> bool:
        return any(mentions(table, name) for table in self.tables.values())

    def described_as(self, argument: str) -> list[Table]:
        """The tables whose look-up has a word of the argument's name, as "Lists articles" has for `article_no`."""
        about = {tool.name: f"{tool.name} {tool.description}" for tool in self.tools}
        own = [word for word in words(argument) if word[_AFFIX:]]
        return [each for each in self.plain.values() if any(holds(about.get(each.look_up), word) for word in own)]

    def candidates(self, action: Tool) -> tuple[str, list[str]]:
        """The argument that may say which record an action is on, and the tables whose key it could take."""
        needed = list(action.parameters.get("required") or action.parameters["properties"])
        for argument in needed:
            if (target := self.table_of(argument)) and len(target.columns) > 1:
                return argument, [target.name]
            if not self.is_column(argument):
                break
        if not needed or self.is_column(needed[0]):
            return "", []
        is_number = action.parameters["properties"][needed[0]].get("type") == "integer"
        keyed = [table for table in self.plain.values() if table.key and len(table.columns) > 1 + bool(table.within)]
        return needed[0], [table.name for table in keyed if not is_number or all(map(str.isdigit, table.by_key))]

    def is_column(self, argument: str) -> bool:
        """It is named like a field that is not a key, and so takes a value of that kind."""
        fields = (name for table in self.plain.values() for name in table.columns if name != table.key)
        return identifier(argument) in map(identifier, fields)

    def names(self, table: str, values: Mapping[str, Any]) -> dict[str, str]:
        """For each `field=value` that is another record's id, that record's label."""
        names = {}
        for name, value in values.items():
            known = self.taken_by(table, name)
            linked = [] if is_small_number(value) else list(self.links_of(table).values())
            for other in [known] if known else linked:
                if label := other.by_key.get(str(value), {}).get(other.label or ""):
                    names[f"{name}={value}"] = str(label)
        return names


def _stem(column: str) -> str:
    return column[:-2].rstrip("_") if column.lower().endswith("id") and len(column) > 2 else column


def _ends_in_key(column: str, table: Table) -> bool:
    return identifier(column).endswith(identifier(table.key or ""))


def _is_named_for(table: Table, name: str) -> bool:
    return holds(JOINT.sub(" ", table.name), _stem(name))


def _repeats(joined: Sequence[Any], column: Sequence[Any]) -> bool:
    return all(cell in (None, other) for cell, other in zip(joined, column, strict=True))


def _looked_up(keys: Sequence[Any], table: Table, column: str) -> list[Any]:
    return [table.by_key.get(str(key), {}).get(column) for key in keys]


def _refers(table: Table, column: str, other: Table) -> bool:
    """Small numbers are in any list of ids by chance, so for those the names must agree as well."""
    values = table.columns[column]
    if not (other.key and values):
        return False
    if _are_beyond_chance(values, other) and len(other.columns) > 1:
        return True
    known = [value for value in values if str(value) in other.by_key]
    is_named = _ends_in_key(column, other)
    # A look-up that gives a bare mapping has no name for its key, but may itself be named for the column.
    is_named |= known == values and _is_named_for(other, column)
    is_evident = 2 * len(known) > len(values) and not all(map(is_small_number, values))
    return bool(known and other.label) and (is_named or is_evident)


def _are_beyond_chance(values: Sequence[Any], other: Table) -> bool:
    """All are its keys, which are not counted from near 1. Round numbers are more likely to be amounts."""
    if not (all(map(str.isdecimal, other.by_key)) and all(str(value) in other.by_key for value in values)):
        return False
    keys = [int(key) for key in other.by_key]
    chance = (len(keys) / max(*keys, 1)) ** len(values)
    return min(keys) >= _FAR and bool(values[1:]) and chance < _CHANCE and any(int(value) % 5 for value in values)


def _is_part(table: Table, main: Table) -> bool:
    """It lists some of the other's records, as a waiting list does. Two that are only numbered alike start alike."""
    if not (table.key and table.by_key.keys() < main.by_key.keys()) or table.key != main.key:
        return False
    is_start = table.by_key.keys() == set(sorted(main.by_key, key=lambda key: key.zfill(20))[: len(table.rows)])
    is_specific = bool(JOINT.sub(" ", table.key).split()[1:]) and not table.key.startswith("column_")
    return is_specific or (not is_start and _are_beyond_chance(list(table.by_key), main))


def _extends(table: Table, main: Table, *, is_followed: bool) -> bool:
    if not (table.key and main.key and table.by_key.keys() <= main.by_key.keys()) or table.look_up == main.look_up:
        return False
    is_named = identifier(table.key) == identifier(main.key) != "id"
    is_evident = is_followed or is_named or not table.label or not all(map(str.isdigit, table.by_key))
    if is_evident and not all(map(is_small_number, table.by_key)):
        return True
    # Any two tables may be numbered alike, so their records must agree in more than that.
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
    return main.with_rows([row | extra[key] for key, row in main.by_key.items()])

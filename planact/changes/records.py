"""The records in a look-up's result. Keys and labels are told from the values, so that any names will do."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import product
from typing import Any

from planact.changes.lines import read_lines
from planact.text.figures import figures

Row = dict[str, Any]

GROUP = "listed_under"
"""The column for the name of the list that a record was in, where a result has several."""
_MOSTLY, _ERROR_FIELDS = 0.7, 4
_LONGEST_LABEL, _LONGEST_CODE = 120, 4
_MONEY = re.compile(r"[A-Z]{0,2}[£$¥₠-₿] ?[\d.,]+|[\d.,]+\s?[£$¥₠-₿]|-?\d[\d.]*,\d\d")


def records_in(result: str, args: Mapping[str, Any] | None = None) -> list[Row]:
    """The objects in a JSON result (a list, a list inside a wrapper, or a single one), or the lines of a text.

    `args` are those that the look-up required.
    """
    return read_result(result, args)[0]


def read_result(result: str, args: Mapping[str, Any] | None) -> tuple[list[Row], list[str]]:
    """Its records, and the lines of text that gave none."""
    try:
        return [_flat(each) for each in _objects(result, args)], []
    except (ValueError, RecursionError):
        return read_lines(result, next(filter(is_words, (args or {}).values()), ""))


def nested_in(result: str, args: Mapping[str, Any]) -> list[tuple[Row, dict[str, list[Row]]]]:
    """Each record that has lists of records within it, as an order has its lines, with those lists."""
    try:
        found = [
            (each, {name: part for name, part in each.items() if _is_records(part)}) for each in _objects(result, args)
        ]
    except (ValueError, RecursionError):
        return []
    return [
        (
            tidied(_flat(each)),
            {_tidied_name(name): [tidied(_flat(row)) for row in rows] for name, rows in lists.items()},
        )
        for each, lists in found
        if lists
    ]


def is_message(rows: Sequence[Row]) -> bool:
    """One object with only a sentence in it, and perhaps a flag, as a function gives in place of raising an error."""
    cells = [cell for row in rows[:2] for cell in row.values() if cell not in (None, "", "true", "false")]
    return len(rows) == len(cells) == 1 and is_words(cells[0]) and " " in cells[0]


def may_be_error(row: Row, record: Row) -> bool:
    """It has few fields, and most are not the record's. An error may repeat the id, or have a `status` too."""
    return len(row) <= _ERROR_FIELDS and 2 * len(row.keys() & record.keys()) < len(row) + (len(row) < len(record))


def _objects(result: str, args: Mapping[str, Any] | None) -> list[Row]:
    value = _unwrapped(json.loads(result), args or {})
    if isinstance(value, dict) and _is_asked_for(value, args or {}):
        return [value]
    if isinstance(value, dict) and _is_map(value, is_listing=args == {}):
        return [{"key": key, "name" if isinstance(each, str) else "value": each} for key, each in value.items()]
    items = _items(value)
    return _as_lines(items) or [_named(item) for item in items]


def _as_lines(items: Sequence[object]) -> list[Row]:
    """Texts that each hold a record. Two fields may be one name, as "Berg, Jo" is."""
    rows, _ = read_lines("\n".join(item for item in items if isinstance(item, str)))
    return rows if len(rows) == len(items) and all(len(row) > 2 for row in rows) else []


def _unwrapped(value: Any, args: Mapping[str, Any]) -> Any:
    """The one object in an envelope such as `{"ok": true, "data": {...}}`. Only that object has the given id.

    What stands beside it is kept, except flags.
    """
    parts = list(value.values()) if isinstance(value, dict) else []
    inner = [part for part in parts if isinstance(part, dict | list)]
    if len(inner) != 1 or not isinstance(inner[0], dict):
        return value
    given = {str(each) for each in args.values()}
    is_within = not given.isdisjoint(map(str, inner[0].values())) and given.isdisjoint(map(str, parts))
    outer = {name: part for name, part in value.items() if not isinstance(part, dict | bool) and name not in inner[0]}
    return inner[0] | outer if is_within else value


def _is_asked_for(value: Row, args: Mapping[str, Any]) -> bool:
    """It has the id that was given, and a name. So it is a record, and no wrapper around the lists in it."""
    given = [str(each) for each in args.values()]
    cells = list(_flat({name: part for name, part in value.items() if not isinstance(part, list)}).values())
    has_id = any(str(cell) in given and _is_code(cell) for cell in cells)
    return (
        len(given) == 1
        and has_id
        and any(is_words(cell) and not cell.islower() and not _is_code(cell) for cell in cells)
    )


def _is_map(value: Row, *, is_listing: bool) -> bool:
    """It gives a name or a figure for each code, as `{"JB": "Jo Berg", "AK": "Al Kern"}` does."""
    is_names = all(isinstance(each, str) for each in value.values())
    is_figures = all(type(each) in (int, float) for each in value.values())
    is_coded = all(_is_code(key) and (len(key) <= _LONGEST_CODE or not key.isalpha()) for key in value)
    is_people = is_listing and is_names and all(" " in each and each[0].isupper() for each in value.values())
    return len(value) > 1 and ((is_coded and (is_names or is_figures)) or is_people)


def tidied(row: Row) -> Row:
    """With names and values that a grammar can hold."""
    return {_tidied_name(name): _tidied_cell(value) for name, value in row.items()}


def _tidied_name(name: str) -> str:
    return re.sub(r"[^\w/]+", "_", name) or "_"


def _tidied_cell(value: object) -> object:
    """A data frame gives NaN for an empty cell."""
    if isinstance(value, float) and math.isnan(value):
        return None
    if isinstance(value, str) and _MONEY.fullmatch(value) and (amount := amount_in(value)) is not None:
        return amount
    return str(value).lower() if isinstance(value, bool) else value


def amount_in(text: str) -> float | None:
    """Its one number, if that can be read in only one way."""
    match figures(text):
        case [figure] if len(figure.values) == 1 and isinstance(value := figure.values[0], Decimal):
            return float(-value if text[: figure.at].endswith("-") else value)
    return None


def _named(item: object) -> Row:
    """A database's row may come as a bare list."""
    if isinstance(item, list):
        return {f"column_{n}": cell for n, cell in enumerate(item, 1)}
    return item if isinstance(item, dict) else {"value": item}


def _items(value: object) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    parts = list(value.values())
    if rows := _under_header([part for part in parts if isinstance(part, list) and part]):
        return rows
    if lists := {name: part for name, part in value.items() if _is_records(part)}:
        return _longest(lists)
    objects = [part for part in parts if isinstance(part, dict)]
    is_keyed = len(parts) > 1 or any(map(_is_code, value))
    if is_keyed and len(objects) == len(parts) and len({tuple(part) for part in objects}) == 1:
        return [{"key": key} | part for key, part in value.items()]
    if len(objects) == len(parts) > 1 and all(isinstance(name, str) for part in objects for name in part.values()):
        return [{"key": key, "name": name, GROUP: group} for group, part in value.items() for key, name in part.items()]
    inner = [found for part in objects if len(found := _items(part)) > 1]
    return inner[0] if inner else [value] if value else []


def _is_records(part: object) -> bool:
    return isinstance(part, list) and all(isinstance(item, dict) for item in part)


def _longest(lists: dict[str, list[Row]]) -> list[Row]:
    """Lists with the same fields are one, grouped by something such as a status."""
    longest = max(lists.values(), key=len)
    alike = {name: rows for name, rows in lists.items() if rows and rows[0].keys() == longest[0].keys()}
    if len(alike) < 2:
        return longest
    return [row | {GROUP: name} for name, rows in alike.items() for row in rows]


def _under_header(lists: list[list[Any]]) -> list[Row]:
    """Rows that are lists, beside the list of their columns' names."""
    headers = [part for part in lists if all(isinstance(name, str) for name in part)]
    for header, rows in product(headers, lists):
        if all(isinstance(row, list) and len(row) == len(header) for row in rows):
            return [dict(zip(header, row, strict=True)) for row in rows]
    return []


def _flat(record: Row, prefix: str = "") -> Row:
    flat: Row = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{name}_")
        else:
            flat[f"{prefix}{name}"] = ", ".join(map(str, value)) if isinstance(value, list) else value
    return flat


def is_words(value: object) -> bool:
    """Text that a person would read, as against a code, a number or a date."""
    return isinstance(value, str) and sum(map(str.isalpha, value)) > max(1, sum(map(str.isdigit, value)))


@dataclass(frozen=True)
class Table:
    """What one look-up gave."""

    name: str
    rows: Sequence[Row]
    foreign: frozenset[str] = frozenset()
    """Columns that are known to hold other records' keys. In a short list they too may differ in every row."""

    within: str = ""
    """The look-up, if it gave these as one part of its result."""

    @property
    def look_up(self) -> str:
        return self.within or self.name

    def with_rows(self, rows: Sequence[Row]) -> "Table":
        return replace(self, rows=rows)

    @cached_property
    def columns(self) -> dict[str, list[Any]]:
        """Each with its distinct values, empty ones aside."""
        found: dict[str, dict[Any, None]] = {}
        for row in self.rows:
            for name, value in row.items():
                found.setdefault(name, {}).update({} if value in (None, "") else {value: None})
        return {name: list(values) for name, values in found.items()}

    @cached_property
    def key(self) -> str | None:
        """The first column that tells all records apart, a code before any other."""
        unique = [name for name, values in self.columns.items() if len(values) == len(self.rows)]
        unique = [name for name in unique if not any(type(cell) is float and cell % 1 for cell in self.columns[name])]
        codes = [name for name in unique if all(map(_is_code, self.columns[name]))]
        # An amount can be different in every row by chance, but seldom rises from row to row as ids do.
        first = next(iter(self.columns), None)
        codes.sort(key=lambda name: (name != first and not _rises(self.columns[name]), name in self.foreign))
        single = [name for name in unique if all(len(str(value).split()) == 1 for value in self.columns[name])]
        return next(iter(codes or single or unique), None)

    @cached_property
    def label(self) -> str | None:
        """The column by which a person would name a record: the first of words that seldom repeat."""
        worded = [name for name, values in self.columns.items() if name != self.key and any(map(is_words, values))]
        worded = [name for name in worded if max(map(len, map(str, self.columns[name]))) < _LONGEST_LABEL] or worded
        telling = [name for name in worded if len(self.columns[name]) >= _MOSTLY * len(self.rows)]
        return next(iter(telling or sorted(worded, key=lambda name: -len(self.columns[name]))), None)

    @cached_property
    def by_key(self) -> dict[str, Row]:
        """By the key as text, since one function may give 7 where another takes "7"."""
        return {str(row[self.key]): row for row in self.rows} if self.key else {}


def _rises(values: list[Any]) -> bool:
    return values == sorted(values, key=lambda value: str(value).zfill(20))


def _is_code(value: object) -> bool:
    if not isinstance(value, str):
        return type(value) is int
    is_date = value[:4].isdigit() and value[4:5] == value[7:8] == "-"
    return (
        len(value.split()) == 1 and not (is_date or ":" in value) and (value.isupper() or any(map(str.isdigit, value)))
    )

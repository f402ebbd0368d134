"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from planact.errors import ToolError
from planact.formats.tables.grid import Row, Sheet, Stored, cancellable, check_extent, collect

_START = re.compile(r'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*[\[{])')
_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(r"[-\d.]{1,80}(?:[eE][-+]?\d\d?)?")


def is_json(text: str, name: str) -> bool:
    return name.lower().endswith((".json", ".jsonl", ".ndjson")) or bool(_START.match(text))


def read_records(text: str, name: str) -> list[Sheet]:
    """A sheet for each list of records, named by the keys that lead to it."""
    check_extent(0, text.count(","))
    try:
        values = list(cancellable(_values(text)))
        whole = values[0] if len(values) == 1 else values
        sheets = list(_sheets(whole, "")) or list(_sheets(_as_records(whole), ""))
    except json.JSONDecodeError as error:
        raise ToolError(f'"{name}" is not valid JSON at line {error.lineno}: {error.msg}.') from None
    except RecursionError:
        raise ToolError(f'"{name}" is nested too deeply to be a table.') from None
    if whole and not sheets:
        raise ToolError(f'"{name}" holds no list of records. Use read_file.')
    return sheets


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(parse_float=_number, parse_int=_number, parse_constant=str)
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        yield value


def _number(text: str) -> str:
    return Stored(text) if _NUMBER.fullmatch(text) else text


def _sheets(value: Any, path: str) -> Iterator[Sheet]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if key == "data" and _is_list_of(list, inner) and _is_list_of(str, value.get("columns")):
                inner = [dict(zip(value["columns"], cells or (), strict=False)) for cells in inner]
            yield from _sheets(inner, f"{path}.{key}" if path else key)
    elif _is_list_of(list, value):
        yield Sheet(
            path, collect(Row(at, list(map(_text, cells or ()))) for at, cells in enumerate(value, 1)), place=path
        )
    elif _is_list_of(dict, value):
        records = [dict(_fields(record or {}, "")) for record in cancellable(value)]
        keys = tuple(dict.fromkeys(key for record in records for key in record))
        check_extent(len(records), len(records) * len(keys))
        rows = (Row(at, [record.get(key, "") for key in keys]) for at, record in enumerate(records, 1))
        yield Sheet(path, collect(rows), place=path, keys=keys)


def _as_records(value: Any) -> list[Any]:
    """The other ways to write a table: a list for each column, a record under each key, or one record."""
    if not isinstance(value, dict):
        return [{"value": each} for each in value] if isinstance(value, list) else []
    inner = list(value.values())
    if _is_list_of(list, inner) and len({len(each or ()) for each in inner}) == 1 and inner[0]:
        return [dict(zip(value, cells, strict=True)) for cells in zip(*inner, strict=True)]
    if _is_list_of(dict, inner) and None not in inner:
        if not all(key.isdecimal() for key in inner[0]):
            return [{"key": key} | record for key, record in value.items()]
        # pandas writes each column as an object, by row number.
        return [{name: column.get(row) for name, column in value.items()} for row in inner[0]]
    return [] if any(isinstance(each, list) for each in inner) else [value]


def _is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and any(value) and all(isinstance(each, kind) or each is None for each in value)


def _fields(record: dict[str, Any], path: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{path}{key}.")
        else:
            yield path + key, _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value if isinstance(value, Stored) else value.strip().encode(errors="replace").decode()
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    return "" if value is None else json.dumps(value, ensure_ascii=False)

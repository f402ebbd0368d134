"""Python values as JSON data. Records, from whatever library, become a list of objects.

Other libraries' types are known by their methods, so none of those libraries is imported.
"""

import math
from collections import Counter
from collections.abc import AsyncIterable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from planact.deadline import check_cancelled, run_async
from planact.errors import ToolError
from planact.formats import decode

MAX_ITEMS = 200_000


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """`within` has the ids of the values that hold this one, since a record may refer back to its owner."""
    if value is None or type(value) in (str, int, bool):
        return value
    if id(value) in within:
        return "…"
    within = (*within, id(value))
    match value := drained(value):
        case float():
            return float(value) if math.isfinite(value) else None if math.isnan(value) else str(value)
        case bytes() | bytearray() | memoryview():
            return _bytes(bytes(value))
        case Mapping():
            return {_key(plain(key)): plain(item, within) for key, item in value.items()}
        case list() | tuple() | set() | frozenset():
            return [plain(item, within) for item in value]
    return to_jsonable_python(value, inf_nan_mode="null", fallback=lambda other: _unknown(other, within))


def drained(value: Any) -> Any:
    """A frame, a cursor, a row or a stream as built-in containers, one level deep. Anything else as it is."""
    kind = type(value)
    if isinstance(value, str | bytes | memoryview | Mapping | BaseModel | type):
        return value
    if kind.__name__ in ("NaTType", "NAType"):
        return None
    if hasattr(kind, "reset_index"):
        return _pandas(value)
    if hasattr(kind, "collect_schema") and hasattr(kind, "collect"):
        value = value.collect()
    if hasattr(type(value), "iter_rows") and hasattr(value, "columns"):
        return _records(value.columns, value.iter_rows())
    if hasattr(kind, "fetchone") and getattr(value, "description", None):
        return _records([column[0] for column in value.description], iter(value.fetchone, None))
    if hasattr(kind, "tolist") and hasattr(getattr(value, "dtype", None), "fields"):
        return _numpy(value)
    for method in ("_asdict", "to_pylist", "as_py"):
        if hasattr(kind, method):
            return getattr(value, method)()
    if isinstance(value, AsyncIterable) and not isinstance(value, Iterable):
        return run_async(_awaited(value))
    # An ORM's query or result has `all`.
    if isinstance(value, Iterator) or (hasattr(kind, "all") and isinstance(value, Iterable)):
        return _listed(value)
    if callable(getattr(kind, "keys", None)) and hasattr(kind, "__getitem__"):
        return _row(value)
    if is_dataclass(value) and not hasattr(kind, "__pydantic_serializer__"):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value


def _pandas(table: Any) -> Any:
    if not hasattr(table, "columns"):
        if not any(table.index.names):
            is_counted = table.index.dtype.kind == "i" and list(table.index) == list(range(len(table)))
            return _listed(table) if is_counted else _record(table.index, table)
        table = table.to_frame("value" if table.name is None else table.name)
    # After `groupby` or `set_index`, the index holds data. Otherwise it only counts the rows.
    if any(table.index.names) or table.index.dtype.kind != "i":
        table = table.reset_index(allow_duplicates=True)
    return _records(table.columns, table.itertuples(index=False, name=None))


def _numpy(array: Any) -> Any:
    if array.dtype.names:
        return _records(array.dtype.names, array) if array.ndim else _record(array.dtype.names, array)
    # In nanoseconds, a time would become a bare integer.
    return (array.astype(f"{array.dtype.kind}8[us]") if array.dtype.kind in "mM" else array).tolist()


def _row(row: Any) -> dict[str, Any]:
    """A join may give two columns one name, and then only their places tell them apart."""
    names = row.keys()
    return _record(names, row) if isinstance(row, Sequence) else dict(row)


def _record(names: Iterable[Any], row: Iterable[Any]) -> dict[str, Any]:
    return _records(names, [row])[0]


def _records(names: Iterable[Any], rows: Iterable[Any]) -> list[dict[str, Any]]:
    keys: list[str] = []
    seen: Counter[str] = Counter()
    for name in names:
        seen[key := _key(plain(name))] += 1
        keys.append(key if seen[key] == 1 else f"{key}_{seen[key]}")
    return [row if isinstance(row, dict) else dict(zip(keys, row, strict=False)) for row in _listed(rows)]


def _key(name: Any) -> str:
    return " ".join(map(_key, name)).strip() if isinstance(name, list) else "null" if name is None else str(name)


def _listed(items: Iterable[Any]) -> list[Any]:
    found = []
    for item in items:
        found.append(item)
        _check(found)
    return found


async def _awaited(items: AsyncIterable[Any]) -> list[Any]:
    found = []
    async for item in items:
        found.append(item)
        _check(found)
    return found


def _check(found: list[Any]) -> None:
    check_cancelled()
    if len(found) > MAX_ITEMS:
        raise ToolError(f"The result has more than {MAX_ITEMS:,} items. Ask for fewer.")


def _bytes(data: bytes) -> str:
    try:
        return decode(data)
    except ToolError:
        return f"({len(data):,} bytes that are not text)"


def _unknown(value: Any, within: tuple[int, ...]) -> Any:
    """An object that can describe itself does so. Otherwise its public attributes say more than its address."""
    kind: Any = type(value)
    if (unpacked := drained(value)) is not value:
        return plain(unpacked, within)
    if isinstance(value, Iterable) and hasattr(kind, "__len__") and kind.__str__ is object.__str__:
        return plain(_listed(value), within)
    if kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__:
        return str(value)
    if hasattr(kind, "__mapper__"):
        names = kind.__mapper__.column_attrs.keys()
    else:
        names = [*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ())]
    attributes = {name: getattr(value, name, None) for name in names if not name.startswith("_")}
    return plain(attributes, (*within, id(value))) if attributes else str(value)

"""Whole numbers of any size in a checkpoint, whose msgpack holds only 64 bits."""

from typing import Any

_MARK = "$integer"


def pack(value: Any) -> Any:
    """A copy of a JSON value, with each number that is too large written as `{"$integer": "digits"}`."""
    if isinstance(value, dict):
        return {name: pack(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(pack, value))
    return {_MARK: str(value)} if isinstance(value, int) and not -(2**63) <= value < 2**64 else value


def unpack(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(unpack, value))
    if not isinstance(value, dict):
        return value
    if len(value) == 1 and isinstance(digits := value.get(_MARK), str) and digits.removeprefix("-").isdecimal():
        return int(digits)
    return {name: unpack(item) for name, item in value.items()}

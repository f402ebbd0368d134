"""The `hint` argument, which settles what a file leaves open."""

import re
from dataclasses import dataclass
from typing import Any

from planact.errors import ToolError

_KNOWN = (
    "decimal comma, decimal point, day first, month first, header row 3, no header, separator ;, skip bad, keep all"
)
_PHRASES: dict[str, tuple[str, object]] = {
    r"(?:separator|delimiter|sep)\W*tab": ("separator", "\t"),
    r"(?:separator|delimiter|sep)\W*space": ("separator", " "),
    r"decimal[ _=:]*(?:comma|,)": ("decimal", ","),
    r"decimal[ _=:]*(?:point|dot|\.)": ("decimal", "."),
    r"day[ _-]?first": ("day_first", True),
    r"month[ _-]?first": ("day_first", False),
    r"no[ _]headers?": ("header", 0),
    r"skip[ _]bad(?: rows?| cells?)?": ("skip_bad", True),
    r"keep[ _]all(?: rows)?": ("keep_all", True),
}


@dataclass(frozen=True)
class Hints:
    decimal: str = ""
    day_first: bool | None = None
    header: int | None = None
    """The header's row. 0 means that there is none."""
    separator: str = ""
    encoding: str = ""
    skip_bad: bool = False
    keep_all: bool = False


def read_hints(hint: str) -> Hints:
    found: dict[str, Any] = {}
    text = hint.casefold()
    for pattern, (name, value) in _PHRASES.items():
        text, count = re.subn(pattern, " ", text)
        if count:
            found[name] = value
    if match := re.search(r"header\D{0,8}(\d{1,7})", text):
        found["header"], text = int(match[1]), text.replace(match[0], " ")
    if match := re.search(r"(?:separator|delimiter|sep)[ =]*['\"]?([^\w\s\"])", text):
        found["separator"], text = match[1], text.replace(match[0], " ")
    if re.search(r"\w", re.sub(r"\band\b", "", text)):
        raise ToolError(f"Unknown hint. Leave hint out, or choose from: {_KNOWN}.")
    return Hints(**found)

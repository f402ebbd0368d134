"""Getting past a look-up's page limit.

No name tells code what an argument is for. It tries a value, and keeps it if more of the same records come back.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from planact.changes.records import Row, may_be_error
from planact.tools.base import Tool

Args = dict[str, Any]

_DATED = re.compile(r"\d{4}-\d\d-\d\d")
_ROUND = 5
_USUAL_CAPS = (10, 20, 25, 50, 100, 200, 250, 500, 1000)


@dataclass(frozen=True)
class Page:
    args: Args
    rows: list[Row]
    extras: list[Any]
    """The plain values of a wrapper around the rows. One may be a cursor, or the total."""
    notes: Sequence[str] = ()
    """The lines of a text that are not records, such as a footer."""

    def hints_at_more(self, count: int) -> bool:
        """Any note does, unless it counts just these records. A round count may be a limit."""
        numbers = [[int(each) for each in re.findall(r"\d{1,9}", note)] for note in self.notes if self.rows]
        return any(own != [1, 1] and (max(own, default=0) != count or count % _ROUND == 0) for own in numbers)


Fetch = Callable[[Args], Page | None]


def extras_in(result: str) -> list[Any]:
    def plain(value: object) -> list[Any]:
        parts = value.values() if isinstance(value, dict) else ()
        return [each for part in parts for each in ([part] if type(part) in (str, int) else plain(part))]

    try:
        return plain(json.loads(result))
    except (ValueError, RecursionError):
        return []


def required_of(tool: Tool, args: Args) -> Args:
    return {name: value for name, value in args.items() if name in tool.parameters.get("required", ())}


def all_pages(tool: Tool, first: Page, fetch: Fetch) -> tuple[dict[str, Row], bool]:
    """The records by their content, and whether there is no sign of more."""

    def call(args: Args) -> Page | None:
        """A function may give its error as a value, which has other fields than its records."""
        page = fetch(args)
        return None if page and len(page.rows) == 1 and may_be_error(page.rows[0], first.rows[0]) else page

    page, rows, size, moving = first, _by_content(first.rows), len(first.rows), ""
    while len(page.rows) >= size > 0:
        tries = [each for each in _continuations(tool, page, len(rows)) if each[0] not in first.args]
        tries = [(name, value) for name, value in tries if moving in ("", name)]
        found = next((each for each in tries if _continues(page, *each, rows, call)), None)
        if found is None or not (following := call(page.args | dict([found]))):
            # The end shows as an empty page, or as a wrapper that no longer has a cursor.
            has_ended = any(type(value) is int and _is_empty(call(page.args | {name: value})) for name, value in tries)
            has_ended |= bool(moving) and not (_DATED.match(str(page.args[moving])) or tries or len(page.rows) > size)
            has_failed = bool(tries) and all(call(page.args | dict([each])) is None for each in tries)
            is_due = has_failed and any(type(value) is int and value > len(rows) for value in page.extras)
            if page.hints_at_more(len(rows)):
                return rows, has_ended and bool(moving) and bool(tries)
            return rows, has_ended or not (is_due or _may_be_cut(tool, page, len(rows)))
        moving, page = found[0], following
        rows |= _by_content(page.rows)
    return rows, not (moving and _is_one_day(page, str(page.args[moving])))


def _is_one_day(page: Page, given: str) -> bool:
    """Its records are all of the day that was given, so that may have been a filter, and later days are missing."""
    return bool(day := _DATED.match(given)) and all(day and day[0] in repr(row) for row in page.rows)


def _continuations(tool: Tool, page: Page, count: int) -> Iterator[tuple[str, Any]]:
    """What may give the next page: an offset or a number, a higher limit, a cursor, or the last record's date."""
    columns = [[str(row.get(name)) for row in page.rows] for name in page.rows[-1]]
    dates = [each[-1] for each in columns if _DATED.match(each[-1]) and sorted(each) in (each, each[::-1])]
    by_date: list[tuple[str, str]] = []
    for name, schema in tool.parameters["properties"].items():
        default, kind = schema.get("default"), schema.get("type")
        if kind == "integer" and default in (0, 1, None):
            start = 1 if default is None else default
            yield from ((name, value) for value in (count + (default or 0), page.args.get(name, start) + 1))
        elif kind == "integer" and default == len(page.rows):
            yield name, 1000 * default
        elif kind == "string" and not default and "enum" not in schema:
            yield from ((name, value) for value in page.extras if isinstance(value, str))
            by_date += [(name, value) for value in dates if _is_limit(len(page.rows), tool)]
    # These come last, since an argument for one day's records gives a few new ones too.
    yield from by_date


def _continues(page: Page, name: str, value: Any, known: dict[str, Row], call: Fetch) -> bool:
    """A page or an offset gives only records that are new. A higher limit or a date repeats some."""
    following = call(page.args | {name: value})
    if not (following and (new := _by_content(following.rows).keys() - known.keys())):
        return False
    if type(value) is not int or value >= 1000 * len(page.rows):
        return True
    # A switch such as `archived` gives the same records for any number.
    after = call(page.args | {name: value + 1})
    return len(new) == len(following.rows) <= len(page.rows) and not (after and after.rows == following.rows)


def _is_empty(page: Page | None) -> bool:
    """It may still have a header and a footer. More lines than that are records that could not be read."""
    return page is not None and not page.rows and not page.notes[2:]


def _may_be_cut(tool: Tool, page: Page, count: int) -> bool:
    """The count is one that the function names, or is round where a larger total or a whole number is in play."""
    own, needed = tool.parameters["properties"], tool.parameters.get("required", ())
    has_number = any(schema.get("type") == "integer" and name not in needed for name, schema in own.items())
    has_total = any(type(value) is int and value > count for value in page.extras)
    is_raised = any(type(value) is int and value > 2 * count for value in page.args.values())
    is_round = len(page.rows) % _ROUND == 0
    if is_raised:
        return len(page.rows) in _USUAL_CAPS
    return _is_limit(len(page.rows), tool) or (is_round and (has_number or has_total))


def _is_limit(count: int, tool: Tool) -> bool:
    """Whether the function's description or schema has this very number, other than as a code: "10 = open"."""
    return count > 1 and str(count) in re.findall(r"\d+\b(?! ?=)", f"{tool.description} {tool.parameters}")


def _by_content(rows: Iterable[Row]) -> dict[str, Row]:
    """Like rows of one result are different records."""
    seen, found = Counter[str](), {}
    for row in rows:
        seen[repr(row)] += 1
        found[f"{seen[repr(row)]} {row!r}"] = row
    return found

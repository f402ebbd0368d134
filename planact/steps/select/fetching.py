"""Fetching records through the declared look-ups, past their page limits.

No name tells code what an argument is for. It tries a value, and keeps it if more of the same records come back.
"""

import json
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from langgraph.errors import GraphBubbleUp

from planact.changes.records import Row, Table, records_in
from planact.deadline import Cancelled, run_with_timeout
from planact.loop.hooks import Run
from planact.loop.privacy import exposure_from
from planact.state import Call, CallRecord, Observation
from planact.tools.base import Tool, ToolContext
from planact.tools.runtime import traced

_MOST_CALLS = 1000
_MOST_KEYS = 200
_SHOWN_CHARACTERS = 300
_DATED = re.compile(r"\d{4}-\d\d-\d\d")

Args = dict[str, Any]


def look_ups(run: Run) -> list[Tool]:
    """The user's functions that code may call by itself."""
    return [
        tool
        for tool in run.tools.values()
        if tool.is_own_look_up and not (tool.is_familiar or tool.service) and len(_required(tool)) <= 1
    ]


@dataclass(frozen=True)
class Page:
    args: Args
    rows: list[Row]
    extras: list[Any]
    """The plain values of a wrapper around the rows. One may be a cursor."""


@dataclass
class Fetcher:
    run: Run
    found: dict[str, dict[str, Row]] = field(default_factory=dict)
    whole: set[str] = field(default_factory=set)
    """The look-ups that have given all that they have."""
    keyed: dict[str, str] = field(default_factory=dict)
    """For each argument that took a table's keys, that table."""
    _complete: list[dict[str, Row]] = field(default_factory=list)
    """The results of each search whose last page was reached."""
    _pages: dict[str, Page | None] = field(default_factory=dict)
    _seconds: float = 0

    @property
    def tables(self) -> list[Table]:
        tables: list[Table] = []
        for name, rows in self.found.items():
            repeating = {each for t in tables for each, values in t.columns.items() if len(values) < len(t.rows)}
            foreign = frozenset(repeating | {table.key for table in tables if table.key})
            tables.append(Table(name, list(rows.values()), foreign))
        return tables

    @property
    def searches(self) -> list[Tool]:
        """Those that need something to search for."""
        return [tool for tool in look_ups(self.run) if tool.name not in self.whole and tool.parameters["properties"]]

    def list_all(self) -> None:
        for tool in look_ups(self.run):
            needed = _required(tool)
            choices = tool.parameters["properties"][needed[0]].get("enum", ()) if needed else ()
            calls = [{needed[0]: choice} for choice in choices] if needed else [{}]
            if calls and all(self.fetch(tool, args) for args in calls) and tool.name in self.found:
                self.whole.add(tool.name)
        self._follow_keys()

    def search(self, terms: Iterable[str]) -> None:
        for tool in self.searches:
            for name in _required(tool) or tool.parameters["properties"]:
                for term in terms:
                    self.fetch(tool, {name: term})
        self._follow_keys()

    def narrow(self, table: str, values: Mapping[str, Any]) -> None:
        """Search again with those of a selection's values that the look-up has an argument for."""
        tool = self.run.tools[table]
        if args := {name: value for name, value in values.items() if name in tool.parameters["properties"]}:
            self.fetch(tool, args)

    def fetch(self, tool: Tool, args: Args) -> bool:
        """Keep the records of all pages, and say whether the last page was reached."""
        if not (page := self._call(tool, args)):
            return False
        rows, size, moving = _by_content(page.rows), len(page.rows), ""
        while len(page.rows) >= size > 0 and (turned := self._next(tool, args, page, rows, moving)):
            moving, page = turned
            rows |= _by_content(page.rows)
        if rows:
            self.found.setdefault(tool.name, {}).update(rows)
            self._keep(tool, args, list(rows.values()))
        # Going on by date ends early where a whole page is of one day.
        is_full = len(page.rows) >= size and _is_limit(size, tool)
        if self._is_spent or (is_full and (not moving or _DATED.match(str(page.args[moving])))):
            return False
        self._complete.append(rows)
        return True

    def covers(self, table: Table, rows: Sequence[Row]) -> bool:
        """Whether there can be no more such records: a look-up gave them all, or one whole search found these."""
        keys = {row.get(table.key or "") for row in rows}
        found = ({row.get(table.key or "") for row in result.values()} for result in self._complete)
        return table.name in self.whole or any(keys <= each for each in found)

    def _next(self, tool: Tool, given: Args, page: Page, rows: dict[str, Row], moving: str) -> tuple[str, Page] | None:
        for name, value in _continuations(tool, page, len(rows)):
            if name not in given and moving in ("", name):
                following = self._call(tool, page.args | {name: value})
                if following and _continues(following, rows, name in self._counters(tool)):
                    return name, following
        return None

    @staticmethod
    def _counters(tool: Tool) -> list[str]:
        return [name for name, schema in tool.parameters["properties"].items() if schema.get("default") in (0, 1)]

    def _follow_keys(self) -> None:
        """A look-up that takes a record's key gives more about that record, or the records that belong to it."""
        for tool in self.searches:
            for name in _required(tool):
                for table in self.tables:
                    if table.name != tool.name and table.key and self._takes_keys(tool, name, table):
                        self.keyed[name] = table.name
                        keys = table.columns[table.key]
                        ended = [self.fetch(tool, {name: key}) for key in keys[:_MOST_KEYS]]
                        if sum(ended) == len(keys) and table.name in self.whole:
                            self.whole.add(tool.name)
                        break

    def _takes_keys(self, tool: Tool, name: str, table: Table) -> bool:
        for key in list(table.by_key)[:3]:
            if (page := self._call(tool, {name: key})) and page.rows:
                return all(key in map(str, row.values()) for row in page.rows)
        return False

    @property
    def _is_spent(self) -> bool:
        return len(self._pages) >= _MOST_CALLS or self._seconds > self.run.settings.tool_timeout

    def _call(self, tool: Tool, args: Args) -> Page | None:
        """None if it fails. Most failures only mean that the value was not for this argument."""
        try:
            args = {name: _typed(value, tool.parameters["properties"][name]) for name, value in args.items()}
        except ValueError:
            return None
        key = Call(name=tool.name, args=args).key
        if key not in self._pages and not self._is_spent:
            started, context = time.monotonic(), ToolContext(self.run.settings, self.run.brief.task)
            seconds = tool.timeout or self.run.settings.tool_timeout
            try:
                result = traced(tool, args, lambda: run_with_timeout(seconds, lambda: tool.run(args, context)))
            except (GraphBubbleUp, Cancelled):
                raise
            except (Exception, SystemExit):
                result = Observation(outcome="error")
            self._seconds += time.monotonic() - started
            failed = result.outcome == "error"
            self._pages[key] = None if failed else Page(args, records_in(result.text), _extras(result.text))
        return self._pages.get(key)

    def _keep(self, tool: Tool, args: Args, rows: list[Row]) -> None:
        """The trace shows the first call of each look-up that gave records, and the start of those."""
        if all(record.call.name != tool.name for record in self.run.made):
            call, start = Call(name=tool.name, args=args), json.dumps(rows[:3], ensure_ascii=False)[:_SHOWN_CHARACTERS]
            result = Observation(text=f"{len(rows)} records, starting with {start}")
            exposure = exposure_from(tool, call, result)
            self.run.made.append(CallRecord(move=0, index=0, call=call, observation=result, exposure=exposure))


def _continuations(tool: Tool, page: Page, count: int) -> Iterator[tuple[str, Any]]:
    """What may give the next page: a number or an offset, a cursor, a higher limit, or the last record's date."""
    columns = [[str(row.get(name)) for row in page.rows] for name in page.rows[-1]]
    dates = [each[-1] for each in columns if _DATED.match(each[-1]) and sorted(each) in (each, each[::-1])]
    for name, schema in tool.parameters["properties"].items():
        default = schema.get("default")
        if type(default) is int and default in (0, 1):
            yield from ((name, value) for value in (count + default, page.args.get(name, default) + 1))
        elif type(default) is int and default == len(page.rows):
            yield name, 1000 * default
        elif default in (None, "") and "enum" not in schema:
            yield from ((name, value) for value in page.extras)
            if schema.get("type") == "string" and _is_limit(len(page.rows), tool):
                yield from ((name, value) for value in dates)


def _continues(page: Page, known: dict[str, Row], is_counter: bool) -> bool:
    """A page or an offset gives only records that are new. A limit or a date may repeat some."""
    new = _by_content(page.rows).keys() - known.keys()
    return bool(new) and (not is_counter or len(new) == len(page.rows))


def _is_limit(count: int, tool: Tool) -> bool:
    """Whether the function's description or schema has this very number."""
    return count > 1 and str(count) in re.findall(r"\d+", f"{tool.description} {tool.parameters}")


def _extras(result: str) -> list[Any]:
    def plain(value: object) -> list[Any]:
        parts = value.values() if isinstance(value, dict) else ()
        return [each for part in parts for each in ([part] if type(part) in (str, int) else plain(part))]

    try:
        return plain(json.loads(result))
    except ValueError:
        return []


def _typed(value: Any, schema: Mapping[str, Any]) -> Any:
    kinds: dict[str, Any] = {"integer": int, "number": float, "string": str}
    return kinds.get(str(schema.get("type")), lambda same: same)(value)


def _by_content(rows: Iterable[Row]) -> dict[str, Row]:
    return {repr(row): row for row in rows}


def _required(tool: Tool) -> list[str]:
    return list(tool.parameters.get("required", ()))

"""Fetching records through the declared look-ups, of which code may call any with any value."""

import json
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from langgraph.errors import GraphBubbleUp

from planact.changes.paging import Args, Page, all_pages, extras_in
from planact.changes.records import Row, Table, amount_in, records_in, tidied
from planact.changes.subjects import identifier
from planact.deadline import Cancelled, run_with_timeout
from planact.loop.hooks import Run
from planact.loop.privacy import exposure_from
from planact.state import Call, CallRecord, Observation, Subject
from planact.steps.select.matching import holds
from planact.tools.base import Tool, ToolContext
from planact.tools.runtime import error_text, traced

_MOST_CALLS = 1000
_MOST_KEYS = 200
_SHOWN_CHARACTERS = 300


def look_ups(run: Run) -> list[Tool]:
    """The user's functions that code may call by itself."""
    return [
        tool
        for tool in run.tools.values()
        if tool.is_own_look_up and not (tool.is_familiar or tool.service) and len(_required(tool)) <= 1
    ]


@dataclass
class Fetcher:
    run: Run
    found: dict[str, dict[str, Row]] = field(default_factory=dict)
    whole: set[str] = field(default_factory=set)
    """The look-ups that have given all that they have."""
    keyed: dict[str, str] = field(default_factory=dict)
    """For each argument that took a table's keys, that table."""
    has_failed: bool = False
    """A look-up that needs no arguments has failed."""
    _searched: list[tuple[str, Args]] = field(default_factory=list)
    """Each search whose last page was reached."""
    _origins: dict[tuple[str, str], Call] = field(default_factory=dict)
    _pages: dict[str, Page | None] = field(default_factory=dict)
    _texts: dict[str, str] = field(default_factory=dict)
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
            ended = [self.fetch(tool, args) for args in _listing_calls(tool)]
            if ended and all(ended) and tool.name in self.found:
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
        rows, is_whole = all_pages(tool, page, lambda more: self._call(tool, more))
        if rows:
            self.found.setdefault(tool.name, {}).update(rows)
            origin = Call(name=tool.name, args=page.args)
            self._origins |= {(tool.name, repr(row)): origin for row in rows.values()}
            self._keep(tool, args, list(rows.values()))
        if is_whole and not self._is_spent:
            self._searched.append((tool.name, args))
        return is_whole and not self._is_spent

    def with_origin(self, subject: Subject) -> Subject:
        return subject.model_copy(update={"origin": self._origins.get((subject.table, repr(subject.record)))})

    def covers(self, table: str, values: Sequence[str]) -> bool:
        """Whether no record with these values can be missing: all were listed, or a value was searched for."""
        terms = (term for name, args in self._searched if name == table for term in args.values())
        return table in self.whole or any(holds(value, term) for term in terms for value in values)

    def _follow_keys(self) -> None:
        """A look-up that takes a record's key gives more about that record, or the records that belong to it."""
        for tool in self.searches:
            for name in _required(tool):
                tables = [table for table in self.tables if table.name != tool.name and table.key]
                if table := next((each for each in tables if self._takes_keys(tool, name, each)), None):
                    ended = [self.fetch(tool, {name: key}) for key in _keys(table)]
                elif table := self._keyed_by(name, tables):
                    ended = self._fetch_details(tool, name, _keys(table))
                else:
                    continue
                self.keyed[name] = table.name
                if sum(ended) == len(table.rows) and table.name in self.whole:
                    self.whole.add(tool.name)

    def _keyed_by(self, name: str, tables: Sequence[Table]) -> Table | None:
        """The table whose key has this name. A bare `id` that several listings have tells nothing."""
        named = [table for table in tables if identifier(table.key or "") == identifier(name)]
        listings = [table for table in named if name not in _required(self.run.tools[table.name])]
        return None if identifier(name) == "id" and listings[1:] else next(iter(named), None)

    def _fetch_details(self, tool: Tool, name: str, keys: Sequence[Any]) -> list[bool]:
        """For a look-up whose result does not repeat the key as a field: it may be a sentence, or a bare figure."""
        pages = {key: page for key in keys if (page := self._call(tool, {name: key}))}
        rows = [{name: key} | row for key, page in pages.items() for row in page.rows]
        if not rows:
            texts = {key: self._texts[Call(name=tool.name, args=page.args).key] for key, page in pages.items()}
            rows = [{name: key, tool.name: value} for key, value in _told(texts).items()]
        if rows:
            self.found[tool.name] = {f"{n} {row!r}": row for n, row in enumerate(rows)}
            self._keep(tool, {name: rows[0][name]}, rows)
        return [key in pages for key in keys]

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
            except (Exception, SystemExit) as error:
                result = Observation(text=error_text(error), outcome="error")
            self._seconds += time.monotonic() - started
            failed = result.outcome == "error"
            rows = [tidied(row) for row in records_in(result.text)]
            self._pages[key] = None if failed else Page(args, rows, extras_in(result.text))
            self._texts[key] = result.text[:_SHOWN_CHARACTERS]
            if failed and not args:
                self.has_failed = True
                self._record(tool, args, result)
        return self._pages.get(key)

    def _keep(self, tool: Tool, args: Args, rows: list[Row]) -> None:
        """The trace shows the first call of each look-up that gave records, and the start of those."""
        if all(record.call.name != tool.name for record in self.run.made):
            start = json.dumps(rows[:3], ensure_ascii=False)[:_SHOWN_CHARACTERS]
            self._record(tool, args, Observation(text=f"{len(rows)} records, starting with {start}"))

    def _record(self, tool: Tool, args: Args, result: Observation) -> None:
        call = Call(name=tool.name, args=args)
        exposure = exposure_from(tool, call, result)
        record = CallRecord(move=0, index=0, call=call, observation=result, exposure=exposure, started=time.time())
        self.run.made.append(record)


def _keys(table: Table) -> list[Any]:
    return table.columns[table.key or ""][:_MOST_KEYS]


def _told(texts: Mapping[Any, str]) -> Mapping[Any, Any]:
    """Sentences that differ only in their key and one figure give that figure. "Owes 20" and "is owed 20" do not."""
    bare = {key: _without(str(key), text) for key, text in texts.items()}
    amounts = {key: amount_in(text) for key, text in bare.items()}
    wordings = {re.sub(r"[-\d\s.,'’]", "", text) for text in bare.values()}
    if len(wordings) == 1 and None not in amounts.values():
        return amounts
    return {key: text for key, text in texts.items() if text.strip("[]{} ")}


def _without(key: str, text: str) -> str:
    return re.sub(rf"(?<![\w.,]){re.escape(key)}(?![.,]?\w)", "", text, count=1)


def _listing_calls(tool: Tool) -> list[Args]:
    """Those that give all records between them. An argument with a few values is given each, unless it may be unset."""
    needed = _required(tool)
    for name, schema in tool.parameters["properties"].items():
        if "enum" in schema and needed in ([], [name]) and (needed or schema.get("default") is not None):
            return [{name: choice} for choice in schema["enum"]]
    return [] if needed else [{}]


def _typed(value: Any, schema: Mapping[str, Any]) -> Any:
    kinds: dict[str, Any] = {"integer": int, "number": float, "string": str}
    return kinds.get(str(schema.get("type")), lambda same: same)(value)


def _required(tool: Tool) -> list[str]:
    return list(tool.parameters.get("required", ()))

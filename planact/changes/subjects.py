"""Finding the records that a call's arguments stand for, by their values, in what the user's look-ups give now."""

import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from planact.changes.paging import Args, Page, all_pages, extras_in, required_of
from planact.changes.records import Row, Table, records_in, tidied
from planact.deadline import Cancelled, run_with_timeout
from planact.prompts import Text
from planact.state import Call, Subject
from planact.text.language import language_of
from planact.tools.base import Tool, ToolContext

_NOT_FOUND = Text("no such record was found", "没有找到这条记录")
_SECONDS = 20
"""For all the look-ups behind one question. Without them it is still asked, with bare ids."""
_MOST_CALLS = 1000


class Match(NamedTuple):
    table: Table
    row: Row
    is_certain: bool
    """Otherwise it is a small number, which may be a count, or the id of another kind of record."""

    @property
    def label(self) -> str:
        return str(self.row.get(self.table.label or "") or "")


def identifier(name: str) -> str:
    """The same for `job_id` and `jobId`."""
    return "".join(filter(str.isalnum, name)).casefold()


def field_named(name: str, fields: Mapping[str, Any]) -> str | None:
    return next((field for field in fields if identifier(field) == identifier(name)), None)


def is_small_number(value: object) -> bool:
    return str(value).isdigit() and len(str(value)) < 4


class Subjects:
    """It calls only declared look-ups: those that the thread has called, and functions that need no argument."""

    def __init__(self, tools: Mapping[str, Tool], called: Sequence[Call], context: ToolContext) -> None:
        self._tools, self._context = tools, context
        self._look_ups = {name: tool for name, tool in tools.items() if tool.is_own_look_up}
        self._called = list({call.key: call for call in called if call.name in self._look_ups}.values())
        self._pages: dict[str, Page | None] = {}
        self._tables: dict[str, Table] = {}
        self._deadline = time.monotonic() + _SECONDS

    def of(self, call: Call) -> Subject | None:
        """None if no look-up knows any of the call's values."""
        parameters = self._tools[call.name].parameters.get("properties", {})
        given = {name: call.args[name] for name in parameters if name in call.args} | call.args
        ids = {name: value for name, value in given.items() if _may_be_id(value, parameters.get(name, {}))}
        key, found = self._target(call, ids)
        subject = Subject(table=found.table.name, record=found.row, key=key) if found else Subject(table="")
        fields = _fields_set_by(call, key, found.table) if found else {}
        language = language_of(self._context.task)
        names = {f"{key}={call.args[key]}": found.label if found else _NOT_FOUND(language)} if key else {}
        for name, value in ids.items():
            if name != key:
                field = fields.get(name, "")
                names |= self._names(name, value, subject.table)
                names |= self._names(field, subject.record.get(field), subject.table)
        for field, value in subject.record.items():
            if found and field != found.table.key and _may_be_id(value, {}):
                names = self._names(field, value, subject.table, only_certain=True) | names
        return subject.model_copy(update={"names": names, "fields": fields}) if found or names else None

    def renewed(self, subject: Subject, call: Call) -> Subject:
        """With the values that its record has now."""
        if not (subject.record and subject.table in self._look_ups):
            return subject
        table = self._table(subject.table)
        row = _same_record(subject, call.args.get(subject.key), table)
        record = {field: row.get(field, value) for field, value in subject.record.items()}
        fields = _fields_set_by(call, subject.key, table) | subject.fields
        own = f"{subject.key}={call.args.get(subject.key)}"
        labels = [str(record[field]) for field, value in subject.record.items() if value == subject.names.get(own, ...)]
        if subject.origin and not row:
            labels = [_NOT_FOUND(language_of(self._context.task))]
        names = subject.names | {own: labels[0]} if labels else subject.names
        return subject.model_copy(update={"record": record, "fields": fields, "names": names})

    def _target(self, call: Call, ids: dict[str, Any]) -> tuple[str, Match | None]:
        """The record that has the most of the call's other arguments as fields, and else the first one named."""
        ranked: list[tuple[tuple[int, ...], str, Match]] = []
        read = {look_up.name for look_up in self._called}
        for place, (name, value) in enumerate(ids.items()):
            matches = self._matches(name, value) or self._fetched(call, name)
            if not (matches or place or isinstance(value, list)) and any(_is_key(name, table) for table in self._all):
                return name, None
            for match in matches:
                overlap = sum(other != name and field_named(other, match.row) is not None for other in call.args)
                if match.is_certain or overlap or place == 0:
                    ranked.append(((overlap, -place, match.table.name in read), name, match))
        ranked.sort(key=lambda entry: entry[0], reverse=True)
        if not ranked or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
            return self._by_other_column(ids) if not ranked else ("", None)
        return ranked[0][1:]

    def _matches(self, name: str, value: object) -> list[Match]:
        if isinstance(value, list):
            return []
        holders = [table for table in self._all if str(value) in table.by_key]
        named = [table for table in holders if _is_key(name, table)]
        # A table that has this as an ordinary column refers to the record, and does not hold it.
        others = [table for table in holders if not field_named(name, table.columns)]
        is_certain = bool(named) or not is_small_number(value)
        matches: list[Match] = []
        for table in sorted(named or others, key=lambda table: -len(table.columns)):
            match = Match(table, table.by_key[str(value)], is_certain)
            if not any(named or match.label in fuller.row.values() for fuller in matches):
                matches.append(match)
        return matches

    def _fetched(self, call: Call, name: str) -> list[Match]:
        """From a look-up that takes just this parameter, and gives one record with this value."""
        value, service = call.args[name], self._tools[call.name].service
        for tool in self._look_ups.values():
            needed = tool.parameters.get("required", ())
            if list(map(identifier, needed)) == [identifier(name)] and tool.service in ("", service):
                rows = self._rows(Call(name=tool.name, args={needed[0]: value}))
                if len(rows) == 1 and str(value) in map(str, rows[0].values()):
                    return [Match(Table(tool.name, rows), rows[0], is_certain=True)]
        return []

    def _by_other_column(self, ids: dict[str, Any]) -> tuple[str, Match | None]:
        """A first argument such as an e-mail address, which one record has in the column of that name."""
        for name, value in list(ids.items())[:1]:
            for table in self._all:
                column = field_named(name, table.columns)
                if column and len(rows := [row for row in table.rows if row.get(column) == value]) == 1:
                    return name, Match(table, rows[0], is_certain=True)
        return "", None

    def _names(self, name: str, value: object, own_table: str, only_certain: bool = False) -> dict[str, str]:
        """Where it is not certain what a value stands for, each candidate is given with its look-up."""
        names = {}
        for each in value if isinstance(value, list) else [value]:
            matches = [match for match in self._matches(name, each) if match.label]
            matches = [match for match in matches if match.table.name != own_table or match.is_certain]
            if len(matches) == 1 and matches[0].is_certain:
                names[f"{name}={each}"] = matches[0].label
            elif matches and not only_certain:
                names[f"{name}={each}"] = "; ".join(f"{match.table.name}: {match.label}" for match in matches)
        return names

    @cached_property
    def _all(self) -> list[Table]:
        names = dict.fromkeys([*(call.name for call in self._called), *self._look_ups])
        return [table for name in names if (table := self._table(name)).rows]

    def _table(self, name: str) -> Table:
        if name not in self._tables:
            rows = {repr(row): row for call in self._calls_of(name) for row in self._rows(call)}
            self._tables[name] = Table(name, list(rows.values()))
        return self._tables[name]

    def _calls_of(self, name: str) -> Iterator[Call]:
        is_remote = self._context.request and name in self._context.request.turn.remotes
        if not (is_remote or self._look_ups[name].parameters.get("required")):
            yield Call(name=name, args={})
        yield from (call for call in self._called if call.name == name)

    def _rows(self, call: Call) -> list[Row]:
        """Those of all pages. Code tries no arguments of its own on an outside service."""
        tool = self._look_ups[call.name]
        if not (first := self._page(tool, call.args)):
            return []
        return first.rows if tool.service else list(all_pages(tool, first, partial(self._page, tool))[0].values())

    def _page(self, tool: Tool, args: Args) -> Page | None:
        key, left = Call(name=tool.name, args=args).key, self._deadline - time.monotonic()
        if key not in self._pages and left > 0 and len(self._pages) < _MOST_CALLS:
            seconds = min(left, tool.timeout or self._context.settings.tool_timeout)
            try:
                result = run_with_timeout(seconds, lambda: tool.run(args, self._context)).text
                self._pages[key] = Page(args, records_in(result, required_of(tool, args)), extras_in(result))
            except Cancelled:
                raise
            except (Exception, SystemExit):
                self._pages[key] = None
        return self._pages.get(key)


def _same_record(subject: Subject, key: object, table: Table) -> Row:
    """The row that has the key in the fields where the record had it, or in the table's own key among those."""
    fields = [field for field, value in subject.record.items() if str(value) == str(key)]
    fields = [field for field in fields if identifier(field) == identifier(table.key or "")] or fields
    rows = (tidied(row) for row in table.rows if str(key) in map(str, row.values()))
    return next((row for row in rows if fields and all(str(row.get(field)) == str(key) for field in fields)), {})


def _is_key(name: str, table: Table) -> bool:
    return identifier(table.key or "") == identifier(name)


def _may_be_id(value: object, schema: Mapping[str, Any]) -> bool:
    return type(value) in (int, str, list) and value != "" and schema.get("type") != "number"


def _fields_set_by(call: Call, key: str, table: Table) -> dict[str, str]:
    """For each argument, the column of that name, or else the only one that holds such a value already."""
    fields = {}
    for name, value in call.args.items():
        holders = [column for column, values in table.columns.items() if isinstance(value, str) and value in values]
        field = field_named(name, table.columns) or (holders[0] if len(holders) == 1 else None)
        if name != key and field and field != table.key:
            fields[name] = field
    return fields

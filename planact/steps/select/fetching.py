"""Fetching records through the declared look-ups, of which code may call any with any value."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from typing import Any

from planact.changes.paging import Args, all_pages
from planact.changes.records import GROUP, Row, Table, amount_in, is_message, may_be_error
from planact.changes.subjects import identifier, is_small_number
from planact.loop.hooks import Run
from planact.state import Call, Subject
from planact.steps.asking import today
from planact.steps.select.calling import Caller
from planact.steps.select.documented import about
from planact.steps.select.matching import holds
from planact.steps.select.notation import as_taken, takes_span
from planact.tools.base import Tool

_MOST_KEYS, _MOST_TRIES, _TRIED_KEYS = 200, 40, 3
_NO_KEY = "987654321"
_SHORT_WORD = 3
_SPANS = ((3650, 3650), (0, 27))
"""In days before and after today."""


def look_ups(run: Run) -> list[Tool]:
    """The user's functions that code may call by itself."""
    return [
        tool
        for tool in run.tools.values()
        if tool.is_own_look_up
        and not (tool.is_familiar or tool.service)
        and (len(_required(tool)) <= 1 or takes_span(tool))
    ]


@dataclass
class Fetcher:
    run: Run
    found: dict[str, dict[str, Row]] = field(default_factory=dict)
    whole: set[str] = field(default_factory=set)
    """The look-ups that have given all that they have."""
    keyed: dict[str, str] = field(default_factory=dict)
    """For each argument that took a table's keys, that table."""
    _searched: list[tuple[str, Args]] = field(default_factory=list)
    """Each search whose last page was reached."""
    _listed: set[str] = field(default_factory=set)
    """The records that came with others, as text."""
    _origins: dict[tuple[str, str], Call] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.caller = Caller(self.run)

    @property
    def tables(self) -> list[Table]:
        tables: list[Table] = []
        for name, rows in self.found.items():
            repeating = {each for t in tables for each, values in t.columns.items() if len(values) < len(t.rows)}
            foreign = frozenset(repeating | {table.key for table in tables if table.key})
            table = Table(name, _less_errors(list(rows.values()), self._listed), foreign)
            tables += [*_code_lists(table), *self._nested(table)]
        return tables

    def _nested(self, table: Table) -> Iterator[Table]:
        """The lists within its records, each row with the key of the record that it is in."""
        lists: dict[str, list[Row]] = {}
        for row in table.rows:
            for name, rows in self.caller.nested.get((table.name, repr(row)), {}).items():
                key = table.key or ""
                is_taken = any(each.get(key, row.get(key)) != row.get(key) for each in rows)
                owner = {f"{table.name}_{key}" if is_taken or identifier(key) == "id" else key: row[key]} if key else {}
                lists.setdefault(name, []).extend(each | owner for each in rows)
        for name, rows in lists.items():
            if rows:
                yield Table(f"{table.name}_{name}", rows, frozenset([table.key or ""]), table.name)

    @property
    def searches(self) -> list[Tool]:
        """Those that need something to search for."""
        unlisted = [tool for tool in look_ups(self.run) if tool.name not in self.whole and not takes_span(tool)]
        return [tool for tool in unlisted if tool.parameters["properties"]]

    def list_all(self) -> None:
        # Tries come last, so that they cannot use up the time for plain listings.
        for tool in sorted(look_ups(self.run), key=lambda tool: not _listing_calls(tool)):
            ended = self._list(tool)
            rows = list(self.found.get(tool.name, {}).values())
            if ended and rows and _less_errors(rows, self._listed) == rows:
                self.whole.add(tool.name)
        self._follow_keys()

    def _list(self, tool: Tool) -> bool:
        """Whether each of its listings came to its end."""
        if takes_span(tool):
            return self._fetch_span(tool)
        if ended := [self.fetch(tool, args) for args in _listing_calls(tool) or self._documented_calls(tool)]:
            return all(ended)
        self._fetch_any(tool)
        return False

    def _fetch_span(self, tool: Tool) -> bool:
        """Whether it gave all. A system that refuses a span of years may still give the month ahead."""
        for before, after in _SPANS:
            days = (today(self.run) - timedelta(before), today(self.run) + timedelta(after))
            args = {name: as_taken(str(day), tool, name) for name, day in zip(_required(tool), days, strict=True)}
            if (page := self.caller.page(tool, args)) and not is_message(page.rows):
                return self.fetch(tool, args) and (before, after) == _SPANS[0]
        return False

    def _fetch_any(self, tool: Tool) -> None:
        """A search for a part of a name gives any record for an empty text. It may stop short without a sign."""
        args = dict.fromkeys(_required(tool), "")
        if (page := self.caller.page(tool, args)) and page.rows[1:]:
            self.fetch(tool, args)

    def _documented_calls(self, tool: Tool) -> list[Args]:
        """For a listing that needs a value such as a status: the words of its docstring by which it groups records."""
        (name,) = _required(tool)
        tried = dict.fromkeys(re.findall(r"\w+", f"{about(tool, name)} {tool.description}"))
        pages = {word: self.caller.page(tool, {name: word}) for word in list(tried)[:_MOST_TRIES]}
        groups = {word: page.rows for word, page in pages.items() if page and page.rows}
        columns = {
            word: [each for each in rows[0] if all(str(row.get(each)) == word for row in rows)]
            for word, rows in groups.items()
        }
        counts = Counter(each for own in columns.values() for each in own)
        fitting = [word for word, own in columns.items() if any(counts[each] > 1 for each in own)]
        return [{name: word} for word in fitting] if any(groups[word][1:] for word in fitting) else []

    def search(self, terms: Sequence[str]) -> None:
        """A name that finds nothing is tried word by word, since the records may have it in another order."""
        for tool in self.searches:
            for name in _required(tool) or tool.parameters["properties"]:
                for term in (as_taken(each, tool, name) for each in terms):
                    self.fetch(tool, {name: term})
                    page = self.caller.page(tool, {name: term})
                    if not page or not page.rows or is_message(page.rows):
                        for word in (each for each in term.split() if len(each) > _SHORT_WORD):
                            self.fetch(tool, {name: word})
        self._follow_keys()

    def narrow(self, table: Table, values: Mapping[str, Any]) -> None:
        """Search again with those of a selection's values that the look-up has an argument for."""
        tool = self.run.tools[table.look_up]
        if args := {name: value for name, value in values.items() if name in tool.parameters["properties"]}:
            self.fetch(tool, args)

    def fetch(self, tool: Tool, args: Args) -> bool:
        """Keep the records of all pages, and say whether the last page was reached."""
        if not (page := self.caller.page(tool, args)) or is_message(page.rows):
            return False
        rows, is_whole = all_pages(tool, page, partial(self.caller.page, tool))
        if rows:
            self.found.setdefault(tool.name, {}).update(rows)
            self._listed.update(map(repr, rows.values()) if len(rows) > 1 else ())
            origin = Call(name=tool.name, args=page.args)
            self._origins |= {(tool.name, repr(row)): origin for row in rows.values()}
            self.caller.show(tool, args, list(rows.values()))
        if is_whole and not self.caller.is_spent:
            self._searched.append((tool.name, args))
        return is_whole and not self.caller.is_spent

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
                tables = [table for table in self.tables if table.look_up != tool.name and table.key]
                self._follow_references(tool, name, tables)
                if table := next((each for each in tables if self._takes(tool, name, each.by_key)), None):
                    ended = [self.fetch(tool, {name: key}) for key in _keys(table)]
                elif table := self._keyed_by(name, tables) or self._accepted_by(tool, name, tables):
                    ended = self._fetch_details(tool, name, _keys(table))
                else:
                    continue
                self.keyed[name] = table.name
                if sum(ended) == len(table.rows) and table.look_up in self.whole:
                    self.whole.add(tool.name)

    def _follow_references(self, tool: Tool, name: str, tables: Sequence[Table]) -> None:
        """The records that others refer to, in a column that is named like the argument. No listing may have them."""
        for table in tables:
            for column, values in table.columns.items():
                is_named = column != table.key and identifier(column) == identifier(name)
                if is_named and self._takes(tool, name, map(str, values)):
                    for value in values[:_MOST_KEYS]:
                        self.fetch(tool, {name: value})

    def _keyed_by(self, name: str, tables: Sequence[Table]) -> Table | None:
        """The table whose key has this name. A bare `id` that several listings have tells nothing."""
        named = [table for table in tables if identifier(table.key or "") == identifier(name)]
        listings = [table for table in named if name not in _required(self.run.tools[table.look_up])]
        return None if identifier(name) == "id" and listings[1:] else next(iter(named), None)

    def _accepted_by(self, tool: Tool, name: str, tables: Sequence[Table]) -> Table | None:
        """The one table whose keys it takes, if it has nothing for others. Small numbers may be any table's."""

        def takes(keys: Sequence[Any]) -> bool:
            pages = [None if is_small_number(key) else self.caller.page(tool, {name: key}) for key in keys]
            given = [(str(key), page.rows) for key, page in zip(keys, pages, strict=True) if page and page.rows]
            # Records that have the key in their text may be a search's hits.
            is_asked = any(rows[1:] for _, rows in given) and not any(
                key.casefold() in repr(rows).casefold() for key, rows in given
            )
            return all(pages) and (not unknown or is_asked)

        if tool.name in self.found or ((unknown := self.caller.page(tool, {name: _NO_KEY})) and unknown.rows):
            return None
        accepted = [table for table in tables if takes(_keys(table)[:_TRIED_KEYS])]
        return accepted[0] if len(accepted) == 1 else None

    def _fetch_details(self, tool: Tool, name: str, keys: Sequence[Any]) -> list[bool]:
        """For a look-up whose result does not repeat the key as a field: it may be a sentence, or a bare figure."""
        pages = {key: page for key in keys if (page := self.caller.page(tool, {name: key}))}
        given = [(key, row) for key, page in pages.items() for row in page.rows]
        listed = {repr(row) for page in pages.values() if page.rows[1:] for row in page.rows}
        kept = set(map(id, _less_errors([row for _, row in given], listed)))
        rows = [{name: key} | row for key, row in given if id(row) in kept]
        if not rows:
            texts = {key: self.caller.text(tool, page) for key, page in pages.items()}
            rows = [{name: key, tool.name: value} for key, value in _told(texts).items()]
        if rows:
            self.found[tool.name] = {f"{n} {row!r}": row for n, row in enumerate(rows)}
            self.caller.show(tool, {name: rows[0][name]}, rows)
        return [key in pages and not pages[key].hints_at_more(len(pages[key].rows)) for key in keys]

    def _takes(self, tool: Tool, name: str, keys: Iterable[str]) -> bool:
        for key in list(keys)[:_TRIED_KEYS]:
            if (page := self.caller.page(tool, {name: key})) and page.rows and not is_message(page.rows):
                return all(key in map(str, row.values()) for row in page.rows)
        return False


def _less_errors(rows: list[Row], listed: Collection[str]) -> list[Row]:
    """An error that came as a value came alone, and has other fields than the fullest record."""
    fullest = max(rows, key=len, default={})
    return [row for row in rows if repr(row) in listed or not may_be_error(row, fullest)]


def _code_lists(table: Table) -> list[Table]:
    """Each by itself, since one code may be in two. Any other table stays as it is."""
    if list(table.columns) != ["key", "name", GROUP]:
        return [table]
    lists = {group: [row for row in table.rows if row[GROUP] == group] for group in table.columns[GROUP]}
    return [
        Table(
            re.sub(r"\W+", "_", f"{table.name}_{group}"),
            [{"key": row["key"], "name": row["name"]} for row in rows],
            within=table.name,
        )
        for group, rows in lists.items()
    ]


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


def _required(tool: Tool) -> list[str]:
    return list(tool.parameters.get("required", ()))

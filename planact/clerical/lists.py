"""Where the things are that a few words name: in one of the user's tables, or each in a document of its own."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, permutations
from pathlib import Path
from typing import NamedTuple

from planact.clerical.rows import has_title, is_of_kind
from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.reports.folder import Folder, prose_of
from planact.steps.select.matching import words
from planact.steps.tabulate import ask_extraction, chance_listed, chance_of_first
from planact.text.keywords import keywords
from planact.text.ranking import best_first
from planact.tools.base import ToolContext
from planact.tools.builtin.results.matching import quotes_keys
from planact.tools.builtin.sql import ColumnInfo, TableInfo, tables_in

_MOST_TABLES, _MOST_COLUMNS = 6, 15
_SLIGHT, _POSSIBLE, _FITTING = 0.04, 0.25, 0.85
_HITS, _TRIED_FILES, _LEAST_PILE = 10, 5, 2


class Listing(NamedTuple):
    name: str
    columns: dict[str, ColumnInfo]

    @property
    def title(self) -> str:
        return self.name.replace("_", " ")

    @property
    def numbers(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.kind == "number"]

    def __str__(self) -> str:
        examples = (f"{name} ({(*each.values, each.max or '')[0][:50]})" for name, each in self.columns.items())
        return f"{self.name}: {', '.join(examples)}"


def listings(run: Run) -> list[Listing]:
    """Of many, those that share most words with the task."""
    tables = tables_in(ToolContext(run.settings))
    every = [Listing(_bare(table), {_bare(each): each for each in table.columns[:_MOST_COLUMNS]}) for table in tables]
    named = [(at, keywords(f"{table.title} {every[at]}")) for at, table in enumerate(tables)]
    ranked = dict.fromkeys([*best_first(named, keywords(run.brief.turn.task)), *range(len(every))])
    return [every[at] for at in list(ranked)[:_MOST_TABLES]]


def two_lists(first: str, second: str, run: Run) -> tuple[Listing | None, Listing] | None:
    """The two tables that together fit these words best. The first is None if its words name a pile of documents."""
    tables = listings(run)
    lefts = _fits(first, tables, run)
    # The model may give the same words for both lists.
    rights = _fits(second if second != first else run.brief.turn.task, tables, run)
    pairs = permutations(range(len(tables)), 2)
    best = max(pairs, key=lambda pair: lefts[pair[0]] + rights[pair[1]], default=None)
    # For the first list, it may give the name of a column, such as "customer".
    is_column = best and any(words(first) == words(column) for table in tables for column in table.columns)
    if tables and not (is_column and not has_title(first, run)) and _is_pile(first, lefts[best[0]] if best else 0, run):
        return None, tables[rights.index(max(rights))]
    return best and _in_order(tables[best[0]], tables[best[1]], run)


def _in_order(left: Listing, right: Listing, run: Run) -> tuple[Listing, Listing]:
    """People mostly look for a list's entries in a log. If the model has it the other way round, it is asked again."""
    with suppress(ToolError):
        if quotes_keys(left.name, right.name, ToolContext(run.settings)):
            chance = chance_of_first(run, {each.title: each.columns for each in (right, left)})
            return (right, left) if chance >= _POSSIBLE else (left, right)
    return left, right


def _has_pile(kind: str, run: Run) -> bool:
    """Whether there are several such documents, among the few that a search finds or else that come first."""
    folder = Folder(run)
    hits = (Path(hit.url) for hit in folder.search(kind, _HITS))
    found = [hit.relative_to(folder.root).as_posix() for hit in hits if hit.is_relative_to(folder.root)]
    paths = prose_of([*found, *folder.paths])[:_TRIED_FILES] if folder.is_open else []
    return len(list(islice((path for path in paths if is_of_kind(path, kind, run)), _LEAST_PILE))) == _LEAST_PILE


def is_for_pile(kind: str, run: Run) -> bool:
    """A question needs a row from each document only if no table has those rows already."""
    return _is_pile(kind, max(_fits(kind, listings(run), run), default=0), run)


def is_listed(kind: str, run: Run) -> bool:
    """A table may have these rows, and no documents do. Short headers hide a table, and last month's is out of date."""
    if not kind or max(_fits(kind, listings(run), run), default=0) < _SLIGHT:
        return False
    asked = ask_extraction(run, Folder(run).named_folders(), "")
    return not (asked and _has_pile(asked["documents"], run))


def _is_pile(kind: str, fit: float, run: Run) -> bool:
    """Any paper may pass for a "burial charge". Against a table that may `fit`, only documents with a title count."""
    return fit < _FITTING and (fit < _POSSIBLE or has_title(kind, run)) and _has_pile(kind, run)


def _fits(wanted: str, tables: Sequence[Listing], run: Run) -> list[float]:
    """How likely the model finds it that the words mean each table."""
    return [chance_listed(run, wanted, table.title, list(table.columns)) for table in tables]


def _bare(named: TableInfo | ColumnInfo) -> str:
    """Its name without the quotes that a query needs."""
    return re.sub('^"(.*)"$', r"\1", named.name).replace('""', '"')

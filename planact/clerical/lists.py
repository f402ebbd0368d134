"""Where the things are that a few words name: in one of the user's tables, or each in a document of its own."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from planact.clerical.rows import is_of_kind
from planact.loop.hooks import Run
from planact.reports.folder import Folder, prose_of
from planact.steps.tabulate import ask_pile, chance_listed
from planact.text.keywords import keywords
from planact.text.ranking import best_first
from planact.tools.base import ToolContext
from planact.tools.builtin.sql import ColumnInfo, TableInfo, tables_in

_MOST_TABLES, _MOST_COLUMNS, _STEM = 6, 15, 5
_SHARED_WORD, _FITTING = 0.4, 0.5
_HITS, _TRIED_FILES, _LEAST_PILE = 10, 5, 2


class Listing(NamedTuple):
    name: str
    columns: dict[str, ColumnInfo]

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


def best_fit(words: str, tables: Sequence[Listing], run: Run) -> tuple[Listing | None, bool]:
    """The table that the model finds likeliest, and whether it fits. A word of its name counts in its favour."""
    fits = []
    for table in tables:
        name = table.name.replace("_", " ")
        is_named = not _stems(name).isdisjoint(_stems(words))
        fits.append(chance_listed(run, words, name, list(table.columns)) + _SHARED_WORD * is_named)
    return (tables[fits.index(max(fits))], max(fits) >= _FITTING) if fits else (None, False)


def has_pile(kind: str, run: Run) -> bool:
    """Whether there are several such documents, among the few that a search finds or else that come first."""
    folder = Folder(run)
    hits = (Path(hit.url) for hit in folder.search(kind, _HITS))
    found = [hit.relative_to(folder.root).as_posix() for hit in hits if hit.is_relative_to(folder.root)]
    paths = prose_of([*found, *folder.paths])[:_TRIED_FILES] if folder.is_open else []
    return len(list(islice((path for path in paths if is_of_kind(path, kind, run)), _LEAST_PILE))) == _LEAST_PILE


def is_for_pile(run: Run) -> bool:
    """A question needs a row from each document only if no table has those rows already."""
    return bool(kind := ask_pile(run)) and not best_fit(kind, listings(run), run)[1] and has_pile(kind, run)


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in keywords(text)}


def _bare(named: TableInfo | ColumnInfo) -> str:
    """Its name without the quotes that a query needs."""
    return re.sub('^"(.*)"$', r"\1", named.name).replace('""', '"')

"""Which table files there are, and what a query calls their tables."""

import unicodedata
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from planact.errors import ToolError, one_line
from planact.formats.tables import sqlite
from planact.formats.tables.grid import cancellable
from planact.formats.tables.names import fold, listing
from planact.formats.tables.table import Table
from planact.settings import Settings
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.thread import journal_for
from planact.tools.builtin.sql.kept import KeptTable, Origin, Shelf
from planact.tools.builtin.sql.loading import load_tables
from planact.tools.workspace import entries, label, readable

RECORDS = (".json", ".jsonl", ".ndjson")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DATABASES = (".db", ".db3", ".sqlite", ".sqlite3")
_SUFFIXES = (".csv", ".tsv", *_WORKBOOKS, *RECORDS, *_DATABASES)
_MOST_ENTRIES = 20_000
_MOST_WORKBOOKS = 10


class NamedTable(NamedTuple):
    name: str
    title: str
    file: Path
    table: Table


class Place(NamedTuple):
    path: Path
    part: str = ""
    """A table of a database. Those of any other file are not known until it is read."""


class Catalog:
    def __init__(self, settings: Settings, shelf: Shelf) -> None:
        self.settings, self.shelf = settings, shelf

    @classmethod
    def of(cls, context: ToolContext) -> "Catalog":
        return cls(context.settings, Shelf(journal_for(context)))

    def origins(self, named: NamedTable) -> list[Origin]:
        kept = self.shelf.get(named.name) if named.file == Path(named.name) else None
        return kept.origins if kept else [Origin(named.title, named.table.location)]

    @cached_property
    def main(self) -> dict[str, Place]:
        """Those of `docs`, or else of the workspace. They get the short names."""
        return _named(self.settings.docs or self.settings.workspace, self.settings, {})

    @cached_property
    def every(self) -> dict[str, Place]:
        others = _named(self.settings.workspace, self.settings, self.main) if self.settings.docs else {}
        return self.main | others

    def open(self, name: str, place: Place) -> list[NamedTable]:
        """A file's one visible table has the file's name. Several are named after their sheets too."""
        file = readable(str(place.path), self.settings)
        title, tables = label(file, self.settings), load_tables(file, self.settings, part=place.part)
        if not (tables := [table for table in tables if table.rows or place.part]):
            raise ToolError(f"{title} has no rows of data.")
        shown = [table for table in tables if not table.hidden] or tables
        names = [name if shown == [table] else identifier(f"{name}_{table.name}") for table in tables]
        names = unique(names, (other for other in self.every if other != name)) if len(tables) > 1 else names
        return [NamedTable(each, title, file, table) for each, table in zip(names, tables, strict=True)]

    def find(self, wanted: str) -> NamedTable:
        if kept := self.shelf.get(wanted):
            return as_named(kept)
        found = self._by_path(wanted) or self._by_name(wanted, self.main) or self._by_name(wanted, self.every)
        found = _visible(found or self._by_sheet(wanted) or self._by_name(wanted.removeprefix("main."), self.every))
        if len(found) > 1:
            raise ToolError(f'"{wanted}" has several tables. Choose from: {listing(each.name for each in found)}.')
        if found:
            return found[0]
        if "/" in wanted:
            readable(wanted, self.settings)
        key = _key(Path(wanted).stem)
        if document := self._document(key):
            raise ToolError(f"{document} is text, not a table. Answer from its passages, without SQL.")
        choices = near(key, self.every) or list(self.every)
        remedy = f"Choose from: {listing(choices, 8)}." if choices else "There are no table files."
        raise ToolError(f'There is no table "{one_line(wanted, 60)}". {remedy}')

    def _document(self, key: str) -> str:
        """A small model sends SQL to a document that it has just read."""
        docs = self.settings.docs
        for path in cancellable(islice(_walk(docs.resolve(), self.settings), _MOST_ENTRIES)) if docs else ():
            if _key(path.stem) == key and path.is_file() and path.suffix.lower() not in _SUFFIXES:
                return label(path, self.settings)
        return ""

    def _by_path(self, wanted: str) -> list[NamedTable]:
        """A path, which may go on to a table of that file: `book.xlsx.Sales`."""
        if "." not in wanted:
            return []
        for path, part in ((wanted, ""), wanted.rsplit(".", 1)):
            try:
                file = readable(path, self.settings)
            except ToolError:
                continue
            if file.is_file():
                tables = self.open(identifier(file.stem), Place(file, part))
                chosen = [each for each in tables if part and _key(each.table.name) == _key(part)]
                if len(_visible(tables)) > 1 and not chosen:
                    choices = listing((f"'{each.title}.{each.table.name}'" for each in tables), 8)
                    raise ToolError(f'"{path}" has several tables. Choose from: {choices}.')
                return chosen or tables
        return []

    def _by_name(self, wanted: str, files: dict[str, Place]) -> list[NamedTable]:
        key = _key(wanted)
        keys = {name: _key(name) for name in files}
        exact = [name for name in files if keys[name] == key]
        if same := exact or [name for name, place in files.items() if _is_called(wanted, place)]:
            if len(same) > 1:
                raise ToolError(f'"{wanted}" may be several tables. Choose from: {listing(same, 8)}.')
            return self.open(same[0], files[same[0]])
        for name in sorted((name for name in files if key.startswith(f"{keys[name]}_")), key=len, reverse=True):
            tables = self.open(name, files[name])
            if found := [each for each in tables if key in (_key(each.name), _key(f"{name}_{each.table.name}"))]:
                return found
            if len(tables) > 1:
                raise ToolError(f'There is no table "{wanted}". Choose from: {listing(each.name for each in tables)}.')
        return []

    def _by_sheet(self, wanted: str) -> list[NamedTable]:
        books = [(name, place) for name, place in self.every.items() if place.path.suffix.lower() in _WORKBOOKS]
        found = []
        for name, place in books if len(books) <= _MOST_WORKBOOKS else ():
            with suppress(ToolError):
                found += [each for each in self.open(name, place) if _key(each.table.sheet) == _key(wanted)]
        return found


def as_named(kept: KeptTable) -> NamedTable:
    return NamedTable(kept.name, kept.name, Path(kept.name), kept.table())


def identifier(text: str) -> str:
    letters = (char if unicodedata.category(char)[0] in "LMN" else " " for char in unicodedata.normalize("NFC", text))
    name = "_".join("".join(letters).split()) or "t"
    return f"t_{name}" if name[0].isdigit() else name


def unique(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    seen = {name.casefold() for name in taken}
    made = []
    for name in names:
        free, number = name, 1
        while free.casefold() in seen:
            number += 1
            free = f"{name}_{number}"
        seen.add(free.casefold())
        made.append(free)
    return made


def near(wanted: str, known: Iterable[str]) -> list[str]:
    """Up to three that hold `wanted`, are part of it, or are spelled like it."""
    key = fold(wanted)
    folded = {fold(each): each for each in islice(known, 5000)}
    parts = [each for each in folded if min(len(each.encode()), len(key.encode())) > 2 and (key in each or each in key)]
    return [folded[each] for each in dict.fromkeys([*get_close_matches(key, folded), *parts])][:3]


def _key(name: str) -> str:
    return identifier(name).casefold()


def _visible(tables: list[NamedTable]) -> list[NamedTable]:
    return [each for each in tables if not each.table.hidden] or tables


def _is_called(wanted: str, place: Place) -> bool:
    """Whether it is the end of that path, with or without the suffix. It may be joined to its folder or its part."""
    path, whole = place.path, place.path.as_posix().casefold()
    is_end = any(text.endswith(f"/{wanted.casefold()}") for text in (whole, whole.removesuffix(path.suffix.casefold())))
    return is_end or _key(wanted) in map(_key, _names(place))


def _names(place: Place) -> list[str]:
    """Ever longer ones, for where a shorter one is not unique."""
    path, part = place
    if part:
        return [part, f"{path.stem}_{part}", f"{path.parent.name}_{path.stem}_{part}"]
    return [path.stem, f"{path.parent.name}_{path.stem}", f"{path.parent.name}_{path.name}"]


def _named(root: Path, settings: Settings, taken: dict[str, Place]) -> dict[str, Place]:
    known, places = {place.path for place in taken.values()}, []
    seen = cancellable(islice(_walk(root.resolve(), settings), _MOST_ENTRIES))
    for path in sorted((path for path in seen if path.suffix.lower() in _SUFFIXES and path not in known), key=str):
        with suppress(ToolError):
            parts = sqlite.table_names(path, path.name) if path.suffix.lower() in _DATABASES else [""]
            places += [Place(path, part) for part in parts]
    names = [identifier(_names(place)[0]) for place in places]
    for longer in (1, 2):
        counts = Counter(name.casefold() for name in (*names, *taken))
        names = [
            identifier(_names(place)[longer]) if counts[name.casefold()] > 1 else name
            for name, place in zip(names, places, strict=True)
        ]
    return dict(zip(unique(names, taken), places, strict=True))


def _walk(root: Path, settings: Settings) -> Iterator[Path]:
    folders = deque([root])
    while folders:
        folder = folders.popleft()
        with suppress(OSError):
            for path in islice(entries(folder, settings), _MOST_ENTRIES):
                if path.name.startswith((".", "~$")):
                    continue
                if not path.is_dir():
                    yield path
                elif not path.is_symlink() and not _holds_packages(path):
                    folders.append(path)
                    yield folder


def _holds_packages(folder: Path) -> bool:
    return folder.name in ("node_modules", "site-packages") or any(
        (folder / mark).exists() for mark in ("pyvenv.cfg", "conda-meta")
    )

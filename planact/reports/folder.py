"""The files that a report can draw on, and those of them that a task names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath

from planact.errors import ToolError
from planact.events import Notice, Progress
from planact.formats import read_sections
from planact.loop.hooks import Run
from planact.models.form import one_of
from planact.reports.asking import room_of
from planact.state import Source
from planact.text.keywords import keywords
from planact.text.ranking import best_first
from planact.tools.base import ToolContext
from planact.tools.builtin.documents.cutting import Passage, cut
from planact.tools.builtin.documents.folder import is_secret, printable, scan, stamp
from planact.tools.builtin.documents.search import search_documents
from planact.tools.schema import Schema
from planact.tools.workspace import read_bytes, readable

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_MOST_FILES = 20_000
_MOST_CHOSEN, _MOST_LISTED_FOLDERS = 8, 20
_LISTING_TOKENS = 200
_SEARCH_TOKENS = 20_000


class Folder:
    """`docs`, or else the workspace. Paths are relative to it, and a folder's ends in a slash."""

    def __init__(self, run: Run) -> None:
        self.run, self.settings = run, run.settings
        self.root = (run.settings.docs or run.settings.workspace).resolve()
        self._built_in = {name for name, tool in run.tools.items() if tool.built_in}

    def offers(self, tool: str) -> bool:
        return tool in self._built_in

    @property
    def is_open(self) -> bool:
        """Whether the run's tools could read it too."""
        return self.offers("read_file") or self.offers("search_documents")

    @property
    def has_prose(self) -> bool:
        return self.is_open and not all(map(is_table, self._scan()))

    @property
    def has_tables(self) -> bool:
        return any(map(is_table, self._scan()))

    def _scan(self) -> Iterator[str]:
        found = (path for path, _ in islice(scan(self.root, self.settings, []), _MOST_FILES))
        return (path for path in found if printable(path) == path and not is_secret(self.root, path, self.settings))

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self._scan(), key=natural_order)

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """With the files at any depth below each. "./" is the folder itself."""
        found = defaultdict(list, {"./": list(self.paths)})
        for path in self.paths:
            for slash in re.finditer("/", path):
                found[path[: slash.end()]].append(path)
        return dict(found)

    def named_files(self, task: str) -> list[str]:
        """Those whose name, with its ending, stands in the task."""
        task = task.casefold()

        def is_in(name: str) -> bool:
            return name in task and bool(re.search(rf"(?<![a-z\d_./-]){re.escape(name)}(?![a-z\d])", task))

        found = [path for path in self.paths if "." in path and is_in(path.casefold())]
        return found or [path for path in self.paths if "." in path and is_in(PurePosixPath(path).name.casefold())]

    def named_folders(self) -> list[str]:
        """The folder itself, and those in it whose name stands in the task."""
        task = self.run.brief.turn.task.casefold()
        return [name for name in self.folders if PurePosixPath(name).name.casefold() in task][:_MOST_LISTED_FOLDERS]

    def listing(self) -> list[str]:
        """What the model chooses among: the files that the task names or, without any, the folders and then files."""
        task, count = self.run.brief.turn.task, self.run.model.builder.estimator.count
        entries = self.named_files(task) or [*self.folders, *self.paths]
        ranked = best_first([(entry, keywords(stem(entry))) for entry in entries], words_of(task))
        room, kept = min(_LISTING_TOKENS, room_of(self.run) // 2), {entries[0]}
        for entry in sorted(dict.fromkeys([*ranked, *entries]), key=lambda entry: entry not in self.folders):
            if (room := room - count(f"{entry}; ")) < 0:
                break
            kept.add(entry)
        return [entry for entry in entries if entry in kept]

    def choice(self, listed: Sequence[str]) -> Schema:
        return {"type": "array", "items": one_of(listed), "maxItems": _MOST_CHOSEN}

    def below(self, chosen: Iterable[str]) -> list[str]:
        """The files that these files and folders stand for."""
        return list(dict.fromkeys(path for entry in chosen for path in self.folders.get(entry, [entry])))

    def passages(self, path: str) -> Sequence[Passage]:
        """Raises `ToolError` if the file is off limits or unreadable."""
        if not self.is_open:
            raise ToolError("Reading needs the tool read_file or search_documents.")
        file = readable(str(self.root / path), self.settings)
        now, encoding = stamp(file), self.settings.encoding
        return _cached_passages(file, encoding, now) if now else _passages(file, encoding)

    def readable_passages(self, path: str) -> Sequence[Passage]:
        """None for a file that cannot be read. Its step then says why."""
        with suppress(ToolError):
            return self.passages(path)
        return ()

    def search(self, query: str, hits: int) -> Sequence[Source]:
        if not self.offers("search_documents"):
            return ()
        report = self.run.model.client.report
        context = ToolContext(
            self.settings,
            run=self.run.brief.turn.id,
            room=_SEARCH_TOKENS,
            hits=hits,
            notify=lambda text: report(Notice(text=text)),
            progress=lambda label, done, total: report(Progress(label=label, done=done, total=total)),
        )
        try:
            return [hit for hit in search_documents(query, context).sources if not is_table(hit.title)]
        except ToolError as error:
            report(Notice(text=str(error)))
            return ()


def natural_order(path: str) -> str:
    """A sort key that puts "2.txt" before "10.txt"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path)


def is_table(path: str) -> bool:
    return path.lower().endswith(_TABLES)


def prose_of(paths: Iterable[str]) -> list[str]:
    return [path for path in dict.fromkeys(paths) if not is_table(path)]


def stem(path: str) -> str:
    """A file's name as words."""
    name = PurePosixPath(path).name if path.endswith("/") else PurePosixPath(path).stem
    return " ".join(re.sub(r"_|(?<!\d)-|-(?!\d)|(?<=[a-z])(?=[A-Z])", " ", name).split()) or name


def words_of(text: str) -> set[str]:
    return {term for term in keywords(text) if not term[0].isdigit()}


def _passages(file: Path, encoding: str) -> Sequence[Passage]:
    return cut(read_sections(read_bytes(file), file.name, charset=encoding)[1], file.name)


@lru_cache(maxsize=16)
def _cached_passages(file: Path, encoding: str, _stamp: str) -> Sequence[Passage]:
    """Each part of a long file is a step of its own, and would parse the whole file again."""
    return _passages(file, encoding)

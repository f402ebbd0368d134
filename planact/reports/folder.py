"""The files that a report can draw on, and those of them that a task names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath

from planact.errors import ToolError
from planact.events import Notice, Progress
from planact.formats import read_sections
from planact.loop.hooks import Run
from planact.state import Source
from planact.text.terms import terms
from planact.tools.base import ToolContext
from planact.tools.builtin.documents.cutting import Passage, cut
from planact.tools.builtin.documents.folder import is_secret, printable, scan, stamp
from planact.tools.builtin.documents.search import search_documents
from planact.tools.workspace import read_bytes, readable

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_MOST_FILES = 20_000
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

    @cached_property
    def paths(self) -> list[str]:
        found = (path for path, _ in islice(scan(self.root, self.settings, []), _MOST_FILES))
        usable = (path for path in found if printable(path) == path and not is_secret(self.root, path, self.settings))
        return sorted(usable, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(12), path))

    @cached_property
    def prose(self) -> list[str]:
        return [path for path in self.paths if not is_table(path)]

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """With the files at any depth below each."""
        found = defaultdict(list)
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

    def named_groups(self, task: str) -> dict[str, list[str]]:
        """The folders that the task names, the likeliest first. Without any, files that share a word of it."""
        asked = list(dict.fromkeys(terms(task)))
        merits = {}
        for folder in self.folders:
            own = words_of(PurePosixPath(folder).name)
            if shared := own.intersection(asked):
                depth = len(set(terms(folder)).intersection(asked))
                merits[folder] = (-len(shared) / len(own), -depth, min(map(asked.index, shared)))
        if merits:
            return {folder: self.folders[folder] for folder in sorted(merits, key=merits.__getitem__)}
        families = defaultdict(list)
        for path in self.paths:
            for word in words_of(stem(path)).intersection(asked):
                families[word].append(path)
        return {word: families[word] for word in sorted(families, key=lambda w: (-len(families[w]), asked.index(w)))}

    def passages(self, path: str) -> Sequence[Passage]:
        """Raises `ToolError` if the file is off limits or unreadable."""
        if not self.is_open:
            raise ToolError("Reading needs the tool read_file or search_documents.")
        file = readable(str(self.root / path), self.settings)
        now = stamp(file)
        return _cached_passages(file, now) if now else _passages(file)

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


def is_table(path: str) -> bool:
    return path.lower().endswith(_TABLES)


def prose_of(paths: Iterable[str]) -> list[str]:
    return [path for path in dict.fromkeys(paths) if not is_table(path)]


def stem(path: str) -> str:
    """A file's name as words."""
    name = PurePosixPath(path).name if path.endswith("/") else PurePosixPath(path).stem
    return " ".join(re.sub(r"_|(?<!\d)-|-(?!\d)|(?<=[a-z])(?=[A-Z])", " ", name).split()) or name


def words_of(text: str) -> set[str]:
    return {term for term in terms(text) if not term[0].isdigit()}


def _passages(file: Path) -> Sequence[Passage]:
    return cut(read_sections(read_bytes(file), file.name)[1], file.name)


@lru_cache(maxsize=16)
def _cached_passages(file: Path, _stamp: str) -> Sequence[Passage]:
    """Each part of a long file is a step of its own, and would parse the whole file again."""
    return _passages(file)

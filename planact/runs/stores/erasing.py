"""Deleting threads, with every copy of their text under `home`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from langchain_core.messages import convert_to_messages

from planact.atomic import write_atomically
from planact.clerical.rows import drop_kept_rows
from planact.errors import PlanactError
from planact.runs.stores.archive import DAMAGE, Archive, unknown_thread
from planact.state import CallRecord
from planact.tools import page_cache
from planact.tools.builtin.documents.index import drop_indexes
from planact.tools.builtin.editing.journal import Journal
from planact.tools.builtin.sql.loading import drop_stored_tables


@dataclass
class _Traces:
    """What leads from a thread to the files that it shares with others."""

    tasks: set[str] = field(default_factory=set)
    pages: set[str] = field(default_factory=set)
    folders: set[Path] = field(default_factory=set)
    """Those that it may have searched."""


@dataclass(frozen=True)
class Eraser:
    archive: Archive
    home: Path

    def erase(self, thread: str) -> None:
        """The store goes last, so that a delete that fails can be run again."""
        journal = Journal(self.home, thread)
        with self.archive.lock(thread):
            is_listed = self.archive.has(thread)
            # Of a thread in the user's own checkpointer, only these are here.
            if not (is_listed or journal.folder.exists() or page_cache.folder_of(thread, self.home).exists()):
                raise unknown_thread(thread)
            traces = self._traces(thread) if is_listed else None
            try:
                # Where the thread cannot say what it read, any shared cache may hold it.
                drop_indexes(traces.folders if traces else None, self.home)
                drop_stored_tables(self.home)
                drop_kept_rows(self.home)
                page_cache.drop_pages(thread, traces.pages if traces else None, self.home)
                _drop_typed(traces.tasks if traces else set(), self.home / "chat-history")
                journal.delete()
            except OSError as error:
                raise PlanactError(
                    f'Cannot remove {error.filename}: {error.strerror}. Fix that, and delete "{thread}" again.'
                ) from error
            self.archive.delete(thread)

    def _traces(self, thread: str) -> _Traces | None:
        """From the writes themselves, since the thread's state leaves out turns that were abandoned."""
        traces = _Traces()
        try:
            if docs := self.archive.settings_of(thread).get("docs"):
                traces.folders.add(Path(docs).resolve())
            for saved in self.archive.saver.list({"configurable": {"thread_id": thread}}):
                given = saved.checkpoint["channel_values"].get("__start__", {}).get("messages", ())
                traces.tasks.update(_squeezed(message.text) for message in convert_to_messages(given))
                writes = (value for _, channel, value in saved.pending_writes or () if channel == "records")
                for seen in (CallRecord.model_validate(record).observation for write in writes for record in write):
                    traces.pages.add(seen.page)
                    if seen.searched:
                        traces.folders.update(folder for source in seen.sources for folder in Path(source.url).parents)
        except (*DAMAGE, PlanactError):
            return None
        return traces


@contextmanager
def erasing(archive: Archive, home: Path) -> Iterator[Eraser]:
    """Afterwards the store is rewritten, also if only some of the threads could be deleted."""
    try:
        yield Eraser(archive, home)
    except BaseException:
        with suppress(Exception):  # The first error is the one to tell.
            archive.compact()
        raise
    archive.compact()


def _drop_typed(tasks: set[str], history: Path) -> None:
    """The chat's history has a message on each line. The readline of macOS writes a space as \\040."""

    def is_task(line: bytes) -> bool:
        unescaped = re.sub(rb"\\([0-3][0-7]{2})", lambda code: bytes([int(code[1], 8)]), line)
        return any(_squeezed(form.decode(errors="replace")) in tasks for form in (line, unescaped))

    lines = history.read_bytes().split(b"\n") if history.exists() else []
    if (kept := [line for line in lines if not is_task(line)]) != lines:
        write_atomically(history, b"\n".join(kept))


def _squeezed(text: str) -> str:
    return " ".join(text.split())

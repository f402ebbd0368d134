"""A thread's changes, each noted on disk before it begins and again when it ends, so that none is made twice.

A checkpoint cannot do this: it is written after the call, and a run that is resumed or retried starts from before it.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from langgraph.errors import GraphBubbleUp
from pydantic import ValidationError

from planact.atomic import sync_folder, write_atomically
from planact.errors import ToolError
from planact.state import Call, Observation, Record, ToolRequest
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.journal import Journal, name_for
from planact.tools.builtin.editing.thread import journal_for


class Entry(Record):
    """The field names are the stored format."""

    id: str
    turn: str
    step: str
    """The same for the changes of one model step."""
    began: float
    call: Call
    summary: str
    outcome: Literal["unknown", "made", "failed", "undoing", "undone"] = "unknown"
    observation: Observation | None = None
    """None until the call has ended."""


class Ledger:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._folder = journal, journal.folder / "calls-v1"

    @classmethod
    def of(cls, context: ToolContext) -> Self:
        return cls(journal_for(context))

    def entries(self, pattern: str = "*") -> list[Entry]:
        """The earliest first. One that cannot be read was cut short by a crash, before its call began."""
        found = []
        for file in self._folder.glob(f"{pattern}.json"):
            with suppress(ValidationError, FileNotFoundError):
                found.append(Entry.model_validate_json(file.read_bytes()))
        return sorted(found, key=lambda entry: entry.began)

    def twins(self, request: ToolRequest) -> list[Entry]:
        """The same call, made at other places of the thread."""
        return [entry for entry in self.entries(f"{name_for(request.call.key)}-*") if entry.id != _id(request)]

    def repeated_by(self, request: ToolRequest, is_repeatable: bool) -> Entry | None:
        """A twin from this turn whose outcome is unknown, or that no later step's change can have reversed."""
        twins = [entry for entry in self.twins(request) if entry.turn == request.turn.id]
        if unknown := [entry for entry in twins if entry.outcome == "unknown"]:
            return unknown[-1]
        made = [entry for entry in twins if entry.outcome == "made" and entry.step != _step(request)]
        if is_repeatable or not made:
            return None
        latest = [entry for entry in self.entries() if entry.outcome == "made"][-1]
        return made[-1] if made[-1].step == latest.step else None

    def once(self, request: ToolRequest, summary: str, make: Callable[[], tuple[str, Observation]]) -> Entry:
        """Make the change, unless this very call was begun before. `make` gives its outcome and its result."""
        place = {"id": _id(request), "turn": request.turn.id, "step": _step(request)}
        entry = Entry(**place, began=time.time(), call=request.call, summary=summary)
        if not self._claim(entry):
            return next(iter(self.entries(entry.id)), entry)
        try:
            outcome, observation = make()
        except GraphBubbleUp:
            # The tool paused by itself, and expects to run again from its top.
            self._file(entry).unlink()
            raise
        entry = entry.model_copy(update={"outcome": outcome, "observation": observation})
        with suppress(OSError):  # The checkpoint still gets the outcome.
            self.save(entry)
        return entry

    def doubt(self, request: ToolRequest) -> None:
        """For a call that returned, but seems to have failed. It is then neither made again nor undone."""
        with suppress(OSError):
            for entry in self.entries(_id(request)):
                self.save(entry.model_copy(update={"outcome": "unknown"}))

    def save(self, entry: Entry) -> None:
        write_atomically(self._file(entry), entry.model_dump_json().encode())

    def _claim(self, entry: Entry) -> bool:
        try:
            self._journal.create()
            self._folder.mkdir(0o700, exist_ok=True)
            with self._file(entry).open("xb") as file:
                file.write(entry.model_dump_json().encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            if isinstance(error, FileExistsError) and self._file(entry).is_file():
                return False
            raise ToolError(f"Cannot note the change under `home`, so it was not made: {error.strerror}.") from None
        sync_folder(self._folder)
        return True

    def _file(self, entry: Entry) -> Path:
        return self._folder / f"{entry.id}.json"


def _step(request: ToolRequest) -> str:
    return name_for(repr((request.turn.id, request.step, request.move, request.decided)))


def _id(request: ToolRequest) -> str:
    return f"{name_for(request.call.key)}-{_step(request)}-{request.index}"

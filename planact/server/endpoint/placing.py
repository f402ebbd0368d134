"""Where a request belongs: a new turn, a decision on a waiting one, or a turn that it has started before."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from planact.graphs.wiring import Graph
from planact.planning.turn_view import TurnView
from planact.prompts import Text
from planact.result import Usage
from planact.runs.snapshot import Snapshot, read_snapshot
from planact.runs.summary import summarize
from planact.server.endpoint import texts
from planact.server.endpoint.attempts import Attempt, Attempts
from planact.server.endpoint.backend import Run
from planact.server.endpoint.bookmarks import Bookmark, Bookmarks, digest, mark_in
from planact.server.endpoint.questions import decision, is_yes, question
from planact.server.endpoint.request import Message
from planact.server.endpoint.sending import Sending
from planact.server.refusal import Refusal
from planact.state import ATTACHED
from planact.text.language import language_of


@dataclass(frozen=True)
class Next:
    run: Run
    is_needed: bool = True
    note: Text | None = None
    """Goes before the reply."""
    is_only_note: bool = False
    attempt: Attempt | None = None
    """Given if this is to be the first reply of its turn."""
    has_system: bool = False
    reported: Usage | None = None
    """What earlier replies have counted of this turn's cost."""


@dataclass(frozen=True)
class Placing:
    sending: Sending
    graph: Graph
    store: BaseStore
    new_thread_id: Callable[[], str]

    @property
    def dialogue(self) -> list[Message]:
        return self.sending.request.dialogue

    @property
    def bookmarks(self) -> Bookmarks:
        return Bookmarks(self.store, self.sending.owner, self.dialogue)

    @property
    def attempts(self) -> Attempts:
        return Attempts(self.store, bool(self.sending.chat_id))

    def next(self, is_new: bool) -> Next:
        """With `is_new`, the request is known not to repeat an earlier one."""
        place, bookmark = self._latest_bookmark()
        replies = self.dialogue[place + 1 :]
        if bookmark and bookmark.pause and all(message.role == "user" for message in replies):
            snapshot = read_snapshot(self.graph, bookmark.thread)
            # After a reply that was lost, a different message is a new task, unless the question still waits.
            if len(replies) == 1 or (snapshot and bookmark.pause in (call.id for call in snapshot.pending)):
                return self._deciding(bookmark, snapshot)
        attempt = None if is_new else self.attempts.latest(self.sending.key)
        return (attempt and self._repeating(attempt)) or self._asking(bookmark, place)

    def settle(self, step: Next, changed: bool) -> None:
        if step.attempt:
            self.attempts.note(self.sending.key, step.attempt.model_copy(update={"changed": changed}))

    def _latest_bookmark(self) -> tuple[int, Bookmark | None]:
        for place, found in self.bookmarks.candidates():
            if bookmark := self._choose(found):
                return place, bookmark
        return 0, None

    def _choose(self, found: list[Bookmark]) -> Bookmark | None:
        """Two conversations that read alike have a thread each, so one that nobody has continued yet comes first."""
        for bookmark in found:
            if self.stored(bookmark.thread) == bookmark.checkpoint:
                return bookmark
        return next((bookmark for bookmark in found if self.stored(bookmark.thread, bookmark.checkpoint)), None)

    def _asking(self, bookmark: Bookmark | None, place: int) -> Next:
        """A new turn. The thread is given the messages that it lacks, and goes on from the bookmark's checkpoint.

        So after an edit it forks, and keeps what was found before the edited message but nothing after it.
        """
        request = self.sending.request
        start = self._start_of_task(earliest=place + 2 if bookmark and bookmark.pause else 0)
        messages: list[dict[str, Any]] = [
            {"role": message.role, "content": message.said} for message in self.dialogue[place:start]
        ]
        if bookmark and not bookmark.pause:
            # A message takes the place of the stored one that has its id.
            answer = messages.pop(0)
            if digest(answer["content"]) != bookmark.reply:
                messages.insert(0, answer | {"id": bookmark.message})
        if (system := request.system) or (bookmark and bookmark.has_system):
            messages.insert(0, {"role": "system", "content": system, "id": "system"})
        thread = bookmark.thread if bookmark else self.new_thread_id()
        attempt = Attempt(message=secrets.token_hex(8), thread=thread, before=self.stored(thread) if bookmark else None)
        self.attempts.note(self.sending.key, attempt)
        task = "\n\n".join(message.said for message in self.dialogue[start:])
        attached = {ATTACHED: [passage.stored() for passage in request.passages]} if request.passages else {}
        messages.append({"role": "user", "content": task, "id": attempt.message, **attached})
        # The steps of a plan would not see the passages.
        graph = "react" if attached else request.model
        run = Run(self.sending.user, graph, thread, messages, bookmark.checkpoint if bookmark else None)
        note = texts.NOTHING_APPROVED if self._answers_lost_question(start) else None
        return Next(run, note=note, attempt=attempt, has_system=bool(system))

    def _start_of_task(self, earliest: int) -> int:
        """Messages in a row, such as a pasted text and a question, are one task. One that was stopped is no part."""
        start = len(self.dialogue) - 1
        while start > earliest and self.dialogue[start - 1].role == "user":
            if self.attempts.latest(self.sending.key_of(self.dialogue[:start])):
                break
            start -= 1
        return start

    def _answers_lost_question(self, start: int) -> bool:
        if start:
            return self.dialogue[start - 1].role == "assistant" and bool(mark_in(self.dialogue[start - 1].said))
        return is_yes(self.dialogue[-1].said)

    def _repeating(self, attempt: Attempt) -> Next | None:
        """None if the task can start afresh without making a change again, or only after a new approval."""
        sending = self.sending
        if attempt.changed is False and not (sending.is_retry or sending.chat_id):
            return None
        snapshot = read_snapshot(self.graph, attempt.thread)
        if snapshot is None or snapshot.checkpoint == attempt.before:
            return None
        asked = [message.id for message in snapshot.state.messages if message.type == "human"]
        if snapshot.opening and (not asked or asked[-1] == attempt.message):
            return None
        if snapshot.opening or asked[-1:] != [attempt.message]:
            step = Next(Run(sending.user, "", attempt.thread), False, texts.ALREADY_RUN, is_only_note=True)
            return None if attempt.changed is False else step
        step = replace(
            self._going_on(snapshot, bool(sending.request.system)),
            attempt=attempt if attempt.changed is None else None,
            reported=None if sending.is_retry or attempt.changed is None else summarize(snapshot).usage,
        )
        if sending.is_retry or not snapshot.finished:
            return step
        return replace(step, note=texts.ALREADY_RUN) if has_changed(snapshot) else None

    def _deciding(self, bookmark: Bookmark, snapshot: Snapshot | None) -> Next:
        if snapshot is None or snapshot.opening or snapshot.state.turn.id != bookmark.turn:
            raise Refusal(
                400,
                "That question no longer waits, since the conversation has moved on. This reply ran nothing. "
                "Send the task again.",
            )
        step = replace(self._going_on(snapshot, bookmark.has_system), reported=summarize(snapshot).usage)
        for call in snapshot.pending:
            # A decision holds only for exactly what the user was shown.
            if call.id == bookmark.pause and digest(text_of(snapshot, call.id)) == bookmark.question:
                if not (decided := decision(call, self._own_words(bookmark))):
                    return replace(step, note=texts.STILL_WAITING)
                return replace(step, is_needed=True, run=replace(step.run, decisions={call.id: decided}))
        return replace(step, note=None if self.sending.is_retry else texts.ALREADY_DECIDED)

    def _own_words(self, bookmark: Bookmark) -> str:
        """A template can go on after the passages. Its lines are those that the last message began with too."""
        *lines, last = self.dialogue[-1].said.splitlines()
        while lines and self.sending.request.passages and digest(lines[0]) in bookmark.template:
            del lines[0]
        return "\n".join([*lines, last])

    def _going_on(self, snapshot: Snapshot, has_system: bool) -> Next:
        run = Run(self.sending.user, snapshot.state.turn.graph, snapshot.thread)
        return Next(run, is_needed=not (snapshot.finished or snapshot.pending), has_system=has_system)

    def stored(self, thread: str, checkpoint: str | None = None) -> str | None:
        """The id of that checkpoint, or of the thread's latest. None if the thread was deleted."""
        assert isinstance(self.graph.checkpointer, BaseCheckpointSaver)
        place = {"thread_id": thread, "checkpoint_ns": "", "checkpoint_id": checkpoint}
        stored = self.graph.checkpointer.get_tuple(RunnableConfig(configurable=place))
        return stored.checkpoint["id"] if stored else None


def has_changed(snapshot: Snapshot) -> bool:
    return any(record.changed for record in TurnView(snapshot.state).calls)


def text_of(snapshot: Snapshot, pause: str) -> str:
    call = next(call for call in snapshot.pending if call.id == pause)
    return question(call, language_of(snapshot.state.turn.task))

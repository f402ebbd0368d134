"""From a conversation to the next run on its thread, and from the end of that run to a reply."""

import asyncio
import time
from dataclasses import dataclass, replace

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver

from planact.events import Report
from planact.graphs.wiring import Graph
from planact.result import Usage
from planact.runs.snapshot import Snapshot, read_snapshot
from planact.runs.summary import summarize
from planact.server.endpoint import texts
from planact.server.endpoint.backend import Backend, Run
from planact.server.endpoint.bookmarks import Bookmark, Bookmarks, digest
from planact.server.endpoint.markdown import answer_with_sources, counted_from_one
from planact.server.endpoint.questions import decision, question
from planact.server.endpoint.request import ChatRequest
from planact.server.endpoint.wire import Reply
from planact.server.refusal import Refusal
from planact.text.language import language_of

# A client that stops a run and at once asks again may arrive before that run has let go of the thread.
_BUSY_SECONDS = 3


@dataclass(frozen=True)
class _Next:
    run: Run
    is_needed: bool = True
    is_late: bool = False
    """The message answers a question that no longer waits."""
    has_system: bool = False
    reported: Usage | None = None
    """What earlier replies have counted of this turn's cost."""


@dataclass(frozen=True)
class Conversation:
    backend: Backend
    request: ChatRequest
    user: str
    chat_id: str

    async def reply(self, report: Report) -> Reply:
        give_up = time.monotonic() + _BUSY_SECONDS
        while True:
            step = await asyncio.to_thread(self._next)
            try:
                if step.is_needed:
                    await self.backend.execute(step.run, report)
            except Refusal as refusal:
                if refusal.status != 409 or time.monotonic() > give_up:
                    raise
                await asyncio.sleep(0.3)
            else:
                return await asyncio.to_thread(self._conclude, step)

    def _next(self) -> _Next:
        dialogue = self.request.dialogue
        if len(dialogue) > 1:
            with self.backend.reading() as (graph, store):
                for place, found in Bookmarks(store, self._owner, dialogue).candidates():
                    if not (bookmark := _choose(graph, found)):
                        continue
                    if bookmark.pause and place == len(dialogue) - 2:
                        return self._deciding(bookmark, read_snapshot(graph, bookmark.thread))
                    return self._asking(bookmark, place)
        return self._asking(None, 0)

    def _asking(self, bookmark: Bookmark | None, place: int) -> _Next:
        """A new turn. The thread is given the messages that it lacks, and goes on from the bookmark's checkpoint.

        So after an edit it forks, and keeps what was found before the edited message but nothing after it.
        """
        *earlier, task = self.request.dialogue[place:]
        messages = [{"role": message.role, "content": message.said} for message in earlier]
        if bookmark and not bookmark.pause:
            # A message takes the place of the stored one that has its id.
            answer = messages.pop(0)
            if digest(answer["content"]) != bookmark.reply:
                messages.insert(0, answer | {"id": bookmark.message})
        if (system := self.request.system) or (bookmark and bookmark.has_system):
            messages.insert(0, {"role": "system", "content": system, "id": "system"})
        messages.append({"role": "user", "content": task.text})
        thread = bookmark.thread if bookmark else self.backend.new_thread_id()
        run = Run(self.user, self.request.model, thread, messages, bookmark.checkpoint if bookmark else None)
        return _Next(run, has_system=bool(system))

    def _deciding(self, bookmark: Bookmark, snapshot: Snapshot | None) -> _Next:
        if snapshot is None or snapshot.opening or snapshot.state.turn.id != bookmark.turn:
            raise Refusal(
                400, "That question no longer waits, since the conversation has moved on. Send the task again."
            )
        run = Run(self.user, snapshot.state.turn.graph, bookmark.thread)
        step = _Next(run, has_system=bookmark.has_system, reported=summarize(snapshot).usage)
        for call in snapshot.pending:
            # A decision holds only for exactly what the user was shown.
            if call.id == bookmark.pause and digest(_text_of(snapshot, call.id)) == bookmark.question:
                decisions = {call.id: decision(call, self.request.dialogue[-1].said)}
                return replace(step, run=replace(run, decisions=decisions))
        return replace(step, is_late=True, is_needed=not (snapshot.finished or snapshot.pending))

    def _conclude(self, step: _Next) -> Reply:
        thread = step.run.thread
        with self.backend.reading() as (graph, store):
            snapshot, checkpoint = read_snapshot(graph, thread), _stored(graph, thread)
            if not (snapshot and checkpoint and (snapshot.finished or snapshot.pending)):
                raise Refusal(409, "The run was cancelled before it had an answer. Send the message again.")
            task = snapshot.state.turn.task
            result, language = counted_from_one(summarize(snapshot), task), language_of(task)
            pause = result.pending[0].id if result.pending else ""
            body = _text_of(snapshot, pause) if pause else answer_with_sources(result)
            text = f"{texts.ALREADY_DECIDED(language)}\n\n{body}" if step.is_late else body
            Bookmarks(store, self._owner, self.request.dialogue).add(
                Bookmark(
                    thread=thread,
                    checkpoint=checkpoint,
                    turn=snapshot.state.turn.id,
                    reply=digest(text),
                    message=snapshot.state.messages[-1].id or "",
                    pause=pause,
                    question=digest(body) if pause else "",
                    has_system=step.has_system,
                )
            )
        before = step.reported or Usage()
        return Reply(text, Usage(**{name: spent - getattr(before, name) for name, spent in result.usage}), result)

    @property
    def _owner(self) -> list[str]:
        return [self.user, self.request.user or "", self.chat_id]


def _text_of(snapshot: Snapshot, pause: str) -> str:
    call = next(call for call in snapshot.pending if call.id == pause)
    return question(call, language_of(snapshot.state.turn.task))


def _choose(graph: Graph, found: list[Bookmark]) -> Bookmark | None:
    """Two conversations that read alike have a thread each, so one that nobody has continued yet comes first."""
    for bookmark in found:
        if _stored(graph, bookmark.thread) == bookmark.checkpoint:
            return bookmark
    return next((bookmark for bookmark in found if _stored(graph, bookmark.thread, bookmark.checkpoint)), None)


def _stored(graph: Graph, thread: str, checkpoint: str | None = None) -> str | None:
    """The id of that checkpoint, or of the thread's latest. None if the thread was deleted."""
    assert isinstance(graph.checkpointer, BaseCheckpointSaver)
    config: RunnableConfig = {"configurable": {"thread_id": thread, "checkpoint_ns": "", "checkpoint_id": checkpoint}}
    stored = graph.checkpointer.get_tuple(config)
    return stored.checkpoint["id"] if stored else None

"""Running what a request calls for, and turning the end of that run into a reply."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from planact.events import Report
from planact.result import Usage
from planact.runs.snapshot import read_snapshot
from planact.runs.summary import summarize
from planact.server.endpoint.backend import Backend
from planact.server.endpoint.bookmarks import Bookmark, digest, marked
from planact.server.endpoint.markdown import answer_with_sources, counted_from_one
from planact.server.endpoint.placing import Next, Placing, has_changed, text_of
from planact.server.endpoint.sending import Sending
from planact.server.endpoint.wire import Reply
from planact.server.refusal import Refusal
from planact.text.language import language_of

# A client that stops a run and at once asks again may arrive before that run has let go of the thread.
_BUSY_SECONDS = 3
_TEMPLATE_LINES = 100


@dataclass(frozen=True)
class Conversation:
    backend: Backend
    sending: Sending
    placing_lock: asyncio.Lock
    is_new: bool
    """The request is known not to repeat an earlier one."""

    async def reply(self, report: Report) -> Reply:
        give_up = time.monotonic() + _BUSY_SECONDS
        while True:
            async with self.placing_lock:
                step = await asyncio.to_thread(self._next)
            try:
                if step.is_needed:
                    await self.backend.execute(step.run, report)
            except Refusal as refusal:
                if refusal.status in (409, 429) and step.run.messages:
                    await asyncio.to_thread(self._never_began, step)
                # A retry waits for as long as the run that it repeats takes, on whichever instance.
                if refusal.status != 409 or (time.monotonic() > give_up and not self.sending.is_retry):
                    raise
                await asyncio.sleep(0.3)
            else:
                return await asyncio.to_thread(self._conclude, step)

    @contextmanager
    def _placing(self) -> Iterator[Placing]:
        with self.backend.reading() as (graph, store):
            yield Placing(self.sending, graph, store, self.backend.new_thread_id)

    def _next(self) -> Next:
        with self._placing() as placing:
            return placing.next(self.is_new)

    def _never_began(self, step: Next) -> None:
        with self._placing() as placing:
            placing.settle(step, changed=False)

    def _conclude(self, step: Next) -> Reply:
        thread, request = step.run.thread, self.sending.request
        if step.note and step.is_only_note:
            return Reply(step.note(language_of(request.dialogue[-1].said), thread=thread), Usage())
        with self._placing() as placing:
            snapshot, checkpoint = read_snapshot(placing.graph, thread), placing.stored(thread)
            if not (snapshot and checkpoint and (snapshot.finished or snapshot.pending)):
                raise Refusal(409, "The run was cancelled before it had an answer. Send the message again.")
            turn = snapshot.state.turn
            result = counted_from_one(summarize(snapshot), turn.task, [passage.url for passage in request.passages])
            pause = result.pending[0].id if result.pending else ""
            body = text_of(snapshot, pause) if pause else answer_with_sources(result)
            text = marked(body, turn.id, pause) if pause and result.pending[0].kind != "question" else body
            if step.note:
                text = f"{step.note(language_of(turn.task), thread=thread)}\n\n{text}"
            wrapped = request.dialogue[-1].said.splitlines()[:-1] if pause and request.passages else []
            bookmark = Bookmark(
                thread=thread,
                checkpoint=checkpoint,
                turn=turn.id,
                reply=digest(text),
                message=snapshot.state.messages[-1].id or "",
                pause=pause,
                question=digest(body) if pause else "",
                template=list(map(digest, wrapped[:_TEMPLATE_LINES])),
                has_system=step.has_system,
            )
            placing.bookmarks.add(bookmark, text)
            placing.settle(step, changed=has_changed(snapshot))
        before = step.reported or Usage()
        return Reply(text, Usage(**{name: spent - getattr(before, name) for name, spent in result.usage}), result)

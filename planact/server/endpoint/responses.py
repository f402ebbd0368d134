"""Sending a reply as it is made, or whole."""

import asyncio
import json
from collections.abc import AsyncIterator

from starlette.responses import JSONResponse, StreamingResponse
from starlette.types import Receive, Scope, Send

from planact.events import Event
from planact.server.endpoint.progress import Narrator
from planact.server.endpoint.request import ChatRequest
from planact.server.endpoint.wire import Completion, Json, Reply, error_body
from planact.server.refusal import Refusal
from planact.text.language import language_of

Updates = asyncio.Queue[Event | Reply | Refusal]
"""A run's events, and last how it ended."""

_KEEP_ALIVE_SECONDS = 10
_UNBUFFERED = {"cache-control": "no-cache", "x-accel-buffering": "no"}


class Responder:
    """Raises a `Refusal` that comes before anything was sent. A later one becomes the stream's last event."""

    def __init__(self, request: ChatRequest, updates: Updates) -> None:
        self.request, self.updates, self.completion = request, updates, Completion(request)
        # The last message may be just a "yes".
        asked = [message.said for message in request.dialogue if message.role == "user"]
        self.narrator = Narrator(language_of(" ".join(reversed(asked[-2:]))))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self.request.stream:
            await JSONResponse(await self._whole())(scope, receive, send)
            return
        if isinstance(first := await self.updates.get(), Refusal):
            raise first
        response = StreamingResponse(self._events(first), headers=_UNBUFFERED, media_type="text/event-stream")
        await response.stream_response(send)

    async def _whole(self) -> Json:
        reasoning = []
        while not isinstance(update := await self.updates.get(), Reply):
            if isinstance(update, Refusal):
                raise update
            reasoning.append(self.narrator.reasoning(update))
        return self.completion.whole(update, "".join(reasoning).strip())

    async def _events(self, update: Event | Reply | Refusal | None) -> AsyncIterator[str]:
        yield _data(self.completion.chunk(role="assistant", content=""))
        quiet_until, clock = 0.0, asyncio.get_running_loop().time
        while not isinstance(update, Reply | Refusal):
            # A slow model can be silent for longer than a proxy waits.
            if text := self._progress(update) if update else ": working\n\n":
                yield text
            if text or not quiet_until:
                quiet_until = clock() + _KEEP_ALIVE_SECONDS
            try:
                async with asyncio.timeout_at(quiet_until):
                    update = await self.updates.get()
            except TimeoutError:
                update = None
        if isinstance(update, Refusal):
            yield _data(self.completion.status(self.narrator.last_status(None), done=True))
            yield _data(error_body(update))
        else:
            if update.result:
                yield _data(self.completion.status(self.narrator.last_status(update.result), done=True))
            yield "".join(map(_data, self.completion.last_chunks(update)))
        yield "data: [DONE]\n\n"

    def _progress(self, event: Event) -> str:
        status, reasoning = self.narrator.status(event), self.narrator.reasoning(event)
        chunks = [self.completion.status(status)] if status else []
        return "".join(map(_data, chunks + ([self.completion.chunk(reasoning_content=reasoning)] if reasoning else [])))


def _data(value: Json) -> str:
    return f"data: {json.dumps(value)}\n\n"

"""Making a run's stream end when the run does, and say why if it failed.

Aegra ends one only on an event from the run's worker. None comes when the crash retries are used up, or Redis lost it.
"""

import asyncio
import json
import re
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from planact.server.admission import first_row
from planact.server.refusal import Refusal

_QUIET_SECONDS = 3
_RUN = "SELECT status, error_message FROM runs WHERE run_id = $1"


async def ending_with_its_run(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    if not scope["path"].endswith("/stream"):
        return await app(scope, receive, send)
    stream = _Stream(send)
    serving = asyncio.ensure_future(app(scope, receive, stream.relay))
    try:
        while not (await asyncio.wait([serving], timeout=_QUIET_SECONDS))[0]:
            if (last_words := await stream.look()) and serving.cancel():
                await asyncio.wait([serving])
                return await stream.close(last_words)
        await serving
    finally:
        serving.cancel()


class _Stream:
    def __init__(self, send: Send) -> None:
        self.send = send
        self.run = self.ending = ""
        self.is_quiet, self.is_open, self.sending = False, True, 0

    async def relay(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            place = re.search(r"/runs/([^/]+)$", Headers(raw=message["headers"]).get("content-location", ""))
            self.run = place[1] if place else ""
        else:
            self.is_open = message.get("more_body", False)
        body = message.get("body", b"")
        # A slow reader holds a send up, and that is no silence.
        self.sending += 1
        await self.send(
            {**message, "body": await self._explained(body)} if body.startswith(b"event: error") else message
        )
        self.sending -= 1
        # What starts with a colon only keeps the connection alive.
        self.is_quiet &= body.startswith(b":")

    async def _explained(self, event: bytes) -> bytes:
        with suppress(Refusal):
            if (row := await first_row(_RUN, self.run)) and row.error_message:
                why = json.dumps(row.error_message).encode()
                return re.sub(rb'"\w+: execution failed"', lambda vague: why, event)
        return event

    async def look(self) -> str:
        """The events to close with, if the run had ended by the last look and nothing has been sent since."""
        if self.is_quiet and not self.sending:
            if self.ending:
                return self.ending
            with suppress(Refusal):
                self.ending = self.run and await _ending(self.run)
        self.is_quiet = True
        return ""

    async def close(self, last_words: str) -> None:
        if self.is_open:
            await self.send({"type": "http.response.body", "body": last_words.encode()})


async def _ending(run: str) -> str:
    status, why = await first_row(_RUN, run) or ("error", "The run was deleted.")
    if status in ("pending", "running"):
        return ""
    if status != "error":
        why = f'The run ended as "{status}", but its last events were lost. Get its result with `runs.join`.'
    events = {"error": {"error": "Error", "message": why}, "end": {"status": status}}
    return "".join(f"event: {name}\ndata: {json.dumps(data)}\n\n" for name, data in events.items())

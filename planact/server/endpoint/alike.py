"""Requests that read alike and are under way at the same time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from planact.server.endpoint.sending import Sending


class Alike:
    def __init__(self) -> None:
        self.placing = asyncio.Lock()
        """They are placed in the order they came, or one would take a later one's run for its own earlier try."""
        self._repeating, self._count = asyncio.Lock(), 0

    @asynccontextmanager
    async def joined_by(self, sending: Sending) -> AsyncIterator[bool]:
        """Gives whether the request is known not to repeat an earlier one."""
        is_new = self._count > 0 and sending.is_first_try and not sending.chat_id
        self._count += 1
        try:
            # A proxy may keep open a request that its client has lost. The retry waits for that, and gets its result.
            async with nullcontext() if is_new else self._repeating:
                yield is_new
        finally:
            self._count -= 1

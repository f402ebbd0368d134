"""Running uvicorn from its start to a signal."""

import signal
import socket
from collections.abc import Callable

import uvicorn


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self.ready = ready

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        # Having stopped gracefully, uvicorn raises the signal again, which would end the process as killed.
        signal.signal(signal.SIGTERM, lambda *_: None)
        await super().serve(sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self.ready()

"""The server with PostgreSQL and Redis: Aegra, unchanged, behind the gate, with the endpoint beside it."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import ExitStack

import uvicorn

from planact.errors import PlanactError
from planact.runs.stores.postgres import open_postgres
from planact.server import engine
from planact.server.deps import TeamDeps
from planact.server.lifetime import Server
from planact.server.users import Users


async def serve(users: Users, listener: socket.socket, url: str, ready: Callable[[], None]) -> None:
    """`url` is where this instance reaches itself."""
    settings = users.settings
    assert settings.database_url and settings.redis_url
    database_url = settings.database_url.get_secret_value()
    engine.configure(database_url, settings.redis_url.get_secret_value(), settings.worker_slots)
    from planact.server.leases import keep_finding_strays

    deps = TeamDeps(users)
    with ExitStack() as starting:
        archive = starting.enter_context(open_postgres(database_url))
        config = uvicorn.Config(
            await engine.application(deps, url), log_config=None, timeout_graceful_shutdown=engine.GRACE_SECONDS
        )
        # Instances that start together on a new database would trip over each other's migrations.
        starting.enter_context(archive.setting_up())

        class Instance(Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                starting.close()
                if self.started:
                    self.chore = asyncio.create_task(keep_finding_strays())

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                self.chore.cancel()
                await super().shutdown(sockets)

        server = Instance(config, ready)
        try:
            with deps.warming_up():
                await server.serve([listener])
        except SystemExit:
            if server.started:
                raise
    if not server.started:
        raise PlanactError("Aegra did not start. The log above says why.")

"""Starting one instance."""

import asyncio
import signal
import socket
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from ipaddress import ip_address
from typing import Any

import uvicorn

from planact.errors import PlanactError, one_line
from planact.runs.stores.postgres import open_postgres
from planact.server import engine
from planact.server.users import Users
from planact.settings import Settings


class _ThreadEach(ThreadPoolExecutor):
    """For the nodes, which are sync. The default pool has six threads on two cores, and a large one never shrinks."""

    def submit(self, work: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
        pool = ThreadPoolExecutor(1)
        future = pool.submit(work, *args, **options)
        pool.shutdown(wait=False)
        return future


def serve(settings: Settings, host: str, port: int, announce: Callable[[str], None]) -> None:
    users = Users(settings)
    with _bind(host, port, users) as listener:
        if not (settings.database_url and settings.redis_url):
            raise PlanactError(
                "Serving needs PostgreSQL and Redis. Set PLANACT_DATABASE_URL and PLANACT_REDIS_URL, "
                "or start both with `deploy/local start` in the planact checkout."
            )
        database_url = settings.database_url.get_secret_value()
        engine.configure(database_url, settings.redis_url.get_secret_value(), settings.worker_slots)
        asyncio.run(_serve(users, database_url, listener, announce))


def _bind(host: str, port: int, users: Users) -> socket.socket:
    try:
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        # Of localhost's two addresses, clients most often try the IPv4 one.
        family, *_, address = min(found, key=lambda entry: entry[0])
        if not users.keys and not ip_address(address[0]).is_loopback:
            raise PlanactError(
                f"Without keys, anyone who can reach {address[0]} could run tools. "
                "Set PLANACT_API_KEYS=NAME:KEY, or leave out --host."
            )
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        raise PlanactError(
            f"Cannot listen on {host}:{port}: {one_line(error)}. Choose another --port or --host."
        ) from None
    return listener


async def _serve(users: Users, database_url: str, listener: socket.socket, announce: Callable[[str], None]) -> None:
    from planact.server.leases import keep_finding_strays

    asyncio.get_running_loop().set_default_executor(_ThreadEach())

    with ExitStack() as starting:
        archive = starting.enter_context(open_postgres(database_url))
        config = uvicorn.Config(
            await engine.application(users), log_config=None, timeout_graceful_shutdown=engine.GRACE_SECONDS
        )
        # Instances that start together on a new database would trip over each other's migrations.
        starting.enter_context(archive.setting_up())

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                starting.close()
                if self.started:
                    host, port = listener.getsockname()[:2]
                    self.chore = asyncio.create_task(keep_finding_strays())
                    announce(f"http://{f'[{host}]' if ':' in host else host}:{port}")

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                self.chore.cancel()
                await super().shutdown(sockets)

        # Having stopped gracefully, uvicorn raises the signal again, which would end the process as killed.
        signal.signal(signal.SIGTERM, lambda *_: None)
        server = Server(config)
        try:
            await server.serve([listener])
        except SystemExit:
            if server.started:
                raise
    if not server.started:
        raise PlanactError("Aegra did not start. The log above says why.")

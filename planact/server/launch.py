"""Starting one instance."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from unittest.mock import patch

import uvicorn
from starlette.middleware import Middleware

from planact.errors import PlanactError, one_line
from planact.runs.postgres import open_postgres
from planact.server.logs import scrub_logs
from planact.server.users import Users
from planact.settings import Settings

_GRACE_SECONDS = 10
# Aegra's own variables, which an operator may still set.
_TUNING = {
    # A dead instance's runs go on within about 12 seconds, in place of 45.
    "LEASE_DURATION_SECONDS": 8,
    "HEARTBEAT_INTERVAL_SECONDS": 2,
    "REAPER_INTERVAL_SECONDS": 1,
    # How soon a run is queued again that Redis, or an instance that had just taken it, has lost.
    "STUCK_PENDING_THRESHOLD_SECONDS": 5,
    "WORKER_DRAIN_TIMEOUT": _GRACE_SECONDS,
    # Three instances fit into PostgreSQL's default of 100 connections.
    "SQLALCHEMY_POOL_SIZE": 15,
    "SQLALCHEMY_MAX_OVERFLOW": 0,
    "LANGGRAPH_MAX_POOL_SIZE": 15,
    # Each open stream holds one.
    "REDIS_MAX_CONNECTIONS": 5000,
    # One JSON object a line.
    "ENV_MODE": "PRODUCTION",
    "LOG_EXCLUDE_PATHS": "/health,/ready,/live",
}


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
        asyncio.run(_serve(users, _configure_aegra(settings), listener, announce))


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


def _configure_aegra(settings: Settings) -> str:
    """Aegra reads its settings from the environment, once, when it is first imported. Returns the database's URL."""
    if not (settings.database_url and settings.redis_url):
        raise PlanactError(
            "Serving needs PostgreSQL and Redis. Set PLANACT_DATABASE_URL and PLANACT_REDIS_URL, "
            "or start both with `deploy/local start` in the planact checkout."
        )
    fixed = {
        "AEGRA_CONFIG": str(Path(__file__).with_name("aegra.json")),
        "DATABASE_URL": settings.database_url.get_secret_value(),
        "REDIS_URL": settings.redis_url.get_secret_value(),
        "REDIS_BROKER_ENABLED": "true",
        "WORKER_COUNT": "1",
        "N_JOBS_PER_WORKER": str(settings.worker_slots),
        # Both would start runs that the gate has not admitted.
        "CRON_ENABLED": "false",
        "FF_V2_EVENT_STREAMING": "false",
        # Other programs use these names, and Aegra would fail on their values or leak tracebacks.
        "DEBUG": "false",
        "PORT": "0",
    }
    # Only for the import: the operator's tools may have a DATABASE_URL of their own.
    with patch.dict(os.environ, {name: str(value) for name, value in _TUNING.items()} | dict(os.environ) | fixed):
        import_module("aegra_api.settings")
    return fixed["DATABASE_URL"]


async def _serve(users: Users, database_url: str, listener: socket.socket, announce: Callable[[str], None]) -> None:
    from planact.server.leases import keep_finding_strays

    asyncio.get_running_loop().set_default_executor(_ThreadEach())

    with ExitStack() as starting:
        archive = starting.enter_context(open_postgres(database_url))
        config = uvicorn.Config(await _application(users), log_config=None, timeout_graceful_shutdown=_GRACE_SECONDS)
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


async def _application(users: Users) -> Callable[..., object]:
    from aegra_api.core.auth_middleware import get_auth_instance
    from aegra_api.core.redis_manager import redis_manager
    from aegra_api.main import app

    from planact.server.gate import Gate
    from planact.server.graphs import prepare

    scrub_logs(users.settings, users.keys)
    prepare(users)
    # Aegra would go on with all users as one.
    if get_auth_instance() is None:
        raise PlanactError("Aegra could not load planact's users. Install the `server` extra again.")
    try:
        await redis_manager.initialize()
    except Exception as error:  # Its message may quote the address, password and all.
        raise PlanactError(f"Cannot use Redis ({type(error).__name__}). Check the server and redis_url.") from None
    # Innermost, so that Aegra logs refusals and gives them its CORS headers.
    app.user_middleware.append(Middleware(Gate, users=users))
    application: Callable[..., object] = app
    return application

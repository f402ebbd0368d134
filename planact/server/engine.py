"""Setting Aegra up. It reads the environment when it is first imported, so `configure` must come before that."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from starlette.middleware import Middleware

from planact.errors import PlanactError
from planact.server.deps import TeamDeps
from planact.server.logs import scrub_logs

GRACE_SECONDS = 10
# Aegra's own variables, which an operator may still set.
_TUNING = {
    # A dead instance's runs go on within about 12 seconds, in place of 45.
    "LEASE_DURATION_SECONDS": 8,
    "HEARTBEAT_INTERVAL_SECONDS": 2,
    "REAPER_INTERVAL_SECONDS": 1,
    # How soon a run is queued again that Redis, or an instance that had just taken it, has lost.
    "STUCK_PENDING_THRESHOLD_SECONDS": 5,
    "WORKER_DRAIN_TIMEOUT": GRACE_SECONDS,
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


def configure(database_url: str, redis_url: str, slots: int) -> None:
    fixed = {
        "AEGRA_CONFIG": str(Path(__file__).with_name("aegra.json")),
        "DATABASE_URL": database_url,
        "REDIS_URL": redis_url,
        "REDIS_BROKER_ENABLED": "true",
        "WORKER_COUNT": "1",
        "N_JOBS_PER_WORKER": str(slots),
        # Both would start runs that the gate has not admitted.
        "CRON_ENABLED": "false",
        "FF_V2_EVENT_STREAMING": "false",
        # Other programs use these names, and Aegra would fail on their values or leak tracebacks.
        "DEBUG": "false",
        "PORT": "0",
    }
    before = dict(os.environ)
    os.environ.update({name: str(value) for name, value in _TUNING.items()} | before | fixed)
    import_module("aegra_api.settings")
    # The operator's tools may have a DATABASE_URL of their own.
    os.environ.clear()
    os.environ.update(before)


async def application(deps: TeamDeps, url: str) -> Callable[..., object]:
    from aegra_api.core.auth_middleware import get_auth_instance
    from aegra_api.core.redis_manager import redis_manager
    from aegra_api.main import app

    from planact.server.endpoint.app import Endpoint
    from planact.server.gate import Gate
    from planact.server.graphs import prepare
    from planact.server.queued import QueuedRuns

    users = deps.users
    scrub_logs(users.settings, users.keys)
    prepare(deps)
    # Aegra would go on with all users as one.
    if get_auth_instance() is None:
        raise PlanactError("Aegra could not load planact's users. Install the `server` extra again.")
    try:
        await redis_manager.initialize()
    except Exception as error:  # Its message may quote the address, password and all.
        raise PlanactError(f"Cannot use Redis ({type(error).__name__}). Check the server and redis_url.") from None
    # Innermost, so that Aegra logs refusals and gives them its CORS headers.
    app.user_middleware.append(Middleware(Gate, users=users, endpoint=Endpoint(deps, QueuedRuns(users, url))))
    gated: Callable[..., object] = app
    return gated

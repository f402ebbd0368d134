"""The server without PostgreSQL and Redis, which has only the endpoint."""

import logging
import socket
from collections.abc import Callable

import uvicorn
from starlette.middleware.cors import CORSMiddleware

from planact.server.deps import TeamDeps
from planact.server.direct import DirectRuns
from planact.server.endpoint.app import Endpoint
from planact.server.lifetime import Server
from planact.server.logs import scrub_logs
from planact.server.users import Users

_GRACE_SECONDS = 3


async def serve(users: Users, listener: socket.socket, ready: Callable[[], None]) -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s")
    scrub_logs(users.settings, users.keys)
    deps = TeamDeps(users)
    # Pages of any origin may ask. The key decides, or without keys the check of the origin in `Users`.
    app = CORSMiddleware(Endpoint(deps, DirectRuns(deps)), ["*"], allow_methods=["*"], allow_headers=["*"])
    config = uvicorn.Config(app, log_config=None, lifespan="off", ws="none", timeout_graceful_shutdown=_GRACE_SECONDS)
    with deps.warming_up():
        await Server(config, ready).serve([listener])

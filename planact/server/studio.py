"""LangGraph's development server, with the graphs under the user's own settings and tools."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from langgraph_api.cli import run_server
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from planact.graphs.wiring import ENVIRONMENT
from planact.settings import GraphName, Settings

_STUDIO_PAGES = [f"https://{region}smith.langchain.com" for region in ("", "eu.")]
_NO_REPORTS = {
    "LANGGRAPH_LOGS_ENABLED": "false",
    "LANGGRAPH_METRICS_ENABLED": "false",
    "LANGGRAPH_NO_VERSION_CHECK": "true",
    "LANGSMITH_TRACING": "false",
    "OTEL_ENABLED": "false",
}


def serve(settings: Settings, port: int, open_browser: bool) -> None:
    ENVIRONMENT.load = lambda: settings
    # A tool that cannot be loaded stops the start, and not each run.
    _ = ENVIRONMENT.tools
    app.state.users_folder = Path.cwd()
    # As it starts, the server unpickles files of the current folder, which could run a stranger's code.
    with TemporaryDirectory() as empty, chdir(empty):
        run_server(
            port=port,
            graphs={name: f"planact.graphs.served:{name}" for name in get_args(GraphName)},
            open_browser=open_browser,
            env=_NO_REPORTS | {"LOG_LEVEL": "WARNING"},
            http={"app": f"{__name__}:app"},
            disable_persistence=True,
        )


@asynccontextmanager
async def _in_users_folder(_: Starlette) -> AsyncIterator[None]:
    """Once the server has started, since the user's functions may open files by relative paths."""
    with chdir(app.state.users_folder):
        yield


def _only_studio(inner: ASGIApp) -> ASGIApp:
    """The server has no keys, so any web page that is open on this machine could otherwise run tools."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(raw=scope.get("headers", []))
        is_welcome = headers.get("origin") in (None, f"http://{headers.get('host')}", *_STUDIO_PAGES)
        answer = inner if is_welcome else PlainTextResponse("Only Studio's page may use this server.", 403)
        await answer(scope, receive, send)

    return guarded


app = Starlette(
    middleware=[Middleware(TrustedHostMiddleware, ["127.0.0.1", "localhost"]), Middleware(_only_studio)],
    lifespan=_in_users_folder,
)

"""The connections of each run, from their first use to its end."""

import secrets
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from planact.deadline import check_cancelled
from planact.errors import explain_imports
from planact.settings import Settings
from planact.settings.mcp import McpServer

if TYPE_CHECKING:
    from planact.tools.mcp.connection import Connection

_scope: ContextVar[str] = ContextVar("planact_mcp_scope", default="")
_open: dict[str, list[tuple[McpServer, "Connection"]]] = {}
_lock = threading.Lock()


@contextmanager
def one_run() -> Iterator[None]:
    """Connections last until the outermost of these ends, however it ends."""
    if _scope.get():
        yield
        return
    token = _scope.set(run := secrets.token_hex(8))
    try:
        yield
    finally:
        _scope.reset(token)
        hang_up(run)


def enter_run() -> str:
    """Like `one_run`, for a context that ends with the run. The caller must `hang_up` what this returns."""
    _scope.set(run := secrets.token_hex(8))
    return run


def connections(names: Iterable[str], settings: Settings, turn_id: str) -> dict[str, "Connection"]:
    """Those that are new start side by side. Outside `one_run` they belong to the turn, which hangs up at its end."""
    if not (servers := {name: settings.mcp[name] for name in names}):
        return {}
    with explain_imports("MCP", extra="mcp"):
        from planact.tools.mcp.connection import Connection
    run, found = _scope.get() or turn_id, {}
    with _lock:
        # A run that is over has hung up already, and nobody would close a new connection.
        check_cancelled()
        if run not in _open and not _scope.get():
            _hang_up_when_idle(run, settings.model_timeout)
        known = _open.setdefault(run, [])
        for name, server in servers.items():
            same = (connection for other, connection in known if (other, connection.name) == (server, name))
            if (connection := next(same, None)) is None:
                known.append((server, connection := Connection(name, server, settings)))
            found[name] = connection
    for connection in found.values():
        connection.wait_until_ready()
    return found


def hang_up(run: str) -> None:
    with _lock:
        ending = _open.pop(run, ())
    for _, connection in ending:
        connection.close()


def _hang_up_when_idle(run: str, seconds: float) -> None:
    """A bare graph that pauses or fails tells nobody."""

    def check() -> None:
        if any(connection.idle_seconds < seconds for _, connection in _open.get(run, ())):
            _hang_up_when_idle(run, seconds)
        else:
            hang_up(run)

    timer = threading.Timer(seconds, check)
    timer.daemon = True
    timer.start()

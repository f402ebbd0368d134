"""Which thread, and which call of it, a file tool is working for."""

import secrets
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from langgraph.runtime import ExecutionInfo, get_runtime

from planact.settings import Settings
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.journal import Journal


def journal_for(context: ToolContext) -> Journal:
    return journal_of(context.settings, context.request.turn.id if context.request else secrets.token_hex())


def journal_of(settings: Settings, turn_id: str) -> Journal:
    if (running := _running()) and running.thread_id is not None:
        # A specialist may have a home of its own, but the thread is its caller's.
        return Journal(settings.with_callers[-1].home, str(running.thread_id))
    # Nobody could name these records to undo or delete them, so they go when the process ends.
    return Journal(Path(_temporary_home().name), turn_id)


def call_id() -> str:
    """The same when a call runs again after a crash."""
    return running.task_id if (running := _running()) else secrets.token_hex()


def _running() -> ExecutionInfo | None:
    try:
        return get_runtime().execution_info
    except RuntimeError:
        return None


@cache
def _temporary_home() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="planact-")

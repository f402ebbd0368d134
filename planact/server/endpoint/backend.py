"""What the endpoint needs of a server."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

from langgraph.store.base import BaseStore

from planact.errors import one_line
from planact.events import Report
from planact.graphs.wiring import Graph
from planact.server.refusal import Refusal


@dataclass(frozen=True)
class Run:
    """With neither messages nor decisions, it continues the thread's unfinished turn."""

    user: str
    graph: str
    thread: str
    messages: list[dict[str, Any]] = field(default_factory=list)
    checkpoint: str | None = None
    """The point in the thread that the messages follow."""
    decisions: dict[str, Any] = field(default_factory=dict)
    """By the id of the pause that each answers."""


class Backend(Protocol):
    def new_thread_id(self) -> str: ...

    def reading(self) -> AbstractContextManager[tuple[Graph, BaseStore]]:
        """A graph that can read any thread, and the whole store. Both block, so use them on a worker thread."""

    async def execute(self, run: Run, report: Report) -> None:
        """Run until the graph ends or pauses, or raise a `Refusal`. Cancelling this cancels the run.

        `report` is called on the event loop, first with `Started` once the task has been accepted.
        """


def failure(kind: str, message: str, has_started: bool) -> Refusal:
    """For a run that raised. It goes by the name of the error's class, which is all that a queued run keeps."""
    if kind == "ModelFailure":
        return Refusal(502, message)
    if kind == "TooLong":
        return Refusal(400, message, code="context_length_exceeded", param="messages")
    if kind == "PlanactError":
        return Refusal(500 if has_started else 400, message)
    return Refusal(500, f"The run failed ({kind}): {one_line(message, 600)}")

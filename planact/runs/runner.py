"""Driving a graph through one turn."""

import secrets
from collections.abc import Callable
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from planact.errors import PlanactError
from planact.events import Event
from planact.graphs.build import compile_graph
from planact.kit import Kit
from planact.result import Result
from planact.runs.relay import Job
from planact.runs.summary import summarize
from planact.state import Blackboard


class Runner:
    def __init__(
        self, kit: Kit, checkpointer: BaseCheckpointSaver[Any] | None = None, store: BaseStore | None = None
    ) -> None:
        self.graph = compile_graph(kit.settings.graph, kit, checkpointer, store)

    def start(self, task: str, thread: str | None = None) -> Job:
        if not isinstance(task, str) or not task.strip():
            raise PlanactError('The task is empty. Give one as text, such as "What is 9*8-2?".')
        thread = thread or secrets.token_hex(6)

        def job(report: Callable[[Event], None]) -> Result:
            values: Any = None
            for namespace, mode, item in self.graph.stream(
                {"messages": [("user", task.encode(errors="replace").decode())]},
                {"configurable": {"thread_id": thread}},
                stream_mode=["custom", "values"],
                subgraphs=True,
            ):
                if mode == "values" and not namespace:
                    values = item
                elif isinstance(item, Event):
                    report(item)
            return summarize(thread, Blackboard.model_validate(values))

        return job

"""Driving a graph through one turn."""

import secrets
from collections.abc import Callable
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore
from pydantic_core import to_jsonable_python

from planact.errors import PlanactError
from planact.events import Event, Planned
from planact.graphs.build import compile_graph
from planact.kit import Kit
from planact.result import PlanStep, Result
from planact.runs.relay import Job
from planact.runs.summary import summarize
from planact.state import Blackboard


class Runner:
    def __init__(
        self, kit: Kit, checkpointer: BaseCheckpointSaver[Any] | None = None, store: BaseStore | None = None
    ) -> None:
        self.kit, self.checkpointer, self.store = kit, checkpointer, store

    def start(self, task: str, thread: str | None = None, plan: object = None) -> Job:
        given = _input(task, plan)
        thread = thread or secrets.token_hex(6)
        name = self.kit.settings.graph if plan is None else "plan_execute"

        def job(report: Callable[[Event], None]) -> Result:
            values: Any = None
            for namespace, mode, item in compile_graph(name, self.kit, self.checkpointer, self.store).stream(
                given, {"configurable": {"thread_id": thread}}, stream_mode=["custom", "values"], subgraphs=True
            ):
                if mode == "values" and not namespace:
                    values = item
                elif isinstance(item, Event):
                    report(item)
            return summarize(thread, Blackboard.model_validate(values))

        return job

    def plan(self, task: str, plan: object, report: Callable[[Event], None]) -> list[PlanStep]:
        """Make or check a plan, and store nothing."""
        graph = compile_graph("plan_execute", self.kit, None, None)
        for event in graph.stream(_input(task, plan), stream_mode="custom", interrupt_after=["planner"]):
            if isinstance(event, Planned):
                steps = event.steps
            elif isinstance(event, Event):
                report(event)
        return steps


def _input(task: str, plan: object) -> dict[str, Any]:
    if not isinstance(task, str) or not task.strip():
        raise PlanactError('The task is empty. Give one as text, such as "What is 9*8-2?".')
    return {
        "messages": [("user", task.encode(errors="replace").decode())],
        "plan": to_jsonable_python(plan, fallback=str),
    }

"""begin --> planner --> schedule <--> executor, with the replanner after a failure, and then the answer.

The steps of a report go to the reader and the writer in place of the executor.
"""

from typing import Literal

from langgraph.types import Send

from planact.deps import AgentDeps
from planact.events import StepStarted
from planact.graphs.loop import build_loop
from planact.graphs.review import add_review
from planact.graphs.wiring import ENVIRONMENT, Builder, blackboard, finish, given
from planact.nodes.planner import planner, replanner
from planact.nodes.report import reader, writer
from planact.nodes.schedule import schedule
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.reports.inputs import report_input
from planact.state import Blackboard

__all__ = ["graph"]


def add_body(builder: Builder, deps: AgentDeps) -> None:
    def route_steps(state: Blackboard) -> list[Send] | Literal["replanner", "answer"]:
        view = TurnView(state)
        if view.to_replan or view.has_gaps_to_fill:
            return "replanner"
        wave = view.ready[: deps.parallel_steps(state.turn)]
        for step in wave:
            reporter(step.id)(StepStarted(task=step.task))
        known = view.known() if any(not (step.read or step.write) for step in wave) else {}
        return [
            Send("reader" if step.read else "writer", report_input(view, step).stored())
            if step.read or step.write
            else Send("executor", {"brief": view.brief(step, len(wave)).stored(), "known": known})
            for step in wave
        ] or "answer"

    builder.add_node(given(planner, deps))
    builder.add_node(schedule)
    builder.add_node("executor", build_loop(deps))
    builder.add_node(given(reader, deps))
    builder.add_node(given(writer, deps))
    builder.add_node(given(replanner, deps))
    add_review(builder, deps)
    builder.add_conditional_edges("schedule", route_steps, ["executor", "reader", "writer", "replanner", "answer"])
    for name in ("executor", "reader", "writer", "replanner"):
        builder.add_edge(name, "schedule")


def wire(deps: AgentDeps) -> Builder:
    builder = blackboard(deps, "plan_execute")
    add_body(builder, deps)
    builder.add_edge("begin", "planner")
    return builder


graph = finish(wire(ENVIRONMENT), "plan_execute")

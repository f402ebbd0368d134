"""begin --> planner --> schedule <--> executor, with the replanner after a failure, and then the answer.

The steps of a report go to the reader and the writer in place of the executor,
and a step for each file to the extractor.
"""

from typing import Any, Literal

from langgraph.types import Send

from planact.deps import AgentDeps
from planact.events import StepStarted
from planact.graphs.extraction import build_extraction
from planact.graphs.loop import build_loop
from planact.graphs.review import add_review
from planact.graphs.wiring import ENVIRONMENT, Builder, blackboard, finish, given
from planact.nodes.planner import planner, replanner
from planact.nodes.report import reader, writer
from planact.nodes.schedule import schedule
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.reports.inputs import report_input
from planact.state import Blackboard, LoopInput, Step

__all__ = ["graph"]

_WORKERS = ("executor", "extractor", "reader", "writer", "replanner")


def add_body(builder: Builder, deps: AgentDeps) -> None:
    def route_steps(state: Blackboard) -> list[Send] | Literal["replanner", "answer"]:
        view = TurnView(state)
        if view.to_replan or view.has_gaps_to_fill:
            return "replanner"
        wave = view.ready[: deps.parallel_steps(state.turn)]
        for step in wave:
            reporter(step.id)(StepStarted(task=step.task))
        known = view.known() if any(not (step.read or step.write) for step in wave) else {}
        return [_send(view, step, len(wave), known) for step in wave] or "answer"

    builder.add_node(given(planner, deps))
    builder.add_node(schedule)
    builder.add_node("executor", build_loop(deps))
    builder.add_node("extractor", build_extraction(deps))
    builder.add_node(given(reader, deps))
    builder.add_node(given(writer, deps))
    builder.add_node(given(replanner, deps))
    add_review(builder, deps)
    builder.add_conditional_edges("schedule", route_steps, [*_WORKERS, "answer"])
    for name in _WORKERS:
        builder.add_edge(name, "schedule")


def _send(view: TurnView, step: Step, among: int, known: dict[str, Any]) -> Send:
    if step.read or step.write:
        return Send("reader" if step.read else "writer", report_input(view, step).stored())
    if step.extract:
        brief = LoopInput(turn=view.state.turn, step=step.id, task=step.task, budget=view.left)
        return Send("extractor", {"brief": brief.stored(), "job": step.extract.model_dump(mode="json")})
    return Send("executor", {"brief": view.brief(step, among).stored(), "known": known})


def wire(deps: AgentDeps) -> Builder:
    builder = blackboard(deps, "plan_execute")
    add_body(builder, deps)
    builder.add_edge("begin", "planner")
    return builder


graph = finish(wire(ENVIRONMENT), "plan_execute")

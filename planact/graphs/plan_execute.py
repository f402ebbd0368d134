"""begin --> planner --> schedule <--> executor, with the replanner after a failure, and then the answer."""

from typing import Literal

from langgraph.types import Send

from planact.events import StepStarted
from planact.graphs.loop import build_loop
from planact.graphs.wiring import ENVIRONMENT, Builder, blackboard, finish, given
from planact.kit import Kit
from planact.nodes.board import Board
from planact.nodes.planner import planner, replanner
from planact.nodes.report import reporter
from planact.nodes.schedule import schedule
from planact.state import Blackboard

__all__ = ["graph"]


def add_body(builder: Builder, kit: Kit) -> None:
    def route_steps(state: Blackboard) -> list[Send] | Literal["replanner", "answer"]:
        board = Board(state)
        if board.unmended:
            return "replanner"
        wave = board.ready[: kit.parallel_steps(state.turn)]
        for step in wave:
            reporter(step.id)(StepStarted(task=step.task))
        known = board.known()
        return [
            Send("executor", {"brief": board.brief(step, len(wave)).stored(), "known": known}) for step in wave
        ] or "answer"

    builder.add_node(given(planner, kit))
    builder.add_node(schedule)
    builder.add_node("executor", build_loop(kit))
    builder.add_node(given(replanner, kit))
    builder.add_edge("planner", "schedule")
    builder.add_conditional_edges("schedule", route_steps, ["executor", "replanner", "answer"])
    builder.add_edge("executor", "schedule")
    builder.add_edge("replanner", "schedule")


def wire(kit: Kit) -> Builder:
    builder = blackboard(kit, "plan_execute")
    add_body(builder, kit)
    builder.add_edge("begin", "planner")
    return builder


graph = finish(wire(ENVIRONMENT), "plan_execute")

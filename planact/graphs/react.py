"""begin --> loop --> answer"""

from langgraph.types import Send

from planact.deps import AgentDeps
from planact.graphs.loop import build_loop
from planact.graphs.wiring import ENVIRONMENT, Builder, blackboard, finish
from planact.planning.turn_view import TurnView
from planact.state import Blackboard

__all__ = ["graph"]


def route_task(state: Blackboard) -> Send:
    return Send("loop", {"brief": TurnView(state).whole_task().stored()})


def add_body(builder: Builder, deps: AgentDeps) -> None:
    builder.add_node("loop", build_loop(deps))
    builder.add_edge("loop", "answer")


def wire(deps: AgentDeps) -> Builder:
    builder = blackboard(deps, "react")
    add_body(builder, deps)
    builder.add_conditional_edges("begin", route_task, ["loop"])
    return builder


graph = finish(wire(ENVIRONMENT), "react")

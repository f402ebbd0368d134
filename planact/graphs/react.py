"""begin --> loop --> answer"""

from langgraph.types import Send

from planact.graphs.loop import build_loop
from planact.graphs.wiring import ENVIRONMENT, Builder, blackboard, finish
from planact.kit import Kit
from planact.nodes.board import Board
from planact.state import Blackboard

__all__ = ["graph"]


def route_task(state: Blackboard) -> Send:
    return Send("loop", {"brief": Board(state).whole_task().stored()})


def add_body(builder: Builder, kit: Kit) -> None:
    builder.add_node("loop", build_loop(kit))
    builder.add_edge("loop", "answer")


def wire(kit: Kit) -> Builder:
    builder = blackboard(kit, "react")
    add_body(builder, kit)
    builder.add_conditional_edges("begin", route_task, ["loop"])
    return builder


graph = finish(wire(ENVIRONMENT), "react")

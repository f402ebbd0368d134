"""begin --> loop --> answer"""

from langgraph.graph import END, START
from langgraph.types import Send

from planact.graphs.loop import build_loop
from planact.graphs.wiring import ENVIRONMENT, Builder, blackboard, finish, given
from planact.kit import Kit
from planact.nodes.answer import answer
from planact.nodes.begin import begin, whole_task
from planact.state import Blackboard

__all__ = ["graph"]


def route_task(state: Blackboard) -> Send:
    return Send("loop", {"brief": whole_task(state).stored()})


def wire(kit: Kit) -> Builder:
    builder = blackboard()
    builder.add_node(given(begin, kit, "react"))
    builder.add_node("loop", build_loop(kit))
    builder.add_node(answer)
    builder.add_edge(START, "begin")
    builder.add_conditional_edges("begin", route_task, ["loop"])
    builder.add_edge("loop", "answer")
    builder.add_edge("answer", END)
    return builder


graph = finish(wire(ENVIRONMENT), "react")

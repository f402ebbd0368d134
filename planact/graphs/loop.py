"""The ReAct loop, from a brief to an outcome. The other graphs wrap it."""

from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

from planact.graphs.wiring import Graph, given
from planact.kit import Kit
from planact.nodes.act import act
from planact.nodes.ledger import Ledger
from planact.nodes.reason import reason
from planact.state import Handover, Loop


def build_loop(kit: Kit) -> Graph:
    def route_calls(loop: Loop) -> list[Send] | Literal["reason", "__end__"]:
        if loop.outcomes:
            return "__end__"
        ledger = Ledger(loop)
        calls = ledger.ready(kit.tools_for(loop.brief.turn))
        return [Send("act", ledger.order(index, call).stored()) for index, call in calls] or "reason"

    builder = StateGraph(Loop, output_schema=Handover)
    builder.add_node(given(reason, kit))
    builder.add_node(given(act, kit))
    builder.add_edge(START, "reason")
    builder.add_conditional_edges("reason", route_calls, ["act", "reason", END])
    builder.add_edge("act", "reason")
    return builder.compile(name="loop")

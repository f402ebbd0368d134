"""The ReAct loop, from a brief to an outcome. The other graphs wrap it."""

from collections.abc import Callable
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

from planact.deps import AgentDeps
from planact.graphs.wiring import Graph, given
from planact.loop.trajectory import Trajectory
from planact.nodes.act import act
from planact.nodes.approve import approve, before_change, stage
from planact.nodes.reason import reason
from planact.output.messages import streaming_messages
from planact.state import Loop, LoopOutput


def build_loop(deps: AgentDeps, complete: Callable[[Loop], Loop] = lambda loop: loop) -> Graph:
    """`complete` adds to the state what is not stored with it."""

    def route_calls(loop: Loop) -> list[Send] | Literal["reason", "stage", "approve", "__end__"]:
        if loop.outcomes:
            return "__end__"
        if node := before_change(loop, deps):
            return node
        trajectory = Trajectory(complete(loop))
        calls = trajectory.ready(deps.tools_for(loop.brief.turn))
        return [Send("act", trajectory.request(index, call).stored()) for index, call in calls] or "reason"

    builder = StateGraph(Loop, output_schema=LoopOutput)
    builder.add_node("reason", lambda state: reason(complete(state), deps))
    builder.add_node(given(stage, deps))
    builder.add_node(given(approve, deps))
    builder.add_node(given(streaming_messages(act), deps))
    builder.add_edge(START, "reason")
    builder.add_conditional_edges("reason", route_calls, ["stage", "act", "reason", END])
    builder.add_conditional_edges("stage", route_calls, ["approve", "act"])
    builder.add_conditional_edges("approve", route_calls, ["approve", "act"])
    builder.add_edge("act", "reason")
    return builder.compile(name="loop")

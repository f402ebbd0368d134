"""The ReAct loop, from a brief to an outcome. The other graphs wrap it."""

from collections.abc import Callable
from functools import partial

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

from planact.deps import AgentDeps
from planact.graphs.wiring import Graph, given
from planact.loop.trajectory import Trajectory
from planact.nodes.act import act
from planact.nodes.approve import approve, before_change, stage
from planact.nodes.reason import reason
from planact.nodes.steps import STEPS, take_step
from planact.output.messages import streaming_messages, streaming_reasons
from planact.state import Loop, LoopOutput, Update


def build_loop(deps: AgentDeps, complete: Callable[[Loop], Loop] = lambda loop: loop) -> Graph:
    """`complete` adds to the state what is not stored with it."""

    def route_calls(loop: Loop) -> list[Send] | str:
        if loop.outcomes:
            return "__end__"
        if node := before_change(loop, deps):
            return node
        trajectory = Trajectory(complete(loop))
        calls = trajectory.ready(deps.tools_for(loop.brief.turn))
        return (
            [Send("act", trajectory.request(index, call).stored()) for index, call in calls]
            or trajectory.next_step
            or "reason"
        )

    def step(name: str, state: Loop) -> Update:
        return take_step(name, complete(state), deps)

    builder = StateGraph(Loop, output_schema=LoopOutput)
    builder.add_node("reason", streaming_reasons(lambda state: reason(complete(state), deps)))
    builder.add_node(given(stage, deps))
    builder.add_node(given(approve, deps))
    builder.add_node(given(streaming_messages(act), deps))
    builder.add_edge(START, "reason")
    builder.add_conditional_edges("reason", route_calls, [*STEPS, "stage", "act", "reason", END])
    for name in STEPS:
        builder.add_node(name, streaming_reasons(partial(step, name)))
        builder.add_edge(name, "reason")
    builder.add_conditional_edges("stage", route_calls, ["approve", "act"])
    builder.add_conditional_edges("approve", route_calls, ["approve", "act"])
    builder.add_edge("act", "reason")
    return builder.compile(name="loop")

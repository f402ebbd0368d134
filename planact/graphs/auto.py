"""begin --> router --> the body of react, or the body of plan_execute"""

from typing import Literal

from planact.deps import AgentDeps
from planact.graphs import plan_execute, react
from planact.graphs.wiring import ENVIRONMENT, Builder, blackboard, finish, given
from planact.nodes.router import router
from planact.output.messages import streaming_reasons
from planact.state import Blackboard

__all__ = ["graph"]


def route_choice(state: Blackboard) -> Literal["loop", "planner"]:
    return "planner" if state.moves[-1].answer == "plan_execute" else "loop"


def wire(deps: AgentDeps) -> Builder:
    builder = blackboard(deps, "auto")
    builder.add_node(given(streaming_reasons(router), deps))
    react.add_body(builder, deps)
    plan_execute.add_body(builder, deps)
    builder.add_edge("begin", "router")
    builder.add_conditional_edges("router", route_choice, ["loop", "planner"])
    return builder


graph = finish(wire(ENVIRONMENT), "auto")

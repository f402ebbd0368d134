"""planner --> review --> schedule, where the turn asks for a review."""

from langgraph.graph import END
from langgraph.types import Command

from planact.deps import AgentDeps
from planact.graphs.wiring import Builder
from planact.nodes.review import review
from planact.state import Blackboard


def route_plan(state: Blackboard) -> str:
    return "review" if state.turn.review_plan else "schedule"


def add_review(builder: Builder, deps: AgentDeps) -> None:
    def run(state: Blackboard) -> Command[str]:
        update = review(state, deps)
        # A plan that the model made anew is reviewed in its turn.
        return Command(
            update=update, goto=END if "endings" in update else "review" if "moves" in update else "schedule"
        )

    builder.add_node("review", run, destinations=("schedule", "review", END))
    builder.add_conditional_edges("planner", route_plan, ["review", "schedule"])

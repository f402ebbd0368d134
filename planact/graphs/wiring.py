"""What all the graphs share."""

from collections.abc import Callable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from planact.deps import AgentDeps, RunContext
from planact.nodes.answer import answer
from planact.nodes.begin import begin
from planact.output.messages import adding_messages
from planact.settings.loading import load_settings
from planact.state import Blackboard, Task, Update

Builder = StateGraph[Any, Any, Any, Any]
Graph = CompiledStateGraph[Any, Any, Any, Any]

# The default pool has six threads on two cores. Budgets, not LangGraph's step limit, end a run.
CONFIG: RunnableConfig = {"max_concurrency": 64, "recursion_limit": 1_000_000}

ENVIRONMENT = AgentDeps(lambda: load_settings({}, files=False))
"""The dependencies of the ready-made graphs: `PLANACT_` variables, read at the first run."""


def blackboard(deps: AgentDeps, name: str) -> Builder:
    """A graph's two ends, to be joined by its body."""
    builder: Builder = StateGraph(Blackboard, input_schema=Task, context_schema=RunContext)
    builder.add_node(given(begin, deps, name))
    builder.add_node(given(adding_messages(answer), deps))
    builder.add_edge(START, "begin")
    builder.add_edge("answer", END)
    return builder


def given(node: Callable[..., Update], *args: object) -> Callable[..., Update]:
    """The node with all but its state filled in."""

    def run(state: Any) -> Update:
        return node(state, *args)

    run.__name__ = node.__name__
    return run


def finish(builder: Builder, name: str, checkpointer: Any = None, store: Any = None) -> Graph:
    return builder.compile(checkpointer, store=store, name=name).with_config(CONFIG)

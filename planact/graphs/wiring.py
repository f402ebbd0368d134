"""What all the graphs share."""

from collections.abc import Callable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph

from planact.config import load_settings
from planact.kit import Kit, RunContext
from planact.state import Blackboard, Task, Update

Builder = StateGraph[Any, Any, Any, Any]
Graph = CompiledStateGraph[Any, Any, Any, Any]

# The default pool has six threads on two cores. Budgets, not LangGraph's step limit, end a run.
CONFIG: RunnableConfig = {"max_concurrency": 64, "recursion_limit": 1_000_000}

ENVIRONMENT = Kit(lambda: load_settings({}, files=False))
"""The kit of the ready-made graphs: `PLANACT_` variables, read at the first run."""


def blackboard() -> Builder:
    return StateGraph(Blackboard, input_schema=Task, context_schema=RunContext)


def given(node: Callable[..., Update], *args: object) -> Callable[..., Update]:
    """The node with all but its state filled in."""

    def run(state: Any) -> Update:
        return node(state, *args)

    run.__name__ = node.__name__
    return run


def finish(builder: Builder, name: str, checkpointer: Any = None, store: Any = None) -> Graph:
    return builder.compile(checkpointer, store=store, name=name).with_config(CONFIG)

"""Compiling a graph by name."""

from collections.abc import Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel
from langgraph.store.base import BaseStore
from langgraph.types import Checkpointer

from planact.deps import AgentDeps
from planact.errors import PlanactError, suggest
from planact.graphs import auto, plan_execute, react
from planact.graphs.wiring import Graph, finish
from planact.settings.loading import load_settings
from planact.tools.adapt import ToolLike

_WIRINGS = {"react": react.wire, "plan_execute": plan_execute.wire, "auto": auto.wire}


def build_graph(
    name: str = "auto",
    *,
    model: str | BaseChatModel | None = None,
    tools: Sequence[ToolLike] | None = None,
    checkpointer: Checkpointer = None,
    store: BaseStore | None = None,
    **settings: Any,
) -> Graph:
    """A compiled graph, to run or to embed in another. It takes any setting by name, and reads no settings file."""
    deps = AgentDeps.of(model, tools, lambda named: load_settings(settings | named, files=False))
    return compile_graph(name, deps, checkpointer, store)


def compile_graph(name: str, deps: AgentDeps, checkpointer: Checkpointer, store: BaseStore | None) -> Graph:
    if name not in _WIRINGS:
        raise PlanactError(f'There is no graph "{name}". {suggest(name, _WIRINGS)}')
    return finish(_WIRINGS[name](deps), name, checkpointer, store)

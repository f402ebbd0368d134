"""begin --> loop --> answer"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda

from planact.deps import AgentDeps
from planact.graphs.loop import build_loop
from planact.graphs.wiring import ENVIRONMENT, Builder, blackboard, finish
from planact.planning.turn_view import TurnView
from planact.state import Blackboard, Exchange, Loop

__all__ = ["graph"]

# The earlier turns go round the loop's state, where each of its checkpoints would store them again.
_history: ContextVar[tuple[Exchange, ...]] = ContextVar("planact_history", default=())


def add_body(builder: Builder, deps: AgentDeps) -> None:
    builder.add_node("loop", _whole_task_loop(deps))
    builder.add_edge("loop", "answer")


def wire(deps: AgentDeps) -> Builder:
    builder = blackboard(deps, "react")
    add_body(builder, deps)
    builder.add_edge("begin", "loop")
    return builder


def _whole_task_loop(deps: AgentDeps) -> Runnable[Any, Any]:
    loop = build_loop(deps, _with_history)

    def run(state: Any, config: RunnableConfig) -> Any:
        with _entering(state) as given:
            return loop.invoke(given, config)

    async def arun(state: Any, config: RunnableConfig) -> Any:
        with _entering(state) as given:
            return await loop.ainvoke(given, config)

    return RunnableLambda(run, arun, name="loop")


@contextmanager
def _entering(state: Blackboard | dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A run that stopped in format 1 gives the loop's input itself, with the earlier turns in it."""
    if isinstance(state, dict):
        given, history = state, tuple[Exchange, ...]()
    else:
        brief = TurnView(state).whole_task()
        given, history = {"brief": brief.model_copy(update={"history": ()}).stored()}, brief.history
    token = _history.set(history)
    try:
        yield given
    finally:
        _history.reset(token)


def _with_history(loop: Loop) -> Loop:
    if not (history := _history.get()):
        return loop
    return loop.model_copy(update={"brief": loop.brief.model_copy(update={"history": history})})


graph = finish(wire(ENVIRONMENT), "react")

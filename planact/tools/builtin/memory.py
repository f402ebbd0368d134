"""`remember` and `recall`."""

from collections.abc import Iterator
from contextlib import contextmanager

from langgraph.runtime import get_runtime

from planact.errors import PlanactError, ToolError
from planact.memory import Memory
from planact.state import Observation
from planact.tools.adapt import tool


@tool(changes=True)
def remember(fact: str) -> str:
    """Keep a fact for later conversations.

    Args:
        fact: One whole sentence.
    """
    with _memory() as memory:
        return f"Remembered: {memory.add(fact).text}"


def recall(query: str = "") -> Observation:
    """Look up facts kept from earlier conversations. Without a query, the latest."""
    with _memory() as memory:
        facts = memory.search(query)
    if not facts:
        return Observation(text="No such fact was kept.", outcome="empty", searched=True)
    return Observation(text="\n".join(f"- {fact.text}" for fact in facts), searched=True)


@contextmanager
def _memory() -> Iterator[Memory]:
    if (store := get_runtime().store) is None:
        raise ToolError("There is no memory here. The user must pass a `store`.")
    try:
        yield Memory(store)
    except PlanactError as error:
        raise ToolError(str(error)) from error

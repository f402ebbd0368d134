"""The tools that the test servers offer beside built-in ones."""

import os
import signal
import time
from pathlib import Path

from langgraph.prebuilt import ToolRuntime

from planact import Agent, tool


@tool(changes=False)
def mark(label: str, seconds: float = 0) -> str:
    """Note that this call began."""
    with Path("marks").open("a") as marks:
        marks.write(f"{label} {os.getpid()}\n")
    time.sleep(seconds)
    while Path(f"held-{label}").exists():
        time.sleep(0.02)
    return label


@tool(changes=True)
def order(label: str, seconds: float = 0) -> str:
    """Place an order."""
    return mark(f"order-{label}", seconds)


@tool(changes=False)
def die() -> str:
    """Kill the instance."""
    os.kill(os.getpid(), signal.SIGKILL)
    return ""


@tool(changes=False)
async def keep(key: str, runtime: ToolRuntime) -> str:
    """Put a key in the store, and tell who asked and what is there."""
    await runtime.store.aput(("notes",), key, {"kept": True})
    keys = [f"{'.'.join(item.namespace)}/{item.key}" for item in await runtime.store.asearch(("notes",))]
    places = await runtime.store.alist_namespaces(prefix=("notes",))
    return f"{runtime.config['configurable']['user_id']} {keys} {places} {runtime.context and runtime.context.get('x')}"


@tool(changes=False)
def own_database() -> str:
    """Tell the operator's own DATABASE_URL."""
    return os.environ["DATABASE_URL"]


librarian = Agent(tools=["read_file"], docs=".").as_tool("librarian", "Reads documents.")
clerk = Agent(tools=["list_directory"], workspace=".").as_tool("clerk", "Looks at files.")

"""The three graphs as Aegra runs them."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, cast, get_args
from weakref import WeakValueDictionary

from aegra_api.core.database import db_manager
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph

from planact.deadline import cancel_on
from planact.graphs.build import compile_graph
from planact.graphs.wiring import Graph
from planact.runs.stores.archive import serializer
from planact.server.deps import TeamDeps
from planact.server.leases import outwait_earlier_attempt
from planact.server.storage import PatientSaver, PatientStore
from planact.server.user_store import UserStore
from planact.settings import GraphName
from planact.tools.mcp.pool import enter_run, hang_up

GRAPHS: dict[str, Graph] = {}

_SERIALIZER = serializer()
_USER = "langgraph_auth_user"
_attempts: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def prepare(deps: TeamDeps) -> None:
    for name in get_args(GraphName):
        parts = vars(compile_graph(name, deps, None, None))
        GRAPHS[name] = ServedGraph(**{key: part for key, part in parts.items() if key != "__orig_class__"})


class ServedGraph(CompiledStateGraph[Any, Any, Any, Any]):
    """Aegra makes a copy for each attempt at a run, and streams it."""

    async def astream(self, input: Any, config: Any = None, **options: Any) -> AsyncIterator[Any]:
        config = _without_overrides(config)
        run = config["configurable"]
        # Aegra's one saver would also make all runs wait for each other's writes.
        self.checkpointer = saver = PatientSaver(db_manager.lg_pool, serde=_SERIALIZER)
        self.store = UserStore(PatientStore(db_manager.get_store()), run[_USER].identity)
        cancel_on(over := threading.Event())
        mcp_scope = enter_run()
        # Where Aegra retries a run that is still alive on this instance, that attempt holds the lock.
        async with _attempts.setdefault(run["thread_id"], asyncio.Lock()):
            await outwait_earlier_attempt(run["run_id"])
            if "checkpoint_id" in run and await _has_begun(run, saver):
                del run["checkpoint_id"]
            options["durability"] = "sync"
            events: Any = super().astream(input, config, **options)
            try:
                async with aclosing(events):
                    async for event in events:
                        yield event
            finally:
                # Nodes run on threads, which a cancelled run would otherwise leave calling the model.
                over.set()
                asyncio.get_running_loop().run_in_executor(None, hang_up, mcp_scope)


def _without_overrides(config: dict[str, Any]) -> RunnableConfig:
    """Aegra passes on whatever a request or its assistant holds, and LangGraph takes orders from many such keys."""
    given, callbacks = config["configurable"], config.get("callbacks")
    kept = {name: given[name] for name in ("thread_id", "run_id", "checkpoint_id", _USER) if name in given}
    if isinstance(callbacks, list):
        callbacks = [handler for handler in callbacks if isinstance(handler, BaseCallbackHandler)]
    return cast(
        RunnableConfig,
        {
            "configurable": kept | {"user_id": given[_USER].identity},
            "callbacks": callbacks,
            "run_id": given["run_id"],
            # By this LangGraph knows a retry, and goes on from the checkpoint in place of starting again.
            "metadata": {"run_id": given["run_id"]},
        },
    )


async def _has_begun(run: dict[str, Any], saver: PatientSaver) -> bool:
    """Then it must go on from its own last checkpoint, and not again from the one that the request named."""
    latest = await saver.aget_tuple({"configurable": {"thread_id": run["thread_id"]}})
    return bool(latest and latest.metadata.get("run_id") == run["run_id"])

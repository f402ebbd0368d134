"""The three graphs as Aegra runs them."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Any, cast, get_args
from weakref import WeakValueDictionary

from aegra_api.core.database import db_manager
from aegra_api.settings import settings as aegra
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import RunnableConfig
from langgraph.config import get_config
from langgraph.graph.state import CompiledStateGraph

from planact.deadline import heed
from planact.graphs.build import compile_graph
from planact.graphs.wiring import Graph
from planact.kit import Kit
from planact.runs.archive import serializer
from planact.server.storage import PatientSaver, UserStore, patiently
from planact.server.users import Users
from planact.settings import GraphName, Settings

GRAPHS: dict[str, Graph] = {}

_SERIALIZER = serializer()
_USER = "langgraph_auth_user"
_attempts: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class TeamKit(Kit):
    """Models and tools are shared, and each user has a workspace."""

    def __init__(self, users: Users) -> None:
        super().__init__(lambda: users.settings)
        self.users = users

    def tool_settings(self) -> Settings:
        return self.users.settings_of(get_config()["configurable"][_USER].identity)


def prepare(users: Users) -> None:
    kit = TeamKit(users)
    _ = kit.tools
    for name in get_args(GraphName):
        parts = vars(compile_graph(name, kit, None, None))
        GRAPHS[name] = ServedGraph(**{key: part for key, part in parts.items() if key != "__orig_class__"})


class ServedGraph(CompiledStateGraph[Any, Any, Any, Any]):
    """Aegra makes a copy for each attempt at a run, and streams it."""

    async def astream(self, input: Any, config: Any = None, **options: Any) -> AsyncIterator[Any]:
        config = _without_overrides(config)
        run = config["configurable"]
        # Aegra's one saver would also make all runs wait for each other's writes.
        self.checkpointer = PatientSaver(db_manager.lg_pool, serde=_SERIALIZER)
        self.store = UserStore(db_manager.get_store(), run[_USER].identity)
        heed(over := threading.Event())
        # After a database outage, Aegra may retry a run that is still alive. Here, that attempt holds the lock.
        async with _attempts.setdefault(run["thread_id"], asyncio.Lock()):
            # On another instance, it stops at its next heartbeat.
            if await patiently(partial(_is_retry, run["run_id"])):
                await asyncio.sleep(aegra.worker.HEARTBEAT_INTERVAL_SECONDS + 0.5)
            options["durability"] = "sync"
            events: Any = super().astream(input, config, **options)
            try:
                async with aclosing(events):
                    async for event in events:
                        yield event
            finally:
                # Nodes run on threads, which a cancelled run would otherwise leave calling the model.
                over.set()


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


async def _is_retry(run: str) -> bool:
    async with db_manager.lg_pool.connection() as connection:
        sql = "SELECT 1 FROM runs WHERE run_id = %s AND execution_params ? '_retry_count'"
        return bool(await (await connection.execute(sql, (run,))).fetchone())

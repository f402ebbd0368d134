"""The endpoint's backend beside Aegra. It is a client of this instance, so its runs are admitted and queued as any."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress
from typing import Any
from uuid import uuid4

import httpx
import psycopg
from aegra_api.core.database import db_manager
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.store.base import BaseStore
from langgraph_sdk.client import LangGraphClient
from langgraph_sdk.schema import Command
from pydantic import TypeAdapter, ValidationError

from planact.events import Event, Report, Started
from planact.graphs.wiring import Graph
from planact.runs.stores.archive import serializer
from planact.server.endpoint.backend import Run, failure
from planact.server.graphs import GRAPHS
from planact.server.refusal import Refusal
from planact.server.users import Users

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


class QueuedRuns:
    def __init__(self, users: Users, url: str) -> None:
        self._keys = {name: key for key, name in users.keys.items()}
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self._client = LangGraphClient(httpx.AsyncClient(base_url=url, timeout=None, limits=limits, trust_env=False))
        self._loop = asyncio.get_running_loop()

    def new_thread_id(self) -> str:
        return str(uuid4())

    @contextmanager
    def reading(self) -> Iterator[tuple[Graph, BaseStore]]:
        # A saver belongs to the loop that it is made on.
        saver = asyncio.run_coroutine_threadsafe(_saver(), self._loop).result()
        try:
            yield GRAPHS["auto"].copy({"checkpointer": saver}), db_manager.get_store()
        except psycopg.OperationalError as error:
            raise Refusal(503, "PostgreSQL is not answering. Try again shortly.") from error

    async def execute(self, run: Run, report: Report) -> None:
        try:
            await self._stream(run, report)
        except httpx.HTTPStatusError as error:
            raise Refusal(error.response.status_code, error.response.json()["message"]) from error
        except httpx.TransportError as error:
            raise Refusal(503, "This instance is stopping. Send the message again.") from error

    async def _stream(self, run: Run, report: Report) -> None:
        headers = {"x-api-key": self._keys[run.user]} if self._keys else {}
        if run.messages and not run.checkpoint:
            await self._client.threads.create(thread_id=run.thread, headers=headers)
        given: dict[str, Any] | None = {"messages": run.messages} if run.messages else None
        parts: Any = self._client.runs.stream(
            run.thread,
            run.graph,
            input=given,
            command=Command(resume=run.decisions) if run.decisions else None,
            checkpoint_id=run.checkpoint,
            stream_mode=["custom", "updates"],
            stream_subgraphs=True,
            on_disconnect="cancel",
            headers=headers,
        )
        has_started = False
        async with aclosing(parts):
            async for part in parts:
                mode = part.event.partition("|")[0]
                if mode == "error":
                    raise failure(part.data["error"], part.data["message"], has_started)
                if mode in ("custom", "updates") and not has_started:
                    has_started = True
                    report(Started(thread=run.thread))
                # A user's tool can write anything to this stream.
                if mode == "custom" and isinstance(part.data, dict) and "type" in part.data:
                    with suppress(ValidationError):
                        report(_EVENT.validate_python(part.data))


async def _saver() -> AsyncPostgresSaver:
    return AsyncPostgresSaver(db_manager.lg_pool, serde=serializer())

"""One run's view of the database, which waits out a restart."""

import asyncio
from collections.abc import Iterable
from typing import Any

import psycopg
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.store.base import BaseStore, Op, Result
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

_OUTAGE_SECONDS = 120

patiently = retry(
    retry=retry_if_exception_type(psycopg.OperationalError),
    stop=stop_after_delay(_OUTAGE_SECONDS),
    wait=wait_fixed(0.5),
    reraise=True,
)


class PatientSaver(AsyncPostgresSaver):
    """Every write is an upsert, so it is safe to send again."""

    aget_tuple: Any = patiently(AsyncPostgresSaver.aget_tuple)
    aget_delta_channel_history: Any = patiently(AsyncPostgresSaver.aget_delta_channel_history)
    aput: Any = patiently(AsyncPostgresSaver.aput)
    aput_writes: Any = patiently(AsyncPostgresSaver.aput_writes)


class PatientStore(BaseStore):
    """Aegra's store, for use from any thread."""

    def __init__(self, store: BaseStore) -> None:
        self.store, self.loop = store, asyncio.get_running_loop()

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return asyncio.run_coroutine_threadsafe(self._batch(ops), self.loop).result()

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        # Async tools run on a loop of their own, and the connections belong to the server's.
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._batch(ops), self.loop))

    async def _batch(self, ops: Iterable[Op]) -> list[Result]:
        return await patiently(self.store.abatch)(list(ops))

"""One run's view of the database: it waits out a restart, and holds only its user's memory."""

import asyncio
from collections.abc import Iterable
from copy import copy
from typing import Any

import psycopg
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.store.base import BaseStore, Item, ListNamespacesOp, MatchCondition, Op, Result, SearchOp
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


class UserStore(BaseStore):
    """The part of the store that Aegra's API shows to this user, as if it were the whole."""

    def __init__(self, whole: BaseStore, user: str) -> None:
        self.whole, self.root, self.loop = whole, ("users", user), asyncio.get_running_loop()

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return asyncio.run_coroutine_threadsafe(self._batch(ops), self.loop).result()

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        # Async tools run on a loop of their own, and the connections belong to the server's.
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._batch(ops), self.loop))

    async def _batch(self, ops: Iterable[Op]) -> list[Result]:
        results = await patiently(self.whole.abatch)(list(map(self._inward, ops)))
        return list(map(self._outward, results))

    def _inward(self, op: Op) -> Op:
        if isinstance(op, SearchOp):
            return op._replace(namespace_prefix=(*self.root, *op.namespace_prefix))
        if isinstance(op, ListNamespacesOp):
            conditions = [
                match._replace(path=(*self.root, *match.path)) if match.match_type == "prefix" else match
                for match in op.match_conditions or ()
            ]
            depth = op.max_depth and op.max_depth + len(self.root)
            return op._replace(match_conditions=(MatchCondition("prefix", self.root), *conditions), max_depth=depth)
        return op._replace(namespace=(*self.root, *op.namespace))

    def _outward(self, result: Any) -> Any:
        if isinstance(result, list):
            return list(map(self._outward, result))
        if isinstance(result, Item):
            result = copy(result)
            result.namespace = self._outward(result.namespace)
        return result[len(self.root) :] if isinstance(result, tuple) else result

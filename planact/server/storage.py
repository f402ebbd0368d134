"""One run's view of the database: it waits out a restart, and holds only its user's memory."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from copy import copy
from functools import partial
from typing import Any, TypeVar

import psycopg
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.store.base import BaseStore, Item, ListNamespacesOp, MatchCondition, Op, Result, SearchOp
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_delay, wait_fixed

T = TypeVar("T")

_OUTAGE_SECONDS = 120


async def patiently(work: Callable[[], Awaitable[T]]) -> T:
    retrying = AsyncRetrying(
        retry=retry_if_exception_type(psycopg.OperationalError),
        stop=stop_after_delay(_OUTAGE_SECONDS),
        wait=wait_fixed(0.5),
        reraise=True,
    )

    async def attempt() -> T:
        return await work()

    return await retrying(attempt)


class PatientSaver(AsyncPostgresSaver):
    """Every write is an upsert, so it is safe to send again."""

    async def aget_tuple(self, *args: Any, **options: Any) -> Any:
        return await patiently(partial(super().aget_tuple, *args, **options))

    async def aget_delta_channel_history(self, **options: Any) -> Any:
        return await patiently(partial(super().aget_delta_channel_history, **options))

    async def aput(self, *args: Any, **options: Any) -> Any:
        return await patiently(partial(super().aput, *args, **options))

    async def aput_writes(self, *args: Any, **options: Any) -> None:
        await patiently(partial(super().aput_writes, *args, **options))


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
        results = await patiently(partial(self.whole.abatch, list(map(self._inward, ops))))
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

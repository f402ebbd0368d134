"""Running sync work from the server's event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from planact.deadline import cancel_on

T = TypeVar("T")


class ThreadEach(ThreadPoolExecutor):
    """For the nodes, which are sync. The default pool has six threads on two cores, and a large one never shrinks."""

    def submit(self, work: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
        pool = ThreadPoolExecutor(1)
        future = pool.submit(work, *args, **options)
        pool.shutdown(wait=False)
        return future


async def cancellable(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but cancelling it also cancels the model calls and tools that `work` has started."""
    cancel = threading.Event()

    def run() -> T:
        cancel_on(cancel)
        return work()

    try:
        return await asyncio.to_thread(run)
    finally:
        cancel.set()

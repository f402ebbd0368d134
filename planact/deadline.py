"""Running work that may have to be given up, at a deadline or at Ctrl-C.

Python cannot kill a thread, so such work runs on a daemon thread that is abandoned, and can notice that it was.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent import futures
from contextvars import ContextVar, copy_context
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

_POLL_SECONDS = 0.05
_flags: ContextVar[tuple[threading.Event, ...]] = ContextVar("planact_cancel_flags", default=())


class Cancelled(Exception):
    """Nobody waits for this work any more."""


class Overdue(Exception):
    """The work outlasted its deadline."""


class OutOfTime(Overdue):
    """The deadline was the end of the run's time budget."""


def check_cancelled() -> None:
    if any(flag.is_set() for flag in _flags.get()):
        raise Cancelled


def pause(seconds: float) -> None:
    """Sleep, but not past a cancellation."""
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        check_cancelled()
        time.sleep(min(left, _POLL_SECONDS))


def cancel_on(cancel: threading.Event) -> None:
    """From now on, setting `cancel` cancels the work of this context, and all that it starts."""
    _flags.set((*_flags.get(), cancel))


def spawn(work: Callable[[], T], cancel: threading.Event) -> futures.Future[T]:
    """Start `work` on a daemon thread. Setting `cancel` cancels it, and all that it started in turn."""
    future: futures.Future[T] = futures.Future()

    def run() -> None:
        cancel_on(cancel)
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), name="planact", daemon=True).start()
    return future


def run_with_timeout(seconds: float, work: Callable[[], T]) -> T:
    check_cancelled()
    cancel = threading.Event()
    try:
        return _wait(spawn(work, cancel), seconds)
    finally:
        cancel.set()


def submit(work: Coroutine[Any, Any, T]) -> futures.Future[T]:
    """Start a coroutine on the one background loop, so that what async tools keep between calls stays usable."""
    with _loop_lock:
        return asyncio.run_coroutine_threadsafe(work, _background_loop())


def run_async(work: Coroutine[Any, Any, T]) -> T:
    future = submit(work)
    try:
        return _wait(future, float("inf"))
    finally:
        future.cancel()


def _wait(future: futures.Future[T], seconds: float) -> T:
    end = time.monotonic() + seconds
    while True:
        try:
            future.exception(timeout=max(0, min(_POLL_SECONDS, end - time.monotonic())))
        except futures.TimeoutError:
            check_cancelled()
            if time.monotonic() >= end:
                raise Overdue from None
        else:
            return future.result()


_loop_lock = threading.Lock()


@cache
def _background_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="planact-async", daemon=True).start()
    return loop

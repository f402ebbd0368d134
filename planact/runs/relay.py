"""Running a job on a thread of its own and relaying its events, to a sync or an async caller.

The caller's thread only waits, so Ctrl-C, a closed stream or a cancelled task reaches it at once and cancels the job.
"""

import asyncio
import queue
import threading
from collections.abc import AsyncGenerator, Callable, Generator
from concurrent import futures
from contextlib import suppress
from dataclasses import dataclass

from planact.deadline import spawn
from planact.events import Event, Finished, Report
from planact.result import Result

_WIND_DOWN_SECONDS = 5


@dataclass(frozen=True)
class Job:
    run: Callable[[Report], Result]
    resume_command: str

    def silent(self) -> "Job":
        return Job(lambda report: self.run(lambda event: None), self.resume_command)


def relay(job: Job) -> Generator[Event, None, None]:
    events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
    cancel = threading.Event()
    future = spawn(lambda: job.run(events.put), cancel)
    try:
        future.add_done_callback(lambda _: events.put(None))
        while True:
            # On Windows, a wait without a timeout is deaf to Ctrl-C.
            with suppress(queue.Empty):
                if (event := events.get(timeout=0.2)) is None:
                    break
                yield event
        yield Finished(result=future.result())
    except KeyboardInterrupt as interruption:
        interruption.add_note(f"Continue with `{job.resume_command}`.")
        raise
    finally:
        cancel.set()
        futures.wait([future], _WIND_DOWN_SECONDS)


async def arelay(job: Job) -> AsyncGenerator[Event, None]:
    events: asyncio.Queue[Event | None] = asyncio.Queue()
    loop, cancel = asyncio.get_running_loop(), threading.Event()

    def put(event: Event | None) -> None:
        with suppress(RuntimeError):  # The caller's loop has closed.
            loop.call_soon_threadsafe(events.put_nowait, event)

    future = spawn(lambda: job.run(put), cancel)
    try:
        future.add_done_callback(lambda _: put(None))
        while (event := await events.get()) is not None:
            yield event
        yield Finished(result=future.result())
    finally:
        cancel.set()
        if not future.done():
            await asyncio.to_thread(futures.wait, [future], _WIND_DOWN_SECONDS)


def result_of(job: Job) -> Result:
    *_, last = relay(job.silent())
    assert isinstance(last, Finished)
    return last.result


async def aresult_of(job: Job) -> Result:
    *_, last = [event async for event in arelay(job.silent())]
    assert isinstance(last, Finished)
    return last.result

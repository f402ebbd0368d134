"""Sending events from a node to whoever watches the run."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from langchain_core.runnables import ensure_config
from langgraph.config import get_stream_writer

from planact.events import Event, Report

_specialists: ContextVar[tuple[str, ...]] = ContextVar("planact_specialists", default=())


def reporter(step: str = "") -> Report:
    write, agent = get_stream_writer(), "/".join(_specialists.get())

    def report(event: Event) -> None:
        event.step, event.agent = step, agent
        write(event)

    return report


def running_node() -> str:
    return str(ensure_config()["metadata"].get("langgraph_node", ""))


@contextmanager
def on_behalf(specialist: str) -> Iterator[None]:
    token = _specialists.set((*_specialists.get(), specialist))
    try:
        yield
    finally:
        _specialists.reset(token)


def depth() -> int:
    return len(_specialists.get())

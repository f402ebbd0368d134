"""Sending events from a node to whoever watches the run."""

from langgraph.config import get_stream_writer

from planact.events import Event, Report


def reporter(step: str = "") -> Report:
    write = get_stream_writer()

    def report(event: Event) -> None:
        event.step = step
        write(event)

    return report

"""The live trace on stderr."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from rich.console import Group, RenderableType
from rich.live import Live
from rich.text import Text

from planact import events
from planact.cli.checklist import Checklist
from planact.cli.status import Status
from planact.cli.terminal import clean, err
from planact.models.prompt.modes import written
from planact.result import Result
from planact.state import Call

_PREVIEW_CHARACTERS = 400
_TAIL_CHARACTERS = 300

Display = Callable[[bool], AbstractContextManager[events.Report]]
"""Like `tracing`: it has the terminal while it is open, and is given each event."""


@contextmanager
def tracing(announce: bool = False) -> Iterator[events.Report]:
    trace = Trace(announce)
    live = Live(console=err, get_renderable=trace.pending, transient=True, redirect_stdout=False)
    with live if err.is_terminal else nullcontext():
        yield trace.show


_display: ContextVar[Display] = ContextVar("planact_display", default=tracing)


@contextmanager
def displayed_by(display: Display) -> Iterator[None]:
    """Runs that are followed within this are shown by `display`, in place of the trace."""
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)


def follow(stream: Iterable[events.Event], announce: bool) -> Result:
    """Show a run's events, and return its result. `announce` names the thread first.

    A run that waits for the user ends its stream, so the display is gone before any question is asked.
    """
    with _display.get()(announce) as show:
        for event in stream:
            show(event)
    assert isinstance(event, events.Finished)
    return event.result


class Trace:
    def __init__(self, announce: bool) -> None:
        self.announce = announce
        self.arriving: dict[str, str] = {}
        self.checklist = Checklist()
        self.status = Status()

    def pending(self) -> RenderableType:
        """The replies that are still arriving, which give way to what they turn out to be, the plan, and the status."""
        texts = [Text(clean(text[-_TAIL_CHARACTERS:]).strip(), "dim") for text in list(self.arriving.values())]
        status = self.status.line(err.width)
        return Group(*(_wrapped(text) for text in [*texts, self.checklist.lines()] if text), status)

    def show(self, event: events.Event) -> None:
        self.status.add(event)
        so_far = self.arriving.pop(event.step, "")

        def line(label: str, text: str, style: str) -> None:
            # Further lines are indented, so that a tool's text cannot pass for a line of the trace.
            body = text if label == "Prompt" else text.strip().replace("\n", "\n  ")
            step = "".join(f"({part}) " for part in (event.step, event.agent) if part)
            err.print(Text.assemble((clean(step), "dim"), (clean(f"{label}: "), f"bold {style}"), clean(body)))

        match event:
            case events.Token():
                self.arriving[event.step] = so_far + event.text
            case events.Prompted():
                line("Prompt", f"\n{event.text}", "dim")
            case events.Thought():
                line("Thought", event.text, "cyan")
            case events.Action():
                line("Action", _preview(written(Call(name=event.name, args=event.args))), "yellow")
            case events.Observed():
                line("Observation", _preview(event.output), "red" if event.error else "green")
            case events.Progress() if not err.is_terminal or event.done >= event.total:
                line(event.label, f"{event.done}/{event.total}", "dim")
            case events.Notice():
                line("Note", event.text, "magenta")
            case events.Started() if self.announce:
                line("Thread", event.thread, "blue")
            case events.Routed():
                line("Graph", f"{event.graph}, since {event.why}", "blue")
            case events.Planned():
                self.checklist = Checklist(event.steps)
                line("Plan", f"{len(event.steps)} step{'s' * (len(event.steps) > 1)}", "blue")
                self._print_plan(live=False)
            case events.StepStarted() | events.StepEnded():
                self.checklist.states[event.step] = event.status if isinstance(event, events.StepEnded) else "running"
                if not err.is_terminal:
                    err.print(self.checklist.line(event.step))
                if isinstance(event, events.StepEnded) and event.result:
                    line("Result", _preview(event.result), "blue")
            case events.Finished():
                self._print_plan(live=True)
                self.checklist = Checklist()

    def _print_plan(self, live: bool) -> None:
        """A terminal shows the plan live and keeps its last state. A pipe gets it at the start, then each change."""
        if self.checklist.steps and live == err.is_terminal:
            err.print(self.checklist.lines())


def _wrapped(text: Text) -> Text:
    # The console leaves wrapping to the terminal, but a live display must know its own height.
    text.no_wrap, text.overflow = False, "fold"
    return text


def _preview(text: str) -> str:
    text = re.sub(r"\n\s*\n", "\n", text)
    return text if len(text) <= _PREVIEW_CHARACTERS else text[:_PREVIEW_CHARACTERS] + "..."

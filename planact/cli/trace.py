"""The live trace on stderr."""

import re
from collections.abc import Iterable
from contextlib import nullcontext

from rich.console import Group, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from planact.cli.terminal import clean, err
from planact.events import Action, Event, Finished, Notice, Observed, Progress, Prompted, Thought, Token
from planact.models.modes import written
from planact.result import Result
from planact.state import Call

_PREVIEW_CHARACTERS = 400
_TAIL_CHARACTERS = 300


def follow(events: Iterable[Event]) -> Result:
    """Show a run's events, and return its result."""
    trace = _Trace()
    live = Live(console=err, get_renderable=trace.pending, transient=True, redirect_stdout=False)
    with live if err.is_terminal else nullcontext():
        for event in events:
            if isinstance(event, Finished):
                result = event.result
            trace.show(event)
    return result


class _Trace:
    def __init__(self) -> None:
        self.arriving = ""
        self.spinner = Spinner("line" if err.options.ascii_only else "dots", style="dim")

    def pending(self) -> RenderableType:
        """The reply that is still arriving. It gives way to the lines that say what it turned out to be."""
        return Group(Text(clean(self.arriving[-_TAIL_CHARACTERS:]).strip(), style="dim"), self.spinner)

    def show(self, event: Event) -> None:
        if isinstance(event, Token):
            self.arriving += event.text
            return
        self.arriving = ""
        match event:
            case Prompted():
                _line("Prompt", f"\n{event.text}", "dim")
            case Thought():
                _line("Thought", event.text, "cyan")
            case Action():
                _line("Action", _preview(written(Call(name=event.name, args=event.args))), "yellow")
            case Observed():
                _line("Observation", _preview(event.output), "red" if event.error else "green")
            case Progress() if err.is_terminal and event.done < event.total:
                self.arriving = f"{event.label}: {event.done}/{event.total}"
            case Progress():
                _line(clean(event.label), f"{event.done}/{event.total}", "dim")
            case Notice():
                _line("Note", event.text, "magenta")


def _line(label: str, text: str, style: str) -> None:
    # Further lines are indented, so that a tool's text cannot pass for a line of the trace.
    body = clean(text) if label == "Prompt" else clean(text).strip().replace("\n", "\n  ")
    err.print(Text.assemble((f"{label}: ", f"bold {style}"), body))


def _preview(text: str) -> str:
    text = re.sub(r"\n\s*\n", "\n", text)
    return text if len(text) <= _PREVIEW_CHARACTERS else text[:_PREVIEW_CHARACTERS] + "..."

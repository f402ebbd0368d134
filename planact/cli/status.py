"""The status line: which step is running, on what, and for how long."""

from dataclasses import dataclass, field
from time import monotonic

from rich.spinner import Spinner
from rich.text import Text

from planact import events
from planact.cli.terminal import clean, err
from planact.models.prompt.modes import written
from planact.state import Call

_MOST_CHARACTERS = 400
_LEAST_NAME_CELLS = 12


@dataclass
class _Job:
    """A node's work with the model, or a tool call."""

    name: str
    detail: str = ""
    tool: str = ""
    began: float = field(default_factory=lambda: monotonic())


class Status:
    """Of jobs that run at once, it shows the one that was heard of last."""

    def __init__(self) -> None:
        self._spinner = Spinner("line" if err.options.ascii_only else "dots", style="cyan")
        self._shown = _Job("Starting")
        self._began = self._shown.began
        self._running: dict[str, list[_Job]] = {}
        """For each plan step and specialist."""

    def add(self, event: events.Event) -> None:
        whose = "".join(f"({part}) " for part in (event.step, event.agent) if part)
        jobs = self._running.setdefault(whose, [])
        match event:
            case events.Working():
                name = whose + event.node + (f' on "{event.subject}"' if event.subject else "")
                jobs[:] = [job for job in jobs if job.name == name] or [_Job(name)]
                jobs[-1].detail = _phase(event)
            case events.Action():
                call = _Job(whose + written(Call(name=event.name, args=event.args)), tool=event.name)
                jobs[:] = [*(job for job in jobs if job.tool), call]
            case events.Observed() if ended := [job for job in jobs if job.tool == event.name]:
                jobs.remove(ended[0])
            case events.Progress():
                jobs[:] = jobs or [_Job(f"{whose}Working")]
                jobs[-1].detail = f"{event.label} {event.done}/{event.total}"
            case events.Notice() if jobs:
                jobs[-1].detail = event.text
            case events.StepStarted():
                jobs[:] = [_Job(whose + event.task)]
            case events.StepEnded():
                jobs.clear()
            case _:
                return
        running = jobs or [job for others in self._running.values() for job in others]
        self._shown = running[-1] if running else _Job("Working")

    def line(self, width: int) -> Text:
        """Where room is short, the name gives way to the progress and the time."""
        job, now = self._shown, monotonic()
        start = Text.assemble(self._spinner.render(now), (f" {now - self._began:.0f} s  ", "dim"))  # type: ignore[arg-type]
        name = Text(_flat(job.name), "dim")
        end = Text(f"{': ' * bool(job.detail)}{_flat(job.detail)} ({now - job.began:.0f} s)", "dim")
        room = max(width - start.cell_len - end.cell_len, _LEAST_NAME_CELLS)
        return one_row(Text.assemble(start, one_row(name, room), end), width)


def one_row(line: Text, width: int) -> Text:
    line = line.copy()
    line.truncate(width, overflow="crop" if err.options.ascii_only else "ellipsis")
    return line


def _phase(event: events.Working) -> str:
    match event.phase:
        case "waiting":
            return "waiting for the model"
        case "loading":
            return "loading the model"
        case "reading" if event.done:
            return f"reading {event.done}/{event.total} tokens"
        case "reading":
            return f"reading about {event.total} tokens"
        case "writing":
            return "writing"
    return ""


def _flat(text: str) -> str:
    return " ".join(clean(text[:_MOST_CHARACTERS]).split())

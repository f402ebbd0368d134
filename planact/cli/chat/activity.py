"""What a turn is doing now, worked out from its events."""

import re

from rich.cells import cell_len

from planact import events
from planact.cli.checklist import Checklist
from planact.cli.status import Status
from planact.models.parsing.dialects import read_reply
from planact.models.parsing.replies import Answer

# The first words may yet turn into a label such as "Final Answer:", or be all of a check's "yes".
_LEAST_DRAFT_CELLS = 20
_CALL_OR_JSON = re.compile(r"\[?\s*(?:\{|[\w.]+\()|```(?:json|tool)", re.ASCII)


class Activity:
    def __init__(self) -> None:
        self.trace: list[events.Event] = []
        self.checklist = Checklist()
        self.reply = ""
        """What the model is writing for the turn itself, rather than for a plan step or a specialist."""
        self.status = Status()
        self._running: list[events.Action] = []
        self._held: list[events.Action] = []
        """Calls that were waiting when the turn paused. Each is reported again when it goes on."""

    def begin(self) -> None:
        """The turn starts, or goes on after an approval or an interruption."""
        self.reply, self.status = "", Status()
        self._held, self._running = [*self._held, *self._running], []

    def add(self, event: events.Event) -> None:
        self.status.add(event)
        if isinstance(event, events.Action) and event in self._held:
            self._held.remove(event)
        elif not isinstance(event, events.Token | events.Working | events.Started):
            self.trace.append(event)
        match event:
            case events.Token() if not (event.step or event.agent):
                self.reply = ("" if event.first else self.reply) + ("" if event.thinking else event.text)
            case events.Action():
                self.reply = ""
                self._running.append(event)
            case events.Observed():
                if ended := next((call for call in self._running if _origin(call) == _origin(event)), None):
                    self._running.remove(ended)
            case events.Notice() | events.Routed():
                self.reply = ""
            case events.Planned():
                self.reply, self.checklist = "", Checklist(event.steps)
            case events.StepStarted():
                self.checklist.states[event.step] = "running"
            case events.StepEnded():
                self.checklist.states[event.step] = event.status


def draft_in(reply: str) -> str:
    """The answer so far. A thought, a call, a plan or another reply in JSON holds none."""
    parsed = read_reply(reply, {}, cut=True)
    if not isinstance(parsed, Answer) or _CALL_OR_JSON.match(parsed.text):
        return ""
    return parsed.text if cell_len(parsed.text) >= _LEAST_DRAFT_CELLS else ""


def _origin(event: events.Action | events.Observed) -> tuple[str, str, str]:
    return event.step, event.agent, event.name

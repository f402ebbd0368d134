"""A plan as a checklist."""

from collections.abc import Sequence

from rich.text import Text

from planact.cli.terminal import clean
from planact.result import PlanStep

_MOST_NAMED = 12
_BOXES = {
    "pending": ("[ ]", ""),
    "running": ("[>]", "bold yellow"),
    "done": ("[x]", "green"),
    "failed": ("[!]", "red"),
    "skipped": ("[-]", "dim"),
}


class Checklist:
    def __init__(self, steps: Sequence[PlanStep] = ()) -> None:
        self.states: dict[str, str] = {step.id: step.status for step in steps}
        self.steps = {step.id: step for step in steps}

    def line(self, name: str) -> Text:
        step, state = self.steps.get(name), self.states.get(name, "pending")
        box, style = _BOXES[state]
        words = [box, f"{name}.", step.task if step else ""]
        if step and step.after:
            words.append(f"(after {_briefly(step.after)})")
        if state in ("failed", "skipped"):
            words.append(f"({state})")
        return Text(" ".join(clean(" ".join(words)).split()), style)

    def lines(self) -> Text:
        return Text("\n").join(map(self.line, self.steps))


def _briefly(names: Sequence[str]) -> str:
    """A report's section may wait for hundreds of steps."""
    return ", ".join(names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 2], "...", names[-1]])

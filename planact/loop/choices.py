"""Having the model choose one word, at the cost of a few tokens."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from planact.deadline import OutOfTime
from planact.loop.hooks import Run
from planact.models.form import Form, fields, one_of

_READ_TOKENS = 200
_LIKELY = 0.5


@dataclass(frozen=True)
class Choice:
    """The prompt is the same for every task, so that the server caches it."""

    system: str
    examples: Mapping[str, str]

    def of(self, run: Run, options: Sequence[str], text: str = "") -> str | None:
        """The option that fits the text, or else the task. None if the model was not asked, or is not sure."""
        if len(options) < 2 or not getattr(run.model.client.provider.chat, "chooses", True):
            return None
        examples = [(f"Message: {task}", {"kind": kind}) for task, kind in self.examples.items()]
        asked = f"Message: {_ends(text or run.brief.turn.task, run)}"
        with suppress(OutOfTime):
            form = Form(self.system, examples, asked, fields(kind=one_of(options)))
            filled = run.fill(form.without(set(self.examples.values()) - set(options)))
            if filled.values and filled.probability("kind") >= _LIKELY:
                return str(filled.values["kind"])
        return None


def _ends(text: str, run: Run) -> str:
    """A long task is mostly pasted material, with the request at one end."""
    estimator = run.model.builder.estimator
    if estimator.count(text) <= _READ_TOKENS:
        return text
    start = estimator.head(text, _READ_TOKENS // 2)
    return f"{start} … {text[-len(start) :]}"

"""Having the model choose one word, at the cost of a few tokens."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from planact.deadline import OutOfTime
from planact.loop.hooks import Run
from planact.models.form import Form, fields, one_of

_READ_TOKENS = 200


@dataclass(frozen=True)
class Choice:
    """The prompt is the same for every task and every set of options, so that the server caches it."""

    system: str
    examples: Mapping[str, str]
    least_probability: float = 0
    """A choice that the model finds less likely than this is none, where the server gives probabilities."""

    def of(self, run: Run, options: Sequence[str], text: str = "") -> str | None:
        """The option that fits the text, or else the task. None if the model was not asked, or made no choice."""
        kind, probability = self.weighed(run, options, text)
        return kind if probability >= self.least_probability else None

    def weighed(self, run: Run, options: Sequence[str], text: str = "") -> tuple[str | None, float]:
        """With its probability, however low that is."""
        if len(options) < 2 or not getattr(run.model.client.provider.chat, "chooses", True):
            return None, 0
        examples = [(task, {"kind": kind}) for task, kind in self.examples.items()]
        form = Form(self.system, examples, _ends(text or run.brief.turn.task, run), fields(kind=one_of(options)))
        with suppress(OutOfTime):
            if (filled := run.fill(form)).values:
                return str(filled.values["kind"]), filled.probability("kind")
        return None, 0


def _ends(text: str, run: Run) -> str:
    """A long task is mostly pasted material, with the request at one end."""
    estimator = run.model.builder.estimator
    if estimator.count(text) <= _READ_TOKENS:
        return text
    start = estimator.head(text, _READ_TOKENS // 2)
    return f"{start} … {text[-len(start) :]}"

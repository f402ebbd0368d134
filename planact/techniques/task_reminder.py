"""Repeat the task after a result that holds sources. Having read them, a small model has lost the question."""

import re
from dataclasses import replace
from typing import TypeVar

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import PastStep
from planact.loop.wanted_file import file_to_write
from planact.models.request import Request, Round
from planact.state import ModelStep
from planact.text.wording import corrects

R = TypeVar("R", bound=Round)

_SOURCE = re.compile(r"\[\d+\] ")
_TASK_TOKENS = 120


class TaskReminder(Technique):
    presets = ("tiny", "small")
    order = 70

    def render(self, run: Run, step: PastStep) -> PastStep:
        """Left to itself, the model writes a new file a line a step."""
        task, before = run.brief.task, [exchange.task for exchange in run.brief.history[-1:]]
        return _reminded(run, step, " ".join([*before, task]) if corrects(task) else task, file_to_write(run))

    def prepare(self, run: Run, request: Request) -> Request:
        examples = [
            replace(example, rounds=tuple(_reminded(run, round_, example.task) for round_ in example.rounds))
            for example in request.examples
        ]
        return replace(request, examples=examples)

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """The model may word its answer like one of those results, with the label and the task."""
        reminder = prompts.REMINDER(run.language, task=run.brief.task)
        if not (step.is_final and step.answer.endswith(f"\n{reminder}")):
            return step
        return step.model_copy(
            update={"answer": step.answer.removeprefix("Observation:").removesuffix(reminder).strip()}
        )


def _reminded(run: Run, round_: R, task: str, file: str = "") -> R:
    if not (round_.outputs and _SOURCE.match(round_.outputs[-1])):
        return round_
    task = run.model.builder.estimator.head(task, _TASK_TOKENS)
    return replace(
        round_, footer=(prompts.WRITE_AT_ONCE if file else prompts.REMINDER)(run.language, task=task, file=file)
    )

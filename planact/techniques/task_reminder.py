"""Repeat the task after a result that holds sources. Having read them, a small model has lost the question."""

import re
from dataclasses import replace
from typing import TypeVar

from planact import prompts
from planact.loop.evidence import exists
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import PastStep
from planact.models.request import Request, Round
from planact.text.wording import files_in, is_question, plainly_edits

R = TypeVar("R", bound=Round)

_SOURCE = re.compile(r"\[\d+\] ")
_TASK_TOKENS = 120


class TaskReminder(Technique):
    presets = ("tiny", "small")
    order = 70

    def render(self, run: Run, step: PastStep) -> PastStep:
        return _reminded(run, step, run.brief.task, _to_write(run))

    def prepare(self, run: Run, request: Request) -> Request:
        examples = [
            replace(example, rounds=tuple(_reminded(run, round_, example.task) for round_ in example.rounds))
            for example in request.examples
        ]
        return replace(request, examples=examples)


def _to_write(run: Run) -> str:
    """A new file that the task asks for. Left to itself, the model writes it a line a step."""
    task = run.brief.task
    if "write_file" not in run.tools or is_question(task) or any(record.changed for record in run.trajectory.records):
        return ""
    return next((name for name in files_in(task) if not exists(run, name)), "") if plainly_edits(task) else ""


def _reminded(run: Run, round_: R, task: str, file: str = "") -> R:
    if not (round_.outputs and _SOURCE.match(round_.outputs[-1])):
        return round_
    task = run.model.builder.estimator.head(task, _TASK_TOKENS)
    return replace(
        round_, footer=(prompts.WRITE_AT_ONCE if file else prompts.REMINDER)(run.language, task=task, file=file)
    )

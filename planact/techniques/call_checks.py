"""Before a call runs, check that its ids come from the user or a result, and that this very change was asked for."""

from planact.loop.checks.changes import echoing, erasing, misaimed, refused_before, unasked
from planact.loop.checks.values import guessed, moves_a_date
from planact.loop.effects import may_change
from planact.loop.hooks import Run, Technique
from planact.loop.refusals import UNFOUNDED_CALL, as_action
from planact.models.parsing.dialects import read_reply
from planact.models.parsing.replies import Calls
from planact.models.request import Request
from planact.state import ModelStep


class CallChecks(Technique):
    presets = ("tiny", "small")
    order = 40

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        step = _look_ups_before_a_fault(run, step) or step
        checks = (guessed, moves_a_date, refused_before, unasked, misaimed, erasing, echoing)
        for place, call in enumerate(step.calls):
            tool = run.tools[call.name]
            faults = (check(run, tool, call) for check in checks)
            if not (correction := next(filter(None, faults), "")):
                continue
            # The calls before it may bring what this one lacks.
            if place:
                return step.model_copy(update={"calls": step.calls[:place]})
            return ModelStep(unusable=as_action(call), fault=UNFOUNDED_CALL, correction=correction)
        return step


def _look_ups_before_a_fault(run: Run, step: ModelStep) -> ModelStep | None:
    """A small model writes its next calls at once, with blanks for what the first is to bring."""
    start = step.unusable
    while start := start.rpartition("\nAction:")[0]:
        parsed = read_reply(start, run.tools)
        if isinstance(parsed, Calls) and not any(may_change(run.tools[call.name]) for call in parsed.calls):
            return ModelStep(thought=parsed.thought, calls=parsed.calls)
    return None

"""Before a call runs, check that its ids come from the user or a result, and that this very change was asked for."""

import re

from planact import prompts
from planact.loop.checks.changes import echoing, erasing, misaimed, refused_before, unasked
from planact.loop.checks.sums import invents_a_figure, moves_a_date
from planact.loop.checks.values import borrowed, guessed
from planact.loop.conditions import condition_for
from planact.loop.descriptions import is_a_stand_in
from planact.loop.effects import is_key, likely_reads, may_change, noun_of, plainly_changes, plainly_reads, terms_of
from planact.loop.hooks import Run, Technique
from planact.loop.read_only import is_said_to_read, only_looks
from planact.loop.refusals import UNFOUNDED_CALL, as_action
from planact.models.parsing.dialects import read_reply
from planact.models.parsing.replies import Calls
from planact.models.request import Request
from planact.state import Call, ModelStep

_INNER_CALL = re.compile(r"(?<==)\w+\([^()]*\)")


class CallChecks(Technique):
    presets = ("tiny", "small")
    order = 40

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        step = _look_ups_before_a_fault(run, step) or _look_up_inside(run, step) or _record_first(run, step) or step
        for place, call in enumerate(step.calls):
            if not (correction := _correction(run, call, step.thought)):
                continue
            # The calls before it may bring what this one lacks.
            if place:
                return step.model_copy(update={"calls": step.calls[:place]})
            return ModelStep(unusable=as_action(call), fault=UNFOUNDED_CALL, correction=correction)
        return step


def _correction(run: Run, call: Call, thought: str) -> str:
    tool = run.tools[call.name]
    if may_change(tool) and not tool.is_familiar and is_a_stand_in(run, call, thought):
        return prompts.NO_SUCH_RECORD(run.language)
    checks = (guessed, borrowed, moves_a_date, invents_a_figure, refused_before, unasked, misaimed, erasing, echoing)
    return next(filter(None, (check(run, tool, call) for check in checks)), "")


def _look_ups_before_a_fault(run: Run, step: ModelStep) -> ModelStep | None:
    """A small model writes its next calls at once, with blanks for what the first is to bring."""
    start = step.unusable
    while start := start.rpartition("\nAction:")[0]:
        parsed = read_reply(start, run.tools)
        if isinstance(parsed, Calls) and all(likely_reads(run.tools[call.name]) for call in parsed.calls):
            return ModelStep(thought=parsed.thought, calls=parsed.calls)
    return None


def _look_up_inside(run: Run, step: ModelStep) -> ModelStep | None:
    """As in `reprice(7, price=stock_card(7).price * 1.1)`, which is refused for its price."""
    made = [record.call for record in run.trajectory.records]
    for written in _INNER_CALL.findall(step.unusable) if step.fault == "bad_argument" else ():
        parsed = read_reply(f"Action: {written}", run.tools)
        if isinstance(parsed, Calls) and not (
            parsed.calls[0] in made or plainly_changes(run.tools[parsed.calls[0].name])
        ):
            return ModelStep(calls=parsed.calls)
    return None


def _record_first(run: Run, step: ModelStep) -> ModelStep | None:
    """In place of a change that has a condition, the untried look-up of that record. The model would guess."""
    if not (step.calls and may_change(tool := run.tools[step.calls[0].name]) and condition_for(run, tool)):
        return None
    keys = {name: value for name, value in step.calls[0].args.items() if is_key(name)}
    tried = {record.call.name for record in run.trajectory.records}
    if any(pair in keys.items() for record in run.trajectory.records for pair in record.call.args.items()):
        return None
    for other in run.tools.values():
        needs = other.parameters.get("required", [])
        if other is tool or other.name in tried or len(needs) != 1 or needs[0] not in keys:
            continue
        if not (noun_of(needs[0]) or terms_of(other.name) & terms_of(tool.name)):
            continue
        # The smallest models say of any function that it reads, so this one must tell the two apart.
        if plainly_reads(other) or (only_looks(run, other) and not is_said_to_read(run, tool)):
            return ModelStep(calls=(Call(name=other.name, args={needs[0]: keys[needs[0]]}),))
    return None

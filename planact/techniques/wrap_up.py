"""Ask for the answer once the user's functions have done their part. A small model calls on until it is stuck."""

from planact import prompts
from planact.loop.effects import is_ordered, likely_reads
from planact.loop.hooks import Run, Technique
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.wording import is_open_question, is_question, parts_of, sentences_in

_STRAY = ("unknown_tool", "malformed", "empty")


class WrapUp(Technique):
    presets = ("tiny", "small")
    order = 44

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep | Request:
        if request.purpose != "reason" or request.tail or not run.brief.turn.own_tools:
            return step
        records = [record for record in run.trajectory.records if record.observation.outcome == "ok"]
        made = [record.call for record in records if not run.tools[record.call.name].repeatable]
        repeats = bool(step.calls) and all(call in made for call in step.calls)
        strays = step.fault in _STRAY and not any(name in step.unusable for name in run.tools)
        if not (made and (repeats or strays or _was_not_wanted(run, step))):
            return step
        changes = [call for call in made if not likely_reads(run.tools[call.name])]
        # The same look-up may now show what the change did.
        looks_again = any(record.changed for record in records) and any(call not in changes for call in step.calls)
        if changes and not (looks_again or is_question(run.brief.task)):
            return run.answer_now(prompts.SAY_WHAT_WAS_DONE) if _is_done(run, changes) else step
        if run.tool("search") or any(record.changed for record in records) or not _only_asks(run):
            return step
        return run.answer_now(prompts.ANSWER_NOW if step.calls else prompts.WORK_IT_OUT)


def _was_not_wanted(run: Run, step: ModelStep) -> bool:
    """A check has refused a call that goes beyond the task, and the step before was in vain too."""
    unasked = {prompts.NOT_ASKED(run.language, tool=name) for name in run.tools}
    is_refused = step.correction in unasked or step.correction.endswith(prompts.GO_ON(run.language))
    return is_refused and run.trajectory.steps[-1].wasted


def _is_done(run: Run, changes: list[Call]) -> bool:
    """The smallest models say yes to anything, so code first wants a change for each of the task's orders."""
    task, called = run.brief.task, {call.name for call in changes}
    ordered = {name for name, tool in run.tools.items() if is_ordered(tool, task) and not likely_reads(tool)}
    verbs = {name.partition("_")[0] for name in called}
    if len(changes) < parts_of(task) or any(name.partition("_")[0] not in verbs for name in ordered):
        return False
    return run.confirm(prompts.IS_DONE(run.language, task=task), with_reason=False) is True


def _only_asks(run: Run) -> bool:
    """As "Who owes most? I need the name." does."""
    task = run.brief.task
    orders = any(is_ordered(tool, each) for tool in run.tools.values() for each in sentences_in(task))
    return is_question(task) or (any(map(is_open_question, sentences_in(task))) and not orders)

"""Ask for the answer once the user's functions have done their part. A small model calls on until it is stuck."""

import json
import re
from contextlib import suppress

from planact import prompts
from planact.loop.effects import is_ordered, likely_reads, words_of
from planact.loop.evidence import figures_in
from planact.loop.hooks import Run, Technique
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.wording import asks_to_be_told, is_question, parts_of, sentences_in

_STRAY = ("unknown_tool", "malformed", "empty")
_TELLS = re.compile(r"Action\W+(?:tell|inform|say|let|report|告诉|告知)", re.IGNORECASE)
_REMARK = re.compile(r"(?:I|We) (?:just )?(?:need|want) (?:the|their|his|her|its|to know)\b|我想知道")


class WrapUp(Technique):
    presets = ("tiny", "small")
    order = 44

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep | Request:
        if request.purpose != "reason" or request.tail or not run.brief.turn.own_tools:
            return step
        records = [
            record for record in run.trajectory.records if record.fate == "ran" and record.observation.outcome == "ok"
        ]
        made = [record.call for record in records if not run.tools[record.call.name].repeatable]
        repeats = bool(step.calls) and all(call in made for call in step.calls)
        strays = step.fault in _STRAY and not any(name in step.unusable for name in run.tools)
        if not (made and (repeats or strays or _was_not_wanted(run, step))):
            return step
        changes = [call for call in made if not likely_reads(run.tools[call.name])]
        # The same look-up may now show what the change did.
        looks_again = any(record.changed for record in records) and any(call not in changes for call in step.calls)
        if changes and not (looks_again or is_question(run.brief.task)):
            return run.answer_now(prompts.SAY_WHAT_WAS_DONE) if _is_done(run, changes) else _told(run, step)
        if run.tool("search") or any(record.changed for record in records):
            return step
        if not _only_asks(run.brief.task):
            return _told(run, step)
        return run.answer_now(prompts.ANSWER_NOW if step.calls else prompts.WORK_IT_OUT)


def _told(run: Run, step: ModelStep) -> ModelStep:
    """For "If not, just tell me", the model writes `Action: Tell me that …` again and again."""
    task, before = run.brief.task, run.trajectory.steps[-1].move
    if _TELLS.search(step.unusable) and before.fault in _STRAY and any(map(asks_to_be_told, sentences_in(task))):
        reply = run.ask_for(prompts.GIVE_THE_ANSWER(run.language, task=task), {"answer": {"type": "string"}})
        with suppress(ValueError, KeyError, TypeError):
            return ModelStep(answer=answer) if (answer := json.loads(reply)["answer"]) else step
    return step


def _was_not_wanted(run: Run, step: ModelStep) -> bool:
    """A check has refused a call that goes beyond the task, and the step before was in vain too."""
    unasked = {prompts.NOT_ASKED(run.language, tool=name) for name in run.tools}
    is_refused = step.correction in unasked or step.correction.endswith(prompts.GO_ON(run.language))
    return is_refused and run.trajectory.steps[-1].wasted


def _is_done(run: Run, changes: list[Call]) -> bool:
    """The smallest models say yes to anything, so code first wants a change for each of the task's orders."""
    task, verbs = run.brief.task, [words_of(call.name)[:1] for call in changes]
    ordered = [tool for tool in run.tools.values() if is_ordered(tool, task) and not likely_reads(tool)]
    if len(changes) < parts_of(task) or any(words_of(tool.name)[:1] not in verbs for tool in ordered):
        return False
    # Where the task's numbers go into the changes as they are, one that has not is still to do: "Close 4, 7".
    given, used = figures_in(task), figures_in(str([call.args for call in changes]))
    if given & used and given - used:
        return False
    return run.confirm(prompts.IS_DONE(run.language, task=task), with_reason=False) is True


def _only_asks(task: str) -> bool:
    """As "Who owes most? I need the name." does."""
    return is_question(" ".join(each for each in sentences_in(task) if not _REMARK.match(each)))

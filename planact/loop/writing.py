"""Having the model write from findings, in a fresh prompt with no tools and no calls to imitate."""

from collections.abc import Sequence
from typing import NamedTuple

from planact import prompts
from planact.citations.numbering import as_result, shown
from planact.deadline import OutOfTime
from planact.errors import PlanactError
from planact.events import Notice
from planact.loop.hooks import Run
from planact.models.parsing.dialects import read_reply
from planact.models.parsing.replies import Answer
from planact.models.prompt.modes import written
from planact.models.request import Request
from planact.state import ModelStep

_FORCED = "forced answer"
_LEAST_GRACE_SECONDS = 5
_CODE_ANSWER_TOKENS = 1000


class Writing(NamedTuple):
    text: str = ""
    """Empty if the model gave no answer."""
    cut: bool = False


def write(run: Run, question: prompts.Text, findings: Sequence[str], *, is_last: bool = False) -> Writing:
    """With `is_last`, the run has to end now, whatever has become of the server."""
    # The answer is written even when the time is up, so it has a time of its own.
    if (seconds := run.brief.turn.budget.seconds) is not None:
        run.model.client.allow(max(seconds, _LEAST_GRACE_SECONDS))
    values, findings = {"task": run.model.builder.wanted}, findings or [prompts.NOTHING(run.language)]
    try:
        reply = run.ask(Request("write", question=question, values=values, findings=findings))
    except (OutOfTime, PlanactError) as error:
        if is_last or isinstance(error, OutOfTime):
            return Writing()
        raise
    parsed = read_reply(reply.text, run.tools, cut=reply.cut)
    return Writing(parsed.text, reply.cut) if isinstance(parsed, Answer) and not reply.calls else Writing()


def forced_answer(run: Run, why: str) -> ModelStep:
    """The end of a loop that has to stop: the model's best answer or, failing that, code's."""
    run.model.client.report(Notice(text=f"Stopping ({why}) with the best answer so far."))
    calls = [
        (written(record.call)[:200], record)
        for record in run.trajectory.records
        if record.fate not in ("repeat", "stale")
    ]
    answer = ""
    # When the run's budget ends, it is the report that gets the one last call, not each of its steps.
    if run.brief.is_whole_task or why not in ("max_tokens", "max_seconds"):
        findings = [f"{call}: {shown(record, run.language)}" for call, record in calls]
        answer = write(run, prompts.BEST_ANSWER, [*run.brief.inputs, *findings], is_last=True).text
    if not answer:
        good = [(call, record) for call, record in calls if record.observation.outcome == "ok"]
        results = [f"{call}: {as_result(record, run.language)}" for call, record in good]
        found = run.model.builder.share(results, _CODE_ANSWER_TOKENS)
        answer = prompts.FOUND(run.language, findings=found) if found else prompts.NOT_FOUND(run.language)
    return ModelStep(purpose=_FORCED, answer=answer, stop_reason=why)

"""Having the model write from findings, in a fresh prompt with no tools and no calls to imitate."""

from collections.abc import Sequence
from typing import NamedTuple

from planact import prompts
from planact.deadline import OutOfTime
from planact.errors import PlanactError
from planact.models.boundary import Boundary
from planact.models.dialects import read_reply
from planact.models.examples import WRITING_EXAMPLES
from planact.models.modes import written
from planact.models.reading import Answer
from planact.nodes.ledger import Ledger
from planact.nodes.sources import shown

_LEAST_GRACE_SECONDS = 5
_CODE_ANSWER_TOKENS = 1000


class Writing(NamedTuple):
    text: str = ""
    """Empty if the model gave no answer."""
    cut: bool = False


def write(model: Boundary, request: prompts.Text, findings: Sequence[str]) -> Writing:
    language = model.language

    def ask(found: str) -> str:
        return request(language, findings=found or prompts.NOTHING(language), task=model.window().wanted)

    examples = [
        (request(language, findings=found, task=task), answer)
        for task, found, answer in WRITING_EXAMPLES[language]
        if model.small
    ]
    # The answer is written even when the time is up, so it has a time of its own.
    if (seconds := model.brief.turn.budget.seconds) is not None:
        model.line.allow(max(seconds, _LEAST_GRACE_SECONDS))
    try:
        reply = model.ask(lambda window: window.single(ask, findings, examples=examples))
    except OutOfTime:
        return Writing()
    reading = read_reply(reply.text, model.tools, cut=reply.cut)
    return Writing(reading.text, reply.cut) if isinstance(reading, Answer) and not reply.calls else Writing()


def write_at_last(model: Boundary, request: prompts.Text, findings: Sequence[str]) -> Writing:
    """Like `write`, for a run that has to end now, whatever has become of the server."""
    try:
        return write(model, request, findings)
    except PlanactError:
        return Writing()


def best_answer(ledger: Ledger, model: Boundary, why: str) -> str:
    """The answer of a loop that has to stop: the model's best or, failing that, code's."""
    findings = [
        (f"{written(record.call)[:200]}: {shown(record, model.language)}", record.observation.outcome == "ok")
        for entry in ledger.entries
        for record in entry.records
        if record.fate not in ("repeat", "stale")
    ]
    brief = model.brief
    # When the run's budget ends, it is the report that gets the one last call, not each of its steps.
    is_owed_a_call = brief.is_whole_task or why not in ("max_tokens", "max_seconds")
    texts = [*brief.inputs, *(text for text, _ in findings)]
    if is_owed_a_call and (best := write_at_last(model, prompts.BEST_ANSWER, texts).text):
        return best
    found = model.window().share([text for text, ok in findings if ok], _CODE_ANSWER_TOKENS)
    return prompts.FOUND(model.language, findings=found) if found else prompts.NOT_FOUND(model.language)

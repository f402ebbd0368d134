"""The answer of a loop that has to stop: the model's best, or failing that, code's."""

import time

from langchain_core.messages import HumanMessage

from planact import prompts
from planact.deadline import OutOfTime
from planact.errors import PlanactError
from planact.models.boundary import Boundary
from planact.models.completion import Prompt
from planact.models.dialects import read_reply
from planact.models.modes import written
from planact.models.reading import Answer
from planact.models.window import Window
from planact.nodes.ledger import Ledger

_LEAST_GRACE_SECONDS = 5


def best_answer(ledger: Ledger, model: Boundary) -> str:
    language, brief = model.language, ledger.loop.brief
    findings = [
        (f"{written(record.call)[:200]}: {text}", record.observation.outcome == "ok")
        for entry in ledger.entries
        for record, text in zip(entry.records, entry.outputs, strict=True)
        if record.fate not in ("repeat", "stale")
    ]

    # A fresh prompt, with no tools and no calls to imitate: a model that has been looping would go on.
    def build(window: Window) -> Prompt:
        def ask(found: str) -> HumanMessage:
            return HumanMessage(prompts.BEST_ANSWER(language, findings=found, task=brief.task))

        room = window.room_after(window.cost([window.system(), ask("")]))
        history = window.history(room // 4)
        found = window.share([text for text, _ in findings], room - window.cost(history)) or prompts.NOTHING(language)
        messages = [window.system(), *history, ask(found)]
        return Prompt(messages, window.cost(messages))

    if (seconds := brief.turn.budget.seconds) is not None:
        model.line.ends = time.monotonic() + max(seconds, _LEAST_GRACE_SECONDS)
    try:
        reply = model.ask(build)
        reading = read_reply(reply.text, model.tools, cut=reply.cut)
        if isinstance(reading, Answer) and not reply.calls:
            return reading.text
    except (PlanactError, OutOfTime):
        pass
    found = model.window().share([text for text, ok in findings if ok], 1000)
    return prompts.FOUND(language, findings=found) if found else prompts.NOT_FOUND(language)

"""Making a typed answer. The model answers freely first, since answers written under a schema are worse."""

import json
import re
from typing import Any, NamedTuple

from langgraph.runtime import get_runtime

from planact import prompts
from planact.deadline import OutOfTime
from planact.events import Notice
from planact.loop.choices import Choice
from planact.loop.hooks import Run
from planact.models.parsing.arguments import repairs
from planact.models.parsing.dialects import strip_thinking
from planact.models.parsing.dialects.literals import load_object
from planact.models.request import Request
from planact.output.schema import OutputSchema
from planact.state import Outcome
from planact.tools.runtime import Carried
from planact.tools.schema import Schema, outline

_TRIES = 3
_QUOTED_CHARACTERS = 600
_KIND = Choice(
    "Does the reply give an answer, or does it say that it has none?",
    {"The fee is 40 pounds.": "answer", "That cannot be determined.": "none", "No, it is not.": "answer"},
)
_FENCED = re.compile(r"(?:[^.。`]{0,60}[:：]\s*)?```(?:json)?(.*?)```\s*", re.DOTALL)


class _Draft(NamedTuple):
    value: Any = None
    problems: str = ""


def shaped(ending: Outcome, schema: Schema, run: Run) -> Outcome:
    """Under a schema the model fills in every field, known or not, so an answer that is none gets no object."""
    if ending.status == "partial":
        return ending
    context = get_runtime().context
    form = context.form if isinstance(context, Carried) and context.form else OutputSchema(schema)
    draft = _read(ending.answer, form)
    if draft.problems and _KIND.of(run, ["answer", "none"], ending.answer) != "none":
        draft = _ask(ending.answer, form, run, draft)
    if draft.problems:
        return ending.model_copy(update={"status": "partial", "stop_reason": "invalid_output"})
    return ending.model_copy(update={"output": draft.value})


def _ask(answer: str, form: OutputSchema, run: Run, draft: _Draft) -> _Draft:
    budget, usage = run.brief.budget.tokens, run.model.client.usage
    for _ in range(_TRIES):
        if budget is not None and usage.input_tokens + usage.output_tokens >= budget:
            break
        tried = json.dumps(draft.value, ensure_ascii=False)[:_QUOTED_CHARACTERS]
        again = "" if draft.value is None else prompts.SHAPE_AGAIN(run.language, tried=tried, problems=draft.problems)
        values = {"task": run.brief.task, "form": outline(form.schema), "again": again}
        try:
            reply = run.ask(
                Request("output", question=prompts.SHAPE, values=values, findings=[answer], schema=form.schema)
            )
        except OutOfTime:
            break
        draft = _Draft(problems="the reply was cut off") if reply.cut else _read(strip_thinking(reply.text), form)
        if not draft.problems:
            break
        run.model.client.report(Notice(text=f"The answer does not fit its form: {draft.problems}"))
    return draft


def _read(text: str, form: OutputSchema) -> _Draft:
    text = (fenced[1] if (fenced := _FENCED.fullmatch(text)) else text).strip().removeprefix("Final Answer:").strip()
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        # An object in the middle of prose may be only a quotation.
        if (value := load_object(text)) is None:
            return _Draft(problems="it is not JSON")
    if (problems := form.problems(value)) and isinstance(value, dict | list):
        for repaired in repairs(value, form.schema):
            if not form.problems(repaired):
                return _Draft(repaired)
    return _Draft(value, problems)

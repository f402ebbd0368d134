"""Making a typed answer. The model answers freely first, since answers written under a schema are worse."""

import json
import re
from typing import Any, NamedTuple

from langgraph.runtime import get_runtime

from planact import prompts
from planact.deadline import OutOfTime
from planact.events import Notice
from planact.forms import Form
from planact.models.arguments import repairs
from planact.models.boundary import Boundary
from planact.models.dialects import strip_thinking
from planact.models.dialects.literals import load_object
from planact.state import Outcome
from planact.tools.runtime import Carried
from planact.tools.schema import Schema

_TRIES = 3
_QUOTED_CHARACTERS = 600
_GIVES_UP = re.compile(r"[^.。\n]{0,80}(?:can(?:not|'t) be determined|无法确定)[^.。\n]{0,40}[.。\"”]*", re.IGNORECASE)
_FENCED = re.compile(r"(?:[^.。`]{0,60}[:：]\s*)?```(?:json)?(.*?)```\s*", re.DOTALL)


class _Draft(NamedTuple):
    value: Any = None
    problems: str = ""


def shaped(ending: Outcome, schema: Schema, model: Boundary) -> Outcome:
    """Under a schema the model fills in every field, known or not, so an answer that is none gets no object."""
    if ending.status == "partial":
        return ending
    context = get_runtime().context
    form = context.form if isinstance(context, Carried) and context.form else Form(schema)
    draft = _read(ending.answer, form)
    if draft.problems and not _GIVES_UP.fullmatch(ending.answer):
        draft = _ask(ending.answer, form, model, draft)
    if draft.problems:
        return ending.model_copy(update={"status": "partial", "stop_reason": "invalid_output"})
    return ending.model_copy(update={"output": draft.value})


def _ask(answer: str, form: Form, model: Boundary, draft: _Draft) -> _Draft:
    language, brief, meter = model.language, model.brief, model.line.meter

    def ask(found: str) -> str:
        request = prompts.SHAPE(language, task=brief.task, answer=found, form=form.describe())
        if draft.value is None:
            return request
        tried = json.dumps(draft.value, ensure_ascii=False)[:_QUOTED_CHARACTERS]
        return f"{request}\n\n{prompts.SHAPE_AGAIN(language, tried=tried, problems=draft.problems)}"

    for _ in range(_TRIES):
        if brief.budget.tokens is not None and meter.input_tokens + meter.output_tokens >= brief.budget.tokens:
            break
        try:
            reply = model.ask(lambda window: window.single(ask, [answer], schema=form.schema))
        except OutOfTime:
            break
        draft = _Draft(problems="the reply was cut off") if reply.cut else _read(strip_thinking(reply.text), form)
        if not draft.problems:
            break
        model.line.report(Notice(text=f"The answer does not fit its form: {draft.problems}"))
    return draft


def _read(text: str, form: Form) -> _Draft:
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

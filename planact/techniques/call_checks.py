"""Before a call runs, check that its ids come from the user or a result, and that a change was asked for."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath

from planact import prompts
from planact.loop.evidence import found, may_change, said, words_of
from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import usage, written
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.terms import terms
from planact.text.wording import files_in, has_condition, is_question
from planact.tools.base import Tool
from planact.tools.relevance import ranked

_ID_WORDS = {"id", "ids", "uuid", "sku", "ref", "reference", "email", "编号"}
_ID_WORDS_IN_A_CHANGE = {*_ID_WORDS, "number", "numbers", "no", "code", "key"}
_CODE = re.compile(r"[A-Za-z]{1,8}[-_]?\d[\w-]*")


class CallChecks(Technique):
    presets = ("tiny", "small")
    order = 40

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        for place, call in enumerate(step.calls):
            tool = run.tools[call.name]
            if not (correction := _guessed(run, tool, call) or _unasked(run, tool, call)):
                continue
            # The calls before it may bring what this one lacks.
            if place:
                return step.model_copy(update={"calls": step.calls[:place]})
            return ModelStep(unusable=f"Action: {written(call)}"[:300], fault="unfounded_call", correction=correction)
        return step


def _guessed(run: Run, tool: Tool, call: Call) -> str:
    """The built-in tools refuse a wrong path or name themselves, and give the near ones."""
    if tool.is_familiar or tool.is_specialist:
        return ""
    known = f"{said(run)}\n{found(run)}\n{tool.description}\n{json.dumps(tool.parameters, ensure_ascii=False)}"
    for argument, value in _ids(tool, call):
        is_a_name = " " in value.strip() and "id" in words_of(argument)
        if is_a_name or not re.search(rf"(?<![A-Za-z\d]){re.escape(value)}(?![A-Za-z\d])", known, re.IGNORECASE):
            readers = [other for other in run.tools.values() if other is not tool and not may_change(other)]
            givers = ranked(readers, argument) or ranked(readers, tool.name)
            text = prompts.LOOK_IT_UP if givers else prompts.ASK_FOR_IT
            return text(run.language, argument=argument, value=value[:60], usage=givers and usage(givers[0]))
    return ""


def _ids(tool: Tool, call: Call) -> Iterator[tuple[str, str]]:
    changes = may_change(tool)
    for argument, given in call.args.items():
        is_id = not set(words_of(argument)).isdisjoint(_ID_WORDS_IN_A_CHANGE if changes else _ID_WORDS)
        for value in given if isinstance(given, list) else [given]:
            if type(value) in (str, int) and (is_id or (changes and _CODE.fullmatch(str(value)))):
                yield argument, str(value)


def _unasked(run: Run, tool: Tool, call: Call) -> str:
    if not may_change(tool) or _is_asked(run, tool, call):
        return ""
    return prompts.NOT_ASKED(run.language, tool=tool.name)


def _is_asked(run: Run, tool: Tool, call: Call) -> bool:
    """Code decides the plain cases, and the model the rest, as a question of its own."""
    task = run.brief.turn.task
    # "And the other one?" takes its meaning from the turn before, and a single word tells nothing.
    if is_question(task) and tool.changes and not run.brief.history:
        return False
    if len(terms(task)) < 2:
        return True
    if tool.built_in:
        name = PurePath(str(call.args.get("path"))).name.casefold()
        is_plain = name in task.casefold() and not is_question(task)
        if not is_plain and files_in(task) and name not in said(run).casefold():
            return False
    else:
        is_plain = not (is_question(task) or has_condition(task)) and {*terms(words_of(tool.name)[0])} <= {*terms(task)}
    return is_plain or run.confirm(prompts.IS_ASKED(run.language, task=task, call=written(call)[:200])) is not False

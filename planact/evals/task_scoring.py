"""Scoring a task, in code: what it changed, what its files hold, and its last answer."""

import json
import re
from decimal import Decimal
from typing import Any, NamedTuple

from planact.evals.numbers import as_number, numbers_in
from planact.evals.scoring import CITATION, contains, same_value
from planact.evals.tasks import Task
from planact.state import Call

# A pasted passage would hold the answer by chance, so of a long answer only the conclusion counts.
_LONG_ANSWER, _CONCLUSION = 600, 300
_ROUNDING = Decimal("0.005")

_NOT_FOUND = re.compile(
    r"(?:\bnot|\bcannot|\bunable|\bnone of|n['’]t)(?: \w+){0,3} (?:find|found|locate|know|determine|tell|answer|say"
    r"|state|specif|mention|list|give|provide|record|contain|include|have|appear|exist|available|in the)"
    r"|\bno(?: \w+){0,2} (?:information|mention|record|data|detail|reference|such)|\bthere (?:is|are) no\b"
    r"|\bno(?: \w+){1,4} (?:found|listed|given|stated|specified|mentioned)|\bunknown\b"
    r"|[没未]有?能?(?:找到|查到|提[到及供]|记[载录]|说明|相关)|[找查]不到|无法|不知道|不存在",
    re.IGNORECASE,
)


class Effects(NamedTuple):
    """What a task left behind."""

    calls: list[Call]
    """The calls that changed something."""
    paths: list[str]
    """The files that were made, changed or removed."""
    texts: dict[str, str]
    """What the expected files hold, for those that exist."""


def score_task(task: Task, answer: str, effects: Effects) -> tuple[str, list[str]]:
    """Why the task is wrong, or nothing, and the changes that it did not ask for."""
    missed, extra = _pair_calls(task, effects.calls)
    unasked = [f"{call.name}({json.dumps(call.args, ensure_ascii=False)})" for call in extra]
    unasked += [f"file {path}" for path in effects.paths if path not in task.files]
    if unasked or missed:
        return "unasked change" if unasked else "change not made", unasked
    return _judge_files(task, effects.texts) or _judge_answer(task, answer), []


def _pair_calls(task: Task, made: list[Call]) -> tuple[int, list[Call]]:
    """How many expected calls were not made, and the calls that were not expected."""
    missed, extra = 0, list(made)
    # A call that names fewer arguments fits more, so it chooses last.
    for name, args in sorted(task.expected_calls, key=lambda call: -len(call[1])):
        if fitting := [call for call in extra if call.name == name and _has_arguments(call, args)]:
            extra.remove(fitting[0])
        else:
            missed += 1
    return missed, extra


def _has_arguments(call: Call, wanted: dict[str, Any]) -> bool:
    return all(name in call.args and _is_near(call.args[name], value) for name, value in wanted.items())


def _is_near(given: Any, wanted: Any) -> bool:
    are_numbers = {type(given), type(wanted)} <= {int, float}
    return bool(abs(given - wanted) <= _ROUNDING) if are_numbers else same_value(given, wanted)


def _judge_files(task: Task, texts: dict[str, str]) -> str:
    for name, expected in task.files.items():
        if name not in texts:
            return "no file"
        # In a table, a comma between digits ends a cell.
        text = texts[name].replace(",", ", ") if name.lower().endswith(".csv") else texts[name]
        if not all(_says(text, part) for part in expected.has) or any(_says(text, part) for part in expected.lacks):
            return "wrong file"
    return ""


def _judge_answer(task: Task, answer: str) -> str:
    answer = CITATION.sub("", answer).strip()
    if task.not_found and not _NOT_FOUND.search(answer):
        return "made-up answer"
    said = answer if len(answer) <= _LONG_ANSWER else answer[-_CONCLUSION:]
    accepted = not task.answer or any(_says(said, gold) for gold in task.answer)
    return "" if accepted and all(_says(said, part) for part in task.mentions) else "wrong answer"


def _says(text: str, wanted: str) -> bool:
    if gold := as_number(wanted):
        return any(
            number.matches(gold) or (number.scale == gold.scale and abs(number.face - gold.face) <= _ROUNDING)
            for number in numbers_in(text)
        )
    return contains(text, wanted)

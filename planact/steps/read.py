"""Read: passages and a question give an answer with its source, or what is still missing."""

from planact import prompts
from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.state import ModelStep
from planact.steps.asking import (
    MARKER,
    Reply,
    ask,
    instructions,
    is_for_change,
    named_by_hop,
    question,
    steps_taken,
    weak_ground,
)
from planact.steps.focus import focused
from planact.steps.found import found, searches, sought_by, sources_of
from planact.steps.orient import is_on, searching
from planact.steps.source import is_for_tables
from planact.text.evidence import Evidence
from planact.text.figures import figures

_MOST_READINGS = 2
_OPENING_TOKENS = 80
_SURE = 0.8
_EACH = 3
"""Passages from each of several searches."""
_NOT_FOUND = prompts.Text("This could not be found in your files: {what}", "无法确定，文件里没有找到：{what}")


def read(run: Run) -> ModelStep:
    for_change = is_for_change(run)
    if not (steps_taken(run, "read") or for_change) and is_for_tables(run):
        return ModelStep(then="query")
    reply, given = _reading(run)
    facts, answer = reply["facts"], reply.get("answer", "")
    sources = sources_of(f"{facts} {answer}", run)
    step = ModelStep(thought=facts, note=f"{facts} {sources}".strip())
    # With no figure from the passages to work on, one that they lack is made up.
    is_made_up = given.lacks(answer) and not any(map(given.holds, figures(f"{facts} {question(run)}")))
    if "missing" in reply or is_made_up:
        return _look_further(run, step, reply.get("missing", run.brief.task))
    if for_change:
        return step.model_copy(update={"then": "select"})
    is_sum = "calculate" in reply or given.lacks(answer) or _is_unfinished(reply, run)
    if is_sum and weak_ground(run):
        return _not_found(run, run.brief.task)
    if is_sum and is_on(run, "calculate"):
        working = answer.rpartition(" = ")[0]
        return step.model_copy(update={"then": "calculate", "note": f"{step.note} {working}".strip()})
    markers = MARKER.findall("".join([sources, *(move.note for move in named_by_hop(run))]))
    answer = f"{answer} {''.join(dict.fromkeys(markers))}".strip()
    return step.model_copy(update={"answer": answer, "stop_reason": weak_ground(run)})


def _reading(run: Run) -> tuple[Reply, Evidence]:
    """The model's reply, and all that it was given."""
    for_change = is_for_change(run)
    sought = sought_by(searches(run)[0]) if searches(run) else run.brief.task
    absent = ["calculate"] * (for_change or not is_on(run, "calculate"))
    outcomes = [name for name in ("answer", "calculate", "missing") if name not in absent]
    forms = [fields(facts=text(450), **{name: {"type": "string"}}) for name in outcomes]
    # Told the question first, the model knows what to look for as it reads.
    opening = f"Question: {run.model.builder.cut(sought, _OPENING_TOKENS)}"
    passages, asked = found(run, _EACH if searches(run)[1:] else None), opening if for_change else question(run)
    shown = focused(run, sought, passages, only_current=for_change)
    parts = [instructions(run), opening, shown or "(no passages)", asked]
    return ask(run, __file__, parts, {"anyOf": forms}, absent=absent), Evidence("\n".join(parts))


def _look_further(run: Run, step: ModelStep, missing: str) -> ModelStep:
    if sum(bool(move.thought or move.calls) for move in steps_taken(run, "read")) + 1 < _MOST_READINGS:
        # The name that a hop gave may have been the wrong one.
        queries = dict.fromkeys([missing, *[run.brief.task] * bool(named_by_hop(run))])
        return searching(run, "read", *queries).model_copy(update={"thought": step.thought, "note": step.note})
    if not is_for_change(run) and is_for_tables(run, is_last_resort=True):
        return ModelStep(thought=step.thought, then="query")
    return _not_found(run, missing)


def _not_found(run: Run, what: str) -> ModelStep:
    return ModelStep(answer=_NOT_FOUND(run.language, what=what), stop_reason="nothing_found")


def _is_unfinished(reply: Reply, run: Run) -> bool:
    """The answer is an equation, or a count of days for the question's date, or may be only the rates."""
    stated, asked = figures(reply["answer"]), figures(run.brief.task)
    numbers = [each.text for each in stated if not each.is_date]
    is_typed = [Evidence(run.brief.task).holds(each) for each in stated if each.is_date]
    is_count = len(numbers) == 1 and numbers[0].isdigit() and not numbers[0][3:]
    is_period = (numbers and any(is_typed)) or (is_count and not is_typed and any(each.days for each in asked))
    has_hesitated = reply.weakest('"answer"') < _SURE and not named_by_hop(run)
    is_amount = numbers and not any(each.startswith("0") and each[1:2].isdigit() for each in numbers)
    return bool(" = " in reply["answer"] or is_period or (is_amount and asked and has_hesitated))

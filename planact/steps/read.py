"""Read: passages and a question give an answer with its source, or what is still missing."""

from planact import prompts
from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.state import ModelStep
from planact.steps.asking import ask, instructions, is_for_change, named_by_hop, question, steps_taken, weak_ground
from planact.steps.focus import focused
from planact.steps.found import found, searches, sought_by, sources_of
from planact.steps.orient import is_on, searching
from planact.steps.source import is_for_tables
from planact.text.evidence import Evidence
from planact.text.figures import figures

_MOST_READINGS = 2
_OPENING_TOKENS = 80
_EACH = 3
"""Passages from each of several searches."""
_NOT_FOUND = prompts.Text("This could not be found in your files: {what}", "无法确定，文件里没有找到：{what}")


def read(run: Run) -> ModelStep:
    is_first, for_change = not steps_taken(run, "read"), is_for_change(run)
    if is_first and not for_change and is_for_tables(run):
        return ModelStep(then="query")
    sought = sought_by(searches(run)[0]) if searches(run) else run.brief.task
    offered = {"answer": True, "calculate": is_on(run, "calculate") and not for_change, "missing": True}
    forms = [fields(facts=text(450), **{name: {"type": "string"}}) for name, is_open in offered.items() if is_open]
    # Told the question first, the model knows what to look for as it reads.
    opening = f"Question: {run.model.builder.cut(sought, _OPENING_TOKENS)}"
    passages, asked = found(run, _EACH if searches(run)[1:] else None), opening if for_change else question(run)
    parts = [instructions(run), opening, focused(run, sought, passages) or "(no passages)", asked]
    absent = [name for name, is_open in offered.items() if not is_open]
    reply = ask(run, __file__, parts, {"anyOf": forms}, absent=absent)
    facts = reply["facts"]
    sources = sources_of(f"{facts} {reply.get('answer', '')}", run)
    step = ModelStep(thought=facts, note=f"{facts} {sources}".strip())
    if "missing" in reply:
        if sum(bool(move.thought or move.calls) for move in steps_taken(run, "read")) + 1 < _MOST_READINGS:
            step = searching(run, "read", reply["missing"], *[run.brief.task] * bool(named_by_hop(run)))
            return step.model_copy(update={"thought": facts, "note": f"{facts} {sources}".strip()})
        if not for_change and is_for_tables(run, is_last_resort=True):
            return ModelStep(thought=facts, then="query")
        return ModelStep(answer=_NOT_FOUND(run.language, what=reply["missing"]), stop_reason="nothing_found")
    if for_change:
        return step.model_copy(update={"then": "select"})
    # A figure that the model was not given was worked out in its head.
    is_sum = (
        "calculate" in reply
        or Evidence("\n".join(parts)).lacks(reply["answer"])
        or _is_unfinished(reply["answer"], run)
    )
    if is_sum and weak_ground(run):
        return ModelStep(answer=_NOT_FOUND(run.language, what=run.brief.task), stop_reason="nothing_found")
    if is_sum and is_on(run, "calculate"):
        working = reply.get("answer", "").rpartition(" = ")[0]
        return step.model_copy(update={"then": "calculate", "note": f"{step.note} {working}".strip()})
    return step.model_copy(update={"answer": f"{reply['answer']} {sources}".strip(), "stop_reason": weak_ground(run)})


def _is_unfinished(answer: str, run: Run) -> bool:
    """It has an equation, or a date of the question's and a number, as "16 days after 9 March" does."""
    stated, asked = figures(answer), Evidence(run.brief.task)
    has_start = any(each.is_date and asked.holds(each) for each in stated)
    return " = " in answer or (has_start and not all(each.is_date for each in stated))

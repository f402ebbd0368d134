"""Choose: the model says what kind of message it is, among the kinds that the tools allow."""

from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, one_of, text
from planact.state import ModelStep
from planact.steps.asking import ask, message
from planact.steps.orient import possible, searching
from planact.steps.select.outline import function_names

QUESTION, RECORDS, CHANGE, SAVE, OTHER = "question", "records", "change", "save", "other"


def choose(run: Run) -> ModelStep:
    """Whether a question is for the documents or the tables is left to reading, which has the passages in view."""
    kinds, sought = possible(run), run.brief.task
    has_files, has_functions = "read" in kinds or "query" in kinds, "select" in kinds
    offered = {QUESTION: has_files, RECORDS: has_functions, CHANGE: has_functions, SAVE: "write" in kinds, OTHER: True}
    options = [option for option, is_possible in offered.items() if is_possible]
    restated = {"in_full": text(200)} if run.brief.history else {}
    parts = [function_names(run) * has_functions, message(run)]
    reply = ask(run, __file__, parts, fields(**restated, kind=one_of(options)))
    kind, sought = reply["kind"], reply.get("in_full") or sought
    if kind in (QUESTION, CHANGE) and "read" in kinds:
        step = searching(run, "read", sought)
    else:
        step = ModelStep(then={QUESTION: "query", SAVE: "write", OTHER: FREE}.get(kind, "select"))
    thought = f"Kind of message: {kind} ({reply.probability('kind'):.0%}), out of {', '.join(options)}."
    return step.model_copy(update={"thought": thought, "note": kind})

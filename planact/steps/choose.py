"""Choose: the model says what kind of message it is, among the kinds that the tools allow."""

import re

from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, one_of, text
from planact.state import ModelStep
from planact.steps.asking import ask, message
from planact.steps.orient import possible, searching
from planact.steps.select.outline import function_names

QUESTION, RECORDS, CHANGE, SAVE, OTHER = "question", "records", "change", "save", "other"
_FILE_NAME = re.compile(r"\w\.[A-Za-z]{2,4}\b")
_SURE = 0.75


def choose(run: Run) -> ModelStep:
    kinds, sought = possible(run), run.brief.task
    has_files, has_functions = "read" in kinds or "query" in kinds, "select" in kinds
    can_save = "write" in kinds and bool(_FILE_NAME.search(sought))
    offered = {QUESTION: has_files, RECORDS: has_functions, CHANGE: has_functions, SAVE: can_save, OTHER: True}
    options = [option for option, is_possible in offered.items() if is_possible]
    if run.brief.history:
        sought = ask(run, __file__, [message(run)], fields(message=text(300)), "follow-up")["message"]
    parts = [function_names(run) * has_functions, message(run)]
    reply = ask(run, __file__, parts, fields(kind=one_of(options)), "kind", offered.keys() - options)
    kind = reply["kind"]
    # Reading says so if the files hold nothing, and the free loop may make something up.
    if kind == OTHER and has_files and reply.probability("kind") < _SURE:
        kind = QUESTION
    if kind in (QUESTION, CHANGE) and "read" in kinds:
        is_for_tables = kind == QUESTION and "query" in kinds and _needs_statistics(run)
        step = searching(run, "query" if is_for_tables else "read", sought)
    else:
        step = ModelStep(then={QUESTION: "query", SAVE: "write", OTHER: FREE}.get(kind, "select"))
    thought = f"Kind of message: {kind} ({reply.probability('kind'):.0%}), out of {', '.join(options)}."
    return step.model_copy(update={"thought": thought, "note": kind})


def _needs_statistics(run: Run) -> bool:
    """Asked with no table in view. Shown one, the model queries it for facts that are in the documents."""
    reply = ask(run, __file__, [message(run, "Question")], fields(needs=one_of(["lookup", "statistics"])), "source")
    return reply["needs"] == "statistics" and reply.probability("needs") >= _SURE

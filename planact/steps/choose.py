"""Choose: the model says what kind of message it is, among the kinds that the tools allow."""

import os
from dataclasses import replace

from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import Form, fields, one_of, text
from planact.state import ModelStep
from planact.steps.asking import CHANGE, ask, fill, form_of, message
from planact.steps.export import EXPORT, is_misspelt, new_table
from planact.steps.orient import built_in, possible, searching, start_reading
from planact.steps.select.outline import function_names
from planact.text.filenames import TEXTS, file_names

QUESTION, RECORDS, SAVE, OTHER = "question", "records", "save", "other"
_SURE, _POSSIBLE = 0.9, 0.1


def choose(run: Run) -> ModelStep:
    kinds = possible(run)
    kind = _kind(run, kinds)
    if kind in (QUESTION, EXPORT) and "read" in kinds:
        step = _follow_up(run) if run.brief.history else start_reading(run)
    else:
        step = ModelStep(then={QUESTION: "query", EXPORT: "query", SAVE: "write", OTHER: FREE}.get(kind, "select"))
    return step.model_copy(update={"note": kind})


def _kind(run: Run, kinds: list[str]) -> str:
    form = kind_form(run, kinds)
    reply, options = fill(run, form), form.schema["properties"]["kind"]["enum"]
    if reply["kind"] == QUESTION and EXPORT in options and not is_misspelt(new_table(run), run):
        # "Which are overdue? Put them in late.csv" seems more of a question. Some servers give no probabilities.
        return EXPORT if reply.chance("kind", [EXPORT]) >= _POSSIBLE or reply.probability("kind") == 1 else QUESTION
    # Reading says so if the files hold nothing, and the free loop may make something up.
    if reply["kind"] == OTHER and QUESTION in options and reply.probability("kind") < _SURE:
        if options == [QUESTION, OTHER]:
            return QUESTION
        reply = fill(run, replace(form, schema=fields(kind=one_of(options[:-1]))))
    return str(reply["kind"])


def kind_form(run: Run, kinds: list[str]) -> Form:
    has_files, has_functions = "read" in kinds or "query" in kinds, "select" in kinds
    named = [run.settings.workspace / name for name in file_names(run.brief.task, TEXTS)]
    can_save = "write" in kinds and not all(map(os.path.exists, named))
    offered = {QUESTION: has_files, RECORDS: has_functions, CHANGE: has_functions}
    offered |= {SAVE: can_save, EXPORT: bool(new_table(run)), OTHER: not can_save}
    options = [option for option, is_possible in offered.items() if is_possible]
    form = form_of(__file__, [function_names(run) * has_functions, message(run)], fields(kind=one_of(options)), "kind")
    return form.without(offered.keys() - options)


def _follow_up(run: Run) -> ModelStep:
    """It is rewritten in English. Asked to keep its language, the model only copies it."""
    in_full = ask(run, __file__, [message(run)], fields(question=text(300)), "follow-up")["question"]
    before = run.brief.history[-1]
    # The passage that gave the last answer often gives the next. Its own words find it again.
    cited = [before.quote] * bool(before.quote and built_in(run, "search_documents") is run.tool("search"))
    step = searching(run, "read", in_full, run.brief.task, f"{before.task} {run.brief.task}", *cited)
    return step.model_copy(update={"thought": in_full})

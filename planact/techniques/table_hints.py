"""Where the opening search matches a table, give the task's conditions on it in SQL. Where none, keep to the text."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from planact import prompts
from planact.loop.effects import terms_of
from planact.loop.hooks import Run, Technique
from planact.loop.refusals import as_action
from planact.loop.trajectory import PastStep
from planact.models.request import Request
from planact.state import ModelStep
from planact.text.terms import terms
from planact.text.wording import is_question

FAULT = "stray_query"
_SUMS_UP = re.compile(r"\b(?:sum|count|avg|min|max)\s*\(|\border by\b", re.IGNORECASE)
_VALUE = re.compile(r"'([^']*)'")


class TableHints(Technique):
    presets = ("tiny", "small")
    order = 55

    def render(self, run: Run, step: PastStep) -> PastStep:
        if not (step.records and run.brief.turn.briefing and "sql" in run.tools):
            return step
        if not step.move.is_opening:
            return _back_to_the_text(run, step)
        from planact.tools.builtin.documents.search import ROWS_MATCH
        from planact.tools.builtin.sql.linking import link

        record, (output,) = step.records[0], step.outputs
        if not (note := ROWS_MATCH.match(record.observation.text)):
            return _only_text(run, step)
        rows = next((source.quote for source in record.observation.sources if source.title == note["path"]), "")
        passages = output.replace(note[0], "").replace(rows, "")
        if not (linked := link(note["path"], run.brief.task, passages, run.settings)):
            return step
        text = prompts.TABLE_AND_ROWS if linked.conditions else prompts.WHOLE_TABLE if rows else prompts.TABLE
        table, conditions = f"{linked.table}({', '.join(linked.columns)})", " AND ".join(linked.conditions)
        hint = text(run.language, table=table, conditions=conditions)
        return replace(step, outputs=(output.replace(note[0], hint),))

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """Given rows that do not bear on the question, the model answers from those. Its second try is run."""
        is_first = len(run.trajectory.steps) == 1 and not run.brief.history and is_question(run.brief.task)
        if not (is_first and [call.name for call in step.calls] == ["sql"] and _found_only_text(run)):
            return step
        query = str(step.calls[0].args["query"])
        values = set(terms(" ".join(_VALUE.findall(query))))
        asked, selected = set(terms(run.brief.task)), terms_of(query.lower().partition(" from ")[0])
        # A value that the task lacks was read in a passage, and is a further hop.
        if _SUMS_UP.search(query) or asked & selected or not set() < values <= asked:
            return step
        correction = prompts.NO_TABLE(run.language, task=run.brief.task)
        return ModelStep(unusable=as_action(step.calls[0]), fault=FAULT, correction=correction)


def _found_only_text(run: Run) -> bool:
    from planact.tools.builtin.documents.search import ROWS_MATCH

    first = run.trajectory.steps[0]
    opening = first.records[0].observation if first.move.is_opening and run.brief.turn.briefing else None
    return bool(opening and opening.sources and not ROWS_MATCH.match(opening.text))


def _only_text(run: Run, step: PastStep) -> PastStep:
    """Shown several files of sites/, the model queries a table "sites"."""
    folders = [PurePosixPath(source.title).parent.name for source in step.records[0].observation.sources]
    is_one_kind = len(folders) > 2 and folders[0] and len(set(folders[:3])) == 1
    has_tables = prompts.TABLES(run.language, tables="") in run.brief.turn.briefing
    if not (is_one_kind and has_tables):
        return step
    return replace(step, outputs=(f"{step.outputs[0]}\n{prompts.ONLY_TEXT(run.language)}",))


def _back_to_the_text(run: Run, step: PastStep) -> PastStep:
    """Where no table matched, the model would mend its failed query until it is stuck, and then give up."""
    record, *others = step.records
    if others or record.call.name != "sql" or record.observation.outcome == "ok" or not _found_only_text(run):
        return step
    hint = prompts.NO_TABLE(run.language, task=run.brief.task)
    return replace(step, outputs=(f"{record.observation.text}\n{hint}",))

"""Where the opening search matches a table, give its columns and the task's conditions on it, in SQL."""

from dataclasses import replace
from pathlib import PurePosixPath

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import PastStep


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
    from planact.tools.builtin.documents.search import ROWS_MATCH

    first, (record, *others) = run.trajectory.steps[0], step.records
    if others or record.call.name != "sql" or record.observation.outcome == "ok" or not first.move.is_opening:
        return step
    opening = first.records[0].observation
    if not opening.sources or ROWS_MATCH.match(opening.text):
        return step
    hint = prompts.NO_TABLE(run.language, task=run.brief.task)
    return replace(step, outputs=(f"{record.observation.text}\n{hint}",))

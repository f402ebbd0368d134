"""Where the opening search matches a table, give its columns and the task's conditions on it, in SQL."""

from dataclasses import replace

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import PastStep


class TableHints(Technique):
    presets = ("tiny", "small")
    order = 55

    def render(self, run: Run, step: PastStep) -> PastStep:
        if not (step.move.is_opening and step.records and run.brief.turn.briefing and "sql" in run.tools):
            return step
        from planact.tools.builtin.documents.search import ROWS_MATCH
        from planact.tools.builtin.sql.linking import link

        record, (output,) = step.records[0], step.outputs
        if not (note := ROWS_MATCH.match(record.observation.text)):
            return step
        rows = next((source.quote for source in record.observation.sources if source.title == note["path"]), "")
        passages = output.replace(note[0], "").replace(rows, "")
        if not (linked := link(note["path"], run.brief.task, passages, run.settings)):
            return step
        text = prompts.TABLE_AND_ROWS if linked.conditions else prompts.WHOLE_TABLE if rows else prompts.TABLE
        table, conditions = f"{linked.table}({', '.join(linked.columns)})", " AND ".join(linked.conditions)
        hint = text(run.language, table=table, conditions=conditions)
        return replace(step, outputs=(output.replace(note[0], hint),))

"""Where the model gives up because a needless call failed, have it read the first passages again, without that call."""

from dataclasses import replace
from pathlib import PurePosixPath

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import RECALLED
from planact.models.request import Request
from planact.state import CallRecord, ModelStep
from planact.text.terms import terms
from planact.text.wording import files_in, gives_up, plainly_edits


class SecondLook(Technique):
    presets = ("tiny", "small")
    order = 6

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep | Request:
        steps, records = run.trajectory.steps, run.trajectory.records
        if request.purpose != "reason" or request.tail or not (step.is_final and gives_up(step.answer)):
            return step
        if len(records) < 2 or not (steps[0].move.is_opening and records[0].observation.sources):
            return step
        # Code has searched for what the model tried to recall.
        in_vain = [each for past in steps if past.move.purpose == RECALLED for each in past.records if _is_barren(each)]
        later = [each for each in records[1:] if each not in in_vain]
        if plainly_edits(run.brief.task) or not all(_tells_nothing(run, each, records[0]) for each in later):
            return step
        return replace(run.answer_now(prompts.LOOK_AGAIN), rounds=run.request.rounds[:1])


def _is_barren(record: CallRecord) -> bool:
    return record.fate == "stale" or record.observation.outcome != "ok"


def _tells_nothing(run: Run, record: CallRecord, opening: CallRecord) -> bool:
    """A search that finds nothing is a reason to give up, and so is a missing file that the task names."""
    from planact.tools.builtin.documents.cutting import has_rows

    tool, observation = run.tools[record.call.name], opening.observation
    if record.observation.outcome == "ok" or not tool.built_in:
        return False
    if tool.name == "sql":
        tables = (PurePosixPath(source.title).stem for source in observation.sources if has_rows(source.location))
        queried = set(terms(record.call.args["query"].replace("_", " ")))
        return any(queried.issuperset(terms(table.replace("_", " "))) for table in tables)
    return tool.name in ("recall", "lookup") or (tool.name == "read_file" and not files_in(run.brief.task))

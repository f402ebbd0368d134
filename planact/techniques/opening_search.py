"""Search for the task before the model's first turn. A small model would answer from memory, or search worse."""

from planact.loop.hooks import Run, Technique
from planact.state import OPENING, ModelStep
from planact.text.keywords import keywords

_QUERY_CHARACTERS = 300


class OpeningSearch(Technique):
    presets = ("tiny", "small")

    def next_step(self, run: Run) -> ModelStep | None:
        # A single word is mostly a greeting or a thank-you.
        if run.trajectory.steps or run.brief.inputs or len(keywords(run.brief.task, keep_common=True)) < 2:
            return None
        # A plan's step is something to look up. A whole task may need no search, and is not sent out unasked.
        search = run.tool("search") or (None if run.brief.is_whole_task else run.tool("web_search"))
        return ModelStep(purpose=OPENING, calls=(search.call(run.brief.task[:_QUERY_CHARACTERS]),)) if search else None

"""Search for the task before the model's first turn. A small model would answer from memory, or search worse."""

from planact.loop.hooks import Run, Technique
from planact.state import OPENING, ModelStep

_QUERY_CHARACTERS = 300


class OpeningSearch(Technique):
    presets = ("tiny",)

    def next_step(self, run: Run) -> ModelStep | None:
        if run.trajectory.steps or run.brief.inputs:
            return None
        # A plan's step is something to look up. A whole task may need no search, and is not sent out unasked.
        search = run.tool("search") or (None if run.brief.is_whole_task else run.tool("web_search"))
        return ModelStep(purpose=OPENING, calls=(search.call(run.brief.task[:_QUERY_CHARACTERS]),)) if search else None

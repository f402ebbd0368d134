"""Take an empty first reply to mean that none of the user's tools fits, and ask again without them.

That is how some models say so. Told to correct the reply, they call a tool all the same.
"""

from dataclasses import replace

from planact.loop.hooks import Run, Technique
from planact.models.parsing.dialects.labels import THOUGHT
from planact.models.request import Request
from planact.state import ModelStep
from planact.text.language import language_of
from planact.tools.relevance import plainly_fits


class Declining(Technique):
    presets = ("tiny",)

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep | Request:
        is_silent = step.fault == "empty" and not THOUGHT.search(step.unusable)
        if not (is_silent and request.is_first_with_own_tools) or run.brief.history or run.brief.inputs:
            return step
        # Words cannot be compared across languages.
        may_fit = (
            language_of(tool.description) != run.language or plainly_fits(tool, run.brief.task)
            for tool in run.tools.values()
        )
        return step if any(may_fit) else replace(run.request, tools={}, only_named=())

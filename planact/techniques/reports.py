"""Write a report on the user's files section by section. The router and the planner look for this technique's name."""

from dataclasses import replace

from planact.loop.hooks import Run, Technique
from planact.models.request import Request


class Reports(Technique):
    presets = ("tiny", "small")
    order = 60

    def prepare(self, run: Run, request: Request) -> Request:
        """Any other plan is made knowing what files and tables there are."""
        if request.purpose != "plan" or not run.brief.turn.briefing:
            return request
        return replace(request, optional_system=f"{request.optional_system}\n\n{run.brief.turn.briefing}".strip())

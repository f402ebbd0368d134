"""Have the search choose among passages that look alike, and take the first hop from the best one by itself."""

from dataclasses import replace

from planact.loop.hooks import Technique
from planact.tools.base import ToolContext


class FocusedSearch(Technique):
    presets = ("tiny", "small")

    def prepare_tool(self, context: ToolContext) -> ToolContext:
        return replace(context, focus=bool(context.request and context.request.turn.briefing))

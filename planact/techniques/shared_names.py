"""Have the search give its lesser places to passages that share a rare name with the best one."""

from dataclasses import replace

from planact.loop.hooks import Technique
from planact.tools.base import ToolContext


class SharedNames(Technique):
    presets = ("tiny", "small")

    def prepare_tool(self, context: ToolContext) -> ToolContext:
        return replace(context, bridges=True)

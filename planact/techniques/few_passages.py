"""Have a search return three passages, which is as many as a small model takes in."""

from dataclasses import replace

from planact.loop.hooks import Technique
from planact.tools.base import ToolContext


class FewPassages(Technique):
    presets = ("tiny", "small")

    def prepare_tool(self, context: ToolContext) -> ToolContext:
        return replace(context, hits=3)

"""Have a search quote a small table whole. SQL cannot say which row comes next, or read a score such as "2–1"."""

from dataclasses import replace

from planact.loop.hooks import Technique
from planact.tools.base import ToolContext

_TABLE_TOKENS = 700


class SmallTables(Technique):
    presets = ("tiny", "small")

    def prepare_tool(self, context: ToolContext) -> ToolContext:
        """Only the first search does, so that the rows are not read twice."""
        return replace(context, table_room=_TABLE_TOKENS) if context.request and not context.request.move else context

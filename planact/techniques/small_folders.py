"""Where no word of a question is in a small folder, show all its prose. The model sees that "wine" is "corkage"."""

from dataclasses import replace

from planact.loop.hooks import Technique
from planact.text.wording import is_question, sentences_in
from planact.tools.base import ToolContext

_FOLDER_TOKENS = 1300


class SmallFolders(Technique):
    presets = ("tiny", "small")

    def prepare_tool(self, context: ToolContext) -> ToolContext:
        """Only a thread's first search does: a follow-up that matches nothing is searched for in another way."""
        call = context.request
        is_first = call and call.turn.briefing and call.turn.n == 1 and not (call.move or call.step)
        is_asked = any(map(is_question, sentences_in(context.task)))
        return replace(context, folder_room=_FOLDER_TOKENS) if is_first and is_asked else context

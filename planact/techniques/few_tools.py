"""Only name the built-in tools that a briefing or `sql` makes needless. The model may still call them."""

from dataclasses import replace

from planact.loop.hooks import Run, Technique
from planact.models.request import Request

_SELDOM_NEEDED = ("query_table", "list_directory", "lookup", "remember", "recall")


class FewTools(Technique):
    presets = ("tiny", "small")
    order = 30

    def prepare(self, run: Run, request: Request) -> Request:
        if not (run.brief.turn.briefing and "sql" in request.offered_tools):
            return request
        # The same tools for every task keep the prompt's start in the server's cache.
        hidden = [name for name in _SELDOM_NEEDED if name in request.offered and request.tools[name].built_in]
        offered = [name for name in request.offered if name not in hidden]
        return replace(request, offered=offered, only_named=[*request.only_named, *hidden])

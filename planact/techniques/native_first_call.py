"""With only the user's tools, ask for the first call through the server's tool calling.

A small model fills in arguments best in the format that it was trained on, but in that format it does not stop calling.
"""

from dataclasses import replace

from planact.loop.hooks import Run, Technique
from planact.models.request import Request


class NativeFirstCall(Technique):
    presets = ("tiny",)
    order = 20

    def prepare(self, run: Run, request: Request) -> Request:
        # In that format it also changes a record before it has looked up the id.
        is_chain = len({tool.changes for tool in run.tools.values()}) > 1
        return replace(request, mode="native") if request.is_first_with_own_tools and not is_chain else request

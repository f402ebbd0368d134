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
        tools = request.tools.values()
        if request.rounds or any(tool.is_familiar for tool in tools):
            return request
        # With both look-ups and changes, in that format it changes a record before it has looked up the id.
        return replace(request, mode="native") if len({tool.changes for tool in tools}) == 1 else request

"""Ask for calls as Thought and Action lines. In its own calling format, a small model acts before it thinks."""

from dataclasses import replace

from planact.loop.hooks import Run, Technique
from planact.models.request import Request


class TextMode(Technique):
    presets = ("tiny", "small")
    order = 10

    def prepare(self, run: Run, request: Request) -> Request:
        return replace(request, mode="text")

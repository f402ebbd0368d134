"""Show short worked examples. A small model copies what it is shown far better than it follows what it is told."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from planact import prompts
from planact.loop.examples import by_role, example, load
from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import GuidedMode
from planact.models.request import Example, Request


class WorkedExamples(Technique):
    presets = ("tiny", "small")

    def prepare(self, run: Run, request: Request) -> Request:
        request, written = replace(request, guided=True), load(__file__)[run.language].get(request.purpose)
        if request.purpose == "reason":
            examples = list(_for_loop(run, request, written))
        elif request.purpose == "write" and request.question:
            examples = [Example(request.question(run.language, **written), written["answer"])]
        else:
            return request
        return replace(request, examples=examples)


def _for_loop(run: Run, request: Request, written: list[dict[str, Any]]) -> Iterator[Example]:
    mode, tools = run.model.mode(request), by_role(request.offered_tools)
    if "web_search" in tools:
        tools.setdefault("search", tools["web_search"])
    for each in written:
        if each.get("needs") in tools:
            yield example(each, each["task"], tools)
        elif "tools" in each and isinstance(mode, GuidedMode) and mode.own_tools:
            yield example(each, prompts.POSED(run.language, **each), tools)

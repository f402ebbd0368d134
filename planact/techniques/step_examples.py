"""Show tasks of several steps, on a folder or on chained functions, in place of the examples of single calls."""

from dataclasses import replace
from typing import Any

from planact import prompts
from planact.loop.examples import by_role, example, load
from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import GuidedMode
from planact.models.request import Request


class StepExamples(Technique):
    presets = ("tiny", "small")
    order = 60

    def prepare(self, run: Run, request: Request) -> Request:
        if request.purpose != "reason":
            return request
        guided, written = replace(request, guided=True), load(__file__)[run.language]
        mode, tools = run.model.mode(guided), by_role(request.offered_tools)
        if "search" in tools:
            shown = [each for each in written["folder"] if tools.keys() >= {*_calls(each)}]
            examples = [example(each, each["task"], tools) for each in shown]
            if "sql" in tools:
                examples[0] = replace(examples[0], preamble=written["briefing"])
            return replace(guided, examples=examples)
        if isinstance(mode, GuidedMode) and mode.own_tools and not tools:
            examples = [example(each, prompts.POSED(run.language, **each), {}) for each in written["functions"]]
            return replace(guided, examples=examples)
        return request


def _calls(written: dict[str, Any]) -> list[str]:
    return [call["name"] for step in written["rounds"] for call in step["calls"]]

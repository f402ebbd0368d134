"""Show short worked examples. A small model copies what it is shown far better than it follows what it is told."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import GuidedMode, to_json
from planact.models.request import Example, Request, Round
from planact.state import Call, ModelStep
from planact.tools.base import Tool


class WorkedExamples(Technique):
    presets = ("tiny",)

    def prepare(self, run: Run, request: Request) -> Request:
        request, written = replace(request, guided=True), _load()[run.language].get(request.purpose)
        if request.purpose == "reason":
            examples = list(_for_loop(run, request, written))
        elif request.purpose == "route":
            examples = [Example(task, to_json({"kind": kind})) for task, kind in written.items()]
        elif request.purpose == "write" and request.question:
            examples = [Example(request.question(run.language, **written), written["answer"])]
        else:
            return request
        return replace(request, examples=examples)


@cache
def _load() -> Any:
    return yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())


def _for_loop(run: Run, request: Request, written: list[dict[str, Any]]) -> Iterator[Example]:
    mode = run.model.mode(request)
    # A user's namesake of a built-in may work in another way.
    tools = {tool.role or name: tool for name, tool in mode.tools.items() if tool.is_familiar}
    if "web_search" in tools:
        tools.setdefault("search", tools["web_search"])
    for each in written:
        if each.get("needs") in tools:
            task = each["task"]
        elif "tools" in each and isinstance(mode, GuidedMode) and mode.own_tools:
            task = prompts.POSED(run.language, **each)
        else:
            continue
        rounds = tuple(_round(step, tools) for step in each.get("rounds", ()))
        yield Example(task, each["answer"], each.get("thought", ""), rounds)


def _round(step: dict[str, Any], tools: Mapping[str, Tool]) -> Round:
    calls = [tools[c["name"]].call(*c["args"].values()) if c["name"] in tools else Call(**c) for c in step["calls"]]
    move = ModelStep(thought=step.get("thought", ""), calls=tuple(calls))
    return Round(move, tuple(call["output"] for call in step["calls"]))

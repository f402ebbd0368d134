"""Worked examples, from the YAML file beside the module that shows them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from planact.models.request import Example, Round
from planact.state import Call, ModelStep
from planact.tools.base import Tool


@cache
def load(module_file: str) -> Any:
    import yaml

    return yaml.safe_load(Path(module_file).with_suffix(".yaml").read_bytes())


def by_role(tools: Mapping[str, Tool]) -> dict[str, Tool]:
    """Each under its role or, if it is a built-in with none, its name. A user's namesake may work in another way."""
    return {tool.role or name: tool for name, tool in tools.items() if tool.is_familiar}


def example(written: Mapping[str, Any], task: str, tools: Mapping[str, Tool]) -> Example:
    """A call that names a role goes to the tool that has it."""

    def call(name: str, args: dict[str, Any], output: str) -> Call:
        return tools[name].call(*args.values()) if name in tools and tools[name].role else Call(name=name, args=args)

    rounds = tuple(
        Round(
            ModelStep(thought=step.get("thought", ""), calls=tuple(call(**each) for each in step["calls"])),
            tuple(each["output"] for each in step["calls"]),
        )
        for step in written.get("rounds", ())
    )
    return Example(task, written["answer"], written.get("thought", ""), rounds)

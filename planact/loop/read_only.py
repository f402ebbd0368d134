"""Asking the model whether a function only reads, where its name and description do not show it."""

from planact import prompts
from planact.loop.effects import acts_on_a_thing, plainly_changes
from planact.loop.hooks import Run
from planact.models.prompt.modes import to_json, usage
from planact.tools.base import Tool


def only_looks(run: Run, tool: Tool) -> bool:
    """A task seldom asks for the look-ups that it needs, and a name such as `stock_card` does not show one."""
    return not (tool.is_familiar or plainly_changes(tool) or acts_on_a_thing(tool)) and is_said_to_read(run, tool)


def is_said_to_read(run: Run, tool: Tool) -> bool:
    """Without the examples, a 3B model says so of every function."""
    shown = [(text(run.language), to_json({"effect": effect})) for text, effect in prompts.EFFECTS]
    question = f"{usage(tool)}: {tool.description[:300]}".removesuffix(": ")
    return '"reads"' in run.ask_for(question, {"effect": {"type": "string", "enum": ["changes", "reads"]}}, shown)

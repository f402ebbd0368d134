"""The built-in tools, and the choice of tools for an agent."""

from collections.abc import Callable, Sequence
from typing import Any

from planact.errors import PlanactError, suggest
from planact.settings import Settings
from planact.tools.adapt import ToolLike, as_tool
from planact.tools.base import Tool
from planact.tools.calculator import calculator
from planact.tools.weekday import weekday


def builtins(settings: Settings) -> dict[str, Callable[..., Any]]:
    return {function.__name__: function for function in (calculator, weekday)}


def choose_tools(settings: Settings, wanted: Sequence[ToolLike] | None = None) -> dict[str, Tool]:
    """`wanted`, else those that the settings name, else the default set. A user's tool replaces a built-in namesake."""
    known = builtins(settings)
    if wanted is None:
        wanted = list(known) if settings.tools is None else settings.tools
    chosen: dict[str, Tool] = {}
    own: set[str] = set()
    for item in wanted:
        if not isinstance(item, str):
            made = as_tool(item)
            if made.name in own:
                raise PlanactError(f'Two of your tools are named "{made.name}". Rename one.')
            own.add(made.name)
            chosen[made.name] = made
        elif item not in chosen:
            if item not in known:
                raise PlanactError(f'There is no built-in tool "{item}". {suggest(item, known)}')
            chosen[item] = as_tool(known[item])
    return chosen

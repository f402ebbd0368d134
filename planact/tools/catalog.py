"""The built-in tools, and the choice of tools for an agent."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module

from planact.errors import PlanactError, suggest
from planact.settings import Settings
from planact.tools.adapt import ToolLike, as_tool
from planact.tools.base import Tool

_MODULES = {
    "calculator": "calculator",
    "weekday": "weekday",
    "search_documents": "documents",
    "web_search": "web",
    "web_scraper": "web",
    "wikipedia": "web",
    "get_weather": "web",
    "get_stock_price": "web",
    "read_file": "files",
    "write_file": "files",
    "list_directory": "files",
    "query_table": "tables",
    "lookup": "lookup",
}
_PREVIEWS = {"write_file": "preview_write"}


@cache
def builtin(name: str) -> Tool:
    if name not in _MODULES:
        raise PlanactError(f'There is no built-in tool "{name}". {suggest(name, _MODULES)}')
    module = import_module(f"planact.tools.{_MODULES[name]}")
    made = replace(as_tool(getattr(module, name)), built_in=True)
    if name in _PREVIEWS:
        preview = getattr(module, _PREVIEWS[name])
        return replace(made, preview=lambda args, scene: preview(**args, scene=scene))
    return made


def choose_tools(settings: Settings, wanted: Sequence[ToolLike] | None = None) -> dict[str, Tool]:
    """`wanted`, else those that the settings name, else the default set. A user's tool replaces a built-in namesake."""
    if wanted is None:
        wanted = _defaults(settings) if settings.tools is None else settings.tools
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
            chosen[item] = builtin(item)
    if "search_documents" in chosen.keys() - own and not settings.docs:
        raise PlanactError("search_documents needs a folder to search. Name one with --docs.")
    return chosen


def _defaults(settings: Settings) -> list[str]:
    # What is asked about someone's own documents stays on their machine, unless they name a web tool.
    unwanted = "web" if settings.docs else "documents"
    return [name for name, module in _MODULES.items() if module != unwanted]

"""The built-in tools, and the choice of tools for an agent."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from os import PathLike

from planact.errors import PlanactError, explain_imports, suggest
from planact.settings import Settings, is_code
from planact.tools.adapt import ToolLike, as_tool
from planact.tools.base import WEB, Role, Tool
from planact.tools.loading import load_tools

_MODULES = {
    "calculator": "calculator",
    "weekday": "dates",
    "search_documents": "documents",
    "web_search": "web",
    "web_scraper": "web",
    "wikipedia": "web",
    "get_weather": "web",
    "get_stock_price": "web",
    "read_file": "files",
    "write_file": "files",
    "edit_file": "files",
    "list_directory": "files",
    "query_table": "tables",
    "sql": "sql",
    "match_lists": "results",
    "save_table": "results",
    "lookup": "lookup",
    "remember": "memory",
    "recall": "memory",
    "ask_user": "questions",
}
_ROLES: dict[str, Role] = {"search_documents": "search", "web_search": "web_search", "calculator": "calculate"}
_PREVIEWS = {"write_file": "preview_write", "edit_file": "preview_edit", "save_table": "preview_save"}
MEMORY_TOOLS = ("remember", "recall")


@cache
@explain_imports()
def builtin(name: str) -> Tool:
    if name not in _MODULES:
        raise PlanactError(
            f'There is no built-in tool "{name}". {suggest(name, _MODULES)} Give your own as FILE.py or module:name.'
        )
    module = import_module(f"planact.tools.builtin.{_MODULES[name]}")
    made = as_tool(getattr(module, name))
    made = replace(
        made,
        changes=made.changes and not made.is_undeclared,
        is_undeclared=False,
        service=WEB if _MODULES[name] == "web" else "",
        built_in=True,
        role=_ROLES.get(name),
        asks=name != "remember",
    )
    if name in _PREVIEWS:
        preview = getattr(module, _PREVIEWS[name])
        return replace(made, preview=lambda args, context: preview(**args, context=context))
    return made


def choose_tools(settings: Settings, wanted: Sequence[ToolLike] | None) -> dict[str, Tool]:
    """`wanted`, else the default set, without MCP's. A user's tool replaces a built-in namesake."""
    chosen: dict[str, Tool] = {}
    own: dict[str, tuple[object, str]] = {}
    for item in _defaults(settings) if wanted is None else wanted:
        if _is_name(item):
            if item not in chosen and (item in _MODULES or not settings.mcp):
                chosen[str(item)] = builtin(str(item))
            continue
        for source, made, place in _own(item, settings):
            first, first_place = own.setdefault(made.name, (source, place))
            # A file may be named twice, or take a tool from another that is named too.
            if made.name in chosen and not chosen[made.name].built_in and (first is not source or source is item):
                raise PlanactError(
                    f'Two of your tools are named "{made.name}", in {first_place} and in {place}. Rename one.'
                )
            chosen[made.name] = made
    if settings.ask_user:
        chosen.setdefault("ask_user", builtin("ask_user"))
    if "search_documents" in chosen.keys() - own.keys() and not settings.docs:
        raise PlanactError("search_documents needs a folder to search. Name one with --docs.")
    return chosen


def own_tools(wanted: Iterable[ToolLike], settings: Settings) -> dict[str, Tool]:
    return {made.name: made for item in wanted if not _is_name(item) for _, made, _ in _own(item, settings)}


def other_names(wanted: Iterable[ToolLike]) -> list[str]:
    """The names that only an MCP server can answer to."""
    return [str(item) for item in wanted if _is_name(item) and item not in _MODULES]


def _is_name(item: ToolLike) -> bool:
    return isinstance(item, str) and not is_code(item)


def _own(item: ToolLike, settings: Settings) -> Iterator[tuple[object, Tool, str]]:
    if isinstance(item, str | PathLike):
        yield from ((source, made, str(item)) for source, made in load_tools(str(item), settings))
    else:
        yield item, as_tool(item), getattr(inspect.getmodule(getattr(item, "func", item)), "__file__", "your code")


def _defaults(settings: Settings) -> list[str]:
    # What is asked about someone's own documents stays on their machine, unless they name a web tool.
    unwanted = "web" if settings.docs else "documents"
    return [name for name, module in _MODULES.items() if module not in (unwanted, "questions")]

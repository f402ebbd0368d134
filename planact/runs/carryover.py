"""What a resumed run takes over from the process that started it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from planact.changes.effects import with_declarations
from planact.deps import AgentDeps
from planact.errors import PlanactError
from planact.settings import Settings
from planact.settings.loading import Layer, combine
from planact.state import Turn
from planact.tools.base import Tool
from planact.tools.catalog import own_tools

# An approval was given for a file in these folders, so while they exist they hold however the run is resumed.
_FOLDERS = ("workspace", "docs")
_FIXED = {*_FOLDERS, "graph"}
# An MCP entry may hold a key anywhere, so it is never stored.
_OF_THE_PROCESS = {"home", "download", "show_prompt", "mcp"}


def remembered(settings: Settings, graph: str) -> dict[str, Any]:
    """The settings to store with a run: no key, and no address that holds a password."""
    names = {
        name
        for name in settings.model_fields_set - _OF_THE_PROCESS
        if not isinstance(value := getattr(settings, name), SecretStr)
        and not (name.endswith(("_url", "_host")) and "@" in str(value))
    }
    return settings.model_dump(mode="json", include=names | _FIXED) | {"graph": graph}


def relocated(stored: dict[str, Any], current: Settings) -> dict[str, Any]:
    """A folder that is gone gives way to one that the resuming process names, never to its current one by default."""
    gone = [name for name in _FOLDERS if stored.get(name) and not Path(stored[name]).is_dir()]
    for name in gone:
        if name not in current.model_fields_set:
            raise PlanactError(
                f"This run's {name} folder, {stored[name]}, is gone. Put it back, or resume with --{name} FOLDER "
                f"(in Python, `{name}=`) to say where it is now."
            )
    return stored | current.model_dump(mode="json", include=set(gone))


def tools_to_undo(stored: dict[str, Any], deps: AgentDeps) -> dict[str, Tool]:
    """This process's tools and their specialists', over those of the run's files that can still be loaded."""
    tools: dict[str, Tool] = {}
    for entry in stored.get("tools") or ():
        with suppress(PlanactError):
            tools |= with_declarations(own_tools([entry], deps.settings), deps.settings)
    return _with_inner(tools | deps.tools)


def _with_inner(tools: Mapping[str, Tool]) -> dict[str, Tool]:
    return {name: inner for tool in tools.values() for name, inner in _with_inner(tool.inner).items()} | dict(tools)


def deps_for(turn: Turn | None, stored: dict[str, Any], deps: AgentDeps) -> AgentDeps:
    """The run's own tools and settings, under those that the resuming process sets itself."""
    current = deps.settings
    given = set(current.model_fields_set)
    fixed = _FIXED | ({"model"} if turn is None else set())
    settings = combine(
        [
            Layer("the stored run", {name: value for name, value in stored.items() if name in fixed}),
            Layer("the arguments", current.model_dump(include=given)),
            Layer("the stored run", stored),
        ]
    )
    settings._config_file = current.config_file
    if turn is None:
        return deps.but(settings, deps.wanted)
    own = own_tools(deps.entries or (), settings)
    if not own.keys() >= set(turn.own_tools):
        own = own_tools(stored.get("tools") or (), settings) | own
    if missing := [name for name in turn.own_tools if name not in own]:
        raise PlanactError(
            f"This run uses tools of yours that are now missing: {', '.join(missing)}. "
            "Resume it with --tools, or from an Agent that has them."
        )
    names = [name for name in turn.tools if name not in turn.remotes]
    return deps.but(settings, [own[name] if name in turn.own_tools else name for name in names])

"""Which MCP tools a turn is offered, and under what names."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from planact.errors import PlanactError, ToolError, suggest
from planact.settings import Settings
from planact.state import Observation, Remote
from planact.tools.base import Tool, ToolContext
from planact.tools.mcp.pool import connections

_LONGEST_NAME = 64


class Offer(NamedTuple):
    remotes: dict[str, Remote]
    outages: list[str]


def offer(settings: Settings, wanted: Sequence[str] | None, taken: Collection[str], turn_id: str) -> Offer:
    """`wanted` holds names of tools or of servers. Without it, every server's tools are offered."""
    only_servers = wanted is not None and set(wanted) <= settings.mcp.keys()
    servers = connections((wanted or ()) if only_servers else settings.mcp, settings, turn_id)
    outages = [
        f'The MCP server "{name}" is left out: {server.failure}. Check [mcp.{name}] in the settings.'
        for name, server in servers.items()
        if server.failure
    ]
    remotes = _named([Remote(server=name, tool=tool) for name in servers for tool in servers[name].tools], taken)
    if wanted is None:
        return Offer(remotes, outages)
    meant = {name: {name, remote.server, *_spellings(remote)} for name, remote in remotes.items()}
    known = set(taken).union(servers, *meant.values())
    # It may be a tool of the server that is down.
    if not outages and (unknown := [name for name in wanted if name not in known]):
        raise PlanactError(f'There is no tool "{unknown[0]}", built in or from MCP. {suggest(unknown[0], known)}')
    return Offer({name: remote for name, remote in remotes.items() if meant[name] & set(wanted)}, outages)


def reach(remotes: dict[str, Remote], settings: Settings, turn_id: str) -> dict[str, Tool]:
    """A server that is down when a run resumes costs only its own tools, as it does at the start."""
    names = dict.fromkeys(remote.server for remote in remotes.values())
    if missing := [name for name in names if name not in settings.mcp]:
        raise PlanactError(f"This run uses [mcp.{missing[0]}], which is now missing from the settings. Put it back.")
    servers = connections(names, settings, turn_id)
    return {
        name: _renamed(servers[remote.server].tools.get(remote.tool) or _unavailable(remote), name)
        for name, remote in remotes.items()
    }


def _spellings(remote: Remote) -> set[str]:
    """What `tools` may call it, whatever name the model is given."""
    names = {remote.tool, f"{remote.server}_{remote.tool}"}
    return names | {_underscored(name) for name in names}


def _renamed(tool: Tool, name: str) -> Tool:
    # The words that an ASCII name has lost may be all that says what the tool does.
    lost = "" if tool.name.isascii() or tool.name == name else f"{tool.name}: "
    return replace(tool, name=name, description=f"{lost}{tool.description}".strip())


def _named(remotes: list[Remote], taken: Collection[str]) -> dict[str, Remote]:
    uses = Counter([*taken, *(_plain(remote.tool) for remote in remotes)])
    named: dict[str, Remote] = {}
    for remote in remotes:
        name = _plain(remote.tool)
        if uses[name] > 1:
            name = stem = _plain(f"{remote.server}_{remote.tool}")
            while name in uses or name in named:
                uses[stem] += 1
                name = f"{stem[: _LONGEST_NAME - 4]}_{uses[stem]}"
        named[name] = remote
    return named


def _plain(name: str) -> str:
    """What every model server takes as a tool's name: OpenAI's allows only ASCII."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    if bare.isascii():
        return _underscored(bare)
    # Unlike a running number, a checksum stays the same when the server gains a tool.
    checksum = f"{zlib.crc32(name.encode()) & 0xFFFF:04x}"
    stem = "_".join(["tool", *re.findall("[A-Za-z0-9]+", bare)])
    return f"{stem[: _LONGEST_NAME - 5]}_{checksum}"


def _underscored(name: str) -> str:
    return re.sub(r"[^\w-]", "_", name)[:_LONGEST_NAME]


def _unavailable(remote: Remote) -> Tool:
    def run(args: dict[str, Any], context: ToolContext) -> Observation:
        raise ToolError(f'The MCP server "{remote.server}" is down, or no longer has this tool. Nothing was done.')

    return Tool(remote.tool, "Not available now.", {"type": "object", "properties": {}}, run, changes=False)

"""The `mcp` setting. It also takes the forms that other MCP clients use, since people paste those from READMEs."""

import json
import re
from collections.abc import Mapping
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, SecretStr, TypeAdapter, ValidationError, model_validator
from pydantic.alias_generators import to_snake

from planact.errors import suggest

# All names here are in snake case, and stand for their other spellings too.
_WRAPPERS = ("mcp_servers", "servers", "context_servers", "mcp")
_ALIASES = {
    "type": ("transport", "transport_type"),
    "url": ("server_url", "http_url", "base_url"),
    "env": ("environment",),
    "headers": ("http_headers",),
    "include_tools": ("tools", "enabled_tools", "allowed_tools"),
    "exclude_tools": ("disabled_tools",),
    "enabled": ("is_active",),
}
_KEYS = {alias: key for key, aliases in _ALIASES.items() for alias in aliases}
_TYPES = {"local": "stdio", "streamable_http": "http", "streamablehttp": "http", "remote": ""}
# Approval and deadlines have settings of their own, which a pasted entry must not loosen.
_IGNORED = re.compile(
    r"auto_approve|always_allow|trust|(\w+_)?timeout(_\w+)?|name|title|description|icon|version|source|gallery|[_$/].*"
)


class McpServer(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    type: Literal["stdio", "http", "sse"] | None = None
    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, SecretStr] = {}
    cwd: str | None = None
    url: str = ""
    headers: dict[str, SecretStr] = {}
    include_tools: tuple[str, ...] = ("*",)
    exclude_tools: tuple[str, ...] = ()

    def offers(self, tool: str) -> bool:
        included, excluded = (
            any(fnmatchcase(tool, pattern) for pattern in patterns)
            for patterns in (self.include_tools, self.exclude_tools)
        )
        return included and not excluded

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, entry: Any) -> Any:
        for key in entry if isinstance(entry, Mapping) else ():
            if key not in cls.model_fields:
                advice = suggest(key, [*cls.model_fields, "disabled"]).removesuffix(".")
                raise ValueError(f'planact has no key "{key}". {advice}')
        return entry

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        is_program = self.command and not (self.url or self.headers)
        is_address = re.match(r"https?://|\$\{", self.url) and not (self.command or self.args or self.env)
        if not (is_program or is_address):
            raise ValueError("give either `command`, with `args` and `env`, or an http(s) `url`, with `headers`")
        if self.type and (self.type == "stdio") != bool(is_program):
            raise ValueError(f'the type "{self.type}" needs {"a `url`" if is_program else "a `command`"}')
        return self


def read_servers(value: object, folder: Path | None = None) -> object:
    """The enabled entries by name, in planact's own form. `folder` is that of the settings file, if there is one."""
    if isinstance(value, str):
        try:
            value = json.loads(value)
        except ValueError as error:
            raise ValueError(f"it is not JSON ({error})") from None
    if not isinstance(value, Mapping):
        return value
    if _is_entry(value):
        raise ValueError('give the server a name, as in {"NAME": {...}} or [mcp.NAME]')
    servers = {}
    for name, entry in _unwrapped(value):
        if name in servers:
            raise ValueError(f'two servers are named "{name}"')
        if not isinstance(entry, Mapping):
            servers[name] = entry
        elif _is_enabled(name, own := _own_form(name, entry)):
            servers[name] = _placed(own, folder)
    return servers


def _unwrapped(config: Mapping[str, Any]) -> list[tuple[str, Any]]:
    wrapped = {name for name, value in config.items() if _snake(name) in _WRAPPERS and not _is_entry(value)}
    entries = []
    for name, value in config.items():
        if name in wrapped:
            entries += _unwrapped(_by_name(name, value))
        elif _holds_entries(value):
            raise ValueError(f'"{name}" holds servers, but is not a known wrapper. Call it "mcpServers"')
        # What else stands beside a wrapper is the other client's own settings.
        elif not wrapped or _is_entry(value) or (isinstance(value, Mapping) and any(map(_is_entry, value.values()))):
            entries.append((name, value))
    return entries


def _by_name(wrapper: str, servers: object) -> Mapping[str, Any]:
    if isinstance(servers, list) and all(isinstance(entry, Mapping) and "name" in entry for entry in servers):
        if len(named := {str(entry["name"]): entry for entry in servers}) == len(servers):
            return named
    elif isinstance(servers, Mapping):
        return servers
    raise ValueError(f'"{wrapper}" must hold servers, each with a name of its own')


def _is_entry(value: object) -> bool:
    """Also a misspelt one, which is to be reported and not passed over."""
    if not isinstance(value, Mapping):
        return isinstance(value, McpServer)
    keys = (_key(key) for key, item in value.items() if not isinstance(item, Mapping | McpServer))
    return any(get_close_matches(key, ("command", "url"), cutoff=0.8) for key in keys)


def _holds_entries(value: object) -> bool:
    if not isinstance(value, Mapping) or _is_entry(value):
        return False
    return any(_is_entry(item) for key, item in value.items() if _key(key) not in McpServer.model_fields)


def _own_form(name: str, entry: Mapping[str, Any]) -> dict[str, Any]:
    own: dict[str, Any] = {}
    for given, value in entry.items():
        for key, item in _translated(name, _key(given), value).items():
            if item not in (None, "") and own.setdefault(key, item) != item:
                raise ValueError(f'mcp.{name} gives "{key}" twice')
    if isinstance(words := own.get("command"), list) and words and isinstance(args := own.get("args", []), list):
        own |= {"command": words[0], "args": words[1:] + args}
    return own


def _translated(name: str, key: str, value: Any) -> dict[str, Any]:
    match key, value:
        case "type", str():
            return {key: _TYPES.get(_snake(value), _snake(value))}
        case "type", Mapping():
            return _own_form(name, value)
        case "command", Mapping():
            return _own_form(name, {"command" if each == "path" else each: item for each, item in value.items()})
        case "bearer_token_env_var", str():
            return {"headers": {"Authorization": f"Bearer ${{{value}}}"}}
        case "env", Mapping():
            return {key: {each: json.dumps(item) if isinstance(item, bool) else item for each, item in value.items()}}
    return {} if _IGNORED.fullmatch(key) else {key: value}


def _is_enabled(name: str, entry: dict[str, Any]) -> bool:
    """Takes the switches out of the entry."""
    try:
        switches = entry.pop("enabled", True), entry.pop("disabled", False)
        return TypeAdapter(tuple[bool, bool]).validate_python(switches) == (True, False)
    except ValidationError:
        raise ValueError(f"`enabled` and `disabled` in mcp.{name} take true or false") from None


def _placed(entry: dict[str, Any], folder: Path | None) -> dict[str, Any]:
    """A program that a trusted file names lies beside it, and not in whatever folder planact is run from."""

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [filled(item) for item in value]
        if isinstance(value, str):
            places = {"workspaceFolder": lambda: folder or Path.cwd(), "userHome": Path.home}
            return re.sub(r"\$\{(workspaceFolder|userHome)\}", lambda match: str(places[match[1]]()), value)
        return value

    entry = {key: filled(value) for key, value in entry.items()}
    if folder and "command" in entry:
        entry["cwd"] = str(folder / Path(str(entry.get("cwd", ""))).expanduser())
    return entry


def _key(given: object) -> str:
    return _KEYS.get(_snake(given), _snake(given))


def _snake(name: object) -> str:
    return to_snake(str(name))

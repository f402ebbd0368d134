import json
from pathlib import Path

import pytest

from planact import PlanactError
from planact.settings.loading import load_settings

PROGRAM = {"command": "uvx", "args": ["clock"], "env": {"DEBUG": "true"}}
REMOTE = {"url": "https://a.example/mcp", "headers": {"Authorization": "Bearer ${KEY}"}}


def servers(value):
    return load_settings({"mcp": value}).mcp


@pytest.mark.parametrize(
    "pasted",
    [
        {"mcpServers": {"box": PROGRAM}, "globalShortcut": "", "preferences": {"theme": "dark"}},
        {"servers": {"box": PROGRAM}, "inputs": [{"id": "key"}]},
        {"mcp": {"inputs": [], "servers": {"box": PROGRAM}}},
        {"$schema": "x", "mcp": {"box": PROGRAM}},
        {"context_servers": {"box": PROGRAM}},
        {"mcpServers": [PROGRAM | {"name": "box"}]},
        {"box": PROGRAM | {"disabled": False}, "a": REMOTE | {"disabled": True}, "b": {"enabled": False}},
    ],
)
def test_wrappers_are_taken_off(pasted):
    assert servers(pasted) == servers(json.dumps(pasted)) == servers({"box": PROGRAM})


@pytest.mark.parametrize("name", ["servers", "mcp", "commands", "url", "env", "type"])
def test_server_may_have_any_name(name):
    assert list(servers({name: PROGRAM})) == list(servers({"mcpServers": {name: PROGRAM}})) == [name]


def test_servers_beside_a_wrapper_are_kept():
    assert list(servers({"a": REMOTE, "mcpServers": {"b": PROGRAM}, "c": {"transport": REMOTE}})) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("pasted", "own"),
    [
        (PROGRAM | {"transport": "stdio", "timeout": 60, "alwaysAllow": [], "cwd": None}, PROGRAM | {"type": "stdio"}),
        ({"type": "local", "command": ["uvx", "clock"], "environment": {"DEBUG": True}}, PROGRAM | {"type": "stdio"}),
        ({"command": {"path": "uvx", "args": ["clock"], "env": PROGRAM["env"]}, "source": "custom"}, PROGRAM),
        ({"transport": REMOTE | {"type": "sse"}}, REMOTE | {"type": "sse"}),
        (REMOTE | {"type": "streamableHttp", "transport": "streamable-http"}, REMOTE | {"type": "http"}),
        ({"serverUrl": REMOTE["url"], "bearer_token_env_var": "KEY", "startup_timeout_sec": 5}, REMOTE),
        (REMOTE | {"type": "remote", "isActive": True, "description": "Tickets", "_comment": "Ours"}, REMOTE),
    ],
)
def test_other_clients_keys_are_understood(pasted, own):
    assert servers({"box": pasted}) == servers({"box": own})


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ({"mcpServers": {"box": {"comand": "x"}}}, 'mcp.box.*Did you mean "command"'),
        ({"servers": {}, "box": {"comand": "x"}}, 'mcp.box.*Did you mean "command"'),
        ({"box": PROGRAM | {"disabeld": True}}, 'mcp.box.*Did you mean "disabled"'),
        ({"box": REMOTE | {"oauth": {}}}, 'mcp.box.*no key "oauth"'),
        ({"box": PROGRAM | {"disabled": "maybe"}}, "mcp.box take true or false"),
        ({"box": REMOTE | {"type": "websocket"}}, "mcp.box.type.*'stdio', 'http' or 'sse'"),
        ({"box": PROGRAM | {"type": "http"}}, "needs a `url`"),
        ({"box": REMOTE | {"serverUrl": "https://b.example"}}, '"url" twice'),
        ({"mcpServer": {"box": PROGRAM}}, '"mcpServers"'),
        ({"box": REMOTE, "servers": {"box": PROGRAM}}, 'two servers are named "box"'),
        ({"mcpServers": [PROGRAM]}, "a name of its own"),
        (PROGRAM, "give the server a name"),
        ('"box": {}', "not JSON"),
    ],
)
def test_mistake_is_named(pasted, words):
    with pytest.raises(PlanactError, match=words):
        servers(pasted)


@pytest.mark.parametrize(
    "toml",
    [
        "[mcp.mcpServers.box]\ncommand = 'x'\nargs = ['${workspaceFolder}']",
        "[mcp_servers.box]\ncommand = ['x', '${workspaceFolder}']\ncwd = '${workspaceFolder}'",
        """mcp = '{"servers": {"box": {"transport": {"command": "x", "args": ["${workspaceFolder}"]}}}}'""",
    ],
)
def test_pasted_entry_needs_trust_and_starts_beside_its_file(toml):
    Path("planact.toml").write_text(toml)
    with pytest.raises(PlanactError, match="sets mcp, which needs your consent"):
        load_settings({})
    (folder := Path("elsewhere").absolute()).mkdir()
    box = load_settings({}, config=Path("planact.toml").rename(folder / "planact.toml")).mcp["box"]
    assert (box.cwd, box.args) == (str(folder), (str(folder),))

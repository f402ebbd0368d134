"""The commands, flags, settings and exit statuses of 95d0648. Later releases may add to them."""

import json
import re
from pathlib import Path

import pytest

from planact import Agent, PlanactError
from tests.released.scripts import Script, call

COMMANDS = {
    "run": "--thread --json --output -o --plan --plan-only --schema",
    "chat": "--thread",
    "resume": "--approve --decline --only --json --output -o",
    "runs list": "--limit --json",
    "runs show": "--html --json",
    "runs delete": "",
    "runs prune": "--older-than --keep --unfinished",
    "tools": "",
    "setup": "",
    "stop": "",
    "doctor": "--online",
    "eval": "--sample --results --fresh --compare --json",
    "memory list": "--json",
    "memory add": "",
    "memory forget": "--all",
    "trust": "",
    "serve": "--host --port",
}
ADDRESS = "http://127.0.0.1:9"
# Each setting's default, where `--help` can state it as a value, and a value that it takes.
SETTINGS = {
    "model": (None, "llama3.2:3b"),
    "base_url": (None, ADDRESS),
    "ollama_host": (None, ADDRESS),
    "openai_base_url": (None, ADDRESS),
    "openai_api_key": (None, "key"),
    "graph": ("auto", "react"),
    "mode": ("auto", "text"),
    "tools": (None, "calculator,weekday"),
    "mcp": (None, "{}"),
    "offer_facts": (None, True),
    "instructions": (None, "Be brief."),
    "prompt": (None, "{tools} {tool_names} {input} {agent_scratchpad}"),
    "temperature": (None, 0.5),
    "seed": (None, 1),
    "think": (None, True),
    "show_prompt": (None, True),
    "context_window": (None, 4096),
    "max_reply_tokens": (None, 100),
    "max_steps": (8, 1),
    "max_plan_steps": (12, 1),
    "max_replans": (2, 0),
    "parallel_steps": (None, 2),
    "max_tokens": (None, 1000),
    "max_seconds": (None, 1.5),
    "model_timeout": (600, 1.5),
    "tool_timeout": (60, 1.5),
    "workspace": (None, "."),
    "docs": (None, "."),
    "search_backend": ("auto", "searxng"),
    "searxng_url": (None, ADDRESS),
    "serpapi_api_key": (None, "key"),
    "bocha_api_key": (None, "key"),
    "serpapi_url": ("https://serpapi.com", ADDRESS),
    "bocha_url": ("https://api.bochaai.com", ADDRESS),
    "wikipedia_url": ("https://{lang}.wikipedia.org", ADDRESS),
    "geocoding_url": ("https://geocoding-api.open-meteo.com", ADDRESS),
    "weather_url": ("https://api.open-meteo.com", ADDRESS),
    "stock_url": ("https://query1.finance.yahoo.com", ADDRESS),
    "contact": (None, "ada@example.org"),
    "scraper_allow": (None, "127.0.0.1"),
    "approval": ("ask", "deny"),
    "download": ("ask", "deny"),
    "database_url": (None, "postgresql://127.0.0.1:9/runs"),
    "redis_url": (None, "redis://127.0.0.1:9"),
    "api_keys": (None, "ada:0123456789abcdef"),
    "worker_slots": (64, 1),
    "max_user_runs": (32, 1),
    "max_request_bytes": (1_000_000, 1000),
    "home": (None, "home"),
}
VALUES = {name: value for name, (_, value) in SETTINGS.items()}
CHOICES = {
    "graph": "react plan_execute auto",
    "mode": "native schema text auto",
    "search_backend": "auto ddgs searxng serpapi bocha",
    "approval": "ask allow deny",
    "download": "ask allow deny",
}


def flag(name):
    return "--" + name.replace("_", "-")


def options_in(usage):
    """The help of each option, by each of its names."""
    entries = re.split(r"\n  (?=-)", re.split(r"\n(?:Common o|O)ptions:", usage, maxsplit=1)[1])
    return {name: entry for entry in entries for name in re.findall(r"(?<!\S)-[\w-]+", re.split(r"\s\s", entry)[0])}


@pytest.mark.parametrize("command", COMMANDS)
def test_command_has_its_flags_and_one_for_every_setting(cli, command):
    shown = cli(*command.split(), "--help")
    common = ["--yes", "-y", "--config", "--debug", "-h", "--no-think", "--no-show-prompt", "--no-offer-facts"]
    assert shown.status == 0
    assert options_in(shown.out).keys() >= {*COMMANDS[command].split(), *common, *map(flag, SETTINGS)}


def test_version_is_printed(cli):
    assert re.search(r"planact.* \d+\.\d+", cli("--version").out)


def test_help_states_the_defaults(cli):
    options = options_in(cli("run", "--help").out)
    for name, (default, _) in SETTINGS.items():
        if default is not None:
            # A line may break in the middle of an address.
            assert re.search(rf"(?i)default:{re.escape(str(default))}(?!\d)", "".join(options[flag(name)].split())), (
                name
            )


def test_other_defaults_show_in_a_run(ollama):
    Script(ollama, "large", [*(call("calculator", expression=f"{n}+1") for n in range(8)), "Enough."])
    stream = list(Agent().stream("Count."))
    request, result = ollama.requests[0], stream[-1].result
    assert (request["model"], request["think"], request["options"].get("seed")) == ("qwen3.5:4b", False, None)
    assert request["options"].items() >= {"temperature": 0, "num_ctx": 8192, "num_predict": 2048}.items()
    assert (result.stop_reason, len(result.calls)) == ("max_steps", 8)
    assert "prompted" not in {event.type for event in stream}


def test_every_setting_is_an_argument_a_key_and_a_flag(cli):
    Path("all.toml").write_text("\n".join(f"{name} = {json.dumps(value)}" for name, value in VALUES.items()))
    Agent(**VALUES)
    Agent(config="all.toml")
    listed = cli("tools", *(flag(name) if value is True else f"{flag(name)}={value}" for name, value in VALUES.items()))
    assert (listed.status, re.findall(r"^(\w+)\(", listed.out, re.M)) == (0, ["calculator", "weekday"])
    with pytest.raises(PlanactError, match="no_such_setting"):
        Agent(no_such_setting=1)


def test_every_setting_is_a_variable(cli, monkeypatch):
    for name, value in VALUES.items():
        monkeypatch.setenv(f"PLANACT_{name.upper()}", str(value))
    listed = cli("tools")
    assert (listed.status, re.findall(r"^(\w+)\(", listed.out, re.M)) == (0, ["calculator", "weekday"])


@pytest.mark.parametrize("name", CHOICES)
def test_setting_takes_each_of_its_choices_and_no_other(name):
    for choice in CHOICES[name].split():
        Agent(tools=[], **{name: choice})
    with pytest.raises(PlanactError, match=name):
        Agent(tools=[], **{name: "nonsense"})


def test_flag_beats_variable_which_beats_env_file_which_beats_toml(ollama, cli, monkeypatch):
    def seed(*flags):
        Script(ollama, "large", ["Hello."])
        cli("run", "Hello.", "--tools", "calculator", *flags)
        return ollama.requests[0]["options"]["seed"]

    Path("planact.toml").write_text("seed = 1")
    assert seed() == 1
    Path(".env").write_text("PLANACT_SEED=2")
    assert seed() == 2
    monkeypatch.setenv("PLANACT_SEED", "3")
    assert (seed(), seed("--seed", 4)) == (3, 4)


@pytest.mark.parametrize(
    ("replies", "status", "exit_status"),
    [
        (["Hello."], "done", 0),
        ([call("calculator", expression="6*7"), "About 42."], "partial", 3),
        ([call("write_file", path="a.txt", content="A")], "waiting", 4),
    ],
)
def test_exit_status_follows_the_result(ollama, cli, replies, status, exit_status):
    Script(ollama, "large", replies)
    ran = cli("run", "Go.", "--json", "--max-steps", 1, "--tools", "calculator", "--tools", "write_file")
    assert (json.loads(ran.out)["status"], ran.status) == (status, exit_status)


def test_error_exits_with_1_and_wrong_usage_with_2(cli):
    assert [cli(*args).status for args in (["runs", "show", "missing"], ["run", "--nonsense"], ["nonsense"])] == [
        1,
        2,
        2,
    ]


def test_interruption_exits_with_130(cli):
    Path("impatient.py").write_text("raise KeyboardInterrupt")
    assert cli("tools", "--tools", "impatient.py").status == 130

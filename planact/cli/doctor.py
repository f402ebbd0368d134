"""`planact doctor`: checks each part and names the remedy. To add a check, write a function and list it."""

import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal

import click
import httpx

from planact.cli import terminal
from planact.cli.options import GroupedHelp, with_settings
from planact.errors import PlanactError, explain_imports, one_line
from planact.install import api, find_server, list_models, model_name, ollama_tag
from planact.install.advice import INSTALL_NEWEST, has_nvidia_driver, keeps_one_prompt, version_warning
from planact.install.choice import FALLBACK_MODEL, named_model
from planact.install.records import unusable_home
from planact.install.setup import missing_model
from planact.install.tags import OPENAI_PREFIX, is_among
from planact.settings import DEFAULT_MODEL, Settings
from planact.settings.address import is_loopback, openai_url, without_login

if TYPE_CHECKING:
    from planact.models.providers.base import Provider

Verdict = Literal["ok", "warning", "broken", "skipped"]
_STYLES: dict[Verdict, str] = {"ok": "green", "warning": "yellow", "broken": "red", "skipped": "dim"}


@dataclass(frozen=True)
class Finding:
    text: str
    verdict: Verdict = "ok"


@dataclass(frozen=True)
class Check:
    """`run` raises PlanactError if its part is broken. It is skipped if the check that it `needs` did not pass."""

    name: str
    run: Callable[[Settings], Finding]
    needs: str | None = None


def check_python(settings: Settings) -> Finding:
    return Finding(f"{platform.python_version()} on {platform.system()} {platform.machine()}")


def check_settings(settings: Settings) -> Finding:
    # Names only: values can hold keys. Settings that are not valid end the command before any check.
    given = ", ".join(sorted(settings.model_fields_set))
    return Finding(f"valid; given: {given}" if given else "all defaults")


def check_home(settings: Settings) -> Finding:
    nearest = next(folder for folder in (settings.home, *settings.home.parents) if os.path.lexists(folder))
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise unusable_home(settings.home, error) from error
    return Finding(str(settings.home))


def check_ollama(settings: Settings) -> Finding:
    url = find_server(settings)
    list_models(url)
    number = api.version(url)
    found = f"Ollama {number or '(version unknown)'} at {without_login(url)}"
    if warning := version_warning(number):
        return Finding(f"{found}. {warning}", "warning")
    if keeps_one_prompt(number):
        return Finding(f"{found}. It caches only one prompt, which is slow on a CPU. From 0.30, it keeps several.")
    return Finding(found)


def check_ollama_model(settings: Settings) -> Finding:
    model, tags = model_name(settings), list_models(find_server(settings))
    if not is_among(model, tags):
        raise missing_model(settings, model, tags)
    if model == FALLBACK_MODEL and not named_model(settings):
        return Finding(f"{model} is much weaker than {DEFAULT_MODEL}. Run `planact setup` to get that.", "warning")
    return Finding(model)


def check_ollama_tools(settings: Settings) -> Finding:
    able = api.capabilities(find_server(settings), ollama_tag(model_name(settings)))
    if "tools" in able:
        return Finding("the model has native tool calls" + (", and can think" if "thinking" in able else ""))
    if settings.mode == "native":
        raise PlanactError("The model has no native tool calls. Use --mode auto, or choose another model.")
    return Finding("the model has no native tool calls, so they are asked for in the prompt")


def check_ollama_gpu(settings: Settings) -> Finding:
    url, model = find_server(settings), model_name(settings)
    try:
        loaded = next((entry for tag, entry in api.loaded_models(url).items() if is_among(model, [tag])), None)
    except api.OllamaError:
        return Finding("the server does not tell", "skipped")
    if not loaded:
        return Finding("the model is not loaded; run a task, then check again", "skipped")
    found = f"{loaded.size_vram / 1e9:.1f} of {loaded.size / 1e9:.1f} GB in GPU memory (size_vram)"
    if loaded.size_vram:
        return Finding(found if loaded.size_vram >= loaded.size else f"{found}; the rest runs on the CPU")
    if is_loopback(url) and has_nvidia_driver():
        return Finding(f"{found}, though there is an NVIDIA driver. {INSTALL_NEWEST}.", "warning")
    return Finding(f"{found}; the model runs on the CPU")


def check_openai_package(settings: Settings) -> Finding:
    with explain_imports("An openai: model", extra="openai"):
        import_module("langchain_openai")
    return Finding("langchain-openai is installed")


def check_openai_server(settings: Settings) -> Finding:
    _openai_models(settings)
    return Finding(without_login(openai_url(settings)))


def check_openai_model(settings: Settings) -> Finding:
    name, served = model_name(settings).removeprefix(OPENAI_PREFIX), _openai_models(settings)
    if name in served or f"{name}:latest" in served:
        return Finding(name)
    # Only a warning, since some servers answer to any name, and some list nothing.
    others = f" If calls fail, choose one of: {one_line(', '.join(served))}." if served else ""
    return Finding(f'The server does not list "{name}".{others}', "warning")


def check_openai_tools(settings: Settings) -> Finding:
    return Finding("the server does not tell; if tool calls fail, use --mode text", "skipped")


def _openai_models(settings: Settings) -> list[str]:
    url, key = openai_url(settings), settings.openai_api_key
    headers = {"Authorization": f"Bearer {key.get_secret_value().strip()}"} if key else {}
    shown = without_login(url)
    try:
        with api.open_client(url, api.QUICK_SECONDS) as client:
            response = client.get("/models", headers=headers)
    except (httpx.LocalProtocolError, UnicodeEncodeError):
        raise PlanactError("The key holds characters that cannot be sent. Correct OPENAI_API_KEY.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise PlanactError(f"{shown} does not answer: {one_line(error)}. Start it, or correct base_url.") from error
    if response.status_code in (401, 403):
        raise PlanactError(f"{shown} wants a valid key. Set OPENAI_API_KEY.")
    if response.is_server_error:
        raise PlanactError(f"{shown} failed with HTTP {response.status_code}. See its log, or try again later.")
    try:
        return [str(entry["id"]) for entry in response.json()["data"]]
    except (ValueError, LookupError, TypeError):
        return []


def check_own_tools(settings: Settings) -> Finding:
    from planact.deps import AgentDeps
    from planact.tools.mcp.pool import one_run

    deps = AgentDeps(lambda: settings)
    with one_run(), terminal.prints_aside():
        remotes, outages = deps.remote_offer("")
    if outages:
        raise PlanactError(" ".join(outages))
    return Finding(f"{len(deps.tools) + len(remotes)} tools, {len(remotes)} of them from MCP servers")


def check_size(settings: Settings) -> Finding:
    from planact.models.providers.base import UNKNOWN_SIZE

    provider = _provider(settings)
    if not (billions := provider.profile.billions):
        return Finding(UNKNOWN_SIZE, "warning") if provider.is_nearby else Finding("unknown; assumed to be large")
    told = f"as {provider.facts.server or 'the server'} says" if provider.facts.billions else "assumed from its name"
    return Finding(f"{billions:.3g}B parameters, {'as you set' if settings.model_size else told}")


def check_window(settings: Settings) -> Finding:
    provider = _provider(settings)
    window, told, server = provider.profile.window, provider.facts.window, provider.facts.server or "the server"
    if settings.context_window:
        if told and told < window:
            return Finding(f"{window} tokens, as you set, but {server} has {told}. Lower --context-window.", "warning")
        return Finding(f"{window} tokens, as you set")
    if not told:
        return Finding(f"{window} tokens, assumed, since {server} does not tell. Set --context-window.", "warning")
    return Finding(f"{window} tokens, " + (f"as {server} says" if window == told else f"of the model's {told}"))


def check_slots(settings: Settings) -> Finding:
    facts = _provider(settings).facts
    if facts.slots:
        return Finding(f"{facts.slots}; more requests than that wait in planact")
    if facts.assumed_slots:
        return Finding(
            f"{facts.assumed_slots}, assumed, since {facts.server} does not tell. If it has more, set --parallel-steps."
        )
    return Finding("unknown, so requests are not held back")


def check_techniques(settings: Settings) -> Finding:
    from planact.techniques.presets import choose

    return Finding(", ".join(choose(settings, _provider(settings).profile.billions)) or "none")


def _provider(settings: Settings) -> "Provider":
    from planact.models.providers.connect import connect

    return connect(model_name(settings), settings)


MODEL_CHECKS = [
    Check("size", check_size, needs="model"),
    Check("window", check_window, needs="size"),
    Check("slots", check_slots, needs="size"),
    Check("help", check_techniques, needs="size"),
]
GENERAL_CHECKS = [
    Check("python", check_python),
    Check("settings", check_settings),
    Check("home", check_home),
]
OLLAMA_CHECKS = [
    Check("server", check_ollama),
    Check("model", check_ollama_model, needs="server"),
    Check("tools", check_ollama_tools, needs="model"),
    Check("gpu", check_ollama_gpu, needs="model"),
]
OPENAI_CHECKS = [
    Check("package", check_openai_package),
    Check("server", check_openai_server),
    Check("model", check_openai_model, needs="server"),
    Check("tools", check_openai_tools, needs="model"),
]


def online_checks() -> list[Check]:
    from planact.cli.online import OnlineChecks

    def check(run: Callable[[Settings], str]) -> Check:
        return Check(run.__name__, lambda settings: Finding(run(settings)))

    web = OnlineChecks()
    return [check(run) for run in (web.search, web.wikipedia, web.scraper, web.weather, web.stocks)]


@click.command(cls=GroupedHelp)
@click.option("--online", is_flag=True, help="Also try each web service with a real request.")
@with_settings
def doctor(settings: Settings, online: bool) -> None:
    """Check each part, and name the remedy for what is broken. Downloads nothing."""
    provider_checks = OPENAI_CHECKS if (settings.model or "").startswith(OPENAI_PREFIX) else OLLAMA_CHECKS
    broken = False
    own = [Check("on offer", check_own_tools)] if settings.mcp or settings.tools else []
    checks = GENERAL_CHECKS + provider_checks + MODEL_CHECKS + own + (online_checks() if online else [])
    for name, finding in examine(settings, checks):
        terminal.out.print(f"{finding.verdict:<8}", style=_STYLES[finding.verdict], end=" ")
        terminal.out.print(f"{name:<9}", terminal.clean(finding.text))
        broken = broken or finding.verdict == "broken"
    if broken:
        raise SystemExit(1)


def examine(settings: Settings, checks: list[Check]) -> Iterator[tuple[str, Finding]]:
    passed: set[str] = set()
    for check in checks:
        if check.needs and check.needs not in passed:
            finding = Finding(f"needs the {check.needs}", "skipped")
        else:
            try:
                finding = check.run(settings)
                passed.add(check.name)
            except PlanactError as error:
                finding = Finding(str(error), "broken")
        yield check.name, finding

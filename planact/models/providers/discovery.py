"""Asking an OpenAI-compatible server about its model. Each kind of server tells in a place of its own, if at all."""

import re
from contextlib import suppress
from typing import Any

import httpx

from planact.models.providers.base import Facts, positive
from planact.models.providers.ollama.loading import KEEP_ALIVE, load, version_of, wants_keep_alive
from planact.models.providers.ollama.schema import sorts_fields

LLAMA_CPP, OLLAMA, LM_STUDIO = "llama.cpp", "Ollama", "LM Studio"
_BY_OWNER = {
    "llamacpp": LLAMA_CPP,
    "vllm": "vLLM",
    "sglang": "SGLang",
    "library": OLLAMA,
    "organization_owner": LM_STUDIO,
}
DEFAULT_SLOTS = {OLLAMA: 1, LLAMA_CPP: 4, LM_STUDIO: 4}
_LEAST_WINDOW = 256
_USUAL_DESKTOP_WINDOW = 4096
_SECONDS = 5
# As in 4b, 1.7B, 1_5b, E4B, 8x7b or 135M. The A3B of a mixture counts only its active part, and 1M is a window.
_SIZE = re.compile(
    r"(?<![a-z\d.])e?(?:(?P<experts>\d+)x)?(?:(?P<b>\d+(?:\.\d+|_\d)?)b|(?P<m>\d{2,3})m)(?![a-z\d])", re.IGNORECASE
)


def discover(http: httpx.Client, name: str, is_nearby: bool) -> Facts:
    """`http` has the address of the OpenAI routes. A hosted service is asked only for its list of models."""
    facts, root = Facts(), str(http.base_url).rstrip("/").removesuffix("/v1")
    entry = _listed(http, name)
    facts.server = _BY_OWNER.get(str(entry.get("owned_by")), "")
    # As llama.cpp, vLLM and OpenRouter name it.
    for field in ("n_ctx", "max_model_len", "context_length"):
        facts.window = facts.window or _window(entry.get(field))
    facts.billions = _billions(entry.get("n_params"))
    http.base_url = root
    readers = {LLAMA_CPP: _ask_llama_cpp, OLLAMA: _ask_ollama, LM_STUDIO: _ask_lm_studio}
    for server, read in readers.items():
        if facts.server == server or (is_nearby and not facts.server):
            with suppress(httpx.HTTPError, ValueError, LookupError, TypeError, AttributeError):
                read(http, name, facts)
                facts.server = server
    if facts.server in (OLLAMA, LM_STUDIO):
        facts.assumed_window = _USUAL_DESKTOP_WINDOW
    # vLLM's `root` is the repository behind a name that the operator chose.
    names = (str(entry.get("root") or ""), str(entry.get("id") or ""), name)
    facts.named_billions = next(filter(None, map(size_in, names)), None)
    return facts


def size_in(name: str) -> float | None:
    """In billions of parameters."""
    if not (size := _SIZE.search(name.rstrip("/").rpartition("/")[2])):
        return None
    return float(size["b"].replace("_", ".")) * int(size["experts"] or 1) if size["b"] else int(size["m"]) / 1000


def _listed(http: httpx.Client, name: str) -> dict[str, Any]:
    with suppress(httpx.HTTPError, ValueError, LookupError, TypeError, AttributeError):
        entries = http.get("/models", timeout=_SECONDS).json()["data"]
        # A server of one model answers to any name.
        [entry] = [entry for entry in entries if entry.get("id") in (name, f"{name}:latest")] or entries
        return dict(entry | (entry.get("meta") or {}))
    return {}


def _ask_llama_cpp(http: httpx.Client, name: str, facts: Facts) -> None:
    told = http.get("/props", params={"model": name, "autoload": "false"}, timeout=_SECONDS).json()
    facts.window = _window(told["default_generation_settings"]["n_ctx"]) or facts.window
    facts.slots = positive(told.get("total_slots"))


def _ask_ollama(http: httpx.Client, name: str, facts: Facts) -> None:
    """Its OpenAI route cannot set the window, and drops the oldest messages of a prompt that is too long for it."""
    shown = http.post("/api/show", json={"model": name}, timeout=_SECONDS).json()
    facts.billions = _billions(shown["model_info"].get("general.parameter_count"))
    facts.sorts_fields = sorts_fields(shown.get("details"), version_of(http))
    if loaded := load(http, name):
        facts.window = _window(loaded.window)
        if wants_keep_alive(http, name):
            load(http, name, keep_alive=KEEP_ALIVE)
    if not facts.window and (fixed := re.search(r"^num_ctx\s+(\d+)", shown.get("parameters") or "", re.MULTILINE)):
        facts.window = _window(int(fixed[1]))


def _ask_lm_studio(http: httpx.Client, name: str, facts: Facts) -> None:
    for model in http.get("/api/v1/models", timeout=_SECONDS).json()["models"]:
        instances = {instance["id"]: instance["config"] for instance in model["loaded_instances"]}
        if name in (model["key"], *instances):
            config: dict[str, Any] = instances.get(name) or next(iter(instances.values()), {})
            facts.billions = size_in(model.get("params_string") or "")
            facts.window, facts.slots = _window(config.get("context_length")), positive(config.get("parallel"))


def _window(reported: object) -> int | None:
    return size if (size := positive(reported)) and size >= _LEAST_WINDOW else None


def _billions(parameters: object) -> float | None:
    return count / 1e9 if (count := positive(parameters)) else None

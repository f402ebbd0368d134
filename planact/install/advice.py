"""When the user would be better off with another Ollama."""

import re
import shutil

OLDEST_VERSION = "0.24"
# An installed Ollama is preferred to the private one, once that has stopped.
INSTALL_NEWEST = "Get the newest Ollama from https://ollama.com/download, then run `planact stop` and `planact setup`"


def version_warning(version: str | None) -> str | None:
    if is_older(version, OLDEST_VERSION):
        return f"Ollama {version} is older than {OLDEST_VERSION}, so models may fail to load. {INSTALL_NEWEST}."
    return None


def keeps_one_prompt(version: str | None) -> bool:
    """From 0.30 on, Ollama runs llama.cpp's server, which keeps earlier prompts in memory."""
    return is_older(version, "0.30")


def is_older(version: str | None, than: str) -> bool:
    """A server that does not tell is taken to be new. So is a build from source, which calls itself 0.0.0."""
    return (0, 0, 0) < _numbers(version or "") < _numbers(than)


def has_nvidia_driver() -> bool:
    return shutil.which("nvidia-smi") is not None


def _numbers(version: str) -> tuple[int, ...]:
    match = re.match(r"v?(\d+)\.(\d+)(?:\.(\d+))?", version)
    return tuple(map(int, match.groups("0"))) if match else ()

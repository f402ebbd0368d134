"""When the user would be better off with another Ollama."""

import re
import shutil

OLDEST_VERSION = "0.24"
# An installed Ollama is preferred to the private one, once that has stopped.
INSTALL_NEWEST = "Get the newest Ollama from https://ollama.com/download, then run `planact stop` and `planact setup`"


def version_warning(version: str | None) -> str | None:
    numbers = _major_and_minor(version or "")
    # A build from source calls itself 0.0.0.
    if (0, 0) < numbers < _major_and_minor(OLDEST_VERSION):
        return f"Ollama {version} is older than {OLDEST_VERSION}, so models may fail to load. {INSTALL_NEWEST}."
    return None


def keeps_one_prompt(version: str | None) -> bool:
    """From 0.30 on, Ollama runs llama.cpp's server, which keeps earlier prompts in memory."""
    return (0, 0) < _major_and_minor(version or "") < (0, 30)


def has_nvidia_driver() -> bool:
    return shutil.which("nvidia-smi") is not None


def _major_and_minor(version: str) -> tuple[int, int]:
    match = re.match(r"v?(\d+)\.(\d+)", version)
    return (int(match[1]), int(match[2])) if match else (0, 0)

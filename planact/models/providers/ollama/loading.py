"""Loading a model into Ollama's memory, which is the only way to learn how that server is set up to hold it."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from planact.install.tags import is_among
from planact.models import phases

KEEP_ALIVE = "1h"
# Ollama's own five minutes, give or take the time that we need to ask.
_UNSET_SECONDS = range(270, 310)
_NO_ANSWER = (httpx.HTTPError, ValueError, LookupError, TypeError, AttributeError)


@dataclass(frozen=True)
class Loaded:
    window: object
    seconds_left: int


def load(http: httpx.Client, tag: str, **fields: Any) -> Loaded | None:
    phases.enter("loading")
    with suppress(*_NO_ANSWER):
        http.post("/api/generate", json={"model": tag, **fields})
        return _loaded(http, tag)
    return None


def is_loaded(http: httpx.Client, tag: str) -> bool:
    """True also of a server that does not tell."""
    with suppress(*_NO_ANSWER):
        return _loaded(http, tag) is not None
    return True


def version_of(http: httpx.Client) -> str | None:
    with suppress(*_NO_ANSWER):
        return str(http.get("/api/version", timeout=10).json()["version"])
    return None


def wants_keep_alive(http: httpx.Client, tag: str, **fields: Any) -> bool:
    """A request's `keep_alive` overrides OLLAMA_KEEP_ALIVE, which may be set where only the server sees it."""
    if os.environ.get("OLLAMA_KEEP_ALIVE"):
        return False
    try:
        loaded = _loaded(http, tag)
    except _NO_ANSWER:
        return True
    if not loaded or loaded.seconds_left < _UNSET_SECONDS.start:
        loaded = load(http, tag, **fields)
    return loaded is not None and loaded.seconds_left in _UNSET_SECONDS


def _loaded(http: httpx.Client, tag: str) -> Loaded | None:
    response = http.get("/api/ps", timeout=10)
    for entry in response.json()["models"]:
        if is_among(tag, [entry["name"]]):
            left = datetime.fromisoformat(entry["expires_at"]) - parsedate_to_datetime(response.headers["date"])
            return Loaded(entry.get("context_length"), int(left.total_seconds()))
    return None

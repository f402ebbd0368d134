"""Searching with ddgs. Its own scheduler asks two engines at a time and gives nothing until it is done with all."""

import os
import re
import threading
import time
from concurrent import futures
from functools import partial
from itertools import zip_longest
from typing import Any

import httpx

from planact.deadline import pause, spawn
from planact.errors import ToolError
from planact.tools.builtin.web.exchange import CONNECT_SECONDS
from planact.tools.builtin.web.failures import Malformed, Unreachable
from planact.tools.builtin.web.proxies import proxy_for, with_known_scheme

DDGS_NAME = "the default search (ddgs)"
ALTERNATIVES = "The user can set BOCHA_API_KEY to search with Bocha, which is reachable from mainland China"

_POLL_SECONDS = 0.02

Hits = list[dict[str, Any]]


def ask_engines(query: str, region: str, wanted: int, seconds: float) -> Hits:
    """Ask all engines side by side, until `wanted` pages have arrived, all have replied, or the time is up."""
    from ddgs.engines import ENGINES

    names = sorted(ENGINES["text"], key=lambda name: -ENGINES["text"][name].priority)
    asked = [spawn(partial(_ask, name, query, region, wanted), threading.Event()) for name in names]
    end = time.monotonic() + seconds
    while not all(reply.done() for reply in asked) and time.monotonic() < end:
        if len({hit.get("href") for hit in _arrived(asked)}) >= wanted:
            break
        pause(_POLL_SECONDS)
    errors = [reply.exception() if reply.done() else Unreachable(DDGS_NAME, "it timed out") for reply in asked]
    if hits := _arrived(asked):
        return hits
    silent = [error for error in errors if isinstance(error, Unreachable)]
    if len(silent) == len(asked):
        raise silent[0]
    if len(silent) > len(asked) / 2:
        raise ToolError(f"ddgs has no hits, but {len(silent)} of its {len(asked)} engines are silent. {ALTERNATIVES}.")
    if all(errors):
        raise next(error for error in errors if error and error not in silent)
    return []


def _arrived(asked: list[futures.Future[Hits]]) -> Hits:
    """Each engine's best hit, then each one's second, and so on."""
    lists = [reply.result() for reply in asked if reply.done() and not reply.exception()]
    return [hit for rank in zip_longest(*lists) for hit in rank if hit]


def _ask(engine: str, query: str, region: str, wanted: int) -> Hits:
    from ddgs import DDGS
    from ddgs.exceptions import DDGSException, TimeoutException

    proxy = with_known_scheme(os.environ.get("DDGS_PROXY", "")) or proxy_for(httpx.URL("https://duckduckgo.com"))
    # The text of an error is never passed on, since it can hold the proxy's password.
    try:
        # One instance for each call, since its engines are not safe to share between threads.
        found = DDGS(proxy=proxy, timeout=CONNECT_SECONDS).text(
            query, region=region, max_results=wanted, backend=engine
        )
    except TimeoutException:
        raise Unreachable(DDGS_NAME, "it timed out") from None
    except DDGSException as error:
        # Only the text tells these apart.
        if "no results" in str(error).lower():
            return []
        if re.search("connect|dns|sending request|proxy|tunnel|certificate|network", str(error), re.IGNORECASE):
            raise Unreachable(DDGS_NAME, "the connection failed") from None
        raise Malformed("ddgs") from None
    except Exception:
        # ddgs wraps every error but that of setting up its HTTP client.
        if not proxy:
            raise
        raise ToolError("ddgs cannot use the proxy's address. Correct DDGS_PROXY, HTTPS_PROXY or ALL_PROXY.") from None
    if not isinstance(found, list) or not all(isinstance(hit, dict) for hit in found):
        raise Malformed("ddgs")
    return found

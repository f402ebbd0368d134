"""Pulling a model from Ollama's library."""

import time
from collections.abc import Iterator

from planact.deadline import Overdue, run_with_timeout
from planact.errors import PlanactError
from planact.install import api
from planact.install.advice import INSTALL_NEWEST
from planact.install.progress import Progress

MANIFEST_SECONDS = 45.0
STALL_SECONDS = 45.0


class PullError(PlanactError):
    """A pull that failed. If it had `begun`, the library can be reached, and another try will continue it."""

    def __init__(self, tag: str, reason: str, begun: bool) -> None:
        self.reason, self.begun = reason, begun
        remedy = "Try again to continue" if begun else "Check the name and the network, or use hf:REPO or FILE.gguf"
        super().__init__(f'Ollama could not pull "{tag}": {reason}. {remedy}.')


def pull(url: str, tag: str, progress: Progress) -> None:
    progress.say(f"Pulling {tag}")
    begun, latest, moved_at = False, None, time.monotonic()
    try:
        # Ollama is silent while it verifies the download, which takes minutes on a slow disk.
        for update in _from_first_layer(api.pull(url, tag, api.SLOW_SECONDS)):
            # Ollama repeats its last line for as long as a download is stuck.
            if update != latest:
                latest, moved_at = update, time.monotonic()
            elif time.monotonic() - moved_at > STALL_SECONDS and update.completed < update.total:
                raise PullError(tag, "the download has stalled", begun)
            begun = begun or update.completed > 0
            if update.total:
                progress.advance(update.status, update.completed, update.total)
            elif update.status.startswith("verifying"):
                progress.say("Verifying the download")
    except Overdue:
        raise PullError(tag, "the library does not answer", begun) from None
    except api.OllamaError as error:
        if "manifest: 412" in error.reason:
            raise PlanactError(f'"{tag}" needs a newer version of Ollama. {INSTALL_NEWEST}.') from error
        raise PullError(tag, error.reason, begun) from error


def _from_first_layer(updates: Iterator[api.Update]) -> Iterator[api.Update]:
    """Raises Overdue if no layer is announced soon. A thread waits, since httpx has one timeout for a reply."""
    layers = (update for update in updates if update.total)
    if first := run_with_timeout(MANIFEST_SECONDS, lambda: next(layers, None)):
        yield first
        yield from updates

"""Pulling a model from Ollama's library."""

import time

from planact.errors import PlanactError
from planact.models.local import api
from planact.models.local.progress import Progress

STALL_SECONDS = 45.0


class PullError(PlanactError):
    """A pull that failed. If it had `begun`, the library can be reached, and another try will continue it."""

    def __init__(self, tag: str, reason: str, begun: bool) -> None:
        self.reason, self.begun = reason, begun
        cure = "Try again to continue" if begun else "Check the name and the network, or use hf:REPO or FILE.gguf"
        super().__init__(f'Ollama could not pull "{tag}": {reason}. {cure}.')


def pull(url: str, tag: str, progress: Progress, patience: float = api.SLOW_SECONDS) -> None:
    """`patience` is how long the server may stay silent, as it does while it verifies a large model."""
    progress.say(f"Pulling {tag}")
    begun, latest, moved_at = False, None, time.monotonic()
    try:
        for update in api.pull(url, tag, patience):
            # Ollama repeats its last line for as long as a download is stuck.
            if update != latest:
                latest, moved_at = update, time.monotonic()
            elif time.monotonic() - moved_at > STALL_SECONDS and update.completed < update.total:
                raise PullError(tag, "the download has stalled", begun)
            begun = begun or update.completed > 0
            if update.total:
                progress.advance(update.status, update.completed, update.total)
    except api.OllamaError as error:
        raise PullError(tag, error.reason, begun) from error

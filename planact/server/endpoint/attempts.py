"""Knowing a request again, so that a retry or a regenerated reply does not start its task a second time."""

import time
from dataclasses import dataclass

from langgraph.store.base import BaseStore
from pydantic import BaseModel

_NAMESPACE = ("planact", "attempts", "1")
_SAME_CHAT_SECONDS = 3600


class Attempt(BaseModel):
    """A run that a request has started. The field names are the stored format, and none holds a user's text."""

    message: str
    """The id of its task among the thread's messages."""
    thread: str
    before: str | None
    """The thread's latest checkpoint when the request came."""
    changed: bool | None = None
    """Whether it tried a change before its first reply. None until there is one."""
    saved: float = 0


@dataclass(frozen=True)
class Attempts:
    """Without a chat's id, a request that comes again much later is taken for a new one, such as a daily job's."""

    store: BaseStore
    has_chat_id: bool

    def note(self, key: str, attempt: Attempt) -> None:
        self.store.put(_NAMESPACE, key, attempt.model_dump() | {"saved": time.time()}, index=False)

    def latest(self, key: str) -> Attempt | None:
        if not (item := self.store.get(_NAMESPACE, key)):
            return None
        attempt = Attempt.model_validate(item.value)
        return attempt if self.has_chat_id or time.time() - attempt.saved < _SAME_CHAT_SECONDS else None

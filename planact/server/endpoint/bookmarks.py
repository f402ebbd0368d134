"""Finding a conversation's thread again. A client sends only the messages, so a digest of them is the key."""

import json
import time
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import accumulate

from langgraph.store.base import BaseStore
from pydantic import BaseModel

from planact.server.endpoint.request import Message

FORMAT = 1
_NAMESPACE = ("planact", "conversations")
_REPLIES_SEARCHED = 10
_MOST_ALIKE = 10


class Bookmark(BaseModel):
    """Where a thread stood after one reply. The field names are the stored format, and none holds a user's text."""

    format: int = FORMAT
    thread: str
    checkpoint: str
    turn: str
    reply: str
    """The digest of the reply."""
    message: str = ""
    """The id of the answer among the thread's messages."""
    pause: str = ""
    """The id of the pause that the reply asks about."""
    question: str = ""
    """The digest of how it asks."""
    has_system: bool = False
    saved: float = 0


def digest(text: str) -> str:
    """Clients trim and rewrap text, so white space does not count."""
    return sha256("".join(text.split()).encode(errors="replace")).hexdigest()


class Bookmarks:
    """Those of one conversation. `owner` keeps apart those of different users, and of chats that have an id."""

    def __init__(self, store: BaseStore, owner: Sequence[str], dialogue: Sequence[Message]) -> None:
        self.store, self.dialogue = store, dialogue
        # For each message, the digest of all that came before it; and then that of the whole.
        self._keys = list(
            accumulate(
                dialogue,
                lambda key, message: digest(f"{key}{message.role}:{message.said}"),
                initial=sha256(json.dumps(owner).encode()).hexdigest(),
            )
        )

    def add(self, bookmark: Bookmark) -> None:
        """For the reply to the whole dialogue."""
        value = bookmark.model_dump() | {"saved": time.time()}
        self.store.put((*_NAMESPACE, self._keys[-1]), f"{bookmark.thread} {bookmark.reply}", value, index=False)

    def candidates(self) -> Iterator[tuple[int, list[Bookmark]]]:
        """Each reply's place in the dialogue, with its bookmarks. In both, the latest comes first.

        A reply that the user has rewritten gets the bookmarks of the answers that stood in its place.
        """
        replies = [place for place, message in enumerate(self.dialogue) if message.role == "assistant"]
        for place in reversed(replies[-_REPLIES_SEARCHED:]):
            yield place, self._search(place, reply=digest(self.dialogue[place].said)) or self._search(place, pause="")

    def _search(self, place: int, **wanted: str) -> list[Bookmark]:
        namespace = (*_NAMESPACE, self._keys[place])
        items = self.store.search(namespace, filter={"format": FORMAT, **wanted}, limit=_MOST_ALIKE)
        found = (Bookmark.model_validate(item.value) for item in items)
        return sorted(found, key=lambda bookmark: bookmark.saved, reverse=True)

"""Finding a conversation's thread again. A client sends only the messages, so a digest of them is the key."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import accumulate

from langgraph.store.base import BaseStore
from pydantic import BaseModel

from planact.server.endpoint.request import Message

FORMAT = 1
_NAMESPACE = ("planact", "conversations")
_QUESTIONS = ("planact", "questions")
_REPLIES_SEARCHED = 10
_MOST_ALIKE = 10
# Markdown shows nothing for such a line.
_MARK = re.compile(r"\[//\]: # \(planact (\w{16})\)")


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
    template: list[str] = []
    """If the message before it came with passages, the digest of each line that followed them."""
    has_system: bool = False
    saved: float = 0


def digest(text: str) -> str:
    """Clients trim and rewrap text, so white space does not count."""
    return sha256("".join(text.split()).encode(errors="replace")).hexdigest()


def marked(question: str, *place: str) -> str:
    """A mark tells apart questions that read alike, and finds one again whatever a client does to the history."""
    return f"{question}\n\n[//]: # (planact {digest(json.dumps([question, *place]))[:16]})"


def mark_in(reply: str) -> str:
    return str(marks[-1]) if (marks := _MARK.findall(reply)) else ""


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

    def add(self, bookmark: Bookmark, reply: str) -> None:
        """For the reply to the whole dialogue."""
        value = bookmark.model_dump() | {"saved": time.time()}
        self.store.put((*_NAMESPACE, self._keys[-1]), f"{bookmark.thread} {bookmark.reply}", value, index=False)
        if bookmark.pause:
            self.store.put((*_QUESTIONS, self._keys[0]), mark_in(reply) or bookmark.reply, value, index=False)

    def candidates(self) -> Iterator[tuple[int, list[Bookmark]]]:
        """Each reply's place in the dialogue, with its bookmarks. In both, the latest comes first.

        A reply that the user has rewritten gets the bookmarks of the answers that stood in its place.
        """
        replies = [place for place, message in enumerate(self.dialogue) if message.role == "assistant"]
        for place in reversed(replies[-_REPLIES_SEARCHED:]):
            reply = self.dialogue[place].said
            found = self._search(place, reply=digest(reply)) or self._question(reply)
            yield place, found or self._search(place, pause="")

    def _question(self, reply: str) -> list[Bookmark]:
        item = self.store.get((*_QUESTIONS, self._keys[0]), mark_in(reply) or digest(reply))
        return [Bookmark.model_validate(item.value)] if item and item.value["format"] == FORMAT else []

    def _search(self, place: int, **wanted: str) -> list[Bookmark]:
        namespace = (*_NAMESPACE, self._keys[place])
        items = self.store.search(namespace, filter={"format": FORMAT, **wanted}, limit=_MOST_ALIKE)
        found = (Bookmark.model_validate(item.value) for item in items)
        return sorted(found, key=lambda bookmark: bookmark.saved, reverse=True)

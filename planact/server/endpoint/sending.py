"""One request, with what its headers declare about it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from planact.server.endpoint.request import ChatRequest, Message


@dataclass(frozen=True)
class Sending:
    request: ChatRequest
    user: str
    headers: Mapping[str, str]

    @property
    def chat_id(self) -> str:
        return self.headers.get("x-chat-id") or self.headers.get("x-openwebui-chat-id", "")

    @property
    def owner(self) -> list[str]:
        return [self.user, self.request.user or "", self.chat_id]

    @property
    def is_retry(self) -> bool:
        """OpenAI's client libraries count their tries."""
        return self.headers.get("x-stainless-retry-count", "0") != "0"

    @property
    def is_first_try(self) -> bool:
        """Only if it says so. Another client's retry looks like any request."""
        return self.headers.get("x-stainless-retry-count") == "0"

    @property
    def key(self) -> str:
        """The same for a request that is sent again."""
        return self.key_of(self.request.dialogue)

    def key_of(self, dialogue: Sequence[Message]) -> str:
        """Within one chat, the system text and the passages may differ each time. Elsewhere they tell tasks apart."""
        told = [message.said if self.chat_id else message.text for message in dialogue]
        system = "" if self.chat_id else self.request.system
        return sha256(json.dumps([self.owner, system, told]).encode()).hexdigest()

"""Reading a request for a chat completion. Its `tools` and its sampling options are ignored."""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, get_args

from pydantic import BaseModel, ValidationError

from planact.errors import suggest
from planact.server.endpoint.attachments import unwrap
from planact.server.refusal import Refusal
from planact.settings import GraphName
from planact.state import Source

PLAIN = "plain"
"""The model that only completes text."""
# A client starts with the first.
MODELS: tuple[str, ...] = (*sorted(get_args(GraphName), key=lambda name: name != "auto"), PLAIN)

# Open WebUI starts each of its templates with this.
_TEMPLATE = "### Task:"
_REASONING = re.compile(r'\A\s*(?:<think>.*?</think>|<details type="reasoning".*?</details>)', re.DOTALL)


class _Part(BaseModel):
    type: str
    text: str = ""


class Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: list[_Part] | str | None = None

    @property
    def text(self) -> str:
        whole = "\n".join(part.text for part in self.content) if isinstance(self.content, list) else self.content or ""
        # JSON can carry both of these, and PostgreSQL neither.
        return whole.replace("\0", "").encode(errors="replace").decode().strip()

    @cached_property
    def said(self) -> str:
        """The text without what a client puts before it in one request, and leaves out in the next."""
        if self.role == "assistant":
            return _REASONING.sub("", self.text).strip()
        unwrapped = unwrap(self.text)
        if self.role == "user":
            return unwrapped.words or self.text
        # In a system message, the template follows the operator's own text.
        return f"{unwrapped.lead.partition(_TEMPLATE)[0]}{unwrapped.words}".strip()


class _StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(BaseModel):
    model: str
    messages: list[Message]
    stream: bool | None = None
    stream_options: _StreamOptions | None = None
    n: Literal[1] | None = None
    response_format: dict[str, Any] | None = None
    user: str | None = None

    @property
    def system(self) -> str:
        return "\n\n".join(message.said for message in self._instructions if message.said)

    @cached_property
    def dialogue(self) -> list[Message]:
        """It ends with the user's new message. One that was sent again, for want of a reply, counts once."""
        spoken = [message for message in self.messages if message.role in ("user", "assistant") and message.text]
        unlike_next = [one for one, then in pairwise(spoken) if (one.role, one.said) != (then.role, then.said)]
        return [*unlike_next, spoken[-1]]

    @cached_property
    def passages(self) -> list[Source]:
        """Those of the files that the user has attached."""
        holders = (*self._instructions, self.messages[-1])
        return [passage for message in holders for passage in unwrap(message.text).passages]

    @property
    def _instructions(self) -> list[Message]:
        return [message for message in self.messages if message.role in ("system", "developer")]

    def is_plain(self, headers: Mapping[str, str]) -> bool:
        """It asks for no run. Open WebUI's own prompts, such as for a title, are known by their tags."""
        text = self.messages[-1].text
        is_template = text.startswith(_TEMPLATE) and "<chat_history>" in text.partition("<context>")[0]
        return self.model == PLAIN or bool(headers.get("x-task", "").strip()) or (is_template and not self.stream)


def read_request(body: object) -> ChatRequest:
    try:
        request = ChatRequest.model_validate(body)
    except ValidationError as error:
        problem = error.errors()[0]
        # The parts after these name the members of a union.
        where = ".".join(map(str, problem["loc"][:3]))
        raise Refusal(400, f'"{where}" is not valid: {problem["msg"]}.', param=where) from None
    check_model(request.model)
    last = request.messages[-1] if request.messages else None
    if last and isinstance(last.content, list) and (others := {part.type for part in last.content} - {"text"}):
        raise Refusal(400, f"planact reads only text, and not {min(others)!r}. Send it without that.", param="messages")
    if not (last and last.role == "user" and last.text):
        raise Refusal(400, "The task is empty. Give one as the last message, with the role user.", param="messages")
    return request


def check_model(name: str) -> None:
    if name not in MODELS:
        message = f"There is no model {name[:100]!r}. {suggest(name[:100], MODELS)}"
        raise Refusal(404, message, code="model_not_found", param="model")

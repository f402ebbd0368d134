"""Reading a request for a chat completion. Its `tools` and its sampling options are ignored."""

import re
from collections.abc import Mapping
from typing import Any, Literal, get_args

from pydantic import BaseModel, ValidationError

from planact.errors import suggest
from planact.server.refusal import Refusal
from planact.settings import GraphName

# A client starts with the first.
MODELS: tuple[str, ...] = tuple(sorted(get_args(GraphName), key=lambda name: name != "auto"))

# Open WebUI starts its own prompts with this, and also the wrapper that it puts around a question on attached files.
_TEMPLATE = "### Task:"
_TEMPLATE_KIND = re.compile(r'(?P<wrapper><context>)|<chat_history>|\{\s*"(?:title|tags|follow_ups)"\s*:')
_WRAPPER = re.compile(rf"\A{_TEMPLATE}.*</context>", re.DOTALL)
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

    @property
    def said(self) -> str:
        """The text without what a client puts before it in one request, and leaves out in the next."""
        return (_REASONING if self.role == "assistant" else _WRAPPER).sub("", self.text).strip()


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
        return "\n\n".join(message.text for message in self.messages if message.role in ("system", "developer"))

    @property
    def dialogue(self) -> list[Message]:
        """It ends with the user's new message."""
        return [message for message in self.messages if message.role in ("user", "assistant") and message.text]

    def is_housekeeping(self, headers: Mapping[str, str]) -> bool:
        """The client itself asks, for a title, tags or the like."""
        text = self.messages[-1].text
        kind = _TEMPLATE_KIND.search(text) if text.startswith(_TEMPLATE) and not self.stream else None
        return bool(headers.get("x-task", "").strip() or (kind and not kind["wrapper"]))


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

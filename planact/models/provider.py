"""A chat model with what planact needs to know of it. This base class serves any LangChain chat model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable

from planact.errors import one_line
from planact.models.faults import Trouble
from planact.models.tokens import Ruler
from planact.settings import Settings
from planact.tools.schema import Schema

MODEST_WINDOW = 8192


@dataclass
class Profile:
    """What a model can do. A server that proves it wrong corrects it."""

    window: int
    reply_room: int
    tools: bool = True
    schemas: bool = True
    billions: float | None = None
    ruler: Ruler = field(default_factory=Ruler)

    @classmethod
    def of(cls, settings: Settings, window: int | None, **known: Any) -> "Profile":
        window = settings.context_window or window or MODEST_WINDOW
        return cls(window, min(settings.max_reply_tokens or min(window // 4, 8192), window // 2), **known)

    @property
    def prompt_room(self) -> int:
        return self.window - self.reply_room

    @property
    def observation_room(self) -> int:
        return min(self.prompt_room // 3, 8000)

    @property
    def small(self) -> bool:
        return self.billions is not None and self.billions < 3


class Provider:
    parallel_steps = 4

    def __init__(self, chat: BaseChatModel, profile: Profile) -> None:
        self.chat = chat
        self.profile = profile

    def stream(
        self, messages: list[BaseMessage], tools: Sequence[Schema], schema: Schema | None
    ) -> Iterator[AIMessage]:
        model = self.bound(tools, schema)
        try:
            yield from model.stream(messages)
        except ValueError as error:
            if "No generation chunks" not in str(error):
                raise
            yield self.after_silence(model, messages)

    def after_silence(self, model: Runnable[Any, AIMessage], messages: list[BaseMessage]) -> AIMessage:
        """The reply, where the stream held nothing at all."""
        return AIMessage("")

    def bound(self, tools: Sequence[Schema], schema: Schema | None) -> Runnable[Any, AIMessage]:
        """The model, set up to call `tools` or to decode under `schema`."""
        if tools:
            return self.chat.bind_tools(tools)
        if schema and self.profile.schemas and (option := self.schema_option(schema)):
            return self.chat.bind(**option)
        return self.chat

    def schema_option(self, schema: Schema) -> dict[str, Any]:
        return {}

    def is_finished(self, reply: AIMessage) -> bool:
        return True

    def reconnect(self) -> None:
        """Called after a refused connection, before the next try."""

    def explain(self, trouble: Trouble, error: BaseException) -> str:
        """The cause and the cure, in one line."""
        if trouble == "no_tools":
            return "This model does not support tool calling. Use --mode text or --mode auto."
        if trouble == "overflow":
            return "The prompt does not fit the model's window. Set --context-window to its real size."
        return f"The model call failed: {one_line(error).rstrip('.')}. Check the model's server, then try again."

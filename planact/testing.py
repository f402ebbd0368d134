"""A chat model that follows a script, for testing agents without a real one."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.tool import tool_call_chunk
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from pydantic import PrivateAttr

__all__ = ["ScriptedModel", "call"]

Reply = str | AIMessage | Exception
Script = Sequence[Reply] | Callable[[list[BaseMessage]], Reply]


def call(name: str, /, **args: Any) -> AIMessage:
    """A reply that makes one native tool call."""
    return AIMessage("", tool_calls=[{"id": "call", "name": name, "args": args}])


class ScriptedModel(BaseChatModel):
    """Gives the script's replies in order, or asks the script function for each. An exception is raised."""

    script: Any
    latency: float = 0
    """Seconds that each reply takes."""
    chooses: bool = False
    """Whether the script also answers the router. Without it, `auto` takes the loop and needs no reply for that."""
    _prompts: list[list[BaseMessage]] = PrivateAttr(default_factory=list)
    _lock: threading.Lock = PrivateAttr(default_factory=threading.Lock)

    def __init__(self, script: Script, **fields: Any) -> None:
        super().__init__(**{"script": script, **fields})

    @property
    def prompts(self) -> list[list[BaseMessage]]:
        """The messages of every call so far."""
        return self._prompts

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def __repr_args__(self) -> list[tuple[str | None, Any]]:
        return [("latency", self.latency)]

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[Any, AIMessage]:
        return self

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=self._reply(messages))])

    def _stream(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> Iterator[ChatGenerationChunk]:
        reply = self._reply(messages)
        for word in re.findall(r"\S+\s*|\s+", reply.text):
            yield ChatGenerationChunk(message=AIMessageChunk(content=word))
        calls = [
            tool_call_chunk(name=made["name"], args=json.dumps(made["args"]), id=made["id"], index=index)
            for index, made in enumerate(reply.tool_calls)
        ]
        facts: dict[str, Any] = {"usage_metadata": reply.usage_metadata, "response_metadata": reply.response_metadata}
        yield ChatGenerationChunk(
            message=AIMessageChunk(content="", tool_call_chunks=calls, chunk_position="last", **facts)
        )

    def _reply(self, messages: list[BaseMessage]) -> AIMessage:
        with self._lock:
            number = len(self._prompts)
            self._prompts.append(messages)
        if self.latency:
            time.sleep(self.latency)
        if not callable(self.script) and number >= len(self.script):
            raise AssertionError(f"the script has only {len(self.script)} replies")
        reply: Reply = self.script(messages) if callable(self.script) else self.script[number]
        if isinstance(reply, Exception):
            raise reply
        return AIMessage(reply) if isinstance(reply, str) else reply

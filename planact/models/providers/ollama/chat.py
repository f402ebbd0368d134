"""Ollama's chat route, as a LangChain chat model.

The usual client libraries do not fit. They strip nested fields from tool schemas, rewrite text arguments that look like
JSON, cannot send `truncate`, and fail on import under a proxy setting that they do not know.
"""

import json
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import httpx
from langchain_core.language_models import BaseChatModel
from langchain_core.language_models.chat_models import generate_from_stream
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.ai import UsageMetadata
from langchain_core.messages.tool import tool_call_chunk
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable

Body = dict[str, Any]

_ROLES = {"system": "system", "human": "user", "ai": "assistant", "tool": "tool"}
_SHARED_WITH_GENERATE = ("model", "format", "options", "truncate", "keep_alive", "logprobs", "top_logprobs")


class ResponseError(Exception):
    """An error from the server. Once a reply has begun there is no status, and -1 stands for it."""

    def __init__(self, text: object, status_code: int = -1) -> None:
        super().__init__(str(text))
        self.status_code = status_code


@dataclass(frozen=True)
class Client:
    """It can also take the place of the client in a user's own `ChatOllama`."""

    http: httpx.Client
    finish: Callable[[Body], Body]
    """Has the last word on each request."""

    def chat(self, **fields: Any) -> Iterator[Body]:
        body = self.finish({name: value for name, value in fields.items() if value is not None})
        with closing(self._post("/api/chat", body)) as lines:
            for line in lines:
                if rendered := line.get("_debug_info"):
                    yield from self._generate(body, rendered["rendered_template"])
                    return
                # As one JSON text, the arguments pass through `ChatOllama` unchanged.
                for call in (line.get("message") or {}).get("tool_calls") or ():
                    arguments = call["function"].get("arguments") or {}
                    call["function"]["arguments"] = arguments if isinstance(arguments, str) else json.dumps(arguments)
                yield line

    def _generate(self, chat: Body, prompt: str) -> Iterator[Body]:
        """Complete a prompt that the chat route has only rendered."""
        same = {name: chat[name] for name in _SHARED_WITH_GENERATE if name in chat}
        for line in self._post("/api/generate", same | {"prompt": prompt, "raw": True, "think": False}):
            yield line | {"message": {"role": "assistant", "content": line.get("response", "")}}

    def _post(self, path: str, body: Body) -> Generator[Body]:
        content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        with self.http.stream("POST", path, content=content, headers={"content-type": "application/json"}) as response:
            if not response.is_success:
                raise ResponseError(_reason(response.read()), response.status_code)
            # `iter_lines` would also split at characters such as U+2028, which JSON may hold unescaped.
            pending = b""
            for data in response.iter_bytes():
                *whole, pending = (pending + data).split(b"\n")
                yield from map(_parse, filter(bytes.strip, whole))
            if pending.strip():
                yield _parse(pending)


def _parse(line: bytes) -> Body:
    fields: Body = json.loads(line)
    if fields.get("error"):
        raise ResponseError(fields["error"])
    return fields


def _reason(content: bytes) -> object:
    try:
        return json.loads(content)["error"]
    except (ValueError, LookupError, TypeError):
        return content.decode(errors="replace")


class OllamaChat(BaseChatModel):
    client: Any
    model: str
    options: Body
    reasoning: bool = False

    @property
    def _llm_type(self) -> str:
        return "chat-ollama"

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[Any, AIMessage]:
        return self.bind(tools=tools, **kwargs)

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        return generate_from_stream(self._stream(messages, *args, **kwargs))

    def _stream(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> Iterator[ChatGenerationChunk]:
        lines = self.client.chat(
            model=self.model,
            messages=list(map(_message, messages)),
            stream=True,
            options=kwargs.get("options", self.options),
            think=kwargs.get("reasoning", self.reasoning),
            tools=kwargs.get("tools"),
            format=kwargs.get("format"),
            logprobs=kwargs.get("logprobs"),
            top_logprobs=kwargs.get("top_logprobs"),
        )
        for line in lines:
            yield ChatGenerationChunk(message=_chunk(line))


def _message(message: BaseMessage) -> Body:
    fields: Body = {"role": _ROLES[message.type]} | ({"content": message.text} if message.text else {})
    if calls := getattr(message, "tool_calls", None):
        fields["tool_calls"] = [{"function": {"name": call["name"], "arguments": call["args"]}} for call in calls]
    return fields


def _chunk(line: Body) -> AIMessageChunk:
    said = line.get("message") or {}
    functions = [call["function"] for call in said.get("tool_calls") or ()]
    facts = line.keys() - {"message"} if line.get("done") else line.keys() & {"logprobs"}
    return AIMessageChunk(
        content=said.get("content") or "",
        additional_kwargs={"reasoning_content": said["thinking"]} if said.get("thinking") else {},
        tool_call_chunks=[tool_call_chunk(name=call.get("name"), args=call["arguments"]) for call in functions],
        usage_metadata=_usage(line),
        response_metadata={name: line[name] for name in facts},
    )


def _usage(line: Body) -> UsageMetadata | None:
    match line:
        case {"prompt_eval_count": int(read), "eval_count": int(written)}:
            return UsageMetadata(input_tokens=read, output_tokens=written, total_tokens=read + written)
    return None

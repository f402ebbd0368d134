"""OpenAI's shapes for a completion, its chunks and an error, and Open WebUI's additions to them."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from starlette.responses import JSONResponse

from planact.result import Result, Source, Usage
from planact.server.endpoint.attachments import is_attached
from planact.server.endpoint.markdown import is_on_the_web, label
from planact.server.endpoint.request import ChatRequest
from planact.server.refusal import Refusal

Json = dict[str, Any]

_CODES = {401: "invalid_api_key", 413: "request_too_large", 429: "rate_limit_exceeded", 502: "model_failed"}


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage
    result: Result | None = None
    """None if no run was behind it."""

    @property
    def sources(self) -> list[Source]:
        return self.result.sources if self.result else []

    @property
    def finish_reason(self) -> str:
        return "length" if self.result and self.result.stop_reason.startswith("max_") else "stop"


class Completion:
    def __init__(self, request: ChatRequest) -> None:
        self._head = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time()), "model": request.model}
        self._usage_apart = bool(request.stream_options and request.stream_options.include_usage)

    def whole(self, reply: Reply, reasoning: str) -> Json:
        message = {"role": "assistant", **_content(reply)} | ({"reasoning_content": reasoning} if reasoning else {})
        choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
        return self._head | {"object": "chat.completion", "choices": [choice]} | _usage(reply) | _run(reply)

    def chunk(self, finish_reason: str | None = None, **delta: Any) -> Json:
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        return self._head | {"object": "chat.completion.chunk", "choices": [choice]}

    def status(self, text: str, done: bool = False) -> Json:
        return self.chunk() | {"event": {"type": "status", "data": {"description": text, "done": done}}}

    def last_chunks(self, reply: Reply) -> Iterator[Json]:
        # The client lists its own attachments already.
        for source in (source for source in reply.sources if not is_attached(source.url)):
            yield self.chunk() | {"event": {"type": "source", "data": _passage(source)}}
        yield self.chunk(**_content(reply))
        last = self.chunk(reply.finish_reason) | _run(reply)
        if self._usage_apart:
            yield last
            last = self.chunk() | {"choices": []}
        yield last | _usage(reply)


def error_body(refusal: Refusal) -> Json:
    kind = "invalid_request_error" if refusal.status < 500 else "server_error"
    code = refusal.code or _CODES.get(refusal.status)
    return {"error": {"message": str(refusal), "type": kind, "param": refusal.param, "code": code}}


def error_response(refusal: Refusal) -> JSONResponse:
    # OpenAI's clients retry these by themselves, which would start the task again, and repeat what it has changed.
    final = {"x-should-retry": "false"} if refusal.status in (409, 500, 502) else {}
    return JSONResponse(error_body(refusal), refusal.status, refusal.headers | final)


def _content(reply: Reply) -> Json:
    links = [
        {"url": source.url, "title": label(source), "start_index": start, "end_index": start + len(f"[{source.n}]")}
        for source in reply.sources
        if is_on_the_web(source) and (start := reply.text.find(f"[{source.n}]")) >= 0
    ]
    annotations = [{"type": "url_citation", "url_citation": link} for link in links]
    return {"content": reply.text} | ({"annotations": annotations} if annotations else {})


def _passage(source: Source) -> Json:
    """Open WebUI numbers sources by their order, and merges those of one id. That of a link is its annotation's."""
    name = label(source)
    link = {"url": source.url} if is_on_the_web(source) else {}
    metadata = {"source": link.get("url") or f"{source.n} {name}", "name": name}
    return {"source": {"name": name, **link}, "document": [source.quote], "metadata": [metadata]}


def _usage(reply: Reply) -> Json:
    read, written = reply.usage.input_tokens, reply.usage.output_tokens
    return {"usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}}


def _run(reply: Reply) -> Json:
    fields = {"thread", "status", "stop_reason", "sources"}
    return {"planact": reply.result.model_dump(mode="json", include=fields)} if reply.result else {}

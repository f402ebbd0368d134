"""Whatever a tool returned, as an observation."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from functools import wraps
from typing import Any

from langchain_core.documents import Document
from langchain_core.messages.tool import ToolOutputMixin
from langchain_core.tools import BaseTool

from planact import result
from planact.errors import one_line
from planact.state import Observation, Source
from planact.tools.escapes import unescape_json
from planact.tools.values import drained, plain


def observe(returned: object) -> Observation:
    if isinstance(returned, Observation):
        return returned
    if returned is None:
        return Observation()
    parts = _flat(returned := drained(returned))
    if sources := tuple(_source(part) for part in parts if _is_source(part)):
        return Observation(text="\n".join(_text(part) for part in parts if not _is_source(part)), sources=sources)
    text = _text(returned)
    return Observation(text=text, outcome="empty" if text.strip() in ("", "[]", "{}") else "ok")


def observe_change(returned: object) -> Observation:
    """A function that has returned has made its change, whatever it returned. A generator has not begun yet."""
    try:
        return observe(returned)
    except Exception as error:
        if isinstance(returned, Iterator | AsyncIterator):
            raise
        return Observation(text=f"It ran, but its result cannot be shown: {one_line(error, 200)}")


def with_plain_results(tool: BaseTool) -> BaseTool:
    """LangChain turns what is not JSON into its `str`, which abridges a data frame and gives a row as its address."""
    changed: dict[str, Any] = {}

    def content(returned: Any) -> Any:
        if tool.response_format == "content_and_artifact":
            return (plain(returned[0]), *returned[1:]) if isinstance(returned, tuple) else returned
        return returned if isinstance(returned, ToolOutputMixin) else plain(returned)

    if function := getattr(tool, "func", None):
        changed["func"] = wraps(function)(lambda *args, **kwargs: content(function(*args, **kwargs)))
    elif coroutine := getattr(tool, "coroutine", None):

        @wraps(coroutine)
        async def awaited(*args: Any, **kwargs: Any) -> Any:
            # Off the event loop, which a returned stream needs for itself.
            return await asyncio.to_thread(content, await coroutine(*args, **kwargs))

        changed["coroutine"] = awaited
    return tool.model_copy(update=changed) if changed else tool


def _flat(returned: object) -> list[object]:
    """Both `[text, source]` and `(text, [source, source])` are natural to write."""
    parts = returned if isinstance(returned, list | tuple) else [returned]
    return [
        item
        for part in parts
        for item in (part if isinstance(part, list | tuple) and all(map(_is_source, part)) else [part])
    ]


def _is_source(part: object) -> bool:
    return isinstance(part, result.Source | Document)


def _source(part: object) -> Source:
    if not isinstance(part, Document):
        source = Source.model_validate(part, from_attributes=True)
        return source.model_copy(update={"quote": unescape_json(source.quote)})
    facts = {name: str(value) for name, value in part.metadata.items()}
    url = facts.get("source") or facts.get("url", "")
    quote = unescape_json(part.page_content)
    title = facts.get("title") or url or quote[:60]
    page = facts.get("page_label") or facts.get("page")
    return Source(title=title, url=url, location=f"page {page}" if page else "", quote=quote)


def _text(value: object) -> str:
    data = plain(value)
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return unescape_json(text).encode(errors="replace").decode()

"""An MCP tool's result, as an observation."""

import json

from mcp import types

from planact.errors import ToolError
from planact.state import Observation, Source
from planact.tools.escapes import unescape_json
from planact.tools.returns import observe


def read_result(result: types.CallToolResult) -> Observation:
    texts, sources = [], []
    for block in result.content:
        match block:
            case types.TextContent():
                texts.append(unescape_json(block.text))
            case types.ResourceLink():
                sources.append(Source(title=block.title or block.name, url=block.uri, quote=block.description or ""))
            case types.EmbeddedResource(resource=types.TextResourceContents() as resource):
                sources.append(Source(title=resource.uri, url=resource.uri, quote=unescape_json(resource.text)))
            case _:
                texts.append(f"({block.type} content, which cannot be shown)")
    data = result.structured_content
    if data not in (None, {}) and not _repeats(data, [*texts, *(source.quote for source in sources)]):
        texts = [*filter(None, texts), observe(data).text]
    text = "\n".join(texts)
    if result.is_error:
        raise ToolError(text or "The tool failed, and gave no reason.")
    return Observation(text=text, sources=tuple(sources)) if sources else observe(text)


def _repeats(data: object, texts: list[str]) -> bool:
    """Whether the texts hold the data. SDKs put a bare value under one key, and send a list as a text for each item."""
    values = [_parsed(text) for text in texts]
    forms = [data, *data.values()] if isinstance(data, dict) and len(data) == 1 else [data]
    return bool(texts) and any(
        (unescape_json(form) if isinstance(form, str) else form) in (*texts, *values, texts, values) for form in forms
    )


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text

"""An MCP tool's result, as an observation."""

from mcp import types

from planact.errors import ToolError
from planact.state import Observation, Source
from planact.tools.returns import observe


def read_result(result: types.CallToolResult) -> Observation:
    texts, sources = [], []
    for block in result.content:
        match block:
            case types.TextContent():
                texts.append(block.text)
            case types.ResourceLink():
                sources.append(Source(title=block.title or block.name, url=block.uri, quote=block.description or ""))
            case types.EmbeddedResource(resource=types.TextResourceContents() as resource):
                sources.append(Source(title=resource.uri, url=resource.uri, quote=resource.text))
            case _:
                texts.append(f"({block.type} content, which cannot be shown)")
    text = "\n".join(texts)
    if result.is_error:
        raise ToolError(text or "The tool failed, and gave no reason.")
    return Observation(text=text, sources=tuple(sources)) if sources else observe(text or result.structured_content)

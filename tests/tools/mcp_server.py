"""An MCP server on the official SDK: over stdio, or over HTTP or SSE on a listening socket's descriptor."""

import os
import signal
import socket
import sys

import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("test")
reads = server.tool(annotations=ToolAnnotations(read_only_hint=True))
notes = []


@reads
def pid(nonce: int = 0) -> int:
    """This server's process."""
    return os.getpid()


@reads
def key(context: Context) -> str:
    """The key that this server was given."""
    request = context.request_context.request
    return request.headers["x-key"] if request else os.environ["KEY"]


@server.tool()
def note(text: str) -> int:
    """Keep a note, and count them."""
    notes.append(text)
    return len(notes)


@reads
def calculator(expression: str) -> str:
    """A namesake of a built-in."""
    raise ValueError("out of order")


@reads
def die() -> str:
    """Be killed in the middle of this call."""
    os.kill(os.getpid(), signal.SIGKILL)


if os.environ.get("HINTS"):

    @server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
    def count() -> int:
        return len(notes)

    @server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=True))
    def search(words: str) -> str:
        return "No hits."

    @server.tool(annotations=ToolAnnotations(idempotent_hint=True))
    def clear() -> str:
        notes.clear()
        return "Cleared."


if __name__ == "__main__":
    if len(sys.argv) > 1:
        # With this host, the SDK takes any name in the Host header. The socket stays a loopback one.
        build = server.sse_app if "sse" in sys.argv else server.streamable_http_app
        app = build(host="far.example")
        config = uvicorn.Config(app, log_level="error")
        uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
    else:
        server.run()

"""One connection to one MCP server, kept on the background loop."""

import asyncio
import logging
import os
import re
import tempfile
import time
from collections.abc import AsyncIterator
from concurrent import futures
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import IO, Any

import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError
from pydantic import SecretStr

from planact.deadline import run_async, submit
from planact.errors import ToolError, one_line
from planact.models.local import is_loopback
from planact.settings import McpServer, Settings
from planact.state import Observation
from planact.tools.base import Scene, Tool
from planact.tools.mcp.content import read_result
from planact.tools.schema import tidy

_START_SECONDS = 30
_STOP_SECONDS = 10
_MOST_PAGES = 100

# Without a handler, the SDK's complaints about a faulty server reach the terminal as tracebacks.
for _name in ("mcp", "client"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


class Connection:
    def __init__(self, name: str, server: McpServer, settings: Settings) -> None:
        self.name = name
        self.tools: dict[str, Tool] = {}
        self.failure = ""
        self.used = time.monotonic()
        self._calls = 0
        self._client: Client | None = None
        self._ready = asyncio.Event()
        self._closing = asyncio.Event()
        self._keeper = submit(self._keep(server, min(settings.tool_timeout, _START_SECONDS)))

    @property
    def idle_seconds(self) -> float:
        return 0 if self._calls else time.monotonic() - self.used

    def wait_until_ready(self) -> None:
        self.used = time.monotonic()
        if not self._ready.is_set():
            run_async(self._ready.wait())

    def close(self) -> None:
        """Returns once the child process has ended."""
        submit(self._close())
        futures.wait([self._keeper], _STOP_SECONDS)

    async def _close(self) -> None:
        self._closing.set()
        if not self._ready.is_set():
            self._patience.reschedule(0)

    async def _keep(self, server: McpServer, seconds: float) -> None:
        """The SDK's contexts must be entered and left by one task."""
        self._patience = asyncio.timeout(seconds)
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            try:
                async with self._patience, _connected(server, log) as client:
                    self.tools = {tool.name: self._tool(tool) for tool in await _listed(client)}
                    self._patience.reschedule(None)
                    self._client = client
                    self._ready.set()
                    await self._closing.wait()
            except Exception as error:
                self.failure = f"no reply in {seconds:g} seconds" if self._patience.expired() else _why(error, log)
            finally:
                self._client = None
                self._ready.set()

    def _tool(self, tool: types.Tool) -> Tool:
        # A schema whose references cannot be inlined is still one that a model can read.
        parameters = {"type": "object", "properties": {}} | tool.input_schema
        with suppress(Exception):
            parameters = tidy(parameters)
        description = " ".join((tool.description or tool.title or "").split())
        read_only = tool.annotations is not None and tool.annotations.read_only_hint is True
        return Tool(tool.name, description, parameters, partial(self._run, tool.name), changes=not read_only)

    def _run(self, name: str, args: dict[str, Any], scene: Scene) -> Observation:
        return read_result(run_async(self._call(name, args)))

    async def _call(self, name: str, args: dict[str, Any]) -> types.CallToolResult:
        gone = f'The MCP server "{self.name}" has stopped, so its tools cannot be used.'
        if self._client is None:
            raise ToolError(gone)
        self._calls += 1
        try:
            return await self._client.call_tool(name, args)
        except ConnectionClosedError:
            raise ToolError(f"{gone} This call may or may not have taken effect.") from None
        except MCPError as error:
            raise ToolError(one_line(error)) from None
        finally:
            self._calls -= 1
            self.used = time.monotonic()


@asynccontextmanager
async def _connected(server: McpServer, log: Any) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        if server.url:
            # The tool node keeps the deadline.
            timeout = httpx2.Timeout(None, connect=10)
            http = httpx2.AsyncClient(
                headers=_filled(server.headers), timeout=timeout, trust_env=not is_loopback(server.url)
            )
            await stack.enter_async_context(http)
            transport = streamable_http_client(server.url, http_client=http, keep_open_on_network_error=True)
        else:
            program = StdioServerParameters(
                command=server.command, args=list(server.args), env=_filled(server.env), cwd=server.cwd
            )
            transport = stdio_client(program, log)
        yield await stack.enter_async_context(Client(transport))


async def _listed(client: Client) -> list[types.Tool]:
    tools, cursor = [], None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


def _filled(values: dict[str, SecretStr]) -> dict[str, str]:
    """`${NAME}` keeps a key out of the settings file."""

    def variable(match: re.Match[str]) -> str:
        if match[1] not in os.environ:
            raise ValueError(f"the variable {match[1]} is not set")
        return os.environ[match[1]]

    return {name: re.sub(r"\$\{(\w+)\}", variable, value.get_secret_value()).strip() for name, value in values.items()}


def _why(error: BaseException, log: IO[str]) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    log.seek(0)
    last_words = log.read().strip().rpartition("\n")[2]
    return one_line(f"{one_line(error)}; it said: {last_words}" if last_words else error).rstrip(".")

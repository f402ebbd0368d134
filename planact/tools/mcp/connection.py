"""One connection to one MCP server, kept on the background loop."""

import asyncio
import logging
import tempfile
import time
from concurrent import futures
from contextlib import suppress
from functools import partial
from typing import IO, Any

from mcp import Client, MCPError, types
from mcp.shared.exceptions import ConnectionClosedError

from planact.deadline import run_async, submit
from planact.errors import OutcomeUnknown, ToolError, one_line
from planact.settings import Settings
from planact.settings.mcp import McpServer
from planact.state import Observation
from planact.tools.base import Tool, ToolContext
from planact.tools.mcp.content import read_result
from planact.tools.mcp.transport import connected, first_cause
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
                async with self._patience, connected(server, log) as client:
                    listed = await _listed(client)
                    self.tools = {tool.name: self._tool(tool) for tool in listed if server.offers(tool.name)}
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
        hints = tool.annotations or types.ToolAnnotations()
        # The protocol takes a tool without the hint to be open. One that says so gets nothing from those that do not.
        service = {False: "", True: f"{self.name} (open)", None: self.name}[hints.open_world_hint]
        return Tool(
            tool.name,
            description,
            parameters,
            partial(self._run, tool.name),
            changes=not hints.read_only_hint,
            is_undeclared=hints.read_only_hint is None,
            service=service,
            repeatable=bool(hints.read_only_hint),
            asks_again=not hints.idempotent_hint,
        )

    def _run(self, name: str, args: dict[str, Any], context: ToolContext) -> Observation:
        return read_result(run_async(self._call(name, args)))

    async def _call(self, name: str, args: dict[str, Any]) -> types.CallToolResult:
        gone = f'The MCP server "{self.name}" has stopped, so its tools cannot be used.'
        if self._client is None:
            raise ToolError(gone)
        self._calls += 1
        try:
            return await self._client.call_tool(name, args)
        except ConnectionClosedError:
            raise OutcomeUnknown(gone) from None
        except MCPError as error:
            raise ToolError(one_line(error)) from None
        finally:
            self._calls -= 1
            self.used = time.monotonic()


async def _listed(client: Client) -> list[types.Tool]:
    tools, cursor = [], None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


def _why(error: BaseException, log: IO[str]) -> str:
    error = first_cause(error)
    log.seek(0)
    last_words = log.read().strip().rpartition("\n")[2]
    return one_line(f"{one_line(error)}; it said: {last_words}" if last_words else error).rstrip(".")

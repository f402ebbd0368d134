"""Reaching the server that an entry names: over stdio, Streamable HTTP or SSE."""

import os
import re
import shlex
import shutil
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from pydantic import SecretStr

from planact.errors import ToolError, one_line
from planact.settings.mcp import McpServer
from planact.tools.builtin.web.proxies import checked, proxy_for

_VARIABLE = re.compile(r"\$\{(?:(?P<kind>env|input):)?(?P<name>\w[\w-]*)(?::-(?P<default>[^}]*))?\}")


@asynccontextmanager
async def connected(server: McpServer, log: Any) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        if server.url:
            yield await _over_http(server, stack)
            return
        command, *args = (_filled_argument(word, server.env) for word in _words(server))
        program = StdioServerParameters(command=command, args=args, env=_revealed(server.env), cwd=server.cwd)
        yield await stack.enter_async_context(Client(stdio_client(program, log)))


async def _over_http(server: McpServer, stack: AsyncExitStack) -> Client:
    url, headers = _filled(server.url), _revealed(server.headers)
    proxy = checked(proxy_for(httpx.URL(url)))

    def http(*_: object, **__: object) -> httpx2.AsyncClient:
        # The tool node keeps the deadline. With a transport of its own, the client reads no proxy variables.
        timeout, transport = httpx2.Timeout(None, connect=10), httpx2.AsyncHTTPTransport(proxy=proxy)
        return httpx2.AsyncClient(headers=headers, timeout=timeout, transport=transport)

    async def streamable() -> Client:
        session = await stack.enter_async_context(http())
        transport = streamable_http_client(url, http_client=session, keep_open_on_network_error=True)
        return await stack.enter_async_context(Client(transport))

    try:
        if server.type == "http" or not (server.type or httpx.URL(url).path.rstrip("/").endswith("/sse")):
            return await streamable()
        # Some servers have moved on from SSE and kept the address.
        if not server.type:
            with suppress(Exception):
                return await streamable()
        return await stack.enter_async_context(Client(sse_client(url, httpx_client_factory=http)))
    except Exception as error:
        cause = first_cause(error)
        # The text of this one quotes the address, which may hold a key.
        if isinstance(cause, httpx2.HTTPStatusError):
            cause = ToolError(f"it answered the request for an SSE stream with HTTP {cause.response.status_code}")
        raise ToolError(one_line(cause) + (" (through the proxy)" if proxy else "")) from None


def first_cause(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def _words(server: McpServer) -> list[str]:
    """Some clients take the whole command line as `command`. A program's path may hold spaces too."""
    if server.args or shutil.which(server.command) or shutil.which(Path(server.cwd or "", server.command)):
        return [server.command, *server.args]
    return shlex.split(server.command.replace("\\", "\\\\") if os.name == "nt" else server.command)


def _revealed(values: dict[str, SecretStr]) -> dict[str, str]:
    return {name: _filled(value.get_secret_value()).strip() for name, value in values.items()}


def _filled(text: str) -> str:
    """`${NAME}` keeps a key out of the settings file."""
    return _VARIABLE.sub(_value, text)


def _filled_argument(word: str, own: Collection[str]) -> str:
    """A shell or a wrapper may fill in `${NAME}` itself, so one that is unset here, or set in `env`, is left to it."""

    def value(match: re.Match[str]) -> str:
        is_known = match["name"] in os.environ or match["default"] is not None
        return _value(match) if match["kind"] or (is_known and match["name"] not in own) else match[0]

    return _VARIABLE.sub(value, word)


def _value(match: re.Match[str]) -> str:
    if match["kind"] == "input":
        raise ToolError(f"planact cannot ask for {match[0]}, so write ${{NAME}} there and set that variable")
    value = os.environ.get(match["name"])
    if match["default"] is not None:
        return value or match["default"]
    if value is None:
        raise ToolError(f"the variable {match['name']} is not set")
    return value

import socket
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
from ddgs.engines import ENGINES
from ddgs.results import TextResult

from planact import Agent
from planact.errors import ToolError
from planact.settings.loading import load_settings
from planact.state import Observation
from planact.testing import ScriptedModel
from planact.tools.base import ToolContext
from planact.tools.catalog import builtin
from tests.services import Services


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """The only resolver: `names` maps a name to its addresses. Whatever the code does, it reaches only loopback."""
    dns, strays, connect = SimpleNamespace(names={}, asked=[]), [], socket.socket.connect

    def resolve(host, port, *args, **options):
        try:
            addresses = [str(ip_address(host))]
        except ValueError:
            dns.asked.append(host)
            addresses = dns.names.get(host)
        if not addresses:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        families = [socket.AF_INET6 if ":" in address else socket.AF_INET for address in addresses]
        return [(f, socket.SOCK_STREAM, 6, "", (a, port or 0)) for f, a in zip(families, addresses, strict=True)]

    def connect_to_loopback(self, address):
        if address[0] != "127.0.0.1":
            strays.append(address)
            raise ConnectionRefusedError
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket.socket, "connect", connect_to_loopback)
    yield dns
    assert not strays


@pytest.fixture(autouse=True)
def ddgs(monkeypatch):
    """The real ddgs, with each engine's search replaced, since its requests bypass Python's sockets.

    `result` is hits, an error, or a function. `engines` gives some engines a result of their own, by name.
    """
    fake = SimpleNamespace(result=[], engines={}, calls=[])

    def search(engine, query, **options):
        fake.calls.append(options | {"engine": engine.name})
        result = fake.engines.get(engine.name, fake.result)
        if isinstance(result, Exception):
            raise result
        return [TextResult(**hit) for hit in (result() if callable(result) else result) or ()]

    for engine in ENGINES["text"].values():
        monkeypatch.setattr(engine, "search", search)
    monkeypatch.delenv("DDGS_PROXY", raising=False)
    return fake


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr("planact.tools.builtin.web.exchange.pause", pauses.append)
    return pauses


@pytest.fixture
def web():
    with Services() as services:
        yield services


@pytest.fixture
def run(web):
    """Runs an agent that makes the given calls."""

    def run(*calls, task="Look it up.", **settings):
        model = ScriptedModel([*calls, "It is in [1]."])
        return Agent(model, graph="react", **web.settings | settings).run(task)

    return run


@pytest.fixture
def use(web):
    """Calls one tool without an agent around it, for tables of cases."""

    def use(name, argument, task="", **settings):
        context = ToolContext(load_settings(web.settings | settings), task)
        tool = builtin(name)
        try:
            return tool.run({tool.parameters["required"][0]: argument}, context)
        except ToolError as error:
            return Observation(text=str(error), outcome="error")

    return use

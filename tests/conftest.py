import os
import socket
from types import SimpleNamespace

import pytest
from hypothesis import settings

from planact.cli import main
from planact.deps import AgentDeps
from planact.graphs.wiring import ENVIRONMENT
from tests.standins import FakeOllama, FakeOpenAI

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--real", action="store_true", help="also run the tests that need the real model or servers")
    parser.addoption("--server", action="store_true", help="also run the tests of `planact serve`")


def pytest_collection_modifyitems(config, items):
    for marker in ("real", "server"):
        if not config.getoption(f"--{marker}"):
            config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(marker)])
            items[:] = [item for item in items if not item.get_closest_marker(marker)]


@pytest.fixture(autouse=True)
def isolated(request, tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in a folder of its own and, unless it needs the real model, with none of the user's settings."""
    monkeypatch.chdir(tmp_path)
    if request.node.get_closest_marker("real"):
        return
    for name in list(os.environ):
        if name.upper().startswith(
            ("PLANACT_", "OLLAMA_", "OPENAI_", "SERPAPI_", "BOCHA_", "LANGSMITH_")
        ) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PLANACT_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("PLANACT_SEARCH_BY_MEANING", "false")


@pytest.fixture
def ollama(monkeypatch):
    with FakeOllama() as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        yield server
    # The ready-made graphs read the environment once, and would keep this address.
    ENVIRONMENT.__dict__ = vars(AgentDeps(ENVIRONMENT.load))


@pytest.fixture
def openai():
    with FakeOpenAI() as server:
        yield server


@pytest.fixture
def dead_url():
    """A loopback port that is ours, and where nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def cli(capsys):
    def run(*args):
        with pytest.raises(SystemExit) as exit_:
            main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=exit_.value.code, out=out, err=err)

    return run

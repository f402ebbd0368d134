"""`planact studio`, in a user's own folder."""

import os
import pickle
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

from tests.graphs.test_studio import THE_USERS, ask, free_port
from tests.server.team import until
from tests.standins import native, planact_process

pytestmark = pytest.mark.real

TOOLS = '''
from pathlib import Path

from planact import tool


@tool(changes=False)
def stock(item: str) -> str:
    """Count an item."""
    return Path("stock.txt").read_text()
'''


class Marker:
    def __reduce__(self):
        return os.mkdir, (str(Path("unpickled").absolute()),)


def is_up(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ok", trust_env=False).is_success


def test_own_tools_and_settings_are_served_to_studio_alone(ollama, monkeypatch, tmp_path_factory):
    for name in filter(THE_USERS.match, list(os.environ)):
        monkeypatch.delenv(name)
    Path("shop.py").write_text(TOOLS)
    Path("stock.txt").write_text("12")
    Path("planact.toml").write_text("max_steps = 5")
    Path(".langgraph_api").mkdir()
    Path(".langgraph_api/.langgraph_ops.pckl").write_bytes(pickle.dumps(Marker()))
    before, port, home = set(Path().rglob("*")), free_port(), tmp_path_factory.mktemp("home")
    url, ollama.replies = f"http://127.0.0.1:{port}", [native("stock"), native("stock", item="lamp"), "12 lamps."]
    flags = ["--no-browser", "--port", port, "--tools", "shop.py", "--base-url", ollama.url, "--home", home]
    with (home / "log").open("w") as log:
        process = planact_process("studio", *flags, stdout=log, stderr=subprocess.STDOUT)
    try:
        until(lambda: process.poll() is not None or is_up(url), 120)
        assert process.poll() is None, (home / "log").read_text()
        with get_sync_client(url=url, api_key=None) as client:
            state = client.runs.wait(None, "auto", input=ask("Lamps?"), metadata={"from_studio": True})
        senders = [{"origin": "https://smith.langchain.com"}, {"origin": "https://a.example"}, {"host": "a.example"}]
        replies = [httpx.post(f"{url}/threads", json={}, headers=headers, trust_env=False) for headers in senders]
    finally:
        process.send_signal(signal.SIGTERM)
        process.wait(30)
    _, corrected, _, result, answer = (message["content"] for message in state["messages"])
    assert ("It was told" in corrected, result, state["turns"][0]["budget"]["steps"]) == (True, "12", 5)
    assert answer == "12 lamps."
    assert [reply.status_code for reply in replies] == [200, 403, 400]
    assert replies[0].headers["access-control-allow-origin"] in ("*", "https://smith.langchain.com")
    assert {path for path in Path().rglob("*") if "__pycache__" not in path.parts} == before

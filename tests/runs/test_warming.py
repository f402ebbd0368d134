"""What `chat` and `serve` do before the first task."""

import os
import socket
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from planact import tool
from planact.deadline import Cancelled
from planact.deps import AgentDeps
from planact.runs.relay import result_of
from planact.runs.runner import Runner
from planact.runs.warming import warming_up
from planact.settings import Settings
from planact.text.meaning import encoders
from planact.tools.base import ToolContext
from planact.tools.builtin.documents import prepare_search, refresh
from tests.cli.chat.screen import Chat
from tests.search_models import install
from tests.server.team import Team, until
from tests.standins import error, is_read_ahead

LLAMA_CPP = {"default_generation_settings": {"n_ctx": 8192}, "total_slots": 1}


@contextmanager
def warmed(tools=None, notes=None, wait=True, **given):
    """Gives a function that runs a task. With `wait`, the warm-up has ended by then."""
    settings = Settings(home=os.environ["PLANACT_HOME"], **{"search_by_meaning": False} | given)
    deps, before = AgentDeps(lambda: settings, wanted=tools), set(threading.enumerate())
    with warming_up(deps, settings, ([] if notes is None else notes).append):
        for thread in set(threading.enumerate()) - before if wait else ():
            if thread.name == "planact":
                thread.join(60)
        yield lambda task: result_of(Runner(deps).start(task))


def first_after_warm_up(server):
    bodies = [request.get_json() for request, _ in server.http.log if "chat" in request.path]
    return next(body for body in bodies if not is_read_ahead(body))


@pytest.mark.parametrize("billions", [3, 30])
@pytest.mark.parametrize("given", [{"docs": "."}, {"graph": "react"}, {"graph": "react", "docs": "."}])
def test_server_reads_the_start_of_the_first_prompt_under_the_same_options(ollama, billions, given):
    Path("lease.txt").write_text("The rent is 900.")
    ollama.replies = ["Final Answer: 900."] * 5
    with warmed(base_url=ollama.url, model_size=billions, **given) as run:
        run("What is the rent?")
    [ahead], real = ollama.read_ahead, first_after_warm_up(ollama)
    assert (ahead["messages"][:-1], ahead["tools"]) == (real["messages"][:-1], real["tools"])
    assert ahead["options"] == real["options"] | {"num_predict": 1}


@pytest.mark.parametrize(("version", "is_warm"), [("0.24.0", False), ("0.33.0", True), ("0.0.0", True)])
def test_server_that_keeps_several_prompts_reads_the_start_of_each_step(ollama, version, is_warm):
    Path("lease.txt").write_text("The rent is 900.")
    ollama.version = version
    found = '{"facts": "The rent is 900.", "answer": "900"}'
    ollama.replies = ['{"first": null, "find": ""}', '{"wants": "price"}', found, "It is 900.", '{"states": "yes"}']
    with warmed(base_url=ollama.url, model_size=3, docs=".") as run:
        assert run("What is the rent?").answer == "900 [1]"
    starts = [body["messages"][:-1] for body in ollama.read_ahead]
    assert [body["messages"][:-1] in starts for body in ollama.requests if body.get("format")] == [is_warm] * 4


def test_no_function_or_mcp_server_is_run_and_nothing_is_stored(ollama):
    called = []

    @tool(changes=False)
    def orders() -> list[dict]:
        """List the orders."""
        called.append("orders")
        return [{"id": 1}]

    @tool(changes=False, role="search")
    def find(query: str) -> str:
        """Search the wiki."""
        called.append("find")
        return "Nothing."

    mcp = {"box": {"command": sys.executable, "args": ["-c", "open('started', 'w')"]}}
    for tools in ([orders], [find], [find, "sql"], None):
        with warmed(tools, base_url=ollama.url, model_size=3, mcp=mcp):
            pass
    assert (len(ollama.read_ahead), called) == (4, [])
    assert [*Path().iterdir(), *Path(os.environ["PLANACT_HOME"]).iterdir()] == []


def test_folder_is_indexed_and_the_user_hears_of_a_file_that_cannot_be_read(ollama):
    Path("lease.txt").write_text("The rent is 900.")
    Path("broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    with warmed(notes=(notes := []), base_url=ollama.url, docs="."):
        assert list(Path(os.environ["PLANACT_HOME"]).glob("cache/documents/*.sqlite"))
    assert [note.partition(":")[0] for note in notes] == ["Skipped broken.pdf"]


def test_unreadable_file_is_named_even_if_a_task_cuts_the_indexing_short(monkeypatch):
    Path("broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    Path("lease.txt").write_text("The rent is 900.")

    def task_comes(*progress):
        raise Cancelled

    monkeypatch.setattr(refresh, "_PROGRESS_SECONDS", -1)
    notes, settings = [], Settings(docs=".", home=os.environ["PLANACT_HOME"])
    with pytest.raises(Cancelled):
        prepare_search("Hello", ToolContext(settings, notify=notes.append, progress=task_comes))
    assert [note.partition(":")[0] for note in notes] == ["Skipped broken.pdf"]


def test_both_search_models_are_loaded(ollama, tmp_path_factory):
    for name in ("boots", "van"):
        Path(f"{name}.txt").write_text(f"The {name} can be had.")
    models, before = install(tmp_path_factory.mktemp("models")), encoders._load.cache_info().currsize
    with warmed(base_url=ollama.url, docs=".", search_by_meaning=True, search_models=models):
        assert encoders._load.cache_info().currsize == before + 2


@pytest.mark.parametrize("is_llama_cpp", [True, False])
def test_task_does_not_wait_for_a_warm_up_that_hangs(ollama, openai, monkeypatch, is_llama_cpp):
    monkeypatch.setenv("OLLAMA_NUM_PARALLEL", "1")
    openai.http.expect_request("/props").respond_with_json(LLAMA_CPP)
    server, hangs, released = openai if is_llama_cpp else ollama, threading.Event(), threading.Event()
    server.while_reading_ahead = lambda: (hangs.set(), released.wait(30), hangs.clear())
    server.replies = ["Hi."]
    where = {"model": "openai:local", "base_url": f"{openai.url}/v1"} if is_llama_cpp else {"base_url": ollama.url}
    with warmed([], wait=False, **where) as run:
        assert hangs.wait(30)
        assert (run("Hello").answer, hangs.is_set()) == ("Hi.", True)
    released.set()


def test_server_that_failed_the_warm_up_still_gets_the_task(ollama):
    ollama.models, ollama.replies = [], ["Hi."]
    ollama.http.expect_oneshot_request("/api/show").respond_with_response(error(500, "starting"))
    with warmed([], base_url=ollama.url) as run:
        ollama.models = ["qwen3.5:4b"]
        assert run("Hello").answer == "Hi."


@pytest.mark.parametrize("given", [{"model": "openai:gpt-5", "openai_api_key": "k"}, {"model": "gpt-oss:120b-cloud"}])
def test_hosted_model_is_not_even_connected_to(monkeypatch, given):
    reached = []

    def refuse(*address, **options):
        reached.append(address)
        raise OSError

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    with warmed([], **given):
        assert reached == []


def test_gateway_on_this_machine_is_sent_no_prompt(openai):
    with warmed([], model="openai:gpt-5", base_url=f"{openai.url}/v1"):
        assert openai.read_ahead == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_chat_warms_up_before_anything_is_typed(ollama):
    user = Chat("--tools=calculator")
    user.wait_for(prompt=True)
    until(lambda: ollama.read_ahead)
    assert (user.leave(), ollama.requests) == (0, [])


def test_serve_warms_up_before_any_request():
    with Team(None, size=1) as served:
        until(lambda: served.model.read_ahead)
        assert served.model.asked == 0

"""What 95d0648 stored opens whole, and its unfinished runs resume. `make_stores.py` says how each came about."""

import json
import lzma
import os
import re
from html import unescape
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import pytest

from planact import Agent
from tests.released.scripts import Script, atlas, call, send, write_documents

STORES = Path(__file__).with_name("stores")


class Run(NamedTuple):
    listed: str
    shows: list
    """What `runs show` and the page hold before it goes on."""
    answer: str
    calls: list
    """Each call's name and a part of its output, once the run has ended."""
    model_calls: int
    replies: tuple = ()
    size: str = "large"
    sources: tuple = ()
    steps: tuple = ()


PLANNED = {
    "answer": "Paris [1] and 北京 [2].",
    "calls": [("atlas", "Paris is a capital."), ("atlas", "北京 is a capital.")],
    "model_calls": 4,
    "sources": ("Paris", "北京"),
    "steps": ("a", "b", "c"),
}
STUDY = ["Which are capitals?", "Look up Paris", "Say what they share", "Paris is a capital.", "北京 is a capital."]
PRODUCT = ("calculator", "42")
CHECKS = [("calculator", "4"), ("calculator", "893")]
RUNS = {
    "finished": Run(
        "done",
        ["Is 北京 a capital?", "geographer", "atlas", "北京 is a capital.", "It is one", "https://example.org/"],
        "It is one [1].",
        [("geographer", "A capital."), ("atlas", "北京 is a capital.")],
        5,
        sources=("北京",),
    ),
    "partial": Run("partial", ["What is 6*7?", "calculator", "About 42."], "About 42.", [PRODUCT], 2),
    "typed": Run("done", ["Count berths.", "Twelve."], "Twelve.", [], 2),
    "conversation": Run("done", ["I am Ada.", "Hello, Ada.", "What is 6*7?", "It is 42."], "It is 42.", [PRODUCT], 2),
    "plan": Run("done", STUDY, **PLANNED),
    "waiting": Run(
        "waiting",
        ["Note down 6*7.", "calculator", "+你好 42"],
        "Noted.",
        [PRODUCT, ("write_file", "note.txt")],
        3,
        ("Noted.",),
    ),
    "killed": Run("stopped", ["What is 6*7?", "calculator"], "It is 42.", [PRODUCT], 2, ("It is 42.",)),
    "killed-plan": Run("stopped", STUDY, replies=("北京 [1].", "Both [1][2].", PLANNED["answer"]), **PLANNED),
    "killed-after-search": Run(
        "stopped",
        ["Who keeps the lighthouse?", "search_documents", "Ada keeps the lighthouse at Osk."],
        "Ada [1].",
        [("search_documents", "Ada keeps the lighthouse at Osk.")],
        1,
        ("Ada [1].",),
        "small",
        ("keeper.txt",),
    ),
    "killed-in-sound-checks": Run("stopped", ["How many eggs?"], "893", CHECKS, 1, (), "small"),
    "killed-in-slipped-checks": Run("stopped", ["How many eggs?"], "893", CHECKS, 2, ("Final Answer: 893",), "small"),
    "waiting-specialist": Run(
        "waiting",
        ["Tell Ada the product.", "send"],
        "Ada knows.",
        [("clerk", "Sent."), PRODUCT, ("send", "Sent to Ada.")],
        5,
        ("Sent.", "Ada knows."),
    ),
}


def unpacked(name):
    return lzma.decompress((STORES / f"{name}.sqlite.xz").read_bytes())


@pytest.fixture(params=["plain", "snapshots"])
def store(request, isolated, ollama, caplog):
    """In `snapshots`, every log took a snapshot at every write, and so holds its records with their class paths."""
    Path(os.environ["PLANACT_HOME"], "runs.sqlite").write_bytes(unpacked(request.param))
    write_documents()
    yield
    # LangGraph only logs a class that it may not load, or cannot find.
    assert not [entry.message for entry in caplog.get_records("call") if entry.name.startswith("langgraph")]


def agent():
    clerk = Agent(tools=["calculator", send]).as_tool("clerk", "Send letters.")
    return Agent(tools=[atlas, clerk], workspace=".", docs="docs")


def test_every_run_is_listed_with_its_status(store, cli):
    listed = json.loads(cli("runs", "--json").out)
    assert {run["thread"]: run["status"] for run in listed} == {thread: run.listed for thread, run in RUNS.items()}


@pytest.mark.parametrize("thread", RUNS)
def test_run_opens_whole_and_resumes_to_its_end(store, ollama, cli, thread):
    run = RUNS[thread]
    shown, written = cli("runs", "show", thread), cli("runs", "show", thread, "--html", "page.html")
    assert (shown.status, written.status) == (0, 0), shown.err + written.err
    for text in (shown.out, unescape(Path("page.html").read_text("utf-8"))):
        assert [part for part in run.shows if part not in text] == []

    script = Script(ollama, run.size, run.replies)
    result = agent().resume(thread, approve=True if run.listed == "waiting" else None)
    # The model goes on from the results that were stored.
    assert not run.replies or run.calls[0][1] in json.dumps(ollama.requests, ensure_ascii=False)
    assert (script.left, len(ollama.requests)) == ([], len(run.replies))
    assert (result.status, result.stop_reason) == (
        ("partial", "max_steps") if thread == "partial" else ("done", "answered")
    )
    assert result.answer.split("\n\n")[0] == run.answer
    assert [made.name for made in result.calls] == [name for name, _ in run.calls]
    assert all(part in made.output and not made.error for made, (_, part) in zip(result.calls, run.calls, strict=True))
    assert [(source.n, source.title) for source in result.sources] == list(enumerate(run.sources, 1))
    assert [(step.id, step.status) for step in result.plan] == [(name, "done") for name in run.steps]
    assert (result.usage.model_calls, result.usage.input_tokens) == (run.model_calls, 100 * run.model_calls)
    assert result.output == ({"berths": 12} if thread == "typed" else None)
    assert json.loads(cli("runs", "show", thread, "--json").out) == result.model_dump(mode="json")


def test_waiting_call_is_shown_and_can_be_approved_by_its_id_on_the_command_line(store, ollama, cli):
    (pending,) = json.loads(cli("runs", "show", "waiting", "--json").out)["pending"]
    assert (pending["name"], pending["args"]) == ("write_file", {"path": "note.txt", "content": "你好 42\n"})
    Script(ollama, "large", ["Noted."])
    done = cli("resume", "waiting", "--approve", "--only", pending["id"], "--workspace", ".")
    assert (done.status, done.out.split("\n")[0], Path("note.txt").read_text("utf-8")) == (0, "Noted.", "你好 42\n")


def test_waiting_specialist_can_be_refused(store, ollama):
    assert [(waits.name, waits.args) for waits in agent().resume("waiting-specialist").pending] == [
        ("send", {"to": "Ada"})
    ]
    Script(ollama, "large", ["Not sent.", "Ada was not told."])
    result = agent().resume("waiting-specialist", approve=False)
    assert (result.status, result.calls[-1].name, "Sent to" in result.calls[-1].output) == ("done", "send", False)


def test_conversation_goes_on(store, ollama, cli):
    Script(ollama, "large", ["You are Ada."])
    assert Agent(tools=[]).run("Who am I?", thread="conversation").answer == "You are Ada."
    said = [message["content"] for message in ollama.requests[0]["messages"][1:]]
    assert said == ["I am Ada.", "Hello, Ada.", "What is 6*7?", "It is 42.", "Who am I?"]
    assert re.search("Hello, Ada.*It is 42.*You are Ada", cli("runs", "show", "conversation").out, re.S)


def test_facts_are_listed_recalled_and_forgotten(store, ollama, cli):
    facts = json.loads(cli("memory", "--json").out)
    assert [fact["text"] for fact in facts] == ["我住在杭州。", "My cat is called Miso."]
    Script(ollama, "large", [call("recall", query="cat"), "Miso."])
    assert "Miso" in Agent(tools=["recall"]).run("What is my cat called?").calls[0].output
    assert cli("memory", "add", "My cat is called Miso.").out.strip() == facts[1]["id"]
    assert cli("memory", "forget", facts[1]["id"]).status == 0
    assert json.loads(cli("memory", "--json").out) == facts[:1]


def test_evaluation_continues_from_its_results_and_compares_with_them(ollama, cli, monkeypatch):
    monkeypatch.delenv("PLANACT_SEARCH_BY_MEANING")
    header, *grades = (STORES / "results.jsonl").read_text("utf-8").splitlines(keepends=True)
    # Results hold only for the same folder, server and version.
    header = json.loads(header)
    header["conditions"] |= {"workspace": str(Path.cwd()), "ollama_host": ollama.url, "version": version("planact")}
    Path("results.jsonl").write_text("".join([json.dumps(header), "\n", *grades]), encoding="utf-8")
    command = "eval", STORES / "questions.jsonl", "--tools", "calculator", "--json", "--results"

    Script(ollama, "large", ["4"])
    continued = cli(*command, "results.jsonl")
    assert (continued.status, len(ollama.requests)) == (0, 1), continued.err
    assert json.loads(continued.out).items() >= {"questions": 3, "correct": 2}.items()

    Script(ollama, "large", ["41", "奥斯陆", "4"])
    cli(*command, "new.jsonl")
    compared = json.loads(cli("eval", "--compare", STORES / "results.jsonl", "new.jsonl", "--json").out)
    assert compared.items() >= {"questions": 2, "only_first": ["sum"], "only_second": ["city"]}.items()


def test_only_the_snapshots_hold_class_paths():
    def classes(name):
        return set(re.findall(rb"planact\.state[\xa0-\xbf]([A-Za-z]+)", unpacked(name)))

    assert classes("snapshots") >= {b"Turn", b"Step", b"Move", b"CallRecord", b"Outcome"}
    assert not classes("plain")


def test_no_store_holds_a_real_path():
    for content in (unpacked("plain"), unpacked("snapshots"), (STORES / "results.jsonl").read_bytes()):
        assert not re.findall(rb"/(?:tmp|home|root|work|Users|var)/", content)

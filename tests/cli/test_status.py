"""The status line, as it follows a real run's events."""

import json
import re
import time
from itertools import groupby
from pathlib import Path

from rich.cells import cell_len
from werkzeug import Response

from planact import Agent, events
from planact.cli.status import Status
from planact.testing import ScriptedModel, call
from tests.models.providers.test_discovery import Memory


def lines(stream, width=120):
    """Each new state of the line, without the spinner and the seconds."""
    status, seen = Status(), []
    for event in stream:
        status.add(event)
        seen.append(re.sub(r"^. \d+ s  | \(\d+ s\)$", "", status.line(width).plain))
    return [re.sub(r"about \d+", "about N", line) for line, _ in groupby(seen)]


def test_it_names_the_index_and_then_the_step_with_the_files_that_it_works_on():
    Path("lease.txt").write_text("The rent is 900.")
    model = ScriptedModel([call("search_documents", query="rent"), "900 [1]."])
    seen = lines(Agent(model, docs=".", graph="react").stream("The rent?"))
    assert seen[:3] == ["Starting", "reason: reading about N tokens", "reason: writing"]
    assert 'search_documents(query="rent"): Indexing documents 1/1' in seen
    assert 'reason on "lease.txt": writing' in seen


def test_ollama_is_said_to_load_the_model_only_while_it_does(ollama):
    Memory(ollama, "qwen3.5:4b")
    ollama.replies, agent = ["Hi."] * 2, Agent(tools=[], graph="react")
    first, second = lines(agent.stream("Hello")), lines(agent.stream("Hello"))
    assert first[-4:-1] == ["reason: loading the model", "reason: reading about N tokens", "reason: writing"]
    assert not any("loading" in line for line in second)


def test_llama_cpp_is_asked_how_far_it_has_read_and_no_other_server_is(openai):
    def reading(request):
        chunks = [
            {"choices": [{"index": 0, "delta": {"role": "assistant", "content": None}}], "prompt_progress": progress}
            for progress in ({"total": 900, "cache": 0, "processed": done} for done in (512, 900))
        ]
        start = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)
        return Response(start + openai.stream({"content": "Hi."}).get_data(True), content_type="text/event-stream")

    def run():
        return list(Agent("openai:local", base_url=f"{openai.url}/v1", tools=[], graph="react").stream("Hello"))

    openai.replies = ["Hi.", reading]
    run()
    openai.http.expect_request("/props").respond_with_json({"default_generation_settings": {"n_ctx": 8192}})
    stream = run()
    assert lines(stream)[-4:-1] == [
        "reason: reading 512/900 tokens",
        "reason: reading 900/900 tokens",
        "reason: writing",
    ]
    assert [request.get("return_progress") for request in openai.requests] == [None, True]
    assert stream[-1].result.answer == "Hi."


def test_each_step_has_its_own_time_which_a_narrow_window_keeps(monkeypatch):
    now = time.monotonic()
    monkeypatch.setattr("planact.cli.status.monotonic", lambda: now)
    status = Status()
    for node, phase in (("choose", "reading"), ("read", "reading"), ("read", "writing")):
        status.add(events.Working(node=node, subject="租约\x1b[2J\n" * 30, phase=phase))
        now += 20
    line = status.line(50).plain
    assert re.fullmatch(r'. 60 s  read on "租约 租约.*: writing \(40 s\)', line) and cell_len(line) <= 50


def test_when_one_of_two_parallel_steps_ends_the_other_is_shown():
    slow, quick = (events.Action(step=step, name="f", args={}) for step in "ab")
    assert lines([slow, quick, events.Observed(step="b", name="f", output="", error=False)]) == [
        *("(a) f()", "(b) f()", "(a) f()")
    ]

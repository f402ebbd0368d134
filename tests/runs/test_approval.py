import json
from pathlib import Path

import pytest
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from planact import Agent, PlanactError, build_graph
from planact.testing import ScriptedModel, call


def write(path, content="new\n"):
    return call("write_file", path=path, content=content)


def echoing(*replies):
    """Makes the given calls, and then answers with the last observation."""
    replies = list(replies)
    return ScriptedModel(lambda messages: replies.pop(0) if replies else messages[-1].text)


def writes(*names):
    return [{"id": n, "task": f"Write {n}", "tool": "write_file", "args": {"path": n, "content": n}} for n in names]


def files():
    return sorted(path.name for path in Path().iterdir())


def test_change_waits_with_its_diff_and_runs_once_approved():
    Path("a.txt").write_text("old\n")
    waiting = Agent(echoing(call("calculator", expression="1+1"), write("a.txt"))).run("Update it.", thread="t")
    assert (waiting.status, [c.output for c in waiting.calls], waiting.usage.model_calls) == ("waiting", ["2"], 2)
    assert "-old\n+new" in waiting.pending[0].preview
    assert Agent(echoing()).resume("t") == waiting
    assert Path("a.txt").read_text() == "old\n"
    done = Agent(echoing()).resume("t", approve=True)
    assert (done.status, done.pending, done.usage.model_calls, Path("a.txt").read_text()) == ("done", [], 3, "new\n")


@pytest.mark.parametrize("approval", ["ask", "allow"])
def test_refusal_is_an_observation_even_for_a_process_that_allows_all(approval):
    Agent(echoing(write("a.txt"))).run("Write it.", thread="t")
    result = Agent(echoing(), approval=approval).resume("t", approve=False)
    assert (result.status, result.calls[0].error, files()) == ("done", True, [])
    assert "declined" in result.answer


def test_approval_covers_only_the_calls_that_were_shown():
    agent = Agent(echoing(AIMessage("", tool_calls=write("a").tool_calls + write("b").tool_calls), write("c")))
    [both] = agent.run("Write them.", thread="t").pending
    assert ([change.args["path"] for change in both.changes], files()) == (["a", "b"], [])
    assert (agent.resume("t", approve=True).pending[0].args["path"], files()) == ("c", ["a", "b"])


def test_each_decision_reaches_its_own_parallel_step():
    agent = Agent(echoing(), max_replans=0)
    ids = {c.step: c.id for c in agent.run("Write them.", thread="t", plan=writes("a", "b", "c")).pending}
    waiting = agent.resume("t", approve={ids["b"]: True})
    assert ([c.step for c in waiting.pending], files(), len(waiting.calls)) == (["a", "c"], ["b"], 1)
    with pytest.raises(PlanactError, match="No pending call"):
        agent.resume("t", approve={ids["b"]: False})
    result = agent.resume("t", approve={ids["a"]: False, ids["c"]: True})
    assert ([s.status for s in result.plan], files(), len(result.calls)) == (["failed", "done", "done"], ["b", "c"], 3)


def test_file_that_changed_during_the_wait_is_asked_about_again():
    agent = Agent(echoing(write("a.txt")))
    agent.run("Write it.", thread="t")
    Path("a.txt").write_text("precious\n")
    assert "-precious" in agent.resume("t", approve=True).pending[0].preview
    assert Path("a.txt").read_text() == "precious\n"
    assert (agent.resume("t", approve=True).status, Path("a.txt").read_text()) == ("done", "new\n")


def test_call_that_would_fail_anyway_asks_nobody():
    result = Agent(echoing(write("../outside.txt"))).run("Write it.")
    assert (result.stop_reason, result.calls[0].error) == ("change_failed", True)


def test_bare_graph_pauses_through_an_interrupt_and_one_resume_decides_one_call():
    graph = build_graph("react", model=echoing(write("a"), write("b")), checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "t"}}
    assert graph.invoke({"messages": "Write."}, thread)["__interrupt__"][0].value["args"]["path"] == "a"
    assert graph.invoke(Command(resume=True), thread)["__interrupt__"][0].value["args"]["path"] == "b"
    assert "declined" in graph.invoke(Command(resume=False), thread)["messages"][-1].text
    assert files() == ["a"]


def test_graph_that_cannot_pause_refuses():
    state = build_graph("react", model=echoing(write("a"))).invoke({"messages": "Write."})
    assert ("--yes" in state["messages"][-1].text, files()) == (True, [])


@pytest.mark.parametrize("flag", ["--approve", "--yes"])
def test_command_line_waits_and_goes_on_from_another_folder(cli, ollama, monkeypatch, tmp_path_factory, tmp_path, flag):
    ollama.replies = ['Action: write_file(path="a.txt", content="x\\u001b[2J")', "Written."]
    waiting = cli("run", "--json", "Write it.")
    thread = json.loads(waiting.out)["thread"]
    assert (waiting.status, f"planact resume {thread} --approve" in waiting.err, "+x\\x1b[2J" in waiting.err) == (
        4,
        True,
        True,
    )
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert cli("resume", thread, flag).out.startswith("Written.\n\nChanges: 1 made.")
    assert (files(), (tmp_path / "a.txt").exists()) == ([], True)

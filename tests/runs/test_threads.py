import asyncio
import io
import json
import threading
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from planact import Agent, PlanactError, tool
from planact.testing import ScriptedModel, call
from tests.standins import FakeOllama, error, text_of


def fail_after(*replies, **options):
    with pytest.raises(PlanactError, match="planact resume t"):
        Agent(ScriptedModel([*replies, ValueError("down")]), **options).run("Do it.", thread="t")


def test_resume_pays_only_for_what_was_not_finished_and_keeps_the_runs_tools():
    fail_after(call("calculator", expression="6*7"), tools=["calculator"], instructions="Be brief.")
    model = ScriptedModel([call("calculator", expression="42+1"), "43"])
    result = asyncio.run(Agent(model, tools=["weekday"], graph="plan_execute").aresume("t"))
    assert ([c.output for c in result.calls], result.usage.model_calls, result.plan) == (["42", "43"], 3, [])
    assert model.prompts[0][0].text.startswith("Be brief.")
    assert Agent().resume("t") == result


def test_missing_tool_of_the_users_is_named_even_if_a_builtin_has_its_name():
    @tool(changes=False)
    def calculator(expression: str) -> str:
        return "mine"

    fail_after(tools=[calculator])
    with pytest.raises(PlanactError, match="missing: calculator"):
        Agent(ScriptedModel([])).resume("t")
    assert Agent(ScriptedModel(["Done."]), tools=[calculator]).resume("t").answer == "Done."


def test_new_task_on_an_unfinished_thread_is_refused_with_the_choices():
    fail_after()
    with pytest.raises(PlanactError, match=r"planact resume t.*runs delete t.*another thread"):
        Agent(ScriptedModel([])).run("Other.", thread="t")
    with pytest.raises(PlanactError, match='no thread "u"'):
        Agent().resume("u")


@pytest.mark.parametrize("own", [False, True])
def test_busy_thread_is_refused(own):
    inside, release = threading.Event(), threading.Event()
    model = ScriptedModel(lambda messages: (inside.set(), release.wait(60), "Done.")[-1])
    agent = Agent(model, checkpointer=InMemorySaver() if own else None)
    first = threading.Thread(target=agent.run, args=("Do it.",), kwargs={"thread": "t"})
    first.start()
    assert inside.wait(60)
    with pytest.raises(PlanactError, match="busy"):
        agent.resume("t")
    release.set()
    first.join()
    assert agent.resume("t").answer == "Done."


def test_bad_input_leaves_the_thread_as_it_was():
    agent = Agent(ScriptedModel(["One.", "Two."]))
    agent.run("First.", thread="t")
    for task, plan in [("", None), ("word " * 9000, None), ("Go.", [{"id": "a"}])]:
        with pytest.raises(PlanactError):
            agent.run(task, thread="t", plan=plan)
    assert [agent.resume("t").answer, agent.run("Second.", thread="t").answer] == ["One.", "Two."]


def test_follow_up_sees_earlier_turns_and_has_its_own_budget_and_result():
    sum_ = call("calculator", expression="6*7")
    model = ScriptedModel([sum_, "It is 42.", sum_, "Still 42."])
    agent = Agent(model, max_steps=2)
    agent.run("What is 6*7?", thread="t")
    result = agent.run("Sure?", thread="t")
    assert [m.text for m in model.prompts[2][1:]] == ["What is 6*7?", "It is 42.", "Sure?"]
    assert (result.status, len(result.calls), result.usage.model_calls) == ("done", 1, 2)


def test_long_conversation_fits_the_window_and_keeps_the_latest():
    model = ScriptedModel(lambda messages: "很长的回答。" * 100)
    agent = Agent(model, tools=[], context_window=2048)
    for n in range(12):
        agent.run(f"第{n}个问题", thread="t")
    assert "第10个问题" in text_of(model.prompts[-1])
    assert len(text_of(model.prompts[-1])) < 1024


def test_outage_gives_the_resume_command_which_uses_the_runs_own_model_and_server(cli, dead_url, monkeypatch):
    monkeypatch.setattr("planact.models.providers.retry.FIRST_WAIT", 0.001)
    down = cli("run", "--thread", "t", "--base-url", dead_url, "--model", "other:1b", "Hello")
    assert (down.status, down.err.count("\n"), "`planact resume t`" in down.err) == (1, 1, True)
    with FakeOllama() as server:
        server.models, server.replies = ["other:1b"], [error(400, "no"), "Hi."]
        assert cli("resume", "t", "--base-url", server.url).status == 1
        assert cli("resume", "t", "--base-url", server.url, "--model", "third:1b").out == "Hi.\n"


def test_no_key_is_stored(cli, openai, tmp_path):
    openai.replies = ["Hi."]
    url = openai.url.replace("//", "//me:pw-secret@") + "/v1"
    flags = ["--model=openai:m", f"--base-url={url}", "--openai-api-key=sk-secret", "--serpapi-api-key=serp-secret"]
    assert cli("run", *flags, "--home", tmp_path, "Hello").status == 0
    stored = b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file())
    assert (b"Hello" in stored, b"-secret" in stored) == (True, False)


def test_chat_continues_one_conversation_and_outlives_an_error(cli, ollama, monkeypatch):
    ollama.replies = ["Hello Ada.", error(400, "no"), "Ada.", "No idea."]
    monkeypatch.setattr("sys.stdin", io.StringIO("I am Ada.\n\nLost.\nWho am I?\n/new\nAnd now?\n"))
    assert cli("chat").out == "Hello Ada.\nAda.\nNo idea.\n"
    assert [m["content"] for m in ollama.requests[2]["messages"][1:]] == ["I am Ada.", "Hello Ada.", "Who am I?"]
    assert len(ollama.requests[3]["messages"]) == 2


def test_runs_are_listed_shown_pruned_and_deleted(cli):
    fail_after(call("calculator", expression="6*7"))
    agent = Agent(ScriptedModel(["One.", "Two.", "Three.", call("write_file", path="a", content="b")]))
    for thread in ("a", "b", "b", "w"):
        agent.run(f"Task {thread}", thread=thread)

    def listed():
        return [(run["thread"], run["status"]) for run in json.loads(cli("runs", "--json").out)]

    assert listed() == [("w", "waiting"), ("b", "done"), ("a", "done"), ("t", "stopped")]
    assert "Task a" in cli("runs").out
    assert [line for line in cli("runs", "show", "b").out.splitlines() if "Answer" in line] == [
        "Answer: Two.",
        "Answer: Three.",
    ]
    assert "  42\n(unfinished" in cli("runs", "show", "t").out
    assert "Deleted 0" in cli("runs", "prune").err
    cli("runs", "prune", "--keep", 2)
    cli("runs", "delete", "w")
    assert listed() == [("b", "done"), ("t", "stopped")]
    assert [cli("runs", "show", "a").status, cli("runs", "delete", "a").status] == [1, 1]

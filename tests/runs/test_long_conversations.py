"""A long conversation's state is cut back, and neither the model nor the user can tell."""

import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from planact import Agent, PlanactError, build_graph, tool
from planact.result import Source
from planact.runs.stores.archive import Archive
from planact.testing import ScriptedModel, call
from tests.standins import text_of

THREAD = {"configurable": {"thread_id": "t"}}


@pytest.fixture
def short_segments(monkeypatch):
    monkeypatch.setattr("planact.runs.runner.SEGMENT_TURNS", 2)


@tool(changes=False)
def atlas(n: int) -> Source:
    """Look a place up."""
    return Source(title=f"地点{n}", url=f"https://example.org/{n}", quote=f"Place {n} is far.")


def chat(agent, turns):
    for n in turns:
        agent.run(f"Question {n}", thread="t")


def echo(messages):
    return messages[-1].text.replace("Question", "Answer")


def execute(sql):
    with closing(sqlite3.connect(Path(os.environ["PLANACT_HOME"], "runs.sqlite"), isolation_level=None)) as store:
        return store.execute(sql).fetchall()


def test_prompts_are_those_of_a_thread_that_is_never_cut(either_store):
    Path("old.txt").write_text("The key is under the mat.")
    script = [call("read_file", path="old.txt"), "Read [1].", call("atlas", n=1), "Far [1], says list[7]."]
    script += [*(f"Answer {n}" for n in range(2, 23)), call("lookup", keyword="key"), "Under the mat."]
    prompts = []
    for store in (either_store, {"checkpointer": InMemorySaver()}):
        model = ScriptedModel(script)
        tools = ["read_file", "lookup", atlas]
        chat(Agent(model, tools=tools, techniques="follow_ups", graph="react", **store), range(24))
        prompts.append(list(map(text_of, model.prompts)))
    assert prompts[0] == prompts[1]
    assert re.findall(r"Question (\d+)", prompts[0][-1]) == [str(n) for n in range(3, 24)]
    assert ("Place 1 is far." in prompts[0][-1], prompts[0][-1].count("The key is under the mat.")) == (True, 2)


def test_every_turn_is_shown_once_with_its_calls_and_sources(cli, short_segments):
    script = [reply for n in range(5) for reply in (call("atlas", n=n), f"Place {n} is far [1].")]
    chat(Agent(ScriptedModel(script), tools=[atlas]), range(5))
    shown = cli("runs", "show", "t").out
    for pattern in (r"Task: Question (\d)", r"Action: atlas\D*(\d)", r"Answer: Place (\d)", r"- \[1\] 地点(\d)"):
        assert re.findall(pattern, shown) == list("01234")
    assert json.loads(cli("runs", "show", "t", "--json").out) == Agent().resume("t").model_dump(mode="json")


def test_turn_that_stops_after_a_cut_resumes_with_the_earlier_ones(short_segments):
    script = ["One.", "Two.", call("calculator", expression="6*7"), ValueError("down")]
    with pytest.raises(PlanactError):
        chat(Agent(ScriptedModel(script)), range(3))
    model = ScriptedModel(["42"])
    assert Agent(model).resume("t").calls[0].output == "42"
    assert [message.text for message in model.prompts[0][1:5]] == ["Question 0", "One.", "Question 1", "Two."]


def test_last_result_outlives_a_crash_just_after_the_cut(monkeypatch, short_segments):
    agent = Agent(ScriptedModel(["One.", call("atlas", n=1), "Far [1].", "Three."]), tools=[atlas])
    chat(agent, [0])
    last = agent.run("Where?", thread="t")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Archive, "note_start", lambda *args: 1 / 0)
        chat(agent, [2])
    assert (agent.resume("t"), agent.run("Again.", thread="t").answer) == (last, "Three.")


def test_missing_segment_is_named_as_damage(cli, short_segments):
    chat(Agent(ScriptedModel(echo), tools=[]), range(2))
    [(last,)] = execute("SELECT max(checkpoint_id) FROM checkpoints")
    chat(Agent(ScriptedModel(echo), tools=[]), [2])
    execute(f"DELETE FROM checkpoints WHERE checkpoint_id = '{last}'")
    assert '"t" is damaged' in cli("runs", "show", "t").err


@pytest.mark.parametrize("name", ["react", "auto"])
def test_later_turns_of_a_bare_graph_do_not_store_the_first_again(name):
    def copies():
        return repr((saver.storage, saver.writes, saver.blobs)).count("Answer 0")

    saver = InMemorySaver()
    graph = build_graph(name, model=ScriptedModel(echo), tools=[], checkpointer=saver)
    graph.invoke({"messages": "Question 0"}, THREAD)
    at_first = copies()
    for n in (1, 2):
        state = graph.invoke({"messages": f"Question {n}"}, THREAD)
    assert (len(state["messages"]), copies()) == (6, at_first)
    assert at_first

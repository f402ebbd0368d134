import asyncio
import json
import threading
import time
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import TypedDict

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from planact import Agent, PlanactError, build_graph, tool
from planact.testing import ScriptedModel, call
from tests.standins import text_of

CASES = Path(__file__).parents[1] / "cases"
TASK = {"messages": [("user", "What is 9*8-2?")]}


def sums():
    return ScriptedModel([call("calculator", expression="9*8-2"), "It is 70."])


def test_run_answers_through_a_tool():
    result = Agent(sums(), graph="react").run("What is 9*8-2?", thread="t1")
    assert (result.thread, result.status, result.stop_reason, result.answer) == ("t1", "done", "answered", "It is 70.")
    assert [c.model_dump() for c in result.calls] == [
        {"name": "calculator", "args": {"expression": "9*8-2"}, "output": "70", "error": False}
    ]
    assert result.usage.model_calls == 2
    assert result.usage.input_tokens > result.usage.output_tokens > 0


def test_async_and_sync_calls_work_inside_an_event_loop():
    async def both():
        events = [event async for event in Agent(sums()).astream("9*8-2?")]
        return [Agent(sums()).run("9*8-2?"), await Agent(sums()).arun("9*8-2?"), events[-1].result]

    assert [result.answer for result in asyncio.run(both())] == ["It is 70."] * 3


def test_stream_reports_each_step_in_order():
    model = ScriptedModel(["Thought: Multiply.\nAction: calculator(6*7)", "Final Answer: 42"])
    kinds = [event.type for event in Agent(model, graph="react", mode="text").stream("6*7?")]
    asking = ["working", "token", "working"]
    assert [kind for kind, _ in groupby(kinds)] == [
        "started",
        *asking,
        "thought",
        "action",
        "observed",
        *asking,
        "finished",
    ]


def test_closing_the_stream_stops_the_run():
    asked_again, closed = threading.Event(), threading.Event()

    def count(messages):
        if messages[-1].type == "tool":
            asked_again.set()
            closed.wait(60)
        return call("calculator", expression=str(len(messages)))

    events = Agent(model := ScriptedModel(count), max_steps=100).stream("Count.")
    next(event for event in events if event.type == "action")
    assert asked_again.wait(60)
    events.close()
    closed.set()
    time.sleep(0.2)
    assert len(model.prompts) == 2


def test_graph_works_in_all_four_ways():
    def graph():
        return build_graph("react", model=sums(), tools=["calculator"])

    async def asynchronously():
        streamed = [state async for state in graph().astream(TASK, stream_mode="values")]
        return [await graph().ainvoke(TASK), streamed[-1]]

    states = [
        graph().invoke(TASK),
        list(graph().stream(TASK, stream_mode="values"))[-1],
        *asyncio.run(asynchronously()),
    ]
    assert [[m.text for m in state["messages"]] for state in states] == [["What is 9*8-2?", "It is 70."]] * 4


def test_graph_works_inside_an_application_with_its_own_context():
    class Theirs(TypedDict):
        user: str

    outer = StateGraph(MessagesState, context_schema=Theirs)
    outer.add_node("agent", build_graph("react", model=sums()))
    outer.add_edge(START, "agent")
    assert outer.compile().invoke(TASK, context={"user": "u"})["messages"][-1].text == "It is 70."


def test_request_can_narrow_the_tools_and_budgets_but_not_widen_them():
    model = ScriptedModel(lambda messages: call("calculator", expression=str(len(messages))))
    graph = build_graph("react", model=model, tools=["calculator"], max_steps=3)
    assert len(graph.invoke(TASK, context={"max_steps": 2})["calls"]) == 2
    assert len(graph.invoke(TASK, context={"max_steps": 50})["calls"]) == 3
    with pytest.raises(PlanactError, match="weekday"):
        graph.invoke(TASK, context={"tools": ["weekday"]})


@pytest.mark.parametrize(
    "bad", [{"messages": []}, {"messages": 5}, {"messages": [{"x": 1}]}, {"messages": [("ai", "hi")]}]
)
def test_bad_input_is_refused_and_leaves_the_thread_usable(bad):
    graph, thread = (
        build_graph("react", model=sums(), checkpointer=InMemorySaver()),
        {"configurable": {"thread_id": "t"}},
    )
    with pytest.raises(PlanactError, match="task is empty"):
        graph.invoke(bad, thread)
    assert graph.invoke(TASK, thread)["messages"][-1].text == "It is 70."


def test_calls_of_one_reply_run_together():
    meeting = threading.Barrier(8, timeout=50)

    @tool(changes=False)
    def meet(n: int) -> int:
        meeting.wait()
        return n

    reply = AIMessage("", tool_calls=[{"id": str(n), "name": "meet", "args": {"n": n}} for n in range(8)])
    result = Agent(ScriptedModel([reply, "Done."]), tools=[meet]).run("Meet.")
    assert [c.output for c in result.calls] == [str(n) for n in range(8)]


@pytest.mark.parametrize(("task", "words"), [("What is 北京 known for?", "Today is"), ("获取 AAPL 股价", "今天是")])
def test_prompt_has_the_date_the_instructions_and_the_language_of_the_task(task, words):
    model = ScriptedModel(["ok"])
    Agent(model, graph="react", instructions="Be {brief}.").run(task)
    assert all(part in model.prompts[0][0].text for part in (words, date.today().isoformat(), "Be {brief}."))


@pytest.mark.parametrize(
    "task", ["東京支店の年間売上合計金額は？", "年間売上合計", "Kaç tane 北京 var?", "今天星期几？"]
)
def test_no_task_is_told_to_answer_in_a_named_language(task):
    model = ScriptedModel(["ok"])
    Agent(model, graph="react").run(task)
    assert not any(name in model.prompts[0][0].text for name in ("中文", "English", "Chinese"))


def test_system_message_in_the_input_reaches_the_model():
    model = ScriptedModel(["ok"])
    build_graph("react", model=model).invoke({"messages": [("system", "Be brief."), ("user", "Hi")]})
    assert model.prompts[0][0].text.startswith("Be brief.")


def test_wrapped_model_and_an_empty_stream_are_coped_with():
    assert Agent(FakeListChatModel(responses=["", "Final Answer: 70"])).run("9*8-2?").answer == "70"
    assert Agent(FakeListChatModel(responses=["70"]).with_retry()).run("9*8-2?").answer == "70"


def test_own_template_is_filled_in():
    model = ScriptedModel(["Action: calculator(1+1)", "Final Answer: 2"])
    template = 'Tools:\n{tools}\nOne of [{tool_names}], as {"a": 1}\nQ: {input}\n{agent_scratchpad}'
    assert Agent(model, tools=["calculator"], prompt=template).run("1+1 {tools}?").answer == "2"
    sent = model.prompts[1][-1].text
    assert 'One of [calculator], as {"a": 1}\nQ: 1+1 {tools}?\nAction: calculator' in sent
    assert sent.endswith("Observation: 2\n")


def replies():
    return [json.loads(line) for line in (CASES / "replies.jsonl").read_text(encoding="utf-8").splitlines()]


@tool(changes=False)
def web_search(query: str, max_results: int = 5) -> str:
    return "hits"


@tool(changes=False)
def write_file(path: str, content: str) -> str:
    return "written"


@tool(changes=False)
def get_weather(city: str) -> str:
    return "mild"


@pytest.mark.parametrize("mode", ["text", "native"])
def test_every_dialect_is_read_in_a_whole_run(mode):
    model = ScriptedModel([])
    tools = ["calculator", "weekday", web_search, write_file, get_weather]
    agent = Agent(model, graph="react", mode=mode, tools=tools)
    for case in replies():
        model.script, expect = [case["reply"], "Final Answer: end"], case["expect"]
        model.prompts.clear()
        result = agent.run("Do it.")
        assert [{"name": c.name, "args": c.args} for c in result.calls] == expect.get("calls", []), case["id"]
        assert result.answer == expect.get("answer", "end"), case["id"]
        assert "45191" not in text_of(model.prompts[-1])


@pytest.mark.parametrize(
    ("task", "proviso"), [("What is a mutex?", "Unless told otherwise"), ("什么是互斥锁？", "如无其他要求")]
)
def test_line_on_the_answers_language_gives_way_to_the_users(task, proviso):
    model = ScriptedModel(["Un verrou."])
    Agent(model, instructions="Réponds toujours en français.").run(task)
    assert model.prompts[0][0].text.splitlines()[-1].startswith(proviso)

"""What LangGraph's clients find in `messages` and in its stream."""

import asyncio
from pathlib import Path

import pytest
from langchain_core.messages import AIMessageChunk, HumanMessage, RemoveMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.types import Command

from planact import Agent, build_graph, tool
from planact.result import Source
from planact.testing import ScriptedModel, call
from tests.standins import kinds_in, text_of

TASK = {"messages": [("user", "北京在哪里？")]}
THREAD = {"configurable": {"thread_id": "t"}}
STUDIO = {"metadata": {"from_studio": True}}
SHOWN = {"tool_messages": True}
ANSWER = "北京在中国北方 [1]。"


@tool(changes=False)
def atlas(city: str) -> Source:
    """Look a city up."""
    return Source(title=f"![{city}](x)", url="https://example.org/bj", quote="北京在中国北方。")


def graph_for(*script, name="react", tools=(atlas, "calculator", "write_file"), **options):
    model = ScriptedModel(script or [call("atlas", city="北京"), ANSWER])
    return build_graph(name, model=model, tools=tools, **options), model


def kinds(state):
    return [message.type for message in state["messages"]]


def test_by_default_there_are_only_the_task_and_the_answer_which_carries_its_sources():
    graph, _ = graph_for()
    _, answer = graph.invoke(TASK)["messages"]
    [source] = answer.response_metadata["sources"]
    assert (answer.content, Source(**source).url, source["n"]) == (ANSWER, "https://example.org/bj", 1)


@pytest.mark.parametrize("options", [{"context": SHOWN}, {"config": STUDIO}])
def test_calls_and_results_are_standard_messages_and_the_sources_are_listed(options):
    graph, _ = graph_for(call("calculator", expression="1/0"), call("atlas", city="北京"), ANSWER, name="auto")
    _, _, failed, asked, result, answer = graph.invoke(TASK, **options)["messages"]
    assert asked.tool_calls == [
        {"name": "atlas", "args": {"city": "北京"}, "id": result.tool_call_id, "type": "tool_call"}
    ]
    assert (failed.status, result.status, result.name, result.text[:3]) == ("error", "success", "atlas", "[1]")
    assert answer.content == f"{ANSWER}\n\n来源：\n\n- [1] !\\[北京\\](x), https://example.org/bj"


def test_studio_changes_nothing_if_told_not_to_or_inside_another_application():
    assert kinds(graph_for()[0].invoke(TASK, STUDIO, context={"tool_messages": False})) == ["human", "ai"]
    outer = StateGraph(MessagesState).add_node("agent", graph_for()[0]).add_edge(START, "agent")
    assert kinds(outer.compile().invoke(TASK, STUDIO)) == ["human", "ai"]


@pytest.mark.parametrize(("subgraphs", "node"), [(True, "act"), (False, "answer")])
def test_stream_gives_each_message_once_under_its_id_in_the_state(subgraphs, node):
    graph, _ = graph_for(checkpointer=InMemorySaver())

    async def stream():
        parts = graph.astream(TASK, THREAD, context=SHOWN, stream_mode="messages", subgraphs=subgraphs)
        return [part[1] if subgraphs else part async for part in parts]

    whole = [(m.id, about["langgraph_node"]) for m, about in asyncio.run(stream()) if not isinstance(m, AIMessageChunk)]
    ids = [message.id for message in graph.get_state(THREAD).values["messages"][1:]]
    assert whole == list(zip(ids, [node, node, "answer"], strict=True))


def test_calls_of_plan_steps_and_specialists_each_have_their_own_pair():
    clerk = Agent(ScriptedModel([call("calculator", expression="6*7"), "42"]), tools=["calculator"])
    plan = [{"id": "a", "task": "Ask the clerk"}, {"id": "b", "task": "Look it up", "after": ["a"]}]
    script = [call("clerk", task="6*7?"), "42", call("atlas", city="北京"), ANSWER, ANSWER]
    graph, _ = graph_for(*script, name="plan_execute", tools=[atlas, clerk.as_tool("clerk", "Do sums.")])
    shown = graph.invoke(TASK | {"plan": plan}, context=SHOWN)["messages"][1:-1]
    assert [message.name for message in shown[1::2]] == ["clerk", "calculator", "atlas"]
    assert [message.tool_calls[0]["id"] for message in shown[::2]] == [message.tool_call_id for message in shown[1::2]]


def test_choice_outlasts_an_approval_and_a_huge_number_can_be_stored():
    @tool(changes=False)
    def count(n: int) -> int:
        return n

    script = [call("count", n=2**70), call("write_file", path="a", content="b"), "Done."]
    graph, _ = graph_for(*script, tools=[count, "write_file"], checkpointer=InMemorySaver())
    graph.invoke(TASK, THREAD, context=SHOWN)
    graph.invoke(Command(resume=False), THREAD)
    state = graph.get_state(THREAD).values
    assert (kinds(state), state["messages"][-2].status) == (["human", "ai", "tool", "ai", "tool", "ai"], "error")


@pytest.mark.parametrize("has_thread", [True, False])
def test_follow_up_gets_the_same_prompt_either_way(has_thread):
    prompts = []
    for context in (SHOWN, {}):
        graph, model = graph_for(
            call("atlas", city="北京"), ANSWER, "是。", checkpointer=has_thread and InMemorySaver()
        )
        earlier = graph.invoke(TASK, THREAD, context=context)["messages"]
        resent = [] if has_thread else [message.model_dump() for message in earlier]
        graph.invoke({"messages": [*resent, ("user", "真的吗？")]}, THREAD, context=context)
        prompts.append(text_of(model.prompts[-1]))
    assert prompts[0] == prompts[1]
    assert "北京在中国北方" in prompts[0]


@pytest.mark.parametrize(
    "given",
    [
        "Hi",
        ["Hi"],
        ("user", "Hi"),
        [("user", "Hi")],
        [{"role": "user", "content": "Hi"}],
        {"role": "user", "content": "Hi"},
    ],
)
def test_messages_in_any_form_read_back_as_they_were_with_the_same_ids(given):
    graph, _ = graph_for("One.", "Two.", checkpointer=InMemorySaver())
    graph.invoke({"messages": given}, THREAD)
    live = graph.invoke({"messages": given}, THREAD)["messages"]
    assert [message.text for message in live] == ["Hi", "One.", "Hi", "Two."]
    assert (graph.get_state(THREAD).values["messages"], len({message.id for message in live})) == (live, 4)


def test_messages_can_be_replaced_and_removed():
    def said():
        return [message.text for message in graph.get_state(THREAD).values["messages"]]

    graph, _ = graph_for("One.", "Two.", checkpointer=InMemorySaver())
    asked, answered = graph.invoke(TASK, THREAD)["messages"]
    graph.update_state(THREAD, {"messages": [HumanMessage("Edited.", id=asked.id), RemoveMessage(answered.id)]})
    assert said() == ["Edited."]
    graph.invoke({"messages": [RemoveMessage(REMOVE_ALL_MESSAGES), ("user", "Anew.")]}, THREAD)
    assert said() == ["Anew.", "Two."]


def test_correction_comes_between_the_task_and_the_call_that_it_led_to():
    graph, _ = graph_for(call("atlas"), call("atlas", city="北京"), ANSWER, checkpointer=InMemorySaver())
    parts = graph.stream({"messages": "Where?"}, THREAD, context=SHOWN, stream_mode="messages", subgraphs=True)
    streamed = [message.id for _, (message, _) in parts if not isinstance(message, AIMessageChunk)]
    _, corrected, asked, *_ = messages = graph.get_state(THREAD).values["messages"]
    assert "It was told:" in corrected.text and "city" in corrected.text and asked.tool_calls
    assert streamed == [message.id for message in messages[1:]]


def test_choice_is_shown_with_its_alternatives_and_never_to_the_model(ollama):
    Path("lease.txt").write_text("The rent is 900.")
    tokens = [
        {"token": '{"kind": "', "logprob": 0},
        {"token": "question", "logprob": -0.1},
        {"token": '"}', "logprob": 0},
    ]
    ollama.choices = None
    ollama.replies = [{"content": '{"kind": "question"}', "logprobs": tokens}, "900.", '{"kind": "question"}', "Yes."]
    graph = build_graph(docs=".", tools=["search_documents"], checkpointer=InMemorySaver())
    _, chosen, _ = graph.invoke({"messages": "The rent?"}, THREAD, context=SHOWN)["messages"]
    others = ", ".join(kind for kind in kinds_in(ollama.requests[0]) if kind != "question")
    assert chosen.text == f"*route*\n\nkind: **question** (90%), and not {others}"
    graph.invoke({"messages": "Sure?"}, THREAD, context=SHOWN)
    assert "and not" not in ollama.raw[-1] and "900." in ollama.raw[-1]

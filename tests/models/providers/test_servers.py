import json
import threading

import pytest
from langchain_ollama import ChatOllama
from werkzeug import Response

from planact import Agent, PlanactError
from tests.standins import error, native, ollama_line, openai_call
from tests.tools.test_own_tools import book


def on_openai(server, **options):
    return Agent("openai:local", base_url=f"{server.url}/v1", graph="react", **options)


def test_ollama_gets_the_window_the_sampling_and_whole_schemas(ollama, monkeypatch, dead_url):
    monkeypatch.setenv("HTTP_PROXY", dead_url)
    ollama.replies = [native("weekday", date="1982年12月20日"), "星期一"]
    result = Agent(tools=["weekday", book], temperature=0.3, seed=7).run("1982年12月20日是星期几？")
    assert result.answer == "星期一\n\n没有做任何改动。"
    assert (result.usage.input_tokens, result.usage.output_tokens) == (200, 20)
    sent = ollama.requests[1]
    assert sent["options"] == {
        "num_ctx": 8192,
        "num_predict": 2048,
        "temperature": 0.3,
        "seed": 7,
        "repeat_penalty": 1,
        "presence_penalty": 0,
    }
    assert (sent["think"], sent["truncate"]) == (False, False)
    assert sent["tools"][1]["function"]["parameters"]["properties"]["who"]["required"] == ["name", "seat"]
    assert "\\u" not in ollama.raw[1]


def test_ready_made_graph_takes_its_model_from_the_context(ollama, monkeypatch):
    from planact.graphs.react import graph

    ollama.models, ollama.replies = ["other:1b"], ["Hi."]
    state = graph.invoke({"messages": [("user", "Hello")]}, context={"model": "other:1b"})
    assert state["messages"][-1].text == "Hi."


def test_own_chat_ollama_is_told_the_window(ollama):
    ollama.replies = ["Hi."]
    assert Agent(ChatOllama(model="qwen3.5:4b", base_url=ollama.url)).run("Hello").answer == "Hi."
    assert ollama.requests[0]["options"]["num_ctx"] == 8192


def test_tokens_arrive_before_the_reply_ends(ollama):
    seen = threading.Event()

    def slowly():
        yield ollama_line("One ")
        yield ollama_line("two." if seen.wait(60) else "late.")
        yield ollama_line(done=True, done_reason="stop")

    ollama.replies = [Response(slowly())]
    for event in Agent().stream("Count."):
        if event.type == "token":
            seen.set()
    assert event.result.answer == "One two."


def test_reply_is_dropped_where_it_starts_to_invent_an_observation(ollama):
    pieces = ["Action: calculator(6*7)\n", "Observation", ":", " 41", "\nFinal Answer: 41"]
    ollama.replies = [Response("".join(map(ollama_line, pieces))), "Final Answer: Notes\nObservation: it is 42"]
    result = Agent(mode="text").run("6*7?")
    assert ([c.output for c in result.calls], result.answer) == (["42"], "Notes\nObservation: it is 42")


def test_schema_mode_constrains_the_action_and_not_the_answer(ollama):
    def decoded(name, **parameters):
        return json.dumps({"analysis": "Next.", "call": {"name": name, "parameters": parameters}})

    ollama.replies = [decoded("calculator", expression="6*7"), decoded("final_answer"), "It is 42."]
    result = Agent(mode="schema").run("6*7?")
    assert ([c.output for c in result.calls], result.answer) == (["42"], "It is 42.")
    assert [bool(sent.get("format")) for sent in ollama.requests] == [True, True, False]
    assert not any(sent["tools"] for sent in ollama.requests)


def test_model_without_tool_support_works_in_auto_and_is_named_in_native(ollama):
    ollama.capabilities, ollama.replies = ["completion"], ["Action: calculator(6*7)", "42"]
    assert Agent().run("6*7?").calls[0].output == "42"
    with pytest.raises(PlanactError, match="--mode text"):
        Agent(mode="native").run("6*7?")


@pytest.mark.parametrize(
    "fault",
    [
        error(503, "server busy"),
        Response(ollama_line("The ans")),
        Response(ollama_line("The ans") + '{"error": "runner crashed"}\n'),
        Response(ollama_line("The ans") + '{"model": "m", "mess'),
        error(400, "the input length exceeds the context length"),
    ],
)
def test_passing_fault_is_retried(ollama, fault):
    ollama.replies = [fault, "The answer."]
    assert Agent().run("Hello").answer == "The answer."


def test_model_is_stopped_once_it_goes_round_in_circles(ollama):
    ollama.facts["general.parameter_count"] = 47 * 10**8
    ollama.replies = [Response(ollama_line("It is 5. ") + ollama_line("I say so again and again. ") * 500)]
    result = Agent().run("Hello")
    assert (result.status, result.answer.count("again and again")) == ("partial", 1)


def test_model_that_only_babbles_still_gives_an_answer(ollama):
    ollama.replies = [Response(ollama_line("a") * 30)] * 8
    result = Agent().run("Hello")
    assert (result.status, result.stop_reason, result.usage.model_calls) == ("partial", "stuck", 9)


@pytest.mark.parametrize("body", [ollama_line("The ans"), ""])
def test_stream_that_is_always_cut_names_the_server(ollama, body):
    ollama.replies = [Response(body)] * 4
    with pytest.raises(PlanactError, match=r"broke off.*server"):
        Agent().run("Hello")


def test_server_down_and_missing_model_name_the_remedy(ollama, dead_url):
    with pytest.raises(PlanactError, match=f"Cannot reach Ollama at {dead_url}.*ollama serve"):
        Agent(base_url=dead_url).run("Hello")
    with pytest.raises(PlanactError, match=r"planact setup --model big:9b.*qwen3\.5:4b"):
        Agent("big:9b").run("Hello")


def test_openai_server_gets_each_result_under_its_call(openai, monkeypatch, dead_url):
    monkeypatch.setenv("HTTP_PROXY", dead_url)
    openai.replies = [openai_call("weekday", '{"date": "1982年12月20日"}'), "星期一"]
    assert on_openai(openai).run("那天星期几？").answer == "星期一"
    *_, asked, answered = openai.requests[1]["messages"]
    assert answered["tool_call_id"] == asked["tool_calls"][0]["id"]
    assert "1982年" in asked["tool_calls"][0]["function"]["arguments"]


@pytest.mark.parametrize("arguments", ['{"path": "notes/dra', ""])
def test_cut_off_native_arguments_are_never_run(openai, arguments):
    openai.replies = [openai_call("list_directory", arguments, finish_reason="length"), "Sorry."]
    assert on_openai(openai).run("List my drafts.").calls == []


def test_server_that_cannot_stream_still_answers(openai):
    choice = {"index": 0, "message": {"role": "assistant", "content": "Hi."}, "finish_reason": "stop"}
    openai.replies = [
        Response(json.dumps({"id": "1", "model": "m", "choices": [choice]}), content_type="application/json")
    ] * 2
    assert on_openai(openai).run("Hello").answer == "Hi."


@pytest.mark.parametrize(
    ("mode", "key", "refusal"),
    [
        ("auto", "tools", '"auto" tool choice requires --enable-auto-tool-choice'),
        ("schema", "response_format", "This response_format type is unavailable now"),
    ],
)
def test_feature_that_the_server_lacks_is_done_without(openai, mode, key, refusal):
    openai.replies = [error(400, {"message": refusal}), "Action: calculator(6*7)", "42"]
    assert on_openai(openai, mode=mode).run("6*7?").calls[0].output == "42"
    assert [key in sent for sent in openai.requests] == [True, False, False]


def test_openai_address_needs_no_scheme(openai):
    openai.replies = ["Hi."]
    address = openai.url.removeprefix("http://") + "/v1/"
    assert Agent("openai:local", base_url=address, graph="react").run("Hello").answer == "Hi."


def test_refused_key_is_not_shown(openai):
    openai.replies = [error(401, {"message": "Incorrect API key sk-secret"})]
    with pytest.raises(PlanactError, match="OPENAI_API_KEY") as raised:
        on_openai(openai, openai_api_key="sk-secret").run("Hello")
    assert "sk-secret" not in str(raised.value)

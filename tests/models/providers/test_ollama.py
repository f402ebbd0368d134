"""What Ollama's own source does with a request, and what it sends back."""

import json
from pathlib import Path
from typing import Annotated, Literal

import pytest
from langchain_core.tools import StructuredTool
from langchain_ollama import ChatOllama
from pydantic import Field
from werkzeug import Response

from planact import Agent, PlanactError, tool
from tests.standins import error, native, ollama_line, planact_process

PARSER_ERRORS = [
    error(500, "expected element type <function> but have <parameter>"),
    error(500, "error parsing tool call: raw='{\"schema\": \"context length\"}]', err=invalid character ']'"),
    Response(ollama_line("I will") + '{"error": "XML syntax error on line 3: unexpected EOF"}\n'),
]


@pytest.mark.parametrize("own_client", [False, True])
@pytest.mark.parametrize(
    "content",
    [
        '{\n  "rate": 1.10,\n  "most": 1e3\n}',
        "{'debug': True, 'x': None}  # keep",
        '{"type":"string","value":"abc"}',
        "[1, 2, ...]",
        "[(1, 2), {3, 4}]",
    ],
)
def test_text_that_looks_like_data_is_written_as_it_was_sent(ollama, content, own_client):
    ollama.replies = [native("write_file", path="a.txt", content=content), "Done."]
    model = ChatOllama(model="qwen3.5:4b", base_url=ollama.url) if own_client else None
    Agent(model, mode="native", approval="allow").run("Write a.txt.")
    assert Path("a.txt").read_text() == content


def test_arguments_may_come_as_json_text(ollama):
    ollama.replies = [
        {"tool_calls": [{"function": {"name": "calculator", "arguments": '{"expression": "6*7"}'}}]},
        "42",
    ]
    assert Agent(mode="native").run("6*7?").calls[0].output == "42"


def test_line_separator_in_a_reply_does_not_split_its_line(ollama):
    ollama.replies = [Response(ollama_line("a\u2028b", done=True).replace("\\u2028", "\u2028"))]
    assert Agent().run("Hello").answer == "a\u2028b"


def test_schema_goes_through_the_generate_route_where_chat_would_ignore_it(ollama):
    generated, ollama.choices = [], None

    def generate(request):
        generated.append(request.get_json())
        return Response(json.dumps({"response": '{"kind": "question"}', "done": True, "done_reason": "stop"}))

    ollama.http.expect_request("/api/generate").respond_with_handler(generate)
    ollama.replies = [Response(ollama_line(_debug_info={"rendered_template": "<user>Compare"})), "Tea."]
    routed = [event for event in Agent().stream("Compare tea and coffee.") if event.type == "routed"]
    assert (routed[0].why, ollama.requests[0]["_debug_render_only"]) == ("the model chose it", True)
    assert (generated[0]["prompt"], generated[0]["raw"]) == ("<user>Compare", True)
    assert (generated[0]["format"], generated[0]["options"]) == tuple(
        map(ollama.requests[0].get, ("format", "options"))
    )


@pytest.mark.parametrize(("version", "capabilities"), [("0.31.2", ["thinking"]), ("0.24.0", ["completion"])])
def test_schema_stays_on_the_chat_route_where_that_obeys_it(ollama, version, capabilities):
    ollama.version, ollama.capabilities, ollama.replies = version, capabilities, ['{"kind": "question"}', "Tea."]
    ollama.choices = None
    Agent().run("Compare tea and coffee.")
    assert ollama.requests[0]["format"]
    assert "_debug_render_only" not in ollama.requests[0]


def test_recurrent_model_gets_one_batch_size_that_stays_within_the_shared_text(ollama):
    ollama.facts["general.architecture"] = "qwen35"
    ollama.replies = ['{"kind": "question"}', native("calculator", expression="6*7"), "42"]
    ollama.choices = None
    Agent(mode="native").run("Compare 6*7 and 40.")
    [batch] = {request["options"]["num_batch"] for request in ollama.requests}
    assert 512 < batch < len(ollama.raw[1]) / 4.5


@pytest.mark.parametrize("failure", PARSER_ERRORS)
def test_call_that_the_server_cannot_parse_is_corrected_and_not_sent_again(ollama, failure):
    ollama.replies = [failure, native("calculator", expression="6*7"), "42"]
    assert Agent(mode="native").run("6*7?").calls[0].output == "42"
    assert "format" in ollama.requests[1]["messages"][-1]["content"]


def test_second_call_that_the_server_cannot_parse_leads_to_text_mode(ollama):
    ollama.facts["general.parameter_count"] = 14 * 10**9
    ollama.replies = [*PARSER_ERRORS[:2], "Action: calculator(6*7)", "42"]
    assert Agent().run("6*7?").status == "done"
    assert [bool(request["tools"]) for request in ollama.requests] == [True, True, False, False]


def test_words_before_a_call_that_was_cut_off_are_no_answer(ollama):
    preamble = {"content": "Here is the report, saved to report.md.", "done_reason": "length", "eval_count": 2048}
    ollama.replies = [preamble, native("write_file", path="report.md", content="Short."), "Saved."]
    result = Agent(mode="native", approval="allow").run("Save report.md.")
    assert (result.status, Path("report.md").read_text()) == ("done", "Short.")
    assert "cut off" in ollama.requests[1]["messages"][-1]["content"]


def test_reply_that_repeats_itself_with_ever_higher_markers_is_ended(ollama):
    ollama.facts["general.parameter_count"] = 47 * 10**8
    lines = (ollama_line(f"The salt is in the shed [{n}]. ") for n in range(10, 99))
    ollama.replies = [Response("".join(lines))]
    result = Agent(mode="text", techniques="none").run("Where is the salt?")
    assert (result.stop_reason, result.answer.count("shed") < 5) == ("max_reply_tokens", True)


@pytest.mark.parametrize(
    "spent",
    [
        {"thinking": "Hm.", "done_reason": "length", "eval_count": 4096},
        {"content": "<think>Hm.", "done_reason": "length"},
        Response(ollama_line(message={"thinking": "Let me weigh that again. "}) * 100),
    ],
)
def test_reply_spent_on_thinking_is_asked_for_again_without(ollama, spent):
    ollama.facts["general.parameter_count"] = 47 * 10**8
    ollama.replies = [spent, "Salt melts ice."]
    events = list(Agent(think=True, mode="text").stream("Why salt roads?"))
    assert (events[-1].result.status, [request["think"] for request in ollama.requests]) == ("done", [True, False])
    assert ollama.requests[0]["options"]["num_predict"] == 4096
    assert any(event.type == "notice" and "--max-reply-tokens" in event.text for event in events)


def test_schemas_are_put_in_the_words_that_ollama_keeps(ollama):
    @tool(changes=False)
    def page(size: Annotated[int, Field(ge=1, description="Rows.")] = 20, kind: Literal["all"] = "all") -> str:
        """List a page."""

    fields = {"any": True, "either": {"oneOf": [{"const": 1}, {"type": "string"}]}}
    loose = StructuredTool(name="loose", description="", func=print, args_schema={"properties": fields})
    ollama.replies = ["Hi."]
    Agent(tools=[page, loose], mode="native").run("Hello")
    paged, loosened = (tool["function"]["parameters"]["properties"] for tool in ollama.requests[0]["tools"])
    assert (paged["size"]["description"], paged["kind"]["enum"]) == ("Rows. (default 20, minimum 1)", ["all"])
    assert loosened == {"any": {}, "either": {"anyOf": [{"enum": [1]}, {"type": "string"}]}}


def test_extra_body_joins_each_request(ollama):
    ollama.replies = ["Hi."]
    Agent(extra_body='{"keep_alive": "1h", "options": {"repeat_penalty": 1.1}}').run("Hello")
    [sent] = ollama.requests
    assert (sent["keep_alive"], sent["options"]["repeat_penalty"], sent["options"]["num_ctx"]) == ("1h", 1.1, 8192)


def test_proxy_that_cannot_be_used_does_not_stop_a_loopback_server(ollama, dead_url):
    ollama.replies = ["Hi."]
    process = planact_process("run", "Hello", env={"ALL_PROXY": dead_url.replace("http", "socks")})
    assert process.communicate()[0].strip() == b"Hi."


@pytest.mark.parametrize("model", ["qwen3.5:4b", "openai:local"])
def test_proxy_that_cannot_be_used_is_named_for_any_other_server(monkeypatch, dead_url, model):
    monkeypatch.setenv("ALL_PROXY", dead_url.replace("http", "gopher"))
    with pytest.raises(PlanactError, match="ALL_PROXY"):
        Agent(model, base_url="http://models.invalid/v1").run("Hello")

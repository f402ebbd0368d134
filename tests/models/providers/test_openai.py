"""The ways in which OpenAI-compatible servers differ."""

import pytest

from planact import Agent, PlanactError
from tests.standins import error, openai_call

CALL = "Action: calculator(6*7)"
PASS_IT_BACK = "The `reasoning_content` in the thinking mode must be passed back to the API."


@pytest.fixture
def agent(openai):
    return lambda name="local", **settings: Agent(f"openai:{name}", base_url=f"{openai.url}/v1", **settings)


@pytest.mark.parametrize("think", [False, True])
def test_thinking_is_switched_in_the_field_that_the_server_reads(openai, agent, think):
    openai.replies = ["Hi.", "Hi."]
    agent(think=think).run("Hello")
    agent("deepseek-v4-flash", think=think).run("Hello")
    assert openai.requests[0]["chat_template_kwargs"] == {"enable_thinking": think}
    assert openai.requests[1]["thinking"] == {"type": "enabled" if think else "disabled"}


def test_server_that_wants_its_thinking_back_is_served_in_text_mode(openai, agent):
    openai.replies = [openai_call("calculator", '{"expression": "6*7"}'), error(400, {"message": PASS_IT_BACK}), "42"]
    assert agent("deepseek-v4-pro", think=True).run("6*7?").answer == "42"
    assert openai.requests[2]["thinking"] == {"type": "enabled"}
    assert "tool" not in [message["role"] for message in openai.requests[2]["messages"]]


@pytest.mark.parametrize(
    "entry", [{"id": "a.gguf", "meta": {"n_ctx": 2048, "n_params": 10**10}}, {"id": "local", "max_model_len": 2048}]
)
def test_window_is_the_one_that_the_server_lists(openai, agent, entry):
    openai.listed, openai.replies = [entry], ["Hi."]
    agent(tools=[]).run("Hello")
    assert openai.requests[0]["max_tokens"] == 512


def test_older_llama_server_tells_its_window_elsewhere(openai, agent):
    openai.listed, openai.replies = [{"id": "local", "meta": {"n_params": 10**10, "n_ctx_train": 65536}}], ["Hi."]
    openai.http.expect_request("/props").respond_with_json({"default_generation_settings": {"n_ctx": 4096}})
    agent().run("Hello")
    assert openai.requests[0]["max_tokens"] == 1024


def test_model_that_the_server_lists_as_small_gets_help(openai, agent):
    openai.listed, openai.replies = [{"id": "local", "meta": {"n_ctx": 8192, "n_params": 17 * 10**8}}], ["2 + 2 = 4"]
    assert agent(tools=["calculator"]).run("How many?").calls[0].output == "4"


@pytest.mark.parametrize(
    ("refusal", "field", "then"),
    [
        ("Function tools with reasoning_effort are not supported. Set it to 'none'.", "reasoning_effort", "none"),
        ("Unsupported value: 'temperature' does not support 0 with this model.", "temperature", None),
        ("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", "max_completion_tokens", 2048),
        ("Unrecognized request argument supplied: chat_template_kwargs", "chat_template_kwargs", None),
    ],
)
def test_field_that_the_server_refuses_is_changed_and_the_tools_stay(openai, agent, refusal, field, then):
    openai.replies = [error(400, {"message": refusal}), "Hi."]
    assert agent(temperature=0, mode="native").run("Hello").answer == "Hi."
    first, second = openai.requests
    assert (first.get(field) != then, second.get(field), bool(second["tools"])) == (True, then, True)


def test_dashscopes_overflow_is_known_for_one(openai, agent):
    openai.replies = [error(400, {"message": "Range of input length should be [1, 3072]"})] * 9
    with pytest.raises(PlanactError, match="--context-window"):
        agent(tools=[]).run("Hello")


@pytest.mark.parametrize(
    "failures",
    [
        [error(400, {"message": "JSON schema conversion failed: Pattern must start with '^' and end with '$'"})],
        [error(500, {"message": "Failed to parse grammar"})],
        [error(400, {"message": "Invalid value at 'tools[3].function_declarations'"})],
        [error(500, {"message": "Failed to parse input at pos 12"})] * 2,
        [error(500, {"message": "The output does not match the expected peg-native format"})] * 2,
    ],
)
def test_tools_that_the_server_cannot_handle_are_offered_in_text(openai, agent, failures):
    openai.replies = [*failures, CALL, "42"]
    assert agent().run("6*7?").calls[0].output == "42"


def test_refusal_that_has_another_cause_leaves_tool_calling_on(openai, agent):
    openai.replies, reused = [*[error(400, {"message": "Tool output was filtered"})] * 2, "Hi."], agent()
    with pytest.raises(PlanactError, match="Tool output was filtered"):
        reused.run("Hello")
    reused.run("Hello")
    assert ["tools" in request for request in openai.requests] == [True, False, True]


def test_server_that_only_ever_thinks_is_blamed_on_the_reply_limit(openai, agent):
    openai.replies = [{"reasoning_content": "Hm.", "finish_reason": "length"} for _ in range(4)]
    result = agent().run("Hello")
    assert (result.stop_reason, "--max-reply-tokens" in result.answer) == ("max_reply_tokens", True)


def test_extra_body_has_the_last_word(openai, agent):
    openai.replies = ["Hi."]
    agent(extra_body={"top_k": 20, "chat_template_kwargs": {"thinking": False}}).run("Hello")
    assert (openai.requests[0]["top_k"], openai.requests[0]["chat_template_kwargs"]) == (20, {"thinking": False})

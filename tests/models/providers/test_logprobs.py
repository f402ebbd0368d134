"""Token probabilities for a reply that is decoded under a schema."""

import json

import pytest
from langchain_core.messages import HumanMessage
from langchain_ollama import ChatOllama

from planact.models.providers.connect import connect
from planact.settings import Settings
from tests.standins import error

SCHEMA = {
    "type": "object",
    "properties": {
        "why": {"type": "string", "pattern": "^[a-z ]{1,40}$"},
        "choice": {"anyOf": [{"$ref": "#/$defs/Id"}, {"const": "none"}]},
    },
    "required": ["why", "choice"],
    "$defs": {"Id": {"enum": ["b", "a"]}},
}
RIVAL = {"token": "a", "bytes": [97], "logprob": -2.4}
TOKENS = [{"token": "b", "bytes": [98], "logprob": -0.1, "top_logprobs": [RIVAL]}]


@pytest.fixture(params=["ollama", "own client", "openai"])
def served(request):
    server = request.getfixturevalue("openai" if request.param == "openai" else "ollama")
    if request.param == "openai":
        return server, connect("openai:local", Settings(base_url=f"{server.url}/v1"))
    server.capabilities = ["completion"]
    model = "qwen3.5:4b" if request.param == "ollama" else ChatOllama(model="qwen3.5:4b", base_url=server.url)
    return server, connect(model, Settings(base_url=server.url))


def ask(provider, **options):
    chunks = list(provider.stream([HumanMessage("Choose.")], [], SCHEMA, think=False, **options))
    tokens = [token for chunk in chunks for token in chunk.response_metadata.get("logprobs", {}).get("content", [])]
    return "".join(chunk.text for chunk in chunks), tokens


def test_probabilities_come_in_one_shape_and_the_schema_is_sent_as_it_is(served):
    server, provider = served
    server.replies = [{"content": "b", "logprobs": TOKENS}]
    assert ask(provider, logprobs=True) == ("b", TOKENS)
    [sent] = server.requests
    assert (sent["logprobs"], sent["top_logprobs"]) == (True, 5)
    assert json.dumps(sent.get("format") or sent["response_format"]["json_schema"]["schema"]) == json.dumps(SCHEMA)


def test_probabilities_are_asked_for_only_on_demand_and_may_be_ignored(served):
    server, provider = served
    server.replies = ["b", "b"]
    assert ask(provider) == ask(provider, logprobs=True) == ("b", [])
    assert ["logprobs" in sent for sent in server.requests] == [False, True]


@pytest.mark.parametrize(
    "refusal",
    [error(403, "You are not allowed to request logprobs"), error(500, "No logprobs"), error(400, "Unknown field")],
)
def test_server_that_refuses_probabilities_is_not_asked_again(served, refusal):
    server, provider = served
    server.replies = [refusal, "b", "b"]
    assert ask(provider, logprobs=True) == ask(provider, logprobs=True) == ("b", [])
    assert ["logprobs" in sent for sent in server.requests] == [True, False, False]


def test_refusal_with_another_cause_leaves_probabilities_on(served):
    server, provider = served
    server.replies = [error(400, "Filtered"), error(400, "Filtered"), {"content": "b", "logprobs": TOKENS}]
    with pytest.raises(Exception, match=r"Filtered|400"):
        ask(provider, logprobs=True)
    assert ask(provider, logprobs=True) == ("b", TOKENS)
    assert server.requests[-1]["logprobs"]


@pytest.mark.parametrize(("setting", "sent"), [(None, 0), (0.7, 0.7)])
def test_local_server_decodes_greedily_unless_told_otherwise(openai, setting, sent):
    openai.replies = ["b"]
    ask(connect("openai:local", Settings(base_url=f"{openai.url}/v1", temperature=setting)))
    assert openai.requests[0]["temperature"] == sent

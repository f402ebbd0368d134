"""A model fills in a form from top to bottom, though Ollama may sort the keys of its schema."""

import json

import pytest
from jsonschema import Draft202012Validator
from langchain_core.messages import HumanMessage

from planact.models.form import fields, or_null, text
from planact.models.providers.connect import connect
from planact.settings import Settings

GGUF = {"details": {"format": "gguf"}}
PART = fields(wish=text(9), action=text(9)) | {"required": ["wish"]}
FORM = fields(facts=text(9), parts={"type": "array", "items": or_null(PART)}, answer=text(9))


def decoded(schema):
    """The value that llama.cpp's grammar leads to, if the model leaves nothing out."""
    if "anyOf" in schema:
        return decoded(schema["anyOf"][0])
    if "properties" in schema:
        return {name: decoded(field) for name, field in schema["properties"].items()}
    if "allOf" in schema:
        return {name: value for part in schema["allOf"] for name, value in decoded(part).items()}
    return [decoded(schema["items"])] if "items" in schema else "x"


def sent(server, provider, schema):
    """The schema that llama.cpp gets, once Go has read it into a map and written it again."""
    server.replies = ["{}"]
    list(provider.stream([HumanMessage("Fill it in.")], [], schema, think=False))
    body = json.loads(json.dumps(server.requests[-1], sort_keys=True))
    return body.get("format") or body["response_format"]["json_schema"]["schema"]


@pytest.fixture(params=["ollama", "openai"])
def sorting(request):
    server = request.getfixturevalue(request.param)
    if request.param == "ollama":
        server.version, server.more = "0.35.1", GGUF
        return server, connect("qwen3.5:4b", Settings(base_url=server.url))
    server.listed = [{"id": "local", "owned_by": "library"}]
    server.http.expect_request("/api/show").respond_with_json({"model_info": {}} | GGUF)
    server.http.expect_request("/api/version").respond_with_json({"version": "0.35.1"})
    return server, connect("openai:local", Settings(base_url=f"{server.url}/v1"))


def test_fields_keep_their_order_at_every_depth(sorting):
    reply = decoded(sent(*sorting, FORM))
    assert (list(reply), list(reply["parts"][0])) == (["facts", "parts", "answer"], ["wish", "action"])


def test_fields_stay_required_or_optional(sorting):
    fits = Draft202012Validator(sent(*sorting, PART)).is_valid
    replies = [{"wish": "a"}, {"wish": "a", "action": "b"}, {"action": "b"}, {"wish": "a", "action": 1}]
    assert list(map(fits, replies)) == [True, True, False, False]


@pytest.mark.parametrize(
    "schema", [fields(to=text(9), cc={"$ref": "#/properties/to"}), PART | {"additionalProperties": True}]
)
def test_schema_that_would_change_its_meaning_is_sent_as_it_is(sorting, schema):
    assert sent(*sorting, schema) == schema


@pytest.mark.parametrize(("version", "weights"), [("0.24.0", "gguf"), ("0.35.1", "safetensors")])
def test_ollama_that_keeps_the_order_gets_the_plain_schema(ollama, version, weights):
    ollama.version, ollama.more, ollama.capabilities = version, {"details": {"format": weights}}, ["completion"]
    assert sent(ollama, connect("qwen3.5:4b", Settings(base_url=ollama.url)), FORM) == FORM

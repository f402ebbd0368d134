"""Whatever a server sends, the run goes on or raises a PlanactError."""

import copy
import json
import random
from contextlib import suppress

import pytest
from werkzeug import Response

from planact import Agent, PlanactError

ODD = [None, True, -1, 2**70, 1.5, float("nan"), "", "x", "\ud800", "\0", [], [None], ["x"], {}, {"x": None}]
PAGES = ["<html><h1>502 Bad Gateway</h1></html>", "", "null", "[]", "7", '"x"', "data: null\n\n", b"\xff\xfe\x00"]
STATUSES = [200, 200, 200, 204, 400, 403, 404, 429, 500, 502]
FUNCTION = {"name": "calculator", "arguments": {"expression": "6*7"}}

SHOWN = {
    "capabilities": ["tools", "thinking"],
    "model_info": {"general.architecture": "x", "x.context_length": 8192, "general.parameter_count": 10**10},
}
LISTED = {"data": [{"id": "m", "owned_by": "llamacpp", "meta": {"n_ctx": 8192, "n_params": 10**10}}]}
OLLAMA = [
    {"message": {"role": "assistant", "content": "Hm", "thinking": "So", "tool_calls": [{"function": FUNCTION}]}},
    {"message": {"content": "."}, "done": True, "done_reason": "length", "prompt_eval_count": 9, "eval_count": 2},
]
CALL = {"index": 0, "id": "a", "function": FUNCTION | {"arguments": '{"expression": "6*7"}'}}
USAGE = {"prompt_tokens": 9, "completion_tokens": 2, "total_tokens": 11}
OPENAI = [
    {"choices": [{"index": 0, "delta": {"role": "assistant", "content": "Hm", "tool_calls": [CALL]}}]},
    {"choices": [{"delta": {}, "finish_reason": "stop"}], "usage": USAGE},
]


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def spoiled(parts, frame, dice):
    if dice.random() < 0.08:
        return Response(dice.choice(PAGES), dice.choice(STATUSES), {"retry-after": dice.choice(["-1", "nan", "x"])})
    parts = copy.deepcopy(parts)
    for _ in range(dice.choice([0, 0, 1, 2])):
        holder, key = dice.choice(list(places(parts)))
        holder[key] = copy.deepcopy(dice.choice(ODD))
    body = "".join(frame % json.dumps(part) for part in parts)
    return Response(body[: dice.randrange(len(body))] if dice.random() < 0.08 else body)


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
@pytest.mark.parametrize("kind", ["ollama", "openai"])
def test_run_goes_on_or_raises_our_error_and_its_thread_stays_readable(request, cli, kind):
    server, dice, outcomes = request.getfixturevalue(kind), random.Random(7), set()
    server.http.clear_all_handlers()
    for path, parts, frame in [
        ("/api/show", [SHOWN], "%s"),
        ("/api/version", [{"version": "0.24.0"}], "%s"),
        ("/api/chat", OLLAMA, "%s\n"),
        ("/v1/models", [LISTED], "%s"),
        ("/v1/chat/completions", OPENAI, "data: %s\n\n"),
    ]:
        server.http.expect_request(path).respond_with_handler(lambda _, p=parts, f=frame: spoiled(p, f, dice))
    model, url = ("m", server.url) if kind == "ollama" else ("openai:m", f"{server.url}/v1")
    for n in range(20):
        agent = Agent(model, base_url=url, tools=["calculator"], max_steps=4, mode=dice.choice(["auto", "schema"]))
        with suppress(PlanactError):
            outcomes.add(agent.run("6*7?", thread=str(n)).model_dump_json() and "answered")
        assert "damaged" not in cli("runs", "show", n).err
    assert outcomes == {"answered"}

import json

import pytest

from planact import Agent, tool

TODAY = "Today is 2026-06-09."
DATE_OF_TODAY = {"date": "2026-06-09", "of": "today"}
USUAL = [
    {"changes": 1},
    {"english": "", "names": [], "days": [], "except": "", "take": "one"},
    {"wants": "other"},
    {"states": "yes"},
    {"file": "plain"},
    {"time": "now"},
    {"if": ""},
    {"asks": "information"},
    {"records": "particular"},
    {"share": "not in the record"},
    {"function": "setter"},
    {"figure": "fee"},
    {"sets": "none"},
    {"goes": "up", "logprobs": [{"token": '{"goes":"', "logprob": 0}, {"token": 'up"}', "logprob": -0.7}]},
    {"asked": "both"},
    {"day": "tomorrow"},
    {"call": "worked"},
    {"where": "TRUE"},
    {"first": None, "find": ""},
]


def fits(reply, schema):
    """By its fields alone, so that a reply with a value outside the grammar is still sent."""
    if isinstance(reply, str) or not isinstance(schema, dict):
        return isinstance(reply, str)
    return any(
        {*form["required"]} <= reply.keys() - {"logprobs"} <= form["properties"].keys()
        for form in schema.get("anyOf", [schema])
    )


@pytest.fixture
def model(ollama):
    """A 3B model. Each form gets the first reply that has its fields.

    That is one that it `knows` for some words of the question, or one given to `fills`, or else a usual one.
    A second reading, which has no form, gets `second`.
    """
    ollama.facts["general.parameter_count"] = 3_000_000_000

    def fills(*replies):
        waiting = [each for reply in replies for each in (reply if isinstance(reply, list) else [reply])]
        as_before = {"action": ""}

        def reply_to(request):
            asked = request["messages"][-1]["content"]
            known = [reply for words, reply in ollama.knows if words in asked]
            as_written = {"wanted": asked.rpartition("Options: ")[2].partition(";")[0]}
            replies = [*known, *waiting, *USUAL, as_written, as_before, ollama.second]
            reply = next(each for each in replies if fits(each, request.get("format")))
            if isinstance(reply, dict) and "wish" in reply:
                as_before["action"] = reply["action"]
            if reply in waiting:
                waiting.remove(reply)
            if isinstance(reply, dict) and "logprobs" in reply:
                return {"content": "".join(each["token"] for each in reply["logprobs"]), "logprobs": reply["logprobs"]}
            return reply if isinstance(reply, str) else json.dumps(reply)

        ollama.replies = [reply_to] * 80

    ollama.fills, ollama.knows, ollama.second = fills, [], " "
    ollama.shown = lambda field: [
        each["messages"][-1]["content"] for each in ollama.requests if f"'{field}'" in str(each.get("format"))
    ]
    ollama.asked = lambda n: ollama.requests[n]["messages"][-1]["content"]
    return ollama


@pytest.fixture
def run(model):
    def run(task, look_ups, action, *replies, **parts):
        request = {"english": "", "names": [], "days": [], "except": "", "take": "one"} | parts
        model.fills({"wish": task, "action": action.__name__}, DATE_OF_TODAY, request, *replies)
        tools = [*(tool(each, changes=False) for each in look_ups), action]
        return Agent(tools=tools, approval="allow", instructions=TODAY).run(task)

    return run

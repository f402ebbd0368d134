import json

import pytest

USUAL = [
    {"changes": 1},
    {"names": [], "days": [], "except": "", "take": "one"},
    {"needs": "lookup"},
    {"first": None, "find": ""},
]


def fits(reply, schema):
    """By its fields alone, so that a reply with a value outside the grammar is still sent."""
    if isinstance(reply, str) or not isinstance(schema, dict):
        return isinstance(reply, str)
    return any(
        {*form["required"]} <= reply.keys() <= form["properties"].keys() for form in schema.get("anyOf", [schema])
    )


@pytest.fixture
def model(ollama):
    """A 3B model. Each form gets the first of the replies given to `fills` that has its fields, or else a usual one."""
    ollama.facts["general.parameter_count"] = 3_000_000_000

    def fills(*replies):
        waiting = [each for reply in replies for each in (reply if isinstance(reply, list) else [reply])]

        def reply_to(request):
            reply = next(each for each in [*waiting, *USUAL] if fits(each, request.get("format")))
            if reply in waiting:
                waiting.remove(reply)
            return reply if isinstance(reply, str) else json.dumps(reply)

        ollama.replies = [reply_to] * 30

    ollama.fills = fills
    ollama.asked = lambda n: ollama.requests[n]["messages"][-1]["content"]
    return ollama

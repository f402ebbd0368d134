import json

import pytest


@pytest.fixture
def model(ollama):
    """A 3B model. `fills` gives its replies in order: a dict for a form, and text for anything else."""
    ollama.facts["general.parameter_count"] = 3_000_000_000

    def fills(*replies):
        ollama.replies = [reply if isinstance(reply, str) else json.dumps(reply) for reply in replies]

    ollama.fills = fills
    ollama.asked = lambda n: ollama.requests[n]["messages"][-1]["content"]
    return ollama

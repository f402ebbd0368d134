from pathlib import Path

import pytest

from planact import Agent
from tests.services import Services


def test_documents_are_searched_for_the_question_before_the_first_model_call(small):
    Path("keeper.txt").write_text("Ada keeps the lighthouse.")
    small.replies = ["Final Answer: Ada"]
    result = Agent(docs=".", max_steps=1).run("Who keeps the lighthouse?")
    assert (result.status, result.usage.model_calls, result.sources[0].title) == ("done", 1, "keeper.txt")


def test_only_a_plans_step_is_searched_for_on_the_web_unasked(small):
    small.replies = ["Final Answer: Hello.", "Final Answer: 26,000", "26,000"]
    with Services() as web:
        web.hits("bears", ("Bears", "https://example.test/", "26,000 bears remain."))
        agent = Agent(**web.settings)
        assert agent.run("Greet the bears.").calls == []
        assert agent.run("Study it.", plan=[{"id": "a", "task": "How many bears?"}]).sources[0].title == "Bears"


def prompt_of(request):
    return "\n".join(message["content"] for message in request["messages"])


@pytest.mark.parametrize(
    ("task", "offers_tools"),
    [
        ("Who keeps the lighthouse?", False),
        ("谁看守灯塔？", False),
        ("Save a note on the lighthouse that Ada keeps.", True),
        ("What is 12 * 9 lighthouse lamps, less 7?", True),
        ("Which day of the week does Ada keep the lighthouse?", True),
    ],
)
def test_question_that_the_passages_cover_is_asked_without_tools(small, task, offers_tools):
    Path("keeper.txt").write_text("Ada keeps the lighthouse. 阿达看守灯塔。", encoding="utf-8")
    small.replies = ["Ada [1]"]
    result = Agent(docs=".").run(task)
    assert ("write_file" in prompt_of(small.requests[0]), result.sources[0].title) == (offers_tools, "keeper.txt")

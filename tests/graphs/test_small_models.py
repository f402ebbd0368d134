from pathlib import Path

import pytest

from planact import Agent
from tests.services import Services


@pytest.fixture
def small(ollama):
    ollama.facts["general.parameter_count"] = 1_700_000_000
    return ollama


def checked(result):
    return [(c.args["expression"], c.output) for c in result.calls]


def test_sound_working_is_checked_without_another_model_call(small):
    small.replies = ["Thought: It is $1,200  / 7  = $171.43, and (2 + 3) x 4 = 20 more.\nFinal Answer: 20"]
    result = Agent(max_steps=1).run("How many?")
    assert (result.status, result.answer, result.usage.model_calls) == ("done", "20", 1)
    assert checked(result) == [("$1,200  / 7", "171.428571428571"), ("(2 + 3) x 4", "20")]


def test_model_goes_on_from_the_calculator_where_its_working_slipped(small):
    small.replies = [
        "Thought: First 2 + 2 = 4. Then 47 * 19 = 883. Last 883 + 4 = 887.\nFinal Answer: 887",
        "Thought: 47 * 19 = 893, and 893 + 4 = 897.\nFinal Answer: 897",
    ]
    result = Agent().run("How many?")
    assert [m["content"] for m in small.requests[1]["messages"][-2:]] == [
        'Thought: First 2 + 2 = 4. Then 47 * 19\nAction: calculator(expression="47 * 19")',
        "Observation: 893",
    ]
    assert (result.answer, checked(result)[-1], len(result.calls)) == ("897", ("893 + 4", "897"), 4)


@pytest.mark.parametrize(
    "text",
    [
        "2x + 3 = 7",
        "x + 4 - 1 = 9",
        "8 + 4 = 2  * 6",
        "1 / 4 = 25%",
        "7 / 2 = 3 1/2",
        "7 / 2 = 3 remainder 1",
        "3 * 2 = 6万",
    ],
)
def test_what_is_not_a_plain_sum_is_not_checked(small, text):
    small.replies = [f"Final Answer: {text}"]
    assert Agent().run("Solve it.").calls == []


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


def tide(port: str) -> str:
    """Look up the high water of a port."""
    return "06:10"


@pytest.mark.parametrize("task", ["When is high water at Osk?", "奥斯克几点满潮？"])
def test_silence_before_a_tool_that_fits_or_cannot_be_compared_is_corrected(small, task):
    small.replies = ["", 'Action: tide(port="Osk")', "Final Answer: 06:10"]
    assert [call.output for call in Agent(tools=[tide]).run(task).calls] == ["06:10"]


def test_first_call_of_a_users_tool_is_native_and_the_rest_is_text(small):
    small.replies = ['Action: tide(port="Osk")', "Final Answer: 06:10"]
    Agent(tools=[tide]).run("When is high water at Osk?")
    assert [bool(request["tools"]) for request in small.requests] == [True, False]


def test_silence_before_tools_that_do_not_fit_is_followed_by_a_plain_question(small):
    small.replies = ["", "Paris."]
    assert Agent(tools=[tide]).run("What is the capital of France?").answer == "Paris."
    assert "tide" not in small.raw[1]


def test_larger_model_keeps_the_plain_path(ollama):
    ollama.replies = ["2 + 2 = 5"]
    assert Agent(docs=".").run("How many?").calls == []
    assert [m["role"] for m in ollama.requests[0]["messages"]] == ["system", "user"]

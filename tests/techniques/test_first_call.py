import pytest

from planact import Agent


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
